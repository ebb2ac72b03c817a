// Putting a finished game on the leaderboards. This is the only place that asks for a name.

import { Refusal } from "../refusal.js";
import { field, h, number } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { askAsPlayer, player, rememberPlayer } from "./player.js";

/**
 * A player who has posted before is not asked again.
 * @param {import("../ui/dialog.js").Dialog} dialog @param {string} match @param {() => unknown} [onPosted]
 * @param {number} [score] named when it is not on the screen
 */
export function postingForm(dialog, match, onPosted, score) {
  const name = h("input", {
    value: player().nickname,
    required: true,
    maxlength: 200,
    autocomplete: "nickname",
  });
  const form = h(
    "form",
    { class: "with-button" },
    field(score ? t("ranked.nicknameFor", { score: number(score) }) : t("ranked.nickname"), name),
    h("button", { class: "primary" }, t("ranked.post")),
  );

  const post = () =>
    dialog.attempt(async () => {
      const { nickname } = await askAsPlayer("POST", "entries", {
        match,
        nickname: name.value,
      }).catch((error) => {
        form.hidden = false;
        throw error.key === "fault.damaged" ? new Refusal("ranked.badName") : error;
      });
      rememberPlayer({ nickname });
      form.replaceWith(h("p", {}, t("ranked.posted"), " ", h("bdi", {}, nickname)));
      dialog.title.focus();
      await onPosted?.();
    });
  form.onsubmit = (event) => {
    event.preventDefault();
    post();
  };
  if (name.value) {
    form.hidden = true;
    post();
  }
  return form;
}
