// Addresses that carry a position, with no storage on any server.

import { boardText } from "../core/board.js";
import { autoGoal, CLASSIC } from "../core/rules.js";

export const home = () => location.origin + location.pathname;

/** @param {import("../core/board.js").Board} board @param {import("../core/rules.js").Rules} rules */
export function positionLink(board, { goal, four_chance }) {
  const parts = [
    `board=${boardText(board)}`,
    goal !== autoGoal(board.shape) && `goal=${goal}`,
    four_chance !== CLASSIC.four_chance && `four_chance=${four_chance}`,
  ];
  return `${home()}?${parts.filter(Boolean).join("&")}`;
}
