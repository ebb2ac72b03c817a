// The clock, and the time to each new top tile against the player's best.

import { timeOf } from "../../core/game.js";
import { splitsOf } from "../../core/splits.js";
import { clockText, number, t } from "../../services/messages.js";
import { settings } from "../../services/storage/settings.js";
import { followAppearance, look } from "../../widgets/appearance.js";
import { fill, h, setDigits, setShown } from "../../widgets/dom.js";

// A new second waits this long for a move, whose frame then draws it at no further cost.
const WAIT_FOR_MOVE = 200;

/** @param {number} gap in milliseconds */
export function gapTime(gap) {
  const seconds = Math.abs(gap) / 1000;
  const tenths = number(seconds, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  return seconds < 60 ? t("clock.seconds", { seconds: tenths }) : clockText(seconds);
}

/** @param {number} gap in milliseconds; below 0 is ahead of the best */
function gapText(gap) {
  const time = gapTime(gap);
  return h(
    "span",
    { class: gap < 0 ? "gap ahead" : "gap" },
    h("span", { "aria-hidden": "true", dir: "ltr" }, `${gap < 0 ? "−" : "+"}${time}`),
    h("span", { class: "unseen" }, t(gap < 0 ? "clock.ahead" : "clock.behind", { time })),
  );
}

/** @param {HTMLElement} element @param {import("./screen.js").Play} play */
export function showClock(element, { session, signal }) {
  if (signal.aborted) return;
  const { stopwatch } = session;
  const reading = h("span", { class: "digits", role: "timer", "aria-label": t("clock") });
  const list = h("ol", {
    id: "splits",
    "aria-label": t("clock.splits"),
    class: "scrolls",
    tabindex: 0,
  });
  fill(element, h("p", {}, reading), list);
  /** The splits to beat, and the game that they were read for. */
  let best = { id: "", splits: /** @type {import("../../core/splits.js").Splits} */ ({}) };
  // The time of the first so many turns, so that a move adds to it and need not sum the game.
  let [spent, turnsSpent] = [0, 0];
  let timer = 0;

  function tick() {
    clearTimeout(timer);
    const time = spent + stopwatch.time;
    setDigits(reading, clockText(time / 1000));
    const wait = 1000 - (time % 1000) + WAIT_FOR_MOVE;
    timer = settings.clock && stopwatch.running ? setTimeout(tick, wait) : 0;
  }

  async function readBest() {
    const { id, game } = session;
    const asked = { id, splits: {} };
    best = asked;
    asked.splits = await (await import("../../services/best-splits.js")).bestSplits(id, game.rules);
    showSplits();
  }

  function showSplits() {
    const splits = Object.entries(splitsOf(session.game));
    // If the other games cannot be read, there is nothing to compare with, and the clock runs on.
    if (splits.length && best.id !== session.id) readBest().catch(() => {});
    const rows = splits.map(([tile, time]) =>
      h(
        "li",
        {},
        h("b", {}, look.name(Number(tile))),
        h("span", {}, clockText(time / 1000)),
        tile in best.splits && gapText(time - best.splits[Number(tile)]),
      ),
    );
    fill(list, ...rows.reverse());
    setShown(list, rows.length);
  }

  function showAll() {
    if (!settings.clock) return;
    const { turns } = session.game;
    [spent, turnsSpent] = [timeOf(turns), turns.length];
    tick();
    showSplits();
  }

  session.listeners.add(({ kind }) => {
    if (!settings.clock || kind === "blocked") return;
    const { turns, tops, played } = session.game;
    const isNextTurn = (kind === "move" || kind === "autoplay") && played === turnsSpent + 1;
    if (!isNextTurn) return showAll();
    [spent, turnsSpent] = [spent + timeOf(turns.slice(-1)), played];
    tick();
    if (tops.at(-1)?.turn === played) showSplits();
  }, signal);
  document.addEventListener("visibilitychange", tick, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  followAppearance(showAll, signal);
}
