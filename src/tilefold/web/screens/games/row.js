// One game in the list.

import { topTile } from "../../core/board.js";
import { asBoard } from "../../core/played-board.js";
import { dateAndTime } from "../../services/dates.js";
import { number, t } from "../../services/messages.js";
import { rulesText } from "../../services/rules-text.js";
import { REFEREED } from "../../services/storage/merge.js";
import { whyNoBest } from "../../services/storage/saved-game.js";
import { look } from "../../widgets/appearance.js";
import { BoardPicture } from "../../widgets/board-box.js";
import { button, buttonRow, iconButton, linkButton } from "../../widgets/buttons.js";
import { h, setShown } from "../../widgets/dom.js";
import { note } from "../../widgets/layout.js";

/** @import {Summary} from "../../services/storage/archive.js" */
/** @typedef {Record<"resume" | "remove" | "restore", (summary: Summary) => unknown>} Actions */

/** What kind of game it is, and whether it counts. @param {Summary} summary */
function labelOf({ notes, header }) {
  const why = whyNoBest(notes, header.assisted);
  if (!why) return notes.origin === "solo" ? "" : t(notes.origin);
  if (why === "coached") return t("games.coached", { count: notes.rescues ?? 0 });
  const copied = why === "copy" && notes.copiedAt !== undefined;
  return t("noBest", {
    why: copied ? t("origin.copyAt", { turn: number(notes.copiedAt ?? 0) }) : t(`origin.${why}`),
  });
}

/** @param {Summary} summary @param {Actions} actions */
export function gameRow(summary, actions) {
  const { notes, header, score, played, moves = played, over } = summary;
  const board = asBoard(summary.board);
  const details = [
    rulesText(header.rules),
    t("games.moves", { count: moves }),
    header.undos && t("games.undos", { count: header.undos }),
  ];
  const label = labelOf(summary);
  const usual = buttonRow(
    // Playing on from a refereed game makes a copy, from the replay.
    !over && !REFEREED.includes(notes.origin) && button(t("resume"), () => actions.resume(summary)),
    linkButton(t("replay"), `#/games/${notes.id}`),
    moves > 0 && linkButton(t("review"), `#/games/${notes.id}/review`),
    iconButton("bin", t("delete"), () => actions.remove(summary)),
  );
  const undo = button(t("undo"), () => actions.restore(summary), { icon: "undo" });
  const afterDeleting = buttonRow(
    undo,
    h("span", { class: "note", role: "status" }, t("games.deleted")),
  );
  const element = h(
    "li",
    { class: "card" },
    new BoardPicture(board).element,
    h(
      "div",
      { class: "facts" },
      h("h2", {}, t("games.result", { score: number(score), tile: look.name(topTile(board)) })),
      note(details.filter(Boolean).join(" · ")),
      note(dateAndTime(notes.updated)),
      label && h("p", { class: "note label" }, label),
    ),
    usual,
    afterDeleting,
  );

  /** @param {boolean} deleted */
  function setDeleted(deleted) {
    const hadFocus = usual.contains(document.activeElement);
    element.classList.toggle("deleted", deleted);
    setShown(usual, !deleted);
    setShown(afterDeleting, deleted);
    if (deleted && hadFocus) undo.focus();
  }
  return Object.assign(element, { setDeleted });
}
