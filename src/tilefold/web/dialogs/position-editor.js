// Setting up a position, to play from or to send as a link.

import { emptyBoard, MAX_TILE, topTile } from "../core/board.js";
import { Game } from "../core/game.js";
import { shapeOf } from "../core/rules.js";
import { positionLink } from "../files/links.js";
import { layOut } from "../ui/board-view.js";
import { button, chips, h } from "../ui/controls.js";
import { copy, linkBox } from "../ui/copy.js";
import { closeDialogs, Dialog } from "../ui/dialog.js";
import { t } from "../ui/messages.js";
import { firstTiles, namedSwatch, Preview } from "../ui/preview.js";

/** @param {import("../ui/play-screen.js").PlayScreen} screen @param {import("../core/rules.js").Rules} [rules] */
export function openPositionEditor({ session, look }, rules = session.game.rules) {
  const dialog = new Dialog(t("menu.editor"), "editor");
  const shape = shapeOf(rules);
  const preview = new Preview(look);
  const link = linkBox("", { hidden: "" });
  let board = session.game.board.shape === shape ? session.game.board : emptyBoard(shape);
  let brush = 2;
  let last = -1;

  const { width, height, tall, corners } = layOut(shape);
  const cells = corners.map(([x, y], cell) => {
    const onclick = () => {
      const value = board.cells[cell];
      const again = brush && (cell === last || value === brush) && value < MAX_TILE;
      last = cell;
      show({ shape, cells: board.cells.with(cell, (again && 2 * value) || brush) });
    };
    const place = { "--x": x / width, "--y": y / height, "--w": 1 / width, "--h": tall / height };
    return h("button", { type: "button", onclick, ...place });
  });

  /** @param {import("../core/board.js").Board} next */
  function show(next) {
    board = next;
    preview.show(board);
    link.value = positionLink(board, rules);
    dialog.say();
    shape.places.forEach(({ row, column }, cell) => {
      const tile = board.cells[cell] ? look.name(board.cells[cell]) : t("empty");
      cells[cell].ariaLabel = t("editor.cell", { row: row + 1, column: column + 1, tile });
    });
  }

  /** @param {() => unknown} action */
  const withTiles = (action) => () =>
    topTile(board) ? action() : dialog.complain(t("editor.empty"));
  const play = () => {
    closeDialogs();
    session.start(new Game(rules, { board }), true);
  };
  const copyLink = async () => {
    link.hidden = false;
    dialog.say(await copy(link));
  };

  /** @type {[number, ...Node[]][]} */
  const brushes = firstTiles(17).map((value) => [value, ...namedSwatch(look, value)]);
  brushes.unshift([0, h("span", { class: "swatch" }, t("editor.erase"))]);
  const pick = (/** @type {number} */ value) => {
    brush = value;
    last = -1;
  };
  preview.element.append(h("div", { class: "targets" }, ...cells));
  dialog.body.append(
    preview.element,
    h("div", { class: "palette" }, chips(t("editor.help"), brushes, brush, pick)),
    link,
  );
  dialog.footer.append(
    button(t("editor.clear"), () => show(emptyBoard(shape))),
    button(t("copyLink"), withTiles(copyLink)),
    button(t("editor.play"), withTiles(play), "primary"),
  );
  show(board);
}
