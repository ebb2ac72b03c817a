// Keys, swipes and gamepads all become one thing: a move.

import { Listeners } from "../services/listeners.js";
import { listenToKeys } from "./keys.js";
import { listenToSwipes } from "./swipes.js";

/**
 * @typedef {object} Player
 * @property {() => import("../core/board.js").Shape} shape
 * @property {(move: string) => unknown} move
 * @property {(held: boolean) => unknown} [undo]
 * @property {() => unknown} [redo]
 * @property {() => unknown} [hint] for a gamepad, which cannot reach the button
 * @property {(name: "swap" | "remove") => unknown} [powerUp] likewise
 * @property {number} [seat] where two share the device: 0 has WASD and the first gamepad
 */

/** Each tells the gamepad's number, and what to do to its player.
 * @type {Listeners<[number, (player: Player) => unknown]>} */
const gamepadListeners = new Listeners();

/** @param {HTMLElement} area where swipes count @param {Player} player @param {AbortSignal} signal */
export function listenForMoves(area, player, signal) {
  listenToKeys(player, signal);
  listenToSwipes(area, player, signal);
  gamepadListeners.add(([pad, act]) => (player.seat ?? pad) === pad && act(player), signal);
}

addEventListener("gamepadconnected", async () =>
  (await import("./gamepad.js")).watchGamepads((pad, act) => gamepadListeners.tell([pad, act])),
);
