// The daily challenge, ranked games, and their leaderboards.

import { home } from "../files/links.js";
import { readRecord } from "../files/record.js";
import { openReplay } from "../history/replay.js";
import { button, chips, figures, h, iconButton, number, redraw } from "../ui/controls.js";
import { withCopyButton } from "../ui/copy.js";
import { Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { swatch } from "../ui/preview.js";
import { sizeText } from "../ui/rules-text.js";
import { joinMatch } from "./online-game.js";
import { askAsPlayer, player, rememberPlayer } from "./player.js";
import { postingForm } from "./posting.js";

/** @typedef {{rank: number, nickname: string, score: number, top_tile: number, match: string, sealed: boolean, you: boolean}} Entry */
/** @typedef {{id: string, day: string, score: number | null, top_tile: number}} Attempt */
/** @typedef {{today: string, latest: Attempt | null, unposted: Attempt | null, streak: number}} Standing */

const SIZES = ["3x3", "4x4", "5x5"];
const PERIODS = ["day", "week", "all"];

/** @param {import("../ui/play-screen.js").PlayScreen} screen @param {string} mode "daily", or a size */
export function openRankings(screen, mode) {
  const daily = mode === "daily";
  const dialog = new Dialog(t(daily ? "menu.daily" : "menu.ranked"), "tall");
  const own = h("div", { class: "stack" });
  const table = h("div", { class: "stack" });
  let period = "day";
  let latest = 0;
  /** Kept across redraws, with the name being typed. @type {Map<string, HTMLElement>} */
  const forms = new Map();

  const refresh = () =>
    dialog.attempt(async () => {
      const request = ++latest;
      const [standing, leaderboard] = await Promise.all(
        [`attempts/${mode}`, `leaderboards/${mode}/${period}`].map((route) =>
          askAsPlayer("GET", route),
        ),
      );
      if (request !== latest) return;
      showStanding(standing);
      showLeaderboard(leaderboard);
    });

  const play = () =>
    dialog.attempt(async () => {
      const { id } = await askAsPlayer("POST", "attempts", { mode });
      dialog.close();
      joinMatch(screen, id);
    });

  /** @param {Attempt} attempt */
  function formFor({ id, score }) {
    const posted = () => {
      forms.delete(id);
      return refresh();
    };
    if (!forms.has(id)) forms.set(id, postingForm(dialog, id, posted, score ?? 0));
    return forms.get(id);
  }

  /** @param {Standing} standing */
  function showStanding({ today, latest: attempt, unposted, streak }) {
    const current = attempt && (!daily || attempt.day === today) ? attempt : null;
    const going = current?.score === null;
    const done = daily && current && !going;
    redraw(
      own,
      daily &&
        figures([
          [t("daily.score"), done ? number(current.score ?? 0) : "–"],
          [t("daily.streak"), number(streak)],
        ]),
      done && resultToShare(dialog, current, streak),
      unposted && formFor(unposted),
    );
    redraw(
      dialog.footer,
      button(t(done ? "daily.see" : going ? "resume" : "play"), play, done ? "" : "primary"),
    );
  }

  /** @param {{top: Entry[], own: Entry | null, players: number}} leaderboard */
  function showLeaderboard({ top, own: mine, players }) {
    const entries = mine && !top.some((entry) => entry.you) ? [...top, mine] : top;
    const remove = () =>
      dialog.attempt(async () => {
        await askAsPlayer("DELETE", "player");
        rememberPlayer({ nickname: "" });
        await refresh();
        dialog.say(t("ranked.removed"));
      });
    const confirm = () => dialog.say(t("ranked.removeSure"), button(t("delete"), remove));
    const place = mine
      ? t("ranked.place", { rank: number(mine.rank), players: number(players) })
      : "";
    redraw(
      table,
      h("p", {}, entries.length ? place : t("ranked.empty")),
      entries.length > 0 && h("ol", { class: "leaderboard" }, ...entries.map(row)),
      Boolean(mine || player().nickname) && button(t("ranked.remove"), confirm, "plain"),
    );
  }

  /** @param {Entry} entry */
  function row({ rank, nickname, score, top_tile, match, sealed, you }) {
    const watch = () =>
      dialog.attempt(async () => {
        if (sealed) dialog.say(t("daily.sealed"));
        else openReplay(screen, readRecord(await askAsPlayer("GET", `entries/${match}`)));
      });
    return h(
      "li",
      { class: you && "you" },
      h("span", {}, number(rank)),
      swatch(screen.look, top_tile),
      h("bdi", {}, nickname),
      h("b", {}, number(score)),
      iconButton(sealed ? "lock" : "play", t("replay"), watch),
    );
  }

  /** @param {string} size */
  const chooseSize = (size) => {
    mode = size;
    refresh();
  };
  /** @param {string} chosen */
  const choosePeriod = (chosen) => {
    period = chosen;
    refresh();
  };
  dialog.body.append(
    h("p", { class: "note" }, t(daily ? "daily.help" : "ranked.help")),
    daily
      ? ""
      : chips(
          t("size"),
          SIZES.map((size) => [size, sizeText(size)]),
          mode,
          chooseSize,
        ),
    own,
    chips(
      t("ranked.leaderboard"),
      PERIODS.map((name) => [name, t(`period.${name}`)]),
      period,
      choosePeriod,
    ),
    table,
  );
  refresh();
}

/** @param {Dialog} dialog @param {Attempt} attempt @param {number} count the streak */
function resultToShare(dialog, { day, score, top_tile }, count) {
  const result = t("daily.result", { day, score: number(score ?? 0), tile: top_tile, count });
  const box = h(
    "textarea",
    { readonly: true, rows: 5, "aria-label": t("share") },
    `${result}\n${home()}`,
  );
  return withCopyButton(dialog, box);
}
