// The analysis board, the tools that edit it, and the advice on it.

import { isStuck, topTile } from "../../core/board.js";
import { Game } from "../../core/game.js";
import { boardCode } from "../../core/notation.js";
import { linkWarning, positionLink } from "../../services/files/links.js";
import { t } from "../../services/messages.js";
import { go, rememberAddress } from "../../services/navigation.js";
import { practiceAddress } from "../../services/practice-address.js";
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

/** @import {Board} from "../../core/board.js" */

/**
 * @param {import("./analysis.js").Analysis} analysis
 * @param {import("../../services/session.js").Session} session @param {AbortSignal} signal
 */
export function analysisView(analysis, session, signal) {
  const move = (/** @type {string} */ name) => analysis.move(name) || board.view.nudge(name);

  /** @param {number} cell */
  function tap(cell) {
    if (analysis.isEditing) analysis.setBoard(palette.paint(analysis.board, cell));
    else analysis.placeTile(cell);
  }

  /** @param {(board: Board) => unknown} action */
  const withTiles = (action) => () => {
    if (!text.finishTyping()) return;
    if (analysis.awaitsTile) return status.complain(t("analysis.placeFirst"));
    return topTile(analysis.board) ? action(analysis.board) : status.complain(t("board.empty"));
  };
  /** @param {(board: Board) => unknown} action */
  const withMoves = (action) =>
    withTiles((position) =>
      isStuck(position) ? status.complain(t("hint.stuck")) : action(position),
    );
  const play = withMoves((position) => {
    session.start(new Game(analysis.rules, { board: position }), "position");
    go("#/");
  });
  const practise = withMoves((position) => go(practiceAddress(position, analysis.rules)));
  const copyLink = withTiles((position) =>
    copyOrShow(positionLink(position, analysis.rules), status, linkWarning()),
  );

  const status = new Status();
  const board = new LiveBoard(signal);
  const targets = cellButtons(board.frame, tap);
  const palette = tilePalette();
  const text = positionField((typed) => analysis.setBoard(typed));
  const advice = chances(board, session, signal);
  const pad = directionButtons(move);
  const prompt = h(
    "div",
    { class: "card coach" },
    h("h2", { role: "status" }, t("analysis.place")),
    note(t("analysis.four")),
    button(t("analysis.random"), () => analysis.placeAtRandom()),
  );
  const back = button(t("replay.back"), () => analysis.stepBack(), { icon: "undo" });
  const edit = button(t("analysis.edit"), () => analysis.toggleEditing(), { icon: "edit" });
  const clear = button(t("editor.clear"), () => analysis.clear());
  const copyCode = button(
    t("copyCode"),
    withTiles((position) => copyOrShow(boardCode(position) ?? "", status)),
  );
  const help = note(t("analysis.help"));

  /** @param {import("./analysis.js").Slid | void} slid */
  function show(slid) {
    const { board: now, rules, isEditing, canStepBack } = analysis;
    const asksForTile = analysis.awaitsTile && !isEditing;
    rememberAddress(analysis.address);
    if (slid) board.view.slide(slid);
    board.show(now);
    targets.show(now, (cell) => analysis.canTap(cell));
    text.show(now);
    pad.show(now.shape);
    advice.show(asksForTile ? null : { board: now, rules });
    for (const part of [palette, clear]) setShown(part, isEditing);
    setShown(prompt, asksForTile);
    setShown(help, !isEditing && !canStepBack && !isStuck(now));
    setShown(copyCode, boardCode(now));
    setEnabled(back, canStepBack);
    edit.ariaPressed = String(isEditing);
    status.say();
  }

  listenForMoves(
    board.element,
    { shape: () => analysis.board.shape, move, undo: () => analysis.stepBack() },
    signal,
  );
  // Pasted text is a position here, wherever the focus is.
  document.addEventListener("paste", text.takePaste, { signal });
  analysis.listeners.add(show, signal);
  show();
  return boardAndPanel(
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
  );
}
