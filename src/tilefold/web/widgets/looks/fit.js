// Finds the largest size, and the line breaks, at which a label fits a tile.

const MEASURED_AT = 100;
const LARGEST = 0.54;
// A word is cut only when keeping it whole would make it smaller than this: past some 18 letters.
const SMALLEST_WHOLE = 0.07;
const LINE_HEIGHT = 1.15;

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
pen.font = `800 ${MEASURED_AT}px ${getComputedStyle(document.documentElement).fontFamily}`;

/** @param {string} text */
const ems = (text) => pen.measureText(text.trim()).width / MEASURED_AT;

/** @param {string} text @param {"word" | "grapheme"} granularity */
const split = (text, granularity) =>
  [...new Intl.Segmenter(undefined, { granularity }).segment(text)].map(({ segment }) => segment);

/** @param {string[]} pieces @param {number} most the width of a line, in ems */
function wrap(pieces, most) {
  const lines = [""];
  for (const piece of pieces) {
    const last = lines[lines.length - 1];
    if (last.trim() && ems(last + piece) > most) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines;
}

/** All lengths are in tile widths. @param {string} label @param {number} width @param {number} height */
export function fit(label, width, height) {
  const words = split(label, "word");
  for (let size = LARGEST; ; size *= 0.95) {
    const most = width / size;
    const cut = (/** @type {string} */ word) =>
      size < SMALLEST_WHOLE && ems(word) > most ? split(word, "grapheme") : [word];
    const lines = wrap(words.flatMap(cut), most);
    if (lines.length * LINE_HEIGHT * size <= height && lines.every((line) => ems(line) <= most)) {
      return { size, lines };
    }
  }
}
