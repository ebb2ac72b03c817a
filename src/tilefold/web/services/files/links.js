// Addresses that carry a position or a whole game, with no storage on any server.

import { boardText } from "../../core/board.js";
import { Game, isCount, withoutTimes } from "../../core/game.js";
import { Refusal } from "../../core/refusal.js";
import { autoGoal, CLASSIC, isVariant } from "../../core/rules.js";
import { t } from "../messages.js";
import { parseJson, readText } from "./text.js";

const VERSION = 2;
const MAX_LINK_TURNS = 100_000;

export const home = () => location.origin + location.pathname;

/** Says who cannot open this page's links; "" if anyone can. */
export function linkWarning() {
  const { hostname } = location;
  if (/^(127\.|0\.0\.0\.0$|\[::1\]$)|(^|\.)localhost$/.test(hostname)) return t("share.computer");
  const isPrivate = /^(10|192\.168|172\.(1[6-9]|2\d|3[01]))\.[\d.]+$|\.local$/.test(hostname);
  return isPrivate ? t("share.network") : "";
}

/** @param {import("../../core/board.js").Board} board @param {import("../../core/rules.js").Rules} rules */
export function positionLink(board, { goal, four_chance, dealer, power_ups }) {
  const parts = [
    `board=${boardText(board)}`,
    goal !== autoGoal(board.shape, dealer) && `goal=${goal}`,
    four_chance !== CLASSIC.four_chance && `four_chance=${four_chance}`,
    dealer && `dealer=${dealer}`,
    power_ups && "power_ups=on",
  ];
  return `${home()}?${parts.filter(Boolean).join("&")}`;
}

/** @param {Game} game */
export async function gameLink(game, { withTimes = false } = {}) {
  if (game.turns.length > MAX_LINK_TURNS) throw new Refusal("link.long", { count: MAX_LINK_TURNS });
  const text = JSON.stringify({
    // Older releases can read a classic game, and must not take another kind for one.
    version: isVariant(game.rules) ? VERSION : 1,
    header: game.header,
    // Times make a link up to three times as long.
    turns: withTimes ? game.turns.join("") : withoutTimes(game.turns.join("")),
  });
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${home()}#game=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} code what follows `#game=` */
export async function readGameLink(code) {
  let data;
  try {
    const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
    data = parseJson(
      await readText(new Blob([Uint8Array.from(binary, (c) => c.charCodeAt(0))]), 1),
    );
  } catch {
    // Whatever went wrong, the link is what the player has to replace.
  }
  if (isCount(data?.version) && data.version > VERSION) throw new Refusal("fault.newer");
  const game =
    data?.header && typeof data.turns === "string" && Game.restore(data.header, data.turns);
  if (!game) throw new Refusal("link.damaged");
  return /** @type {Game} */ (game);
}
