// The first screen: the current game. The session is its model.

import { LiveBoard } from "../../widgets/board-box.js";
import { h } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { holdNotices } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { Actions } from "./actions.js";
import { showFirstCue } from "./first-cue.js";
import { timeMoves } from "./timing.js";
import { playView } from "./view.js";

/**
 * @typedef {object} Play what each part of the screen is handed
 * @property {import("../../services/session.js").Session} session
 * @property {LiveBoard} board
 * @property {HTMLElement} slot where the cards of hints, autoplay and the coach go
 * @property {Status} status
 * @property {AbortSignal} signal
 */

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session }, signal) {
  const board = new LiveBoard(signal, { tabindex: 0, "aria-describedby": "how-to" });
  board.element.id = "stage";
  const status = new Status();
  /** @type {Play} */
  const play = { session, board, slot: h("div", { class: "slot" }), status, signal };
  const actions = new Actions(play);
  timeMoves(play);
  const { element, hint, start } = playView(play, actions);
  root.append(element);
  holdNotices(element, signal);
  start();
  showFirstCue(play);
  listenForMoves(element, { ...actions, hint: () => hint.click() }, signal);
}
