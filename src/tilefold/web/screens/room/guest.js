// What a guest sees while they are not playing: who they are in as, and what they are waiting for.

import { t } from "../../services/messages.js";
import { steadyNow } from "../../services/stopwatch.js";
import { button, buttonRow, PRIMARY, QUIET } from "../../widgets/buttons.js";
import { fill, h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { card, note } from "../../widgets/layout.js";
import { nameForm } from "./name-form.js";
import { HOST } from "./room.js";
import { termsText } from "./terms-text.js";

/** @import {Room} from "./room.js" */
/** @import {RoomState} from "../../services/room-messages.js" */

/** @param {Room} room */
export function ownSeat(room) {
  const title = h("h2");
  const renaming = h("div", { class: "slot" });
  const rename = button(t("room.rename"), askName, QUIET);
  const other = button(t("room.someoneElse"), () => room.seatCheck.give("other"), QUIET);
  const [taken, claim] = [
    note(),
    button(t("room.claim"), () => room.ask("claim", { name: wanted() })),
  ];
  /** The name that they typed, if it was taken and has been given a number. */
  const wanted = () => /^(.+)\s\(\d+\)$/.exec(room.state?.you?.name ?? "")?.[1];

  function askName() {
    const form = nameForm(t("room.save"), (name) => {
      room.ask("rename", { name });
      fill(renaming);
    });
    fill(renaming, form);
    form.input.focus();
  }

  function show() {
    const you = room.state?.you;
    const name = you?.may_rename && wanted();
    setText(title, you?.name ? t("room.inAs", { name: you.name }) : t("room"));
    setShown(rename, you?.may_rename);
    setText(taken, name ? t("room.nameTaken", { name }) : "");
    setShown(claim, name);
  }
  const top = h("div", { class: "card-top" }, title, buttonRow(rename, other));
  return { element: card(top, renaming, taken, claim), show };
}

/** Between rounds. @param {Room} room */
export function waiting(room) {
  const [terms, why, count] = [note(), h("p", { role: "status" }), note()];
  const ready = button(t("room.ready"), () => room.ask("rematch"), PRIMARY);
  const rules = note(t("room.rules"));

  function show() {
    const { you, next, votes_until } = /** @type {RoomState} */ (room.state);
    const { round } = room;
    const mayVote = votes_until && steadyNow() < room.connection.localTime(votes_until);
    const alone = mayVote && room.members[HOST]?.here === false;
    const here = room.players.filter((member) => member.here);
    const offers = here.filter((member) => member.offers).length;
    setText(terms, round ? t("room.next", { terms: termsText(next) }) : "");
    setText(why, t(alone ? "room.hostAway" : round ? "room.waitForNext" : "room.waitForHost"));
    setShown(rules, !round);
    setShown(ready, alone);
    setEnabled(ready, !you?.offers);
    setText(count, alone ? t("room.readyCount", { count: offers, players: here.length }) : "");
  }
  return { element: card(why, terms, rules, ready, count), show };
}
