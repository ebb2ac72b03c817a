// Text on the page that is cut, spills out of its box, is broken in mid-word or lies on other text.

function findMisfits() {
  // Tiles have a test of their own, and these others are only for screen readers.
  const SKIPPED = ".board, .swatch, .unseen, #gain, option, textarea, noscript";
  // Players' names and links can be of any length, and are shortened on purpose.
  const ANY_LENGTH = "bdi, code";
  const BOXES = "button, a, label, .card, dialog, #notice";
  const LAYERS = "dialog, .menu, .foot, #coach-stop, #notice, #tabs, main";
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const found = new Set();
  const lines = [];

  function linesOf(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    // A font's box is much taller than its letters.
    return [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ left, right, top, bottom, height }) => ({
        left: left + 1,
        right: right - 1,
        top: top + height / 3,
        bottom: bottom - height / 3,
      }));
  }

  /** Null if the text is hidden on purpose. */
  function edgesRound(element) {
    const edges = [];
    let [across, down] = [true, true];
    for (let box = element; box !== document.documentElement; box = box.parentElement) {
      const { overflowX, overflowY, clipPath, display, position } = getComputedStyle(box);
      const rect = box.getBoundingClientRect();
      if (clipPath === "inset(50%)" || (position === "fixed" && rect.bottom < 0)) return null;
      across &&= overflowX !== "auto" || !box.matches(".scrolls, .over-time > div");
      down &&= overflowY !== "auto";
      const holds = box.matches(BOXES) || overflowX !== "visible" || box === document.body;
      if (holds && display !== "inline") edges.push({ rect, across, down });
    }
    return edges;
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    const text = node.data.trim();
    const edges = text && !element.closest(SKIPPED) && isShown(element) && edgesRound(element);
    if (!edges || element.closest(ANY_LENGTH)) continue;
    for (const line of linesOf(node)) {
      const isCut = ({ rect, across, down }) =>
        (across && (line.left < rect.left || line.right > rect.right)) ||
        (down && (line.top < rect.top || line.bottom > rect.bottom));
      if (edges.some(isCut) && !element.closest(".count")) found.add(`cut: ${text}`);
      lines.push({ ...line, node, text, layer: element.closest(LAYERS) });
    }
    for (const word of node.data.matchAll(/[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Arab}]{2,}/gu)) {
      const [first, second] = linesOf(node, word.index, word.index + word[0].length);
      if (second && second.top > first.bottom) found.add(`broken word: ${word[0]}`);
    }
  }

  const others = document.querySelectorAll(".icon, .board, .badge, select, [type=checkbox]");
  const things = [...others].filter(isShown).map((element) => ({
    ...element.getBoundingClientRect().toJSON(),
    node: element,
    text: `<${element.localName} class="${element.getAttribute("class")}">`,
    layer: element.closest(LAYERS),
  }));
  for (const [at, a] of lines.entries()) {
    if (a.node.parentElement.closest(".board-box, .count, .countdown")) continue;
    for (const b of [...lines.slice(at + 1), ...things]) {
      const meet = a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const apart = a.layer === b.layer && a.node !== b.node && !b.node.contains(a.node);
      if (meet && apart) found.add(`overlap: ${a.text} / ${b.text}`);
    }
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const list of [...document.querySelectorAll("select")].filter(isShown)) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(list);
    const room = list.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    pen.font = font;
    for (const { text } of list.options) {
      if (pen.measureText(text).width > room + 1) found.add(`cut: ${text}`);
    }
  }
  return [...found];
}

window.findMisfits = findMisfits;
