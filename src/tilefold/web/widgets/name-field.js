// The box for the player's name. The server fills it, but never over what is being typed.

import { h } from "./dom.js";

export function nameField() {
  const input = h("input", { required: true, maxlength: 200, autocomplete: "nickname" });
  let stored = "";
  const isEdited = () => input.value !== stored;
  return Object.assign(input, {
    isEdited,
    /** @param {string} name as the server has it */
    show(name) {
      if (!isEdited() && name !== stored) input.value = name;
      stored = name;
    },
  });
}
