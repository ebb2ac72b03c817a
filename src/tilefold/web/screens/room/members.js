// Who is in the room. The host can rename and remove someone, and let them back in.

import { t } from "../../services/messages.js";
import { button, iconButton, QUIET } from "../../widgets/buttons.js";
import { fill, h, setShown, setText } from "../../widgets/dom.js";
import { icon } from "../../widgets/icons.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { nameForm } from "./name-form.js";
import { HOST, seatOf } from "./room.js";

/** @import {Room} from "./room.js" */
/** @import {Member} from "../../services/room-messages.js" */

/** @param {HTMLElement | false} control @param {string} label */
function setLabel(control, label) {
  if (control && control.title !== label)
    Object.assign(control, { title: label, ariaLabel: label });
}

/** @param {Room} room @param {boolean} manages @param {AbortSignal} signal */
export function members(room, manages, signal) {
  const title = h("h2");
  const nobody = note(t("room.nobodyYet"));
  const renaming = h("div", { class: "slot" });
  const present = h("ol", { id: "members", class: "members" });
  const absent = h("ol", { class: "members" });
  const removedOnes = h("details", {}, h("summary", {}, t("room.removedOnes")), absent);

  /** @param {number} seat */
  async function remove(seat) {
    const words = {
      title: t("room.removeSure", { name: room.nameOf(seat) }),
      text: t("room.removeText"),
      yes: t("room.removeYes"),
    };
    if (await askQuestion(words, signal)) room.ask("remove", { seat });
  }

  /** @param {number} seat */
  function askName(seat) {
    const send = (/** @type {string} */ name) => {
      room.ask("rename", { seat, name });
      fill(renaming);
    };
    const form = nameForm(t("room.save"), send, t("room.newName", { name: room.nameOf(seat) }));
    form.append(button(t("cancel"), () => fill(renaming)));
    fill(renaming, form);
    form.input.value = room.members[seat].name ?? "";
    form.input.select();
    form.input.focus();
  }

  const showPresent = keptRows(present, seatOf, ({ seat }) => {
    const [name, tag] = [h("bdi"), h("span", { class: "tag" })];
    const pencil = manages && button("", () => askName(seat), { class: "name" });
    const cross = manages && seat !== HOST && iconButton("close", "", () => remove(seat));
    if (pencil) pencil.append(name, icon("edit"));
    const element = h("li", {}, pencil || name, " ", tag, cross);
    return {
      element,
      show(/** @type {Member} */ { here, plays }) {
        const key = !here ? "away" : seat === HOST ? "hostTag" : !plays && "watches";
        setText(name, room.nameOf(seat));
        setText(tag, key ? t(`room.${key}`) : "");
        element.classList.toggle("own", seat === room.state?.you?.seat);
        setLabel(pencil, t("room.renameGuest", { name: room.nameOf(seat) }));
        setLabel(cross, t("room.remove", { name: room.nameOf(seat) }));
      },
    };
  });
  const showAbsent = keptRows(
    absent,
    (/** @type {Member} */ { seat, erased }) => `${seat} ${erased}`,
    ({ seat, erased }) => {
      const back = button("", () => room.ask("remove", { seat, removed: false }), QUIET);
      const show = () => setText(back, t("room.letIn", { name: room.nameOf(seat) }));
      return { element: h("li", {}, erased ? t("room.erased") : back), show };
    },
  );

  function show() {
    // Those who only watch are listed too, since they see everyone's name.
    const listed = room.members.filter((it) => !it.removed && (it.plays || it.seat !== HOST));
    const removed = manages ? room.members.filter((member) => member.removed) : [];
    setText(title, t("room.players", { count: room.players.length }));
    setShown(nobody, !listed.length);
    showPresent(listed);
    showAbsent(removed);
    setShown(removedOnes, removed.length);
  }
  const element = h("div", { class: "card roster" }, title, nobody, renaming, present, removedOnes);
  return { element, list: present, show };
}
