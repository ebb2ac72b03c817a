// Draws a room: its heading and clock, and the parts that parts.js chooses.

import { isolate, t } from "../../services/messages.js";
import { fill, focusScreen, h, setText } from "../../widgets/dom.js";
import { headingWithLead } from "../../widgets/layout.js";
import { matchClock } from "../../widgets/match-clock.js";
import { notify } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { showTrouble } from "../../widgets/trouble.js";
import { hostActions } from "./host.js";
import { joinStepOf, managingParts, projectorParts, usualParts } from "./parts.js";
import { roundText, termsText } from "./terms-text.js";

/** @import {Room} from "./room.js" */
/** @import {RoomState} from "../../services/room-messages.js" */
/**
 * @typedef {object} Part
 * @property {HTMLElement} element
 * @property {() => void} [show] after any news
 * @property {() => void} [showState] after a new state, or a request that failed
 */

/** By the last part of the address. @type {Record<string, typeof usualParts>} */
const PARTS = { "": usualParts, projector: projectorParts, manage: managingParts };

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

  /** @param {Room} room @param {string} view @param {AbortSignal} signal */
  constructor(room, view, signal) {
    this.room = room;
    this.view = view;
    this.clock = matchClock(signal);
    const parent = view ? `#/room/${room.id}` : "#/compete";
    this.header = headingWithLead(t("room"), parent, this.clock.clock);
    this.element = h(
      "div",
      { class: `room ${view}` },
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
      // The last try has ended, and the server has no new state to tell of that.
      else if (event.kind !== "slid" && room.isOpenRound && !room.isPlaying) this.#showState();
    }, signal);
    this.#status.busy(t("online.connecting"));
  }

  /** @param {string} key */
  #showTrouble(key) {
    this.element.classList.toggle("frozen", Boolean(key));
    if (key === "server.unknown") this.#status.complain(t("room.gone"));
    else showTrouble(this.#status, key, () => this.room.connection.connect());
    // A device that has been signed out must not go on showing the class list.
    if (!["server.unknown", "server.signed_out"].includes(key)) return;
    for (const place of [this.#main, this.#side, this.#foot]) fill(place);
  }

  /** @param {string} key */
  #showFailure(key) {
    notify(t(key));
    for (const part of this.#parts) part.showState?.();
  }

  #showState() {
    const { room } = this;
    const state = /** @type {RoomState} */ (room.state);
    const { round, ended, you, title, role, claim } = state;
    const joinStep = this.view ? "" : joinStepOf(room);
    const isAboutRound = room.round && role && !joinStep && !state.closed && this.view !== "manage";
    const number = isAboutRound && t("room.round", { round: room.round });
    setText(this.header.h1, [isolate(title), number].filter(Boolean).join(" · ") || t("room"));
    const terms = isAboutRound ? roundText(state) : room.round ? "" : termsText(state.next);
    setText(this.header.lead, this.view === "manage" ? t("room.manage") : terms);
    this.clock.show({
      round: state.tries ? 0 : round,
      startsAt: room.connection.localTime(state.starts_at),
      endsAt: room.connection.localTime(state.deadline),
      result: ended ? { reason: "ended" } : null,
    });
    const layout = JSON.stringify([
      [round, ended, state.term, state.closed],
      [role, joinStep, claim, you?.seat, you?.removed, room.isPlaying],
    ]);
    if (layout !== this.#layout) this.#layOut(state, joinStep);
    this.#layout = layout;
    for (const part of this.#parts) {
      part.showState?.();
      part.show?.();
    }
  }

  /** @param {RoomState} state @param {string} joinStep */
  #layOut(state, joinStep) {
    const { room, view } = this;
    this.#inLayout.abort();
    this.#inLayout = new AbortController();
    const { signal } = this.#inLayout;
    const focused = document.activeElement;
    const justEnded = Boolean(this.element.dataset.phase?.match(/playing|watching/));
    const earlier = this.#kept;
    this.#kept = new Map();
    const keep = (/** @type {(room: Room) => Part} */ make) => {
      const part = earlier.get(make) ?? make(room);
      this.#kept.set(make, part);
      return part;
    };
    const [main, side] = PARTS[view]({ room, state, signal, keep, justEnded }).map((parts) =>
      parts.filter((part) => part !== false),
    );
    const foot = room.isHost && !state.closed ? [hostActions(room, view, signal)] : [];
    this.#parts = [...main, ...side, ...foot];
    fill(this.#main, ...main.map((part) => part.element));
    fill(this.#side, ...side.map((part) => part.element));
    fill(this.#foot, ...foot.map((part) => part.element));
    const underWay = room.isPlaying && !view ? "playing" : "watching";
    this.element.dataset.phase = room.inPlay && !joinStep ? underWay : "between";
    // Someone who is typing a name goes on; otherwise, a round's last keys must press nothing.
    if (focused instanceof HTMLInputElement && focused.type === "text" && focused.isConnected)
      return focused.focus();
    focusScreen();
    this.element.parentElement?.scrollTo(0, 0);
  }
}
