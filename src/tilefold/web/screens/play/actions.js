// What the player's keys, swipes and buttons do. At the coach's stop, they act on the move that was
// stopped. While tiles are being chosen for a power-up, a move steers the choice, and undo cancels it.

import { loadPart } from "../../services/loading.js";
import { guardedUndo } from "./guarded-undo.js";
import { PlayerMoves } from "./player-moves.js";

export class Actions {
  /** The view loads them for the first game that has them. @type {import("./power-ups.js").PowerUps | undefined} */
  powerUps;
  /** @type {import("./hint.js").Hints | undefined} */
  #hints;
  #play;
  #undo;

  /** @param {import("./screen.js").Play} play */
  constructor(play) {
    this.#play = play;
    this.moves = new PlayerMoves(play);
    this.#undo = guardedUndo(play);
  }

  shape = () => this.#play.session.game.board.shape;

  /** @param {string} move */
  move = (move) => {
    const choice = this.powerUps?.choice;
    if (choice) choice.cells.steer(move);
    else this.moves.move(move);
  };

  undo = (held = false) => {
    if (this.powerUps?.choice) this.powerUps.cancel();
    else if (this.moves.stop) this.moves.stop.close();
    else this.#undo(held);
  };

  redo = () => (this.moves.stop ? this.moves.stop.playAnyway() : this.#play.session.redo());

  /** @param {"swap" | "remove"} name */
  powerUp = (name) => this.powerUps?.begin(name, true);

  showHint = async () => {
    if (this.moves.stop) return this.moves.stop.showMove();
    const { Hints } = await loadPart(import("./hint.js"));
    this.#hints ??= new Hints(this.#play);
    await this.#hints.show();
  };

  autoplay = () =>
    this.#play.status.run(async () =>
      (await loadPart(import("./autoplay.js"))).openAutoplay(this.#play),
    );
}
