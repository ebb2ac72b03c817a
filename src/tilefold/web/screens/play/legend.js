// The order of the tiles, for a look that hides their numbers.

import { rankOf } from "../../core/board.js";
import { t } from "../../services/messages.js";
import { followSettings, settings } from "../../services/storage/settings.js";
import { look } from "../../widgets/appearance.js";
import { fill, h, setShown } from "../../widgets/dom.js";

/** @param {AbortSignal} signal */
export function legend(signal) {
  const element = h("ol", {
    id: "legend",
    "aria-label": t("legend"),
    class: "scrolls",
    tabindex: 0,
  });
  function update() {
    const entries = [...(look.faces ?? [])].map(([value, { label, caption, picture }]) => {
      const entry = h("li", { title: value });
      // Painting gives it the tile's colours.
      look.paint(entry, value);
      entry.className = `rank-${rankOf(value)}`;
      fill(
        entry,
        picture && h("img", { src: picture, alt: label ? "" : value }),
        caption ?? label ?? (!picture && String(value)),
      );
      return entry;
    });
    fill(element, ...entries);
    showOrHide();
  }
  const showOrHide = () => setShown(element, settings.legend && element.children.length);
  followSettings(showOrHide, signal);
  return Object.assign(element, { update });
}
