// A game as a picture, in the player's look and theme.

import { number, t } from "../../services/messages.js";
import { rulesText } from "../../services/rules-text.js";
import { look } from "../../widgets/appearance.js";
import { layOut } from "../../widgets/board.js";
import { fit } from "../../widgets/looks/fit.js";
import { swatch } from "../../widgets/swatch.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const [WIDTH, HEIGHT] = [900, 1120];
const MARGIN = 60;
const SIDE = WIDTH - 2 * MARGIN;
const BOARD_TOP = HEIGHT - MARGIN - SIDE;
const FOLD = 0.22;

const pageStyle = () => getComputedStyle(document.documentElement);
const colour = (/** @type {string} */ name) => pageStyle().getPropertyValue(`--${name}`);

/** @param {import("../../core/game.js").Game} game */
export async function drawPicture(game) {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  // The words keep their direction, but stay over the board's left edge.
  Object.assign(pen, { direction: document.dir, textAlign: "left" });
  pen.fillStyle = colour("page");
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  const facts = [
    rulesText(game.rules),
    t("games.moves", { count: game.position.moves }),
    game.assisted && t("origin.assisted"),
  ];
  write(pen, "Tilefold", [MARGIN, 92, 44], colour("accent"));
  write(pen, number(game.score), [MARGIN, 200, 104], colour("text"));
  write(pen, facts.filter(Boolean).join(" · "), [MARGIN, 252, 30], colour("soft"), 600);

  pen.direction = "ltr";
  const { shape, cells } = game.board;
  const { width, height, tall, corners } = layOut(shape);
  const unit = SIDE / Math.max(width, height);
  pen.translate((WIDTH - width * unit) / 2, BOARD_TOP + (SIDE - height * unit) / 2);
  pen.fillStyle = colour("board");
  pen.strokeStyle = colour("board");
  pen.lineWidth = 0.18 * unit;
  if (!shape.hexagon) pen.fill(rounded(width * unit, height * unit, 0.22 * unit));
  for (const [cell, [x, y]] of corners.entries()) {
    pen.save();
    pen.translate(x * unit, y * unit);
    const outline = shape.hexagon ? hexagon(unit, tall * unit) : rounded(unit, unit, 0.13 * unit);
    // A hexagon's board is the borders of its cells.
    if (shape.hexagon) pen.stroke(outline);
    pen.fillStyle = colour(shape.blocks.includes(cell) ? "block" : "cell");
    pen.fill(outline);
    pen.clip(outline);
    if (cells[cell]) await drawTile(pen, cells[cell], unit, tall * unit, !shape.hexagon);
    pen.restore();
  }
  return canvas;
}

/** @param {Pen} pen @param {number} value @param {number} width @param {number} height @param {boolean} square */
async function drawTile(pen, value, width, height, square) {
  // The style sheet knows the colours.
  const sample = document.body.appendChild(swatch(look, value));
  const { backgroundColor, color, clipPath } = getComputedStyle(sample.children[0]);
  sample.remove();
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, width, height);
  const { label, picture } = look.faces?.get(value) ?? {};
  if (picture) {
    const image = Object.assign(new Image(), { src: picture });
    await image.decode().then(
      () => pen.drawImage(image, (width - height) / 2, 0, height, height),
      () => {},
    );
  }
  if (label || !picture) {
    const { size, lines } = fit(label ?? String(value), 0.8, picture ? 0.26 : label ? 0.7 : 0.56);
    const line = 1.15 * size * width;
    const tall = lines.length * line;
    // Over a picture, the words lie on a band near its bottom, as on the board.
    const top = picture ? height - (square ? 0.04 : 0.24) * width - tall : (height - tall) / 2;
    if (picture) pen.fillRect(0, top, width, tall);
    pen.textAlign = "center";
    for (const [index, text] of lines.entries()) {
      write(pen, text.trim(), [width / 2, top + (index + 0.8) * line, size * width], color);
    }
  }
  if (!square || clipPath === "none") return;
  const [from, to] = [(1 - FOLD) * width, FOLD * width];
  pen.fillStyle = "#ffffff55";
  pen.fillRect(from, 0, to, to);
  pen.fillStyle = colour("board");
  pen.fill(new Path2D(`M${from} -1H${width + 1}V${to}z`));
}

/** @param {Pen} pen @param {string} text @param {number[]} place x, y and size @param {string} ink */
function write(pen, text, [x, y, size], ink, weight = 800) {
  pen.font = `${weight} ${size}px ${pageStyle().fontFamily}`;
  pen.fillStyle = ink;
  pen.fillText(text, x, y, SIDE);
}

/** @param {number} width @param {number} height @param {number} radius */
function rounded(width, height, radius) {
  const path = new Path2D();
  path.roundRect(0, 0, width, height, radius);
  return path;
}

/** @param {number} w @param {number} h */
const hexagon = (w, h) =>
  new Path2D(`M${w / 2} 0L${w} ${h / 4}V${0.75 * h}L${w / 2} ${h}L0 ${0.75 * h}V${h / 4}z`);
