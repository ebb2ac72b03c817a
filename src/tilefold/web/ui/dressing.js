// What some settings and boards add to the first screen: a look, its legend, direction buttons.

import { rankOf } from "../core/board.js";
import { chosenLook } from "../looks/looks.js";
import { onTileSetsChanged } from "../looks/tile-sets.js";
import { followSettings, settings } from "../storage/settings.js";
import { arrow, h, redraw } from "./controls.js";
import { HEXAGON_KEYS } from "./input.js";
import { byId, t } from "./messages.js";

/** @import {PlayScreen} from "./play-screen.js" */

/** @param {PlayScreen} screen */
export async function dress(screen) {
  const { session } = screen;
  const pad = h("div", { id: "pad", role: "group" });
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

/** @param {import("../core/board.js").Shape} shape @param {(move: string) => void} play */
function directionButtons({ moves, hexagon }, play) {
  return moves.map((move) => {
    const key = hexagon && settings.letterKeys && Object(HEXAGON_KEYS)[move][0];
    const name = [t(`move.${move}`), key].filter(Boolean).join(" ");
    return h(
      "button",
      { type: "button", class: move, "aria-label": name, onclick: () => play(move) },
      arrow(move),
      key && h("kbd", {}, key),
    );
  });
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
