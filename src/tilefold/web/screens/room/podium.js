// How a round ended: the first three, and the player's own place.

import { t } from "../../services/messages.js";
import { currentAddress, go } from "../../services/navigation.js";
import { watchForRound } from "../../services/next-round.js";
import { resultText } from "../../services/room-messages.js";
import { button } from "../../widgets/buttons.js";
import { throwConfetti } from "../../widgets/confetti.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { setNotice } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { seatOf } from "./room.js";

/** The ranks of the tiles whose colours the steps take: gold, purple and orange. */
const COLOURS = [11, 8, 4];

/** @param {string} address of a room whose next round has begun */
function offerReturn(address) {
  const action = button(t("kept.return"), () => go(address));
  const isTrue = () => !currentAddress().startsWith(address);
  setNotice("room", { text: t("room.begins"), action, isTrue });
}

/** @param {import("./room.js").Room} room @param {boolean} projector */
export function podium(room, projector) {
  const status = new Status();
  const title = h("h2");
  const own = h("p", { class: "own-place" });
  const steps = h("ol", { class: "podium", "aria-label": t("room.podium") });
  const showSteps = keptRows(steps, seatOf, ({ seat }) => {
    const [name, result, step] = [h("bdi"), h("span", { class: "note" }), h("b")];
    return {
      element: h("li", {}, name, " ", result, " ", step),
      show(/** @type {import("../../services/room-messages.js").Place} */ place) {
        setText(name, room.nameOf(seat));
        setText(result, resultText(place));
        setText(step, place.rank);
        step.className = `folded step-${place.rank} rank-${COLOURS[place.rank - 1]}`;
      },
    };
  });
  const review = status.button(t("room.review"), async () => {
    const round = room.state?.round ?? 0;
    const id = await room.own.keep();
    // The next round may have begun meanwhile.
    if (room.inPlay) return;
    watchForRound(room.id, round, () => offerReturn(`#/room/${room.id}`));
    go(`#/games/${id}/review`);
  });
  const element = h(
    "div",
    { class: "card round-result" },
    h("div", { role: "status" }, title, own),
    steps,
    review,
    status.element,
  );
  let celebrates = false;

  function show() {
    const { places, final } = room.standings;
    const place = final && !projector && room.ownPlace;
    setText(title, t(`room.ended.${room.state?.ended}`));
    const missed = final && !projector && room.state?.you?.plays ? t("room.youDidNotPlay") : "";
    const count = Math.max(places.length, places.at(-1)?.rank ?? 0);
    setText(own, place ? t("room.place", { rank: place.rank, count }) : missed);
    const first = places.slice(0, COLOURS.length);
    showSteps(first.filter(({ score, rank }) => final && score && rank <= COLOURS.length));
    setShown(review, !projector && room.own.game.played);
    if (!celebrates || !final) return;
    celebrates = false;
    const wins = place && place.rank === 1 && place.score > 0;
    if (wins) playFeedback("win");
    if (wins || (projector && steps.firstChild)) throwConfetti(steps);
  }

  /** For a round that has only just ended. */
  function celebrate() {
    celebrates = true;
  }
  return { element, show, celebrate };
}
