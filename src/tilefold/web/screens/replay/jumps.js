// Ways to a place in a long replay: each large tile, the last moves, and a move's number.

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

/**
 * Call `show` with the number of moves played, whenever that changes.
 * @param {import("../../core/game.js").Game} game at its end @param {(played: number) => void} seek
 */
export function jumps({ tops, played: total }, seek) {
  const tiles = tops
    .filter(({ tile }) => tile >= LARGE_TILE)
    .map(({ tile, turn }) => {
      const label = t("replay.toTile", { tile: look.name(tile), turn: number(turn) });
      const control = button("", () => seek(turn), { "aria-label": label, title: label });
      control.append(swatch(look, tile));
      return { turn, control };
    });
  const ending = button(t("replay.toEnd", { count: LAST_MOVES }), () => seek(total - LAST_MOVES));
  const status = new Status();
  const name = t("replay.number");
  const typed = h("input", { inputmode: "numeric", placeholder: name, "aria-label": name });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    // As the page writes numbers, and as a Chinese keyboard types them.
    const digits = typed.value.normalize("NFKC").replace(/[\s,]/g, "");
    if (!/^\d+$/.test(digits) || Number(digits) > total) {
      return status.complain(t("replay.noSuchMove", { total: number(total) }));
    }
    // So that the arrow keys step from there, and a phone's keyboard leaves the board in sight.
    typed.blur();
    seek(Number(digits));
  }

  /** @param {number} played */
  function show(played) {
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
