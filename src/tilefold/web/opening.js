// On a first visit, deals and shows the board one round trip before the rest of the page is in.
// This script is put into the page itself, and needs the six files that a browser fetches at once.

import { Game } from "./core/game.js";
import { CLASSIC } from "./core/rules.js";
import { gameIds, newSaved, saveGame } from "./storage/desk.js";
import { BoardView } from "./ui/board-view.js";

if (!location.search && !location.hash && !gameIds().length) {
  const game = new Game(CLASSIC);
  saveGame(newSaved(game, false));
  new BoardView(/** @type {HTMLElement} */ (document.getElementById("board"))).show(game.board);

  /** @type {KeyboardEvent[]} */
  const early = [];
  const keep = (/** @type {KeyboardEvent} */ event) => early.push(event);
  addEventListener("keydown", keep);
  // By then main.js has run.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("keydown", keep);
    for (const event of early) dispatchEvent(new KeyboardEvent("keydown", event));
  });
}
