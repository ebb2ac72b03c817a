// Putting a finished game on the leaderboards. This is the only place that asks for a name.

import { Refusal } from "../refusal.js";
import { field, h } from "../ui/controls.js";
import { t } from "../ui/messages.js";
import { askAsPlayer, player, rememberNickname } from "./player.js";

/**
 * A player who has posted before is not asked again.
 * @param {import("../ui/dialog.js").Dialog} dialog @param {string} match @param {() => unknown} [onPosted]
 */
export function postingForm(dialog, match, onPosted) {
  const name = h("input", {
    value: player().nickname,
    required: true,
    maxlength: 200,
    autocomplete: "nickname",
  });
  const form = h(
    "form",
    { class: "with-button" },
    field(t("ranked.nickname"), name),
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
      rememberNickname(nickname);
      form.replaceWith(h("p", {}, t("ranked.posted"), " ", h("bdi", {}, nickname)));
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
