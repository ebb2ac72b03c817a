// Every game played in this browser.

import { parseBoard, topTile } from "../core/board.js";
import { backupFile } from "../files/backup.js";
import { acceptFiles } from "../files/drops.js";
import { download, filePicker, jsonFile } from "../files/transfer.js";
import { Refusal } from "../refusal.js";
import { allEntries, entryOf, findGame, shelve, unshelve } from "../storage/shelf.js";
import { button, buttons, h, iconButton, number, redraw } from "../ui/controls.js";
import { closeDialogs, Dialog } from "../ui/dialog.js";
import { language, t } from "../ui/messages.js";
import { Preview } from "../ui/preview.js";
import { rulesText } from "../ui/rules-text.js";
import { addTabs } from "../ui/tabs.js";
import { bringIn } from "./arrivals.js";
import { openReplay } from "./replay.js";
import { openReview } from "./review.js";
import { statistics } from "./statistics.js";

/** @import {Board} from "../core/board.js" */
/** @import {Saved} from "../storage/desk.js" */
/** @import {Summary} from "../storage/shelf.js" */

const PAGE = 20;

/** @param {import("../ui/play-screen.js").PlayScreen} screen @param {"games" | "statistics"} tab */
export async function openMyGames(screen, tab) {
  const { session } = screen;
  const dialog = new Dialog(t("menu.games"), "tall wide");
  const list = h("div", { class: "stack" });
  /** @type {Summary[]} */
  let games = [];
  let shown = PAGE;
  /**
   * How to bring each back. Their rows stay, so a second tap cannot land on the next game.
   * @type {Map<string, () => Promise<void>>}
   */
  const deleted = new Map();
  const kept = () => games.filter(({ notes }) => !deleted.has(notes.id));

  async function refresh() {
    games = (await allEntries(false)).map((entry) => entry.summary);
    deleted.clear();
    drawList();
  }

  function drawList() {
    const more = () => {
      shown += 2 * PAGE;
      drawList();
    };
    redraw(
      list,
      h("p", { class: "note" }, t("games.count", { count: kept().length })),
      h("ol", { class: "games" }, ...games.slice(0, shown).map(row)),
      games.length > shown && button(t("games.more"), more),
    );
  }

  /** @param {Summary} summary */
  function row(summary) {
    /** @param {(saved: Saved) => unknown} action */
    const withGame = (action) => () =>
      dialog.attempt(async () => {
        const saved = await findGame(summary.notes.id);
        if (!saved) throw new Refusal("games.unreadable");
        await action(saved);
      });
    const board = /** @type {Board} */ (parseBoard(summary.board));
    const replay = withGame(({ game }) => openReplay(screen, game));
    const review = withGame(({ game }) => openReview(screen, game));
    const restore = deleted.get(summary.notes.id);
    const undo = restore && button(t("undo"), () => dialog.attempt(restore), "primary");
    undo?.setAttribute("id", `undo-${summary.notes.id}`);
    return h(
      "li",
      { class: restore && "deleted" },
      new Preview(screen.look, board).element,
      facts(summary, screen.look.name(topTile(board))),
      undo
        ? buttons(undo)
        : buttons(
            !summary.over && button(t("resume"), withGame(resume)),
            button(t("replay"), replay),
            summary.played > 0 && button(t("review"), review),
            iconButton("bin", t("delete"), withGame(remove)),
          ),
    );
  }

  /** @param {Saved} saved */
  function resume(saved) {
    closeDialogs();
    session.resume(saved);
  }

  /** @param {Saved} saved */
  async function remove(saved) {
    const { id } = saved.notes;
    await unshelve(id);
    const putBack = session.forget(saved);
    deleted.set(id, async () => {
      await shelve([entryOf(saved)]);
      putBack();
      deleted.delete(id);
      drawList();
    });
    drawList();
    dialog.say(t("games.deleted"));
    document.getElementById(`undo-${id}`)?.focus();
  }

  /** @param {Blob[]} files */
  const take = (files) =>
    dialog.attempt(async () => {
      dialog.say(t("working"));
      try {
        dialog.say(await bringIn(screen, files));
      } finally {
        await refresh();
      }
    });
  const backUp = () =>
    dialog.attempt(async () => {
      const day = new Date().toISOString().slice(0, 10);
      download(`tilefold-backup-${day}.json`, jsonFile(await backupFile()));
    });

  const advice = h("p", { class: "note", hidden: true }, t("backup.advice"));
  await refresh();
  addTabs(dialog, tab, {
    games: (panel) => panel.append(advice, list),
    statistics: (panel) => statistics(panel, kept(), screen.look),
  });
  dialog.footer.append(
    filePicker(t("games.import"), { multiple: true }, take),
    button(t("backup"), backUp),
  );
  acceptFiles(dialog.element, take, true);
  advice.hidden = !games.length || Boolean(await navigator.storage?.persisted?.());
}

/** @param {Summary} summary @param {string} tile */
function facts({ notes, header, score, played }, tile) {
  const when = new Date(notes.updated).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const details = [
    t("games.moves", { count: played }),
    t("games.undos", { count: header.undos }),
    header.assisted && t("games.assisted"),
  ];
  return h(
    "div",
    {},
    h("h3", {}, t("games.result", { score: number(score), tile })),
    h("p", { class: "note" }, `${rulesText(header.rules)} · ${when}`),
    h("p", { class: "note" }, details.filter(Boolean).join(" · ")),
  );
}
