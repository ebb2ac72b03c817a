// The analysis board: any position, with every move's chance. The new tile is placed by hand, so
// it can follow a game that is being played elsewhere.

import { emptyBoard, emptyCells, isPlayable, parseBoard } from "../../core/board.js";
import { shapeOf } from "../../core/rules.js";
import { RULE_PARAMETERS, rulesFrom } from "../../services/rules-address.js";
import { Analysis } from "./analysis.js";
import { analysisView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session, query }, signal) {
  const parsed = parseBoard(query.get("board"));
  const linked = parsed && isPlayable(parsed.shape) ? parsed : null;
  // The board gives its size, so an address need only name the other rules.
  const named = new URLSearchParams(query);
  if (linked && !named.has("size") && RULE_PARAMETERS.some((name) => named.has(name)))
    named.set("size", linked.shape.size);
  const rules = rulesFrom(named) ?? session.game.rules;
  const current = session.game.board.shape === shapeOf(rules) ? session.game.board : null;
  const board = linked ?? current ?? emptyBoard(shapeOf(rules));
  const slid = query.has("slid") && emptyCells(board).length > 0;
  const analysis = new Analysis(rules, { board, slid }, query.has("edit"));
  root.append(analysisView(analysis, session, signal));
}
