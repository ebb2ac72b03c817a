// The switch for "Coach me", with "Strict" and the count of rescues.

import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { changeSettings, settings } from "../../services/storage/settings.js";
import { h, setShown, setText } from "../../widgets/dom.js";

/** @param {string} id @param {string} text @param {(on: boolean) => unknown} change */
function switchFor(id, text, change) {
  const input = h("input", { id, type: "checkbox", onchange: () => change(input.checked) });
  return Object.assign(h("label", { class: "switch" }, input, text), { input });
}

/** @param {import("./screen.js").Play} play */
export function coachSwitch({ session, status, signal }) {
  const coach = switchFor("coach-me", t("coach.me"), (on) => {
    if (on && !session.notes.coaching && session.helpCostsBest(session.id)) status.run(askFirst);
    else changeSettings({ coach: on });
    update();
  });
  const strict = switchFor("coach-strict", t("coach.strict"), (strictCoach) =>
    changeSettings({ strictCoach }),
  );
  strict.title = t("coach.strictPitch");
  const pitch = h("span", { id: "coach-pitch", class: "note" });
  coach.input.setAttribute("aria-describedby", pitch.id);

  async function askFirst() {
    const { id } = session;
    const [{ askQuestion }, { startCoaching }] = await loadPart(
      Promise.all([import("../../widgets/question.js"), import("../../services/help.js")]),
    );
    status.say();
    const words = { title: t("coach.ask"), text: t("coach.cost"), yes: t("coach.me") };
    if (!(await askQuestion(words, signal)) || session.id !== id) return;
    startCoaching(session);
    changeSettings({ coach: true });
  }

  let shownFor = "";
  function update() {
    const { coachIsOn, isCoached, notes, game } = session;
    coach.input.checked = coachIsOn;
    strict.input.checked = settings.strictCoach;
    setShown(strict, coachIsOn);
    // A stop becomes a rescue when the player goes another way.
    const count = notes.coaching?.rescuedAt.filter((turn) => turn !== game.played).length ?? 0;
    // Choosing a plural form is too slow to repeat at every move.
    if (shownFor === `${isCoached} ${count}`) return;
    shownFor = `${isCoached} ${count}`;
    setText(pitch, isCoached ? t("rescues", { count }) : t("coach.pitch"));
  }
  return Object.assign(h("div", { id: "coach-switch" }, coach, strict, pitch), { update });
}
