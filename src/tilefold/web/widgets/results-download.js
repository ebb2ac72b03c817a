// The button that saves a term's results as a spreadsheet. Only the host's token gets them.

import { language, t } from "../services/messages.js";
import { storedPlayer } from "../services/player.js";
import { ask } from "../services/server.js";
import { h } from "./dom.js";
import { download } from "./file-controls.js";
import { Status } from "./status.js";

/** @param {string} room @param {() => string | undefined} title names the file @param {number} [term] */
export function downloadButton(room, title, term) {
  const status = new Status();
  const button = status.button(t("room.download"), async () => {
    const route = `rooms/${room}/results?language=${language}${term ? `&term=${term}` : ""}`;
    const headers = { Authorization: `Bearer ${storedPlayer()?.token}` };
    const data = await ask(route, { headers }, (response) => response.blob());
    const name = [title() || "tilefold-room", term && t("room.term", { term })].filter(Boolean);
    download(new File([data], `${name.join(" - ")}.csv`, { type: "text/csv" }));
  });
  return h("div", { class: "stack" }, button, status.element);
}
