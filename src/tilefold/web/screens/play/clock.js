// The clock, and the time to each new top tile against the player's best.

import { timeOf } from "../../core/game.js";
import { rulesKey } from "../../core/rules.js";
import { bestSplits, splitsOf } from "../../core/splits.js";
import { clockText, number, t } from "../../services/messages.js";
import { allEntries } from "../../services/storage/archive.js";
import { whyNoBest } from "../../services/storage/saved-game.js";
import { look } from "../../widgets/appearance.js";
import { fill, h, setText } from "../../widgets/dom.js";

/** @import {Session} from "../../services/session.js" */

/** Of the other games under these rules that could set a best score. @param {Session} session */
async function splitsToBeat({ id, game }) {
  // With the archive unreadable, the clock has nothing to compare with, and still runs.
  const others = (await allEntries(false).catch(() => []))
    .map(({ summary }) => summary)
    .filter(({ notes, header }) => notes.id !== id && !whyNoBest(notes, header.assisted))
    .filter(({ header }) => rulesKey(header.rules) === rulesKey(game.rules));
  return bestSplits(others.map(({ splits }) => splits ?? {}));
}

/** @param {number} gap in milliseconds; below 0 is ahead of the best */
function gapText(gap) {
  const seconds = Math.abs(gap) / 1000;
  const tenths = number(seconds, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  const time = seconds < 60 ? t("clock.seconds", { seconds: tenths }) : clockText(seconds);
  return h(
    "span",
    { class: gap < 0 ? "gap ahead" : "gap" },
    h("span", { "aria-hidden": "true" }, `${gap < 0 ? "−" : "+"}${time}`),
    h("span", { class: "unseen" }, t(gap < 0 ? "clock.ahead" : "clock.behind", { time })),
  );
}

/** @param {import("./screen.js").Play} play @param {HTMLElement} element the empty card to fill */
export function showClock({ session, signal }, element) {
  const { stopwatch } = session;
  const reading = h("p", { role: "timer", "aria-label": t("clock") });
  const list = h("ol", { id: "splits", "aria-label": t("clock.splits"), tabindex: 0 });
  /** @type {import("../../core/splits.js").Splits} */
  let best = {};
  let bestFor = "";
  // The time of the first so many turns, so that a move adds to it and need not sum the game.
  let [spent, turnsSpent] = [0, 0];
  let timer = 0;

  function tick() {
    clearTimeout(timer);
    const time = spent + stopwatch.time;
    setText(reading, clockText(time / 1000));
    timer = stopwatch.running ? setTimeout(tick, 1000 - (time % 1000)) : 0;
  }

  function showSplits() {
    const rows = Object.entries(splitsOf(session.game)).map(([tile, time]) =>
      h(
        "li",
        {},
        h("b", {}, look.name(Number(tile))),
        h("span", {}, clockText(time / 1000)),
        tile in best && gapText(time - best[Number(tile)]),
      ),
    );
    fill(list, ...rows.reverse());
    list.hidden = !rows.length;
  }

  async function showAll() {
    const { id, game } = session;
    [spent, turnsSpent] = [timeOf(game.turns), game.turns.length];
    if (id !== bestFor) best = {};
    tick();
    showSplits();
    if (id === bestFor) return;
    bestFor = id;
    const found = await splitsToBeat(session);
    if (id !== bestFor) return;
    best = found;
    showSplits();
  }

  session.listeners.add(({ kind }) => {
    const { turns, tops, played } = session.game;
    if (kind === "blocked") return;
    const isNextTurn = (kind === "move" || kind === "autoplay") && played === turnsSpent + 1;
    if (!isNextTurn) return showAll();
    [spent, turnsSpent] = [spent + timeOf(turns.slice(-1)), played];
    if (!timer || !stopwatch.running) tick();
    if (tops.at(-1)?.turn === played) showSplits();
  }, signal);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  fill(element, reading, list);
  if (!signal.aborted) showAll();
}
