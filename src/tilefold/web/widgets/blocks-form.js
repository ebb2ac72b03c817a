// Choosing blocks: a named layout, or the player's own, tapped on a board.

import { emptyBoard, isPlayable, shapeNamed } from "../core/board.js";
import { blocksRefusal } from "../core/notation.js";
import { CLASSIC, shapeOf } from "../core/rules.js";
import { LAYOUTS, layoutOf } from "../services/layouts.js";
import { explain, t } from "../services/messages.js";
import { BoardPicture } from "./board-box.js";
import { cellButtons } from "./cell-buttons.js";
import { field, select } from "./controls.js";
import { h, setShown, setText } from "./dom.js";
import { note } from "./layout.js";

/** @import {Shape} from "../core/board.js" */

/** @param {(shape: Shape) => void} choose */
export function blocksForm(choose) {
  let shown = CLASSIC;
  let isTapping = false;
  const fault = h("p", { class: "status bad", role: "status" });
  const picture = new BoardPicture();
  const editor = h(
    "div",
    { class: "stack blocks-editor" },
    note(t("blocks.tap")),
    picture.element,
    fault,
  );

  const layouts = select((/** @type {string} */ chosen) => {
    isTapping = chosen === "own";
    const named = LAYOUTS.find(({ name }) => name === chosen)?.rules;
    choose(shapeOf(named ?? (isTapping ? shown : { ...shown, blocks: [] })));
  });

  const cells = cellButtons(picture.frame, (cell) => {
    const { size, blocks = [] } = shown;
    const others = blocks.filter((block) => block !== cell);
    const shape = /** @type {Shape} */ (
      shapeNamed(size, others.length < blocks.length ? others : [...blocks, cell])
    );
    isTapping = true;
    if (isPlayable(shape)) choose(shape);
    else setText(fault, explain(blocksRefusal(shape)));
  });

  /** @param {import("../core/rules.js").Rules} rules @param {boolean} hexagons whether they are offered */
  function show(rules, hexagons) {
    shown = rules;
    const offered = LAYOUTS.filter((layout) => hexagons || !shapeOf(layout.rules).hexagon);
    const chosen = layoutOf(rules)?.name ?? (rules.blocks || isTapping ? "own" : "none");
    const names = ["none", ...offered.map(({ name }) => name), "own"];
    layouts.show(
      names.map((name) => [name, t(`layout.${name}`)]),
      chosen,
    );
    setShown(editor, chosen !== "none");
    if (chosen === "none") return;
    const board = emptyBoard(shapeOf(rules));
    picture.show(board);
    cells.show(board, () => true);
    setText(fault, "");
  }
  return { list: field(t("way.blocks"), layouts), editor, show };
}
