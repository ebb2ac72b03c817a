// The analysis board: any position, with every move's chance. The new tile is placed by hand, so
// it can follow a game that is being played elsewhere.

import {
  boardText,
  emptyBoard,
  emptyCells,
  isPlayable,
  isStuck,
  parseBoard,
  slide,
  topTile,
  withCell,
} from "../../core/board.js";
import { deal, STARTING_TILES } from "../../core/dealer.js";
import { Game } from "../../core/game.js";
import { boardCode } from "../../core/notation.js";
import { autoGoal, makeRules, randomSeed, shapeOf } from "../../core/rules.js";
import { linkWarning, positionLink } from "../../services/files/links.js";
import { t } from "../../services/messages.js";
import { addressOf, go, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
import { RULE_PARAMETERS, rulesFrom } from "../../services/rules-address.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow, PRIMARY } from "../../widgets/buttons.js";
import { cellButtons } from "../../widgets/cell-buttons.js";
import { copyOrShow } from "../../widgets/copy.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setEnabled, setShown } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { boardAndPanel, heading, note } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";
import { chances } from "./chances.js";
import { positionField, tilePalette } from "./editor.js";
import { Positions } from "./positions.js";

/** @import {Board} from "../../core/board.js" */
/** @import {Rules} from "../../core/rules.js" */

/** A goal that was chosen stays, and the usual one follows the shape. @param {Rules} rules @param {Board} board */
function rulesOn(rules, { shape: { size, blocks } }) {
  const goal = rules.goal === autoGoal(shapeOf(rules), rules.dealer) ? "auto" : rules.goal;
  return /** @type {Rules} */ (makeRules({ ...rules, size, blocks, goal }));
}

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, query }, signal) {
  const parsed = parseBoard(query.get("board"));
  const linked = parsed && isPlayable(parsed.shape) ? parsed : null;
  // The board gives its size, so an address need only name the other rules.
  const named = new URLSearchParams(query);
  if (linked && !named.has("size") && RULE_PARAMETERS.some((name) => named.has(name)))
    named.set("size", linked.shape.size);
  const asked = rulesFrom(named) ?? session.game.rules;
  const current = session.game.board.shape === shapeOf(asked) ? session.game.board : null;
  const first = linked ?? current ?? emptyBoard(shapeOf(asked));
  const state = {
    rules: asked,
    editing: query.has("edit") || !topTile(first),
    /** The cell of the tile that was just placed, which another tap changes. */
    placed: -1,
  };
  const positions = new Positions({
    board: first,
    slid: query.has("slid") && emptyCells(first).length > 0,
  });

  /** @param {Board} next @param {Parameters<Positions["add"]>[1]} [options] */
  function change(next, options) {
    state.placed = -1;
    positions.add(next, options);
    show();
  }

  /** @param {string} name */
  function move(name) {
    const { board: before, slid } = positions.now;
    const result = slide(before, name);
    if (slid || state.editing || !result.paths.length) return board.view.nudge(name);
    board.view.slide({ before, ...result });
    change(result.board, { slid: true });
  }

  /** @param {number} cell @param {number} value @param {boolean} [instead] */
  function place(cell, value, instead) {
    positions.add(withCell(positions.now.board, cell, value), { instead });
    state.placed = cell;
    show();
  }

  /** @param {number} cell */
  function tap(cell) {
    const { board: now, slid } = positions.now;
    if (state.editing) change(palette.paint(now, cell));
    else if (slid && !now.cells[cell]) place(cell, 2);
    else if (cell === state.placed) place(cell, now.cells[cell] === 2 ? 4 : 2, true);
  }

  function placeAtRandom() {
    const { cell, value } = deal(state.rules, positions.now.board, STARTING_TILES, randomSeed());
    place(cell, value);
  }

  function stepBack() {
    state.placed = -1;
    positions.stepBack();
    show();
  }

  function toggleEditing() {
    state.editing = !state.editing;
    show();
  }

  /** @param {(board: Board) => unknown} action */
  const withTiles = (action) => () => {
    if (!text.finishTyping()) return;
    const { board: now, slid } = positions.now;
    if (slid) return status.complain(t("analysis.placeFirst"));
    return topTile(now) ? action(now) : status.complain(t("board.empty"));
  };
  /** @param {(board: Board) => unknown} action */
  const withMoves = (action) =>
    withTiles((position) =>
      isStuck(position) ? status.complain(t("hint.stuck")) : action(position),
    );
  const play = withMoves((position) => {
    session.start(new Game(state.rules, { board: position }), "position");
    go("#/");
  });
  const practise = withMoves((position) => go(practiceAddress(position, state.rules)));
  const copyLink = withTiles((position) =>
    copyOrShow(positionLink(position, state.rules), status, linkWarning()),
  );

  const status = new Status();
  const board = new LiveBoard(signal);
  const targets = cellButtons(board.frame, tap);
  const palette = tilePalette();
  const text = positionField(change);
  const advice = chances(board, session, signal);
  const pad = directionButtons(move);
  const prompt = h(
    "div",
    { class: "card coach" },
    h("h2", { role: "status" }, t("analysis.place")),
    note(t("analysis.four")),
    button(t("analysis.random"), placeAtRandom),
  );
  const back = button(t("replay.back"), stepBack, { icon: "undo" });
  const edit = button(t("analysis.edit"), toggleEditing, { icon: "edit" });
  const clear = button(t("editor.clear"), () => change(emptyBoard(positions.now.board.shape)));
  const copyCode = button(
    t("copyCode"),
    withTiles((position) => copyOrShow(boardCode(position) ?? "", status)),
  );
  const help = note(t("analysis.help"));

  function show() {
    const { board: now, slid } = positions.now;
    const { editing } = state;
    state.rules = rulesOn(asked, now);
    const flags = { slid: slid ? 1 : undefined, edit: editing ? 1 : undefined };
    rememberAddress(addressOf("/analysis", { ...state.rules, board: boardText(now), ...flags }));
    board.show(now);
    targets.show(
      now,
      (cell) =>
        !now.shape.blocks.includes(cell) &&
        (editing || (slid ? !now.cells[cell] : cell === state.placed)),
    );
    text.show(now);
    pad.show(now.shape);
    advice.show(slid && !editing ? null : { board: now, rules: state.rules });
    for (const part of [palette, clear]) setShown(part, editing);
    setShown(prompt, slid && !editing);
    setShown(help, !editing && !positions.canStepBack && !isStuck(now));
    setShown(copyCode, boardCode(now));
    setEnabled(back, positions.canStepBack);
    edit.ariaPressed = String(editing);
    status.say();
  }

  root.append(
    boardAndPanel(
      "analysis",
      heading(t("analysis"), "#/"),
      board.element,
      buttonRow(back, edit, clear),
      palette,
      pad,
      prompt,
      advice,
      help,
      text,
      buttonRow(button(t("editor.play"), play, PRIMARY), button(t("practice.fromHere"), practise)),
      status.element,
      buttonRow(button(t("copyLink"), copyLink), copyCode),
    ),
  );
  listenForMoves(
    board.element,
    { shape: () => positions.now.board.shape, move, undo: stepBack },
    signal,
  );
  // Pasted text is a position here, wherever the focus is.
  document.addEventListener("paste", text.takePaste, { signal });
  show();
}
