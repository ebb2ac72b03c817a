// The coach's review of a game: turning points first, then the outlook with every error marked.

import { recordFile } from "../files/record.js";
import { linesOf, post } from "../server.js";
import { button, explain, figures, h, number, percent, redraw } from "../ui/controls.js";
import { Dialog } from "../ui/dialog.js";
import { notify, t } from "../ui/messages.js";
import { lineChart } from "./chart.js";
import { momentCard } from "./moment.js";

/** @import {Game} from "../core/game.js" */
/** @import {PlayScreen} from "../ui/play-screen.js" */
/** @import {Verdict} from "./moment.js" */
/**
 * @typedef {object} Review
 * @property {number} accuracy
 * @property {Record<string, number>} grades
 * @property {{turn: number}[]} turning_points
 * @property {Verdict[]} moves
 */

const SOUND = ["best", "good", "forced"];
const ERRORS = ["inaccuracy", "mistake", "blunder"];
const MAX_MARKS = 150;

/** @param {PlayScreen} screen @param {Game} original */
export async function openReview(screen, original) {
  if (!original.played) return notify(t("review.nothing"));
  const game = original.copy();
  const dialog = new Dialog(t("review"), "tall wide review");
  const { signal } = dialog;
  const progress = h("progress", { "aria-label": t("review.working") });
  const note = h("p", {}, t("review.working"));
  dialog.body.append(note, progress);
  dialog.footer.append(button(t("cancel"), () => dialog.close()));
  try {
    const onWarming = () => note.replaceChildren(t("server.warming"));
    for await (const line of linesOf(
      await post("review", recordFile(game), { signal, onWarming }),
    )) {
      if (line.moves) return show(screen, dialog, game, line);
      note.textContent = t("review.working");
      progress.value = line.done / line.total;
    }
  } catch (error) {
    if (!signal.aborted) redraw(dialog.body, h("p", { role: "alert" }, explain(error)));
  }
}

/** @param {PlayScreen} screen @param {Dialog} dialog @param {Game} game @param {Review} review */
function show(screen, dialog, game, { accuracy, grades, turning_points, moves }) {
  const card = (/** @type {number} */ index) => momentCard(screen, game, index, moves[index]);
  // A lost game's line drops to the score that it ended on.
  const end = game.over ? [game.score] : [];
  const { score } = game;
  const points = turning_points.map(({ turn }) => card(turn - 1));
  dialog.footer.replaceChildren(button(t("done"), () => dialog.close()));
  dialog.body.replaceChildren(
    figures([
      [t("review.accuracy"), percent(accuracy / 100)],
      [t("score"), number(score)],
      [t("review.moves"), number(moves.length)],
    ]),
    h("h3", {}, t(points.length ? "review.turningPoints" : "review.flawless")),
    ...points,
    ...(moves.length > 1 ? outlook(moves, end, card) : []),
    ...[SOUND, ERRORS].map((row) =>
      figures(row.map((grade) => [t(`grade.${grade}`), number(grades[grade])])),
    ),
  );
  dialog.title.focus();
}

/** @param {Verdict[]} moves @param {number[]} end @param {(index: number) => HTMLElement} card */
function outlook(moves, end, card) {
  const chart = lineChart([...moves.map((verdict) => verdict.outlook), ...end], t("review.chart"));
  const errors = [...moves.keys()]
    .filter((index) => ERRORS.includes(moves[index].grade))
    .sort((a, b) => moves[b].loss - moves[a].loss)
    .slice(0, MAX_MARKS)
    .sort((a, b) => a - b);
  if (!errors.length) return [chart.element];
  const marks = errors.map((index) =>
    h("i", { class: moves[index].grade, ...chart.placeOf(index) }),
  );
  const detail = h("div", { "aria-live": "polite" });
  let chosen = -1;

  /** @param {number} which */
  function choose(which) {
    marks[chosen]?.classList.remove("chosen");
    chosen = (which + errors.length) % errors.length;
    marks[chosen].classList.add("chosen");
    detail.replaceChildren(card(errors[chosen]));
    detail.scrollIntoView({ block: "nearest" });
  }

  // Marks are too close together to be buttons, so a click goes to the nearest one.
  chart.plot.append(...marks);
  chart.plot.onclick = ({ clientX, clientY }) => {
    const distances = marks.map((mark) => {
      const { x, y, width } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + width / 2 - clientY);
    });
    choose(distances.indexOf(Math.min(...distances)));
  };
  const steps = h(
    "div",
    { class: "fields" },
    button(t("review.previous"), () => choose(Math.max(chosen, 0) - 1)),
    button(t("review.next"), () => choose(chosen + 1)),
  );
  return [chart.element, steps, detail];
}
