// The named layouts of blocks. benchmarks/ways.py reads this list, and measures their goals.

import { makeRules } from "../core/rules.js";
import { t } from "./messages.js";

/** @import {Rules} from "../core/rules.js" */

const CHOICES = [
  { name: "boulder", size: "4x4", blocks: [5] },
  { name: "cross", size: "4x4", blocks: [0, 3, 12, 15] },
  { name: "doughnut", size: "5x5", blocks: [12] },
  { name: "hourglass", size: "5x5", blocks: [10, 11, 13, 14] },
  { name: "pillars", size: "5x5", blocks: [6, 8, 16, 18] },
  { name: "eye", size: "hex3", blocks: [9] },
];

export const LAYOUTS = CHOICES.map(({ name, ...choices }) => ({
  name,
  rules: /** @type {Rules} */ (makeRules(choices)),
}));

/** The named layout that those rules have, if any. @param {Rules} rules */
export const layoutOf = ({ size, blocks }) =>
  LAYOUTS.find(({ rules }) => rules.size === size && `${rules.blocks}` === `${blocks}`);

/** What tells one layout from another: its name, or else its cells. "" for no blocks. @param {Rules} rules */
export function layoutText(rules) {
  const layout = layoutOf(rules);
  return layout ? t(`layout.${layout.name}`) : (rules.blocks?.join(", ") ?? "");
}
