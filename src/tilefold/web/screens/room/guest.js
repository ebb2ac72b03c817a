// What a guest sees while they are not playing: the way in, and what they are waiting for.

import { t } from "../../services/messages.js";
import { button, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { fill, h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { nameForm } from "./name-form.js";
import { HOST } from "./room.js";
import { termsText } from "./words.js";

/** @import {Room, RoomState} from "./room.js" */

/** @param {Room} room */
export function joining(room) {
  const form = nameForm(room, t("room.join"));
  const locked = h("p", { class: "caution", role: "status" });
  function show() {
    const state = /** @type {RoomState} */ (room.state);
    setText(locked, state.locked ? t("room.refused.locked") : "");
    setShown(form, !state.locked);
  }
  return { element: card(h("h2", {}, t("room.haveCode")), form, locked), show };
}

/** Between rounds. @param {Room} room */
export function waiting(room) {
  const [title, terms, why, count] = [h("h2"), note(), h("p", { role: "status" }), note()];
  const ready = button(t("room.ready"), () => room.ask("rematch"), PRIMARY);
  const renaming = h("div", { class: "slot" });
  const rename = button(t("room.rename"), askName, QUIET);
  const rules = note(t("room.rules"));

  function askName() {
    const form = nameForm(room, t("identity.save"), () => fill(renaming));
    fill(renaming, form);
    form.input.focus();
  }

  function show() {
    const { you, round, next } = /** @type {RoomState} */ (room.state);
    const host = room.members[HOST];
    const alone = host && (!host.here || host.removed);
    const here = room.players.filter((member) => member.here);
    const offers = here.filter((member) => member.offers).length;
    const name = room.members[you?.seat ?? -1]?.name;
    setText(title, name ? t("room.inAs", { name }) : t("room"));
    setText(terms, round ? t("room.next", { terms: termsText(next) }) : "");
    setText(why, t(alone ? "room.hostAway" : round ? "room.waitForNext" : "room.waitForHost"));
    setShown(rules, !round);
    setShown(ready, alone);
    setEnabled(ready, !you?.offers);
    setText(count, alone ? t("room.readyCount", { count: offers, players: here.length }) : "");
  }
  const top = h("div", { class: "card-top" }, title, rename);
  return { element: card(top, renaming, terms, rules, why, ready, count), show };
}
