// Every game played in this browser.

import { Refusal } from "../../core/refusal.js";
import { forgetGame } from "../../services/forget-game.js";
import { percent, t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import { collectAllGames } from "../../services/rooms.js";
import {
  activeEntries,
  allSummaries,
  deleteArchived,
  findGame,
  onArchiveChanged,
} from "../../services/storage/archive.js";
import { button } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { gamesHeader } from "../../widgets/games-header.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { column } from "../../widgets/layout.js";
import { attempt } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { importCard } from "./import-card.js";
import { gameRow } from "./row.js";

/** @import {Summary} from "../../services/storage/archive.js" */

const AT_FIRST = 20;

/** A row is built anew only when what it shows has changed. @param {Summary} summary */
const keyOf = ({ notes, board, header }) => JSON.stringify([notes.id, board, header]);

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, query }, signal) {
  const state = {
    /** @type {Summary[]} */
    games: [],
    shown: Math.max(AT_FIRST, Number(query.get("shown")) || 0),
    /**
     * How to bring each back. Their rows stay, so a second tap cannot land on the next game.
     * @type {Map<string, {summary: Summary, restore: () => Promise<void>}>}
     */
    deleted: new Map(),
  };
  const status = new Status();
  const list = h("ol", { class: "games" });
  const count = h("p", { class: "note count" });
  const more = button(t("games.more"), () => {
    state.shown += 2 * AT_FIRST;
    rememberAddress(addressOf("/games", { shown: state.shown }));
    show();
  });

  /** @param {string} id */
  async function load(id) {
    const saved = await findGame(id);
    if (!saved) throw new Refusal("games.missing");
    return saved;
  }

  /** @type {import("./row.js").Actions} */
  const actions = {
    resume: ({ notes }) =>
      attempt(async () => {
        session.resume(await load(notes.id));
        go("#/");
      }),
    remove: (summary) =>
      attempt(async () => {
        const { id } = summary.notes;
        if (state.deleted.has(id)) return;
        const saved = await load(id);
        const bringBack = await deleteArchived(saved);
        if (state.deleted.has(id)) return;
        const putBack = forgetGame(session, saved);
        const restore = async () => {
          await bringBack();
          if (state.deleted.delete(id)) putBack();
          await refresh();
        };
        state.deleted.set(id, { summary, restore });
        show();
      }),
    restore: ({ notes }) => attempt(() => state.deleted.get(notes.id)?.restore()),
  };

  const showRows = keptRows(list, keyOf, (summary) => {
    const element = gameRow(summary, actions);
    return { element, show: () => element.setDeleted(state.deleted.has(summary.notes.id)) };
  });

  function show() {
    const kept = state.games.filter(({ notes }) => !state.deleted.has(notes.id));
    const all = [...kept, ...[...state.deleted.values()].map(({ summary }) => summary)];
    all.sort((a, b) => b.notes.updated - a.notes.updated);
    showRows(all.slice(0, state.shown));
    setText(count, t(kept.length ? "games.count" : "games.none", { count: kept.length }));
    setShown(more, all.length > state.shown);
  }

  const refresh = () =>
    status.run(async () => {
      try {
        state.games = await allSummaries((done) =>
          status.busy(t("games.reading", { done: percent(done) })),
        );
      } catch {
        state.games = activeEntries();
        throw new Refusal("storage.partList");
      } finally {
        show();
      }
    }, t("loading"));

  setShown(more, false);
  root.append(
    column(
      "my-games",
      ...gamesHeader("#/games"),
      importCard(session, signal),
      status.element,
      count,
      list,
      more,
    ),
  );
  onArchiveChanged(refresh, signal);
  session.listeners.add(({ kind }) => kind === "other-tab" && refresh(), signal);
  await refresh();
  // Rounds that ended while the player was away. Offline, they come at the next visit.
  collectAllGames().catch(() => {});
}
