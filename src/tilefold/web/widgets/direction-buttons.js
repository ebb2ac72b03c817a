// A button for each move, on a hexagon or when the player has asked for them.

import { t } from "../services/messages.js";
import { settings } from "../services/storage/settings.js";
import { fill, h, setShown } from "./dom.js";
import { arrow } from "./icons.js";
import { HEXAGON_KEYS } from "./keys.js";

/** @param {(move: string) => unknown} play */
export function directionButtons(play) {
  const element = h("div", { id: "pad", role: "group", "aria-label": t("directions"), hidden: "" });

  /** @param {import("../core/board.js").Shape} shape */
  function show({ moves, hexagon }) {
    const wanted = hexagon || settings.directionButtons;
    setShown(element, wanted);
    const buttons = moves.map((move) => {
      const key = hexagon && settings.letterKeys && Object(HEXAGON_KEYS)[move][0];
      const name = [t(`move.${move}`), key].filter(Boolean).join(" ");
      const onclick = () => play(move);
      return h(
        "button",
        { type: "button", class: move, "aria-label": name, onclick },
        arrow(move),
        key && h("kbd", {}, key),
      );
    });
    fill(element, ...(wanted ? buttons : []));
  }
  return Object.assign(element, { show });
}
