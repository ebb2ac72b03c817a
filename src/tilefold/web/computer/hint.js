// A hint: an arrow on the board, and how the other moves compare.

import { arrow, explain, h, number } from "../ui/controls.js";
import { announce, byId, notify, t } from "../ui/messages.js";
import { rankMoves } from "./players.js";

let asking = new AbortController();

/** @param {import("../ui/play-screen.js").PlayScreen} screen */
export async function showHint({ session }) {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const { game } = session;
  const { board } = game;
  if (game.over) return notify(t("hint.stuck"));

  const dropIfStale = () => session.game.board !== board && asking.abort();
  session.listeners.add(dropIfStale);
  signal.addEventListener("abort", () => session.listeners.delete(dropIfStale));

  let warming = false;
  const onWarming = () => {
    warming = true;
    notify(t("server.warming"));
  };
  try {
    const moves = await rankMoves(game, { signal, onWarming });
    // Marking catches up with other tabs, which may change the board.
    if (!signal.aborted) session.markAssisted();
    if (signal.aborted) return;
    if (warming) notify("");
    draw(moves, signal);
  } catch (error) {
    if (!signal.aborted) notify(explain(error));
  }
}

/** @param {{move: string, value: number}[]} moves best first @param {AbortSignal} signal */
function draw(moves, signal) {
  const [best, ...others] = moves;
  const loss = (/** @type {number} */ value) => Math.round(best.value - value);
  const entries = moves.map(({ move, value }) => {
    const less = `−${number(loss(value), { notation: "compact" })}`;
    return h(
      "li",
      { "--share": best.value > 0 ? Math.max(0, value / best.value) : 1 },
      arrow(move),
      h("span", { class: "unseen" }, t(`move.${move}`)),
      move === best.move ? t("hint.best") : loss(value) ? less : t("hint.same"),
    );
  });
  const parts = [
    byId("stage").appendChild(
      h("div", { id: "hint-arrow", "data-move": best.move }, arrow(best.move)),
    ),
    byId("line").appendChild(
      h("ol", { id: "hint-moves", "aria-label": t("hint.moves") }, ...entries),
    ),
  ];
  signal.addEventListener("abort", () => {
    for (const part of parts) part.remove();
  });
  const rest = others.map(({ move, value }) =>
    t("hint.loses", { move: t(`move.${move}`), points: number(loss(value)) }),
  );
  announce([t("hint.heard", { move: t(`move.${best.move}`) }), ...rest].join(" "));
}
