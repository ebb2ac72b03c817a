// Ways to a place in a long replay: each large tile, the last moves, and a move's number.

import { plainDigits } from "../../services/digits.js";
import { number, t } from "../../services/messages.js";
import { look } from "../../widgets/appearance.js";
import { button } from "../../widgets/buttons.js";
import { h, setShown } from "../../widgets/dom.js";
import { card } from "../../widgets/layout.js";
import { Status } from "../../widgets/status.js";
import { swatch } from "../../widgets/swatch.js";

// In a shorter game, the slider reaches every move with ease.
const LONG_GAME = 50;
const LARGE_TILE = 128;
const LAST_MOVES = 10;

/** @param {import("./replay.js").Replay} replay @param {() => void} afterJump */
export function jumps(replay, afterJump) {
  const total = replay.moveCount;
  /** @param {number} move */
  function goToMove(move) {
    replay.goToMove(move);
    afterJump();
  }
  const tiles = replay.topTiles
    .filter(({ tile }) => tile >= LARGE_TILE)
    .map(({ tile, turn, move }) => {
      const label = t("replay.toTile", { tile: look.name(tile), turn: number(move) });
      const jump = () => {
        replay.goToTurn(turn);
        afterJump();
      };
      const control = button("", jump, { "aria-label": label, title: label });
      control.append(swatch(look, tile));
      return { turn, control };
    });
  const ending = button(t("replay.toEnd", { count: LAST_MOVES }), () =>
    goToMove(total - LAST_MOVES),
  );
  const status = new Status();
  const name = t("replay.number");
  const typed = h("input", { inputmode: "numeric", placeholder: name, "aria-label": name });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // Allows any language's thousands separator.
    const digits = plainDigits(typed.value).replace(/[\s,.\u066c](?=\d{3}\b)|\s/g, "");
    if (!/^\d+$/.test(digits) || Number(digits) > total) {
      return status.complain(t("replay.noSuchMove", { total: number(total) }));
    }
    // So that the arrow keys step from there, and a phone's keyboard leaves the board in sight.
    typed.blur();
    goToMove(Number(digits));
  }

  function show() {
    const { played } = replay.game;
    for (const { turn, control } of tiles) control.ariaCurrent = String(turn === played);
    status.say();
  }

  const element = card(
    h("div", { class: "jumps" }, ...tiles.map(({ control }) => control), ending),
    h("form", { class: "jumps", onsubmit }, typed, h("button", {}, t("replay.go"))),
    status.element,
  );
  setShown(element, total >= LONG_GAME);
  return Object.assign(element, { show });
}
