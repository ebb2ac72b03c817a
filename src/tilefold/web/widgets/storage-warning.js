// The warning that games are not being saved. It has a place of its own, so no notice replaces it.

import { languageListeners, sentences, t } from "../services/messages.js";
import { problemListeners, problems } from "../services/storage/problems.js";
import { button, iconButton, linkButton } from "./buttons.js";
import { byId, fill, h } from "./dom.js";

/** @import {Problem} from "../services/storage/problems.js" */

/** Those that the player has closed. One that ends and comes back is shown again. @type {Set<Problem>} */
const closed = new Set();

function draw() {
  for (const problem of closed) if (!problems.has(problem)) closed.delete(problem);
  const shown = [...problems].filter((problem) => !closed.has(problem));
  const close = () => {
    for (const problem of shown) closed.add(problem);
    draw();
  };
  const parts = [
    h("p", {}, sentences(...shown.map((problem) => t(`storage.${problem}`)))),
    shown.includes("newer")
      ? button(t("reload"), () => location.reload())
      : shown.some((problem) => problem !== "damaged") && linkButton(t("nav.games"), "#/games"),
    iconButton("close", t("close"), close),
  ];
  fill(byId("warning"), ...(shown.length ? parts : []));
}

export function showStorageWarnings() {
  problemListeners.add(draw);
  languageListeners.add(draw);
  draw();
  // The moves that could not be stored end with the tab, so the browser asks first.
  addEventListener("beforeunload", (event) => problems.has("full") && event.preventDefault());
}
