// Putting a finished game on the leaderboards. This is the only place that asks for a name.

import { Refusal } from "../core/refusal.js";
import { number, t } from "../services/messages.js";
import { askAsPlayer, player, rememberPlayer } from "../services/player.js";
import { field } from "./controls.js";
import { h, setShown } from "./dom.js";
import { Status } from "./status.js";

/**
 * @param {string} match
 * @param {{score?: number, atOnce?: boolean, onPosted?: () => unknown}} options `score` is named
 *   when it is not on the screen; with `atOnce`, a player who has posted before is not asked again
 */
export function postingForm(match, { score, atOnce = false, onPosted }) {
  const status = new Status();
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

  async function post() {
    const { nickname } = await askAsPlayer("POST", "entries", {
      match,
      nickname: name.value,
    }).catch((error) => {
      setShown(form, true);
      throw error.key === "fault.damaged" ? new Refusal("ranked.badName") : error;
    });
    rememberPlayer({ nickname });
    setShown(form, false);
    status.say(t("ranked.posted"), " ", h("bdi", {}, nickname));
    onPosted?.();
  }
  form.onsubmit = (event) => {
    event.preventDefault();
    status.run(post);
  };
  if (atOnce && name.value) {
    setShown(form, false);
    status.run(post);
  }
  return h("div", { class: "stack" }, form, status.element);
}
