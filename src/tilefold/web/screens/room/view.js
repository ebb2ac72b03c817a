// Lays a room out: which parts show depends on the round, and on who is looking.

import { t } from "../../services/messages.js";
import { fill, focusScreen, h, setText } from "../../widgets/dom.js";
import { headingWithLead } from "../../widgets/layout.js";
import { matchClock } from "../../widgets/match-clock.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { showTrouble } from "../../widgets/trouble.js";
import { joining, waiting } from "./guest.js";
import { hostActions, switches, termsChooser } from "./host.js";
import { invitation } from "./invitation.js";
import { leaders } from "./leaders.js";
import { members } from "./members.js";
import { ownBoard } from "./own-board.js";
import { podium } from "./podium.js";
import { standings, tally } from "./standings.js";
import { termsText } from "./words.js";

/** @import {Room, RoomState} from "./room.js" */
/**
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {() => void} [show] after any news
 * @property {() => void} [showState] after a new state, or a request that failed
 * @typedef {Part | false} Maybe
 */

/** @param {string} text @returns {Part} */
const message = (text) => ({ element: h("p", { class: "card", role: "alert" }, text) });

export class RoomView {
  #status = new Status();
  #main = h("div", { class: "room-main" });
  #side = h("div", { class: "room-side" });
  #foot = h("div", { class: "slot" });
  /** @type {Part[]} */
  #parts = [];
  /** Parts that outlast a layout, with whatever has been typed or fetched. @type {Map<Function, Part>} */
  #kept = new Map();
  #layout = "";
  #inLayout = new AbortController();

  /** @param {Room} room @param {boolean} projector @param {AbortSignal} signal */
  constructor(room, projector, signal) {
    this.room = room;
    this.projector = projector;
    this.clock = matchClock(signal);
    const parent = projector ? `#/room/${room.id}` : "#/compete";
    this.header = headingWithLead(t("room"), parent, this.clock.clock);
    this.element = h(
      "div",
      { class: projector ? "room projector" : "room" },
      this.header,
      this.#status.element,
      this.clock.countdown,
      h("div", { class: "room-body" }, this.#main, this.#side),
      this.#foot,
    );
    signal.addEventListener("abort", () => this.#inLayout.abort());
    room.listeners.add((event) => {
      if (event.kind === "state") this.#showState();
      else if (event.kind === "news") for (const part of this.#parts) part.show?.();
      else if (event.kind === "trouble") this.#showTrouble(event.key);
      else if (event.kind === "failed") this.#showFailure(event.key);
    }, signal);
    this.#status.busy(t("online.connecting"));
  }

  /** @param {string} key */
  #showTrouble(key) {
    showTrouble(this.#status, key, () => this.room.connection.connect());
    this.element.classList.toggle("frozen", Boolean(key));
  }

  /** @param {string} key */
  #showFailure(key) {
    notify(t(key));
    for (const part of this.#parts) part.showState?.();
  }

  #showState() {
    const { room } = this;
    const state = /** @type {RoomState} */ (room.state);
    const { round, ended, you } = state;
    setText(this.header.h1, round ? t("room.round", { round }) : t("room"));
    setText(this.header.lead, termsText(round ? state : state.next));
    this.clock.show({
      round,
      startsAt: room.connection.localTime(state.starts_at),
      endsAt: room.connection.localTime(state.deadline),
      result: ended ? { reason: "ended" } : null,
    });
    const layout = String([round, ended, state.closed, you?.seat, you?.removed, room.isPlaying]);
    if (layout !== this.#layout) this.#layOut(state);
    this.#layout = layout;
    for (const part of this.#parts) {
      part.showState?.();
      part.show?.();
    }
  }

  /** @param {RoomState} state */
  #layOut(state) {
    const { room, projector } = this;
    this.#inLayout.abort();
    this.#inLayout = new AbortController();
    const { signal } = this.#inLayout;
    const focused = document.activeElement;
    const [main, side] = this.#choose(state, signal).map((parts) =>
      parts.filter((part) => part !== false),
    );
    const hosts = room.isHost && !state.closed && !state.you?.removed;
    const foot = hosts ? [hostActions(room, projector, signal)] : [];
    this.#parts = [...main, ...side, ...foot];
    fill(this.#main, ...main.map((part) => part.element));
    fill(this.#side, ...side.map((part) => part.element));
    fill(this.#foot, ...foot.map((part) => part.element));
    const playing = room.isPlaying && !projector;
    this.element.dataset.phase = playing
      ? "playing"
      : room.inPlay
        ? "watching"
        : state.round
          ? "ended"
          : "lobby";
    // Someone who is typing their name goes on; otherwise, a round's last keys must press nothing.
    if (focused instanceof HTMLInputElement && focused.id === "name" && focused.isConnected)
      return focused.focus();
    focusScreen();
    this.element.parentElement?.scrollTo(0, 0);
  }

  /** The main parts, and those at the side. @param {RoomState} state @param {AbortSignal} signal @returns {Maybe[][]} */
  #choose({ round, closed, you, rules }, signal) {
    const { room, projector } = this;
    if (you?.removed) return [[message(t("room.refused.removed"))], []];
    if (closed) return [[message(t("room.refused.closed"))], [round > 0 && tally(room)]];
    if (room.isPlaying && !projector) return [[ownBoard(room, signal)], [standings(room)]];

    const hosts = room.isHost && !projector;
    const joins = !you && !projector && this.#keep(joining);
    const invite = (room.isHost || projector) && this.#keep(invitation);
    const roster = members(room, hosts, signal);
    const hosting = hosts ? [this.#keep(switches), roster] : [];
    if (room.inPlay) {
      const waits = you?.finished
        ? t("room.finished", { goal: rules.goal })
        : you?.plays && t("room.late");
      return [
        [joins, !projector && Boolean(waits) && message(waits || ""), leaders(room)],
        [standings(room), invite, ...hosting],
      ];
    }
    const waits = Boolean(you) && !room.isHost && !projector && waiting(room);
    const terms = hosts && termsChooser(room);
    if (!round) {
      return [
        [joins, waits, invite, hosts && roster],
        [hosts ? this.#keep(switches) : roster, terms],
      ];
    }
    const result = podium(room, projector);
    if (this.element.dataset.phase?.match(/playing|watching/)) result.celebrate();
    if (projector)
      return [
        [result, standings(room)],
        [tally(room), invite],
      ];
    return [
      [joins, result, waits, standings(room)],
      [tally(room), terms, ...hosting, invite],
    ];
  }

  /** @param {(room: Room, projector: boolean) => Part} make */
  #keep(make) {
    const part = this.#kept.get(make) ?? make(this.room, this.projector);
    this.#kept.set(make, part);
    return part;
  }
}
