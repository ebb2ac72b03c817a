// Who is in the room. The host can remove someone, and let them back in.

import { t } from "../../services/messages.js";
import { button, iconButton } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";
import { keptRows } from "../../widgets/kept-rows.js";
import { note } from "../../widgets/layout.js";
import { askQuestion } from "../../widgets/question.js";
import { HOST, seatOf } from "./room.js";

/** @import {Member, Room} from "./room.js" */

/** @param {Room} room @param {boolean} manages @param {AbortSignal} signal */
export function members(room, manages, signal) {
  const title = h("h2");
  const nobody = note(t("room.nobodyYet"));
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

  const showPresent = keptRows(present, seatOf, ({ seat }) => {
    const [name, tag] = [h("bdi"), h("span", { class: "tag" })];
    const cross = manages && seat !== HOST && iconButton("close", "", () => remove(seat));
    const element = h("li", {}, name, " ", tag, cross);
    return {
      element,
      show(/** @type {Member} */ { here }) {
        setText(name, room.nameOf(seat));
        setText(tag, !here ? t("room.away") : seat === HOST ? t("room.hostTag") : "");
        element.classList.toggle("own", seat === room.state?.you?.seat);
        const label = t("room.remove", { name: room.nameOf(seat) });
        if (cross && cross.title !== label)
          Object.assign(cross, { title: label, ariaLabel: label });
      },
    };
  });
  const showAbsent = keptRows(absent, seatOf, ({ seat }) => {
    const back = button("", () => room.ask("remove", { seat, removed: false }), { class: "quiet" });
    const show = () => setText(back, t("room.letIn", { name: room.nameOf(seat) }));
    return { element: h("li", {}, back), show };
  });

  function show() {
    const { players } = room;
    const removed = manages ? room.members.filter((member) => member.removed) : [];
    setText(title, t("room.players", { count: players.length }));
    setShown(nobody, !players.length);
    showPresent(players);
    showAbsent(removed);
    setShown(removedOnes, removed.length);
  }
  return { element: h("div", { class: "card" }, title, nobody, present, removedOnes), show };
}
