// The host's controls for a lesson. Those for the room as a whole are in manage.js.

import { t } from "../../services/messages.js";
import { termsToSend } from "../../services/race-terms.js";
import { button, buttonRow, linkButton, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { field, select, toggle } from "../../widgets/controls.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { card, note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { termsForm } from "../../widgets/terms-form.js";
import { nameForm } from "./name-form.js";
import { termsText } from "./terms-text.js";

/** @import {Room} from "./room.js" */
/** @import {Claim, RoomState} from "../../services/room-messages.js" */

const TRIES = [1, 2, 3, 5, 10];
const USUAL_TRIES = 3;
const WEEK = 7 * 86400;

/** The terms of the next round. @param {Room} room */
export function termsChooser(room) {
  const form = termsForm((terms) => {
    form.show(terms);
    room.ask("terms", termsToSend(terms));
  });
  // Not in `show`, where an update of the members would undo a choice that the server has yet to confirm.
  const showState = () => form.show(/** @type {RoomState} */ (room.state).next);
  return { element: card(h("h2", {}, t("room.settings")), form), showState };
}

/** Opens a round that lasts until a date. @param {Room} room */
export function homework(room) {
  const { round, now } = /** @type {RoomState} */ (room.state);
  const until = h("input", { type: "datetime-local", required: true });
  const usual = new Date(1000 * (now + WEEK));
  // The box takes local time as if it were UTC.
  until.valueAsNumber = usual.setMinutes(0, 0, 0) - 60_000 * usual.getTimezoneOffset();
  const tries = select(() => {});
  tries.show(
    TRIES.map((count) => [count, String(count)]),
    USUAL_TRIES,
  );
  const form = h(
    "form",
    { class: "stack" },
    note(t("room.homeworkHelp")),
    h(
      "div",
      { class: "fields until" },
      field(t("room.until"), until),
      field(t("room.tries"), tries),
    ),
    h("button", PRIMARY, t("room.openRound")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    room.ask("start", { round, until: Date.parse(until.value) / 1000, tries: Number(tries.value) });
  };
  return {
    element: h("details", { class: "card homework" }, h("summary", {}, t("room.homework")), form),
  };
}

/** Whether the host plays, and whether others may join. @param {Room} room */
export function switches(room) {
  const naming = h("div", { class: "slot" });
  const plays = toggle(t("room.playToo"), (on) => {
    if (!on || room.state?.you?.name) return room.ask("join", { plays: on, ...ownName() });
    // It goes on only once they have given a name, and are in.
    plays.input.checked = false;
    const form = nameForm(t("room.join"), (name) => room.ask("join", { name }));
    fill(naming, form);
    form.input.focus();
  });
  const ownName = () => ({ name: room.state?.you?.name });
  const lock = toggle(t("room.lock"), (locked) => room.ask("lock", { locked }));
  function showState() {
    plays.input.checked = Boolean(room.state?.you?.plays);
    if (plays.input.checked) fill(naming);
    lock.input.checked = Boolean(room.state?.locked);
  }
  return { element: h("div", { class: "card toggles" }, plays, naming, lock), showState };
}

/** Those who ask for a seat. @param {Room} room */
export function claims(room) {
  const waiting = () => room.state?.host?.claims ?? [];
  /** @param {number} claim @param {boolean} granted */
  const answer = (claim, granted) => room.ask("answer", { claim, granted });
  const list = h("ol", { id: "claims", "aria-live": "polite" });
  const showRows = keptRows(
    list,
    (/** @type {Claim} */ { claim }) => claim,
    ({ claim, name }) => {
      const detail = note();
      /** @param {string} key @param {boolean} granted */
      const choice = (key, granted) =>
        button(t(key), () => answer(claim, granted), {
          class: granted && "primary",
          "aria-label": `${t(key)} ${name}`,
        });
      const words = h("div", {}, h("bdi", {}, name), detail);
      const choices = h("span", {}, choice("room.confirm", true), choice("room.decline", false));
      return {
        element: h("li", {}, words, choices),
        show({ seat }) {
          const isHere = seat !== null && room.members[seat]?.here;
          setText(detail, t(`room.claim.${seat === null ? "new" : isHere ? "inUse" : "seat"}`));
        },
      };
    },
  );
  const declineAll = () => waiting().map(({ claim }) => answer(claim, false));
  const all = button(t("room.declineAll"), declineAll, QUIET);
  const top = h("div", { class: "card-top" }, h("h2", {}, t("room.claims")), all);
  const element = h("div", { class: "card claims" }, top, list);
  function show() {
    showRows(waiting());
    setShown(all, waiting().length > 2);
    setShown(element, waiting().length);
  }
  return { element, show };
}

/** @param {Room} room @param {string} view @param {AbortSignal} signal ends with the round */
export function hostActions(room, view, signal) {
  // A press counts for the round that it was made in, however late the answer to the question.
  const round = room.state?.round;
  const stop = async () => {
    const words = { title: t("room.stopSure"), text: t("room.stopText"), yes: t("room.stop") };
    if (await askQuestion(words, signal)) room.ask("stop", { round });
  };
  const action = room.inPlay
    ? button(t("room.stop"), stop)
    : view !== "manage" &&
      button(t("room.start"), () => room.ask("start", { round }), {
        ...PRIMARY,
        id: "start-round",
      });
  const terms = note();
  const address = `#/room/${room.id}`;
  const manage = linkButton(t("room.manage"), `${address}/manage`);
  const otherView = view
    ? room.isPlaying && linkButton(t("room.ownBoard"), address, PRIMARY)
    : room.isPlaying
      ? manage
      : linkButton(t("room.projector"), `${address}/projector`);
  // Elsewhere the requests are on the screen.
  const tellsOfClaims = view === "projector" || (!view && room.isPlaying);
  function show() {
    const { next, host } = /** @type {RoomState} */ (room.state);
    const count = host?.claims.length ?? 0;
    const showsNext = !room.inPlay && room.round && action;
    setText(terms, showsNext ? t("room.next", { terms: termsText(next) }) : "");
    setText(manage, count ? t("room.claimCount", { count }) : t("room.manage"));
    setShown(manage, tellsOfClaims && (count || !view));
  }
  const buttons = buttonRow(otherView !== manage && manage, otherView, action);
  return { element: h("div", { class: "foot room-actions" }, terms, buttons), show };
}
