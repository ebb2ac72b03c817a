// Which parts of a room show. That depends on the round, and on who is looking.

import { sentences, t } from "../../services/messages.js";
import { h } from "../../widgets/dom.js";
import { ownSeat, waiting } from "./guest.js";
import { claims, homework, switches, termsChooser } from "./host.js";
import { invitation } from "./invitation.js";
import { claiming, joining, returning } from "./joining.js";
import { leaders } from "./leaders.js";
import { closeAndDelete, expiryText, hostLinks, projectorLink, titleForm } from "./manage.js";
import { members } from "./members.js";
import { ownBoard } from "./own-board.js";
import { podium } from "./podium.js";
import { autoPaged } from "./projector.js";
import { standings, tally } from "./standings.js";

/** @import {Room} from "./room.js" */
/** @import {RoomState} from "../../services/room-messages.js" */
/** @import {Part} from "./view.js" */
/**
 * @typedef {object} LayoutInput
 * @property {Room} room
 * @property {RoomState} state
 * @property {AbortSignal} signal ends with this layout
 * @property {(make: (room: Room) => Part) => Part} keep gives a part that outlasts the layout
 * @property {boolean} justEnded
 * @typedef {(Part | false)[][]} Columns the main parts, and those at the side
 */

/** @param {string} text @returns {Part} */
const message = (text) => ({ element: h("p", { class: "card", role: "alert" }, text) });
const ownInvitation = (/** @type {Room} */ room) => invitation(room, false);
const projectedInvitation = (/** @type {Room} */ room) => invitation(room, true);

/** The step of joining that a guest is at; "" once they are in. @param {Room} room */
export function joinStepOf({ state, seatCheck: { answer } }) {
  if (state?.closed) return "";
  if (state?.claim) return "claiming";
  if (!state?.you || answer === "other") return "joining";
  return answer === "unasked" || state.you.removed ? "returning" : "";
}

/** @param {LayoutInput} input @returns {Columns} */
export function usualParts(input) {
  const { room, state, signal, keep } = input;
  const joinStep = joinStepOf(room);
  if (joinStep) {
    const part = joinStep === "joining" ? keep(joining) : { claiming, returning }[joinStep](room);
    return [[part], []];
  }
  const hasResults = Boolean(state.role) && room.round > Number(room.inPlay);
  const totals = hasResults && tally(room, room.isHost);
  if (state.closed) {
    return [[message(expiryText(room)), room.isHost && hostLinks(room), totals], []];
  }
  if (room.isPlaying) return [[ownBoard(room, signal)], [standings(room)]];
  return room.isHost ? hostsParts(input, totals) : guestsParts(input, totals);
}

/** @param {LayoutInput} input @param {Part | false} totals @returns {Columns} */
function hostsParts(input, totals) {
  const { room, signal, keep } = input;
  const [asking, roster, invite] = [claims(room), members(room, true, signal), keep(ownInvitation)];
  const controls = [keep(switches), hostLinks(room)];
  if (room.inPlay) {
    const side = room.isOpenRound ? [invite, totals] : [standings(room), invite];
    return [
      [asking, ...roundUnderWay(room)],
      [...side, roster, ...controls],
    ];
  }
  const next = [termsChooser(room), homework(room)];
  if (!room.round) {
    return [
      [asking, invite, roster],
      [...controls, ...next],
    ];
  }
  // Once the result is old, the invitation comes first: the class is back for another lesson.
  const result = [roundResult(input, false), standings(room)];
  const isRecent = (input.state.votes_until ?? 0) > input.state.now;
  const [first, second] = isRecent ? [result, [roster, invite]] : [[invite, roster], result];
  return [
    [asking, ...first, ...second],
    [totals, ...controls, ...next],
  ];
}

/** @param {LayoutInput} input @param {Part | false} totals @returns {Columns} */
function guestsParts(input, totals) {
  const { room, signal } = input;
  if (room.inPlay) {
    return [[...roundUnderWay(room), ownSeat(room)], [room.isOpenRound ? totals : standings(room)]];
  }
  if (!room.round) return [[ownSeat(room), waiting(room)], [members(room, false, signal)]];
  const result = [roundResult(input, false), ownSeat(room), waiting(room)];
  // After one round, the totals would only repeat its standings.
  return room.round > 1 ? [[...result, standings(room)], [totals]] : [result, [standings(room)]];
}

/** For someone who is not playing in it. @param {Room} room */
function roundUnderWay(room) {
  const { you, rules } = /** @type {RoomState} */ (room.state);
  if (room.isOpenRound) {
    const key = you?.in_round ? "room.triesUsed" : "room.openRoundHelp";
    return [message(sentences(t(key), room.isHost && t("room.sendLink"))), standings(room)];
  }
  const why = you?.finished
    ? t("room.finished", { goal: rules.goal })
    : you?.plays && t("room.late");
  return [Boolean(why) && message(why || ""), leaders(room)];
}

/** @param {LayoutInput} input @param {boolean} projector */
function roundResult({ room, justEnded }, projector) {
  const result = podium(room, projector);
  if (justEnded) result.celebrate();
  return result;
}

/** @param {LayoutInput} input @returns {Columns} */
export function projectorParts(input) {
  const { room, state, signal, keep } = input;
  if (state.closed) return [[message(t("room.refused.closed"))], []];
  if (!state.role) return [[message(t("room.noProjector"))], []];
  const invite = keep(projectedInvitation);
  if (!room.round) return [[invite], [autoPaged(members(room, false, signal), signal)]];
  const places = autoPaged(standings(room), signal);
  if (room.isOpenRound) return [[invite], [places]];
  if (room.inPlay) return [[leaders(room)], [places, invite]];
  // After one round, the totals would only repeat its standings.
  const totals = room.round > 1 && autoPaged(tally(room, false), signal);
  const isOld = (state.votes_until ?? 0) < state.now && !input.justEnded;
  if (isOld) return [[invite], [totals || places]];
  if (!totals) return [[roundResult(input, true)], [places, invite]];
  return [
    [roundResult(input, true), places],
    [totals, invite],
  ];
}

/** @param {LayoutInput} input @returns {Columns} */
export function managingParts({ room, state, signal, keep }) {
  if (!room.isHost) return [[message(t("room.hostOnly"))], []];
  if (state.closed) return [[closeAndDelete(room, signal)], []];
  return [
    [claims(room), keep(titleForm), members(room, true, signal), keep(switches)],
    [projectorLink(room, signal), closeAndDelete(room, signal)],
  ];
}
