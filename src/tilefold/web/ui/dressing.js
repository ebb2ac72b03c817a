// What some settings and boards add to the first screen: a look, its legend, direction buttons.

import { rankOf } from "../core/board.js";
import { chosenLook } from "../looks/looks.js";
import { onTileSetsChanged } from "../looks/tile-sets.js";
import { followSettings, settings } from "../storage/settings.js";
import { h, redraw } from "./controls.js";
import { directionButtons } from "./direction-buttons.js";
import { byId, t } from "./messages.js";

/** @import {PlayScreen} from "./play-screen.js" */

/** @param {PlayScreen} screen */
export async function dress(screen) {
  const { session } = screen;
  const pad = h("div", { id: "pad", class: "pad", role: "group" });
  const legend = h("ol", { id: "legend" });
  byId("below").prepend(legend, pad);

  let shape = session.game.board.shape;
  const drawPad = () => {
    pad.hidden = !shape.hexagon && !settings.directionButtons;
    pad.setAttribute("aria-label", t("directions"));
    redraw(pad, ...directionButtons(shape, (move) => session.move(move)));
  };
  followSettings(drawPad);
  session.listeners.add(() => {
    if (shape === session.game.board.shape) return;
    shape = session.game.board.shape;
    drawPad();
  });

  let latest = 0;
  const drawLook = async () => {
    const request = ++latest;
    const look = await chosenLook();
    if (request !== latest) return;
    screen.look = look;
    screen.restyle();
    legend.hidden = !look.faces?.size;
    legend.setAttribute("aria-label", t("legend"));
    legend.replaceChildren(...[...(look.faces ?? [])].map(legendEntry));
  };
  followSettings(drawLook);
  onTileSetsChanged(drawLook);
  await drawLook();
}

/** @param {[number, import("../looks/faces.js").Face]} entry */
function legendEntry([value, { label, caption, picture, fill, ink }]) {
  return h(
    "li",
    { class: `rank-${rankOf(value)}`, title: value, "--fill": fill, "--ink": ink },
    picture && h("img", { src: picture, alt: label ? "" : value }),
    caption ?? label ?? (!picture && String(value)),
  );
}
