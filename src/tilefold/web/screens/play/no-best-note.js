// Says why the current game sets no best score, and leads back to the player's own game.

import { t } from "../../services/messages.js";
import { button, QUIET } from "../../widgets/buttons.js";
import { h, setShown, setText } from "../../widgets/dom.js";

/** @param {import("../../services/session.js").Session} session */
export function noBestNote(session) {
  const text = h("span", { id: "assisted" });
  const back = button(t("noBest.return"), () => session.switchTo(session.game.rules), QUIET);
  const element = h("p", { class: "note no-best" }, text, back);
  let shownFor = "";

  function update() {
    const { noBest, id, game } = session;
    setShown(element, noBest);
    // Looking for the waiting game replays it, which is too much for every move.
    if (!noBest || shownFor === id + noBest) return;
    shownFor = id + noBest;
    setText(text, t("noBest", { why: t(`origin.${noBest}`) }));
    setShown(back, session.waitingGame(game.rules));
  }
  return Object.assign(element, { update });
}
