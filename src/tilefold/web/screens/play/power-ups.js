// Power-ups: their buttons and counts, the choice of tiles, and what is said of them.

import { isStuck, rankOf } from "../../core/board.js";
import { canFree, earningTile, POWER_UPS } from "../../core/turns.js";
import { locale, sentences, t } from "../../services/messages.js";
import { settings } from "../../services/storage/settings.js";
import { announce } from "../../widgets/announcer.js";
import { followAppearance, look, slideTime, touchOnly } from "../../widgets/appearance.js";
import { button, QUIET } from "../../widgets/buttons.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { playFeedback } from "../../widgets/feedback.js";
import { powerUpIcon } from "../../widgets/power-up-icons.js";
import { chooseCells } from "./cell-choice.js";

/** @import {PowerUp, Step} from "../../core/turns.js" */
/**
 * @typedef {object} Choice tiles are being chosen for a power-up
 * @property {"swap" | "remove"} name
 * @property {ReturnType<typeof chooseCells>} cells
 * @property {AbortController} open
 * @property {boolean} showsKeys the prompt says which keys to use
 * @property {number} [first] the cell that a swap has so far
 */

const KEYS = ["Digit1", "Digit2", "Digit3"];

export class PowerUps {
  /** @type {Choice | null} */
  choice = null;
  #play;
  /** @type {Record<PowerUp, HTMLElement>} */
  #buttons;
  #counts = POWER_UPS.map((name) => h("span", { id: `${name}-count`, "aria-hidden": "true" }));
  #words = h("p", { role: "status" });
  #cancel = button(t("powerUps.cancel"), () => this.cancel(), QUIET);
  #line = h("div", { id: "power-up-line" }, this.#words, this.#cancel);

  /**
   * @param {import("./screen.js").Play} play
   * @param {HTMLElement} undo the screen's own button, which the other two join
   * @param {HTMLElement} panel
   */
  constructor(play, undo, panel) {
    const { session, signal } = play;
    this.#play = play;
    const [swap, remove] = /** @type {const} */ (["swap", "remove"]).map((name) => {
      const attributes = { type: "button", id: name, class: "power-up" };
      // A click with no `detail` came from a key, a gamepad or a screen reader.
      const onclick = (/** @type {MouseEvent} */ { detail }) => this.begin(name, !detail);
      return h("button", { ...attributes, onclick }, powerUpIcon(name), t(name));
    });
    this.#buttons = { undo, swap, remove };
    undo.after(swap, remove);
    panel.prepend(this.#line);
    session.listeners.add((change) => this.#follow(change), signal);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    signal.addEventListener("abort", () => this.cancel());
    followAppearance(() => (this.choice ? this.cancel() : this.#show()), signal);
    undo.addEventListener("click", () => session.canUndo || this.#explain("undo"), {
      capture: true,
    });
  }

  /** A second press cancels. @param {"swap" | "remove"} name @param {boolean} withKeys or a gamepad, so the board takes the focus */
  begin(name, withKeys) {
    const { session, board } = this.#play;
    const isOpen = this.choice?.name === name;
    this.cancel();
    // It stops autoplay, and takes up what another tab has done.
    session.refresh("notes");
    if (isOpen || !session.game.rules.power_ups || session.justWon || session.game.over) return;
    if (!session.game.position.held[name]) return this.#explain(name);
    const open = new AbortController();
    const listener = {
      pick: (/** @type {number} */ cell) => this.#pick(cell),
      point: (/** @type {number} */ cell) => this.#point(cell),
    };
    const cells = chooseCells(board.view, session.game.board, listener, open.signal);
    this.choice = { name, cells, open, showsKeys: withKeys && !touchOnly.matches };
    if (withKeys) cells.focus();
    this.#show();
  }

  cancel() {
    if (!this.choice) return;
    this.choice.open.abort();
    this.choice = null;
    this.#lift(() => false);
    this.#show();
  }

  /** @param {number} cell */
  #pick(cell) {
    const { choice } = this;
    const { session } = this.#play;
    const { cells } = session.game.board;
    if (!choice || !cells[cell]) return;
    const { name, first } = choice;
    if (name === "swap" && (first ?? cell) === cell) {
      choice.first = first === undefined ? cell : undefined;
      choice.cells.select(choice.first);
      this.#lift((at) => at === choice.first);
      return this.#show();
    }
    const targets = first === undefined ? [cells[cell]] : [first, cell];
    if (session.usePowerUp(name, targets) || !this.choice) return;
    playFeedback("blocked");
    this.#show(t(`${name}.refused`));
  }

  /** Shows which tiles a removal would take. @param {number} cell */
  #point(cell) {
    const { cells } = this.#play.session.game.board;
    if (this.choice?.name === "remove") this.#lift((at) => cells[at] === cells[cell]);
  }

  /** @param {(cell: number) => boolean} isLifted */
  #lift(isLifted) {
    const { tiles } = this.#play.board.view;
    for (const [cell, tile] of tiles.entries())
      tile?.toggleAttribute("data-lifted", isLifted(cell));
  }

  /** @param {KeyboardEvent} event */
  #press({ key, code, ctrlKey, metaKey, altKey, repeat }) {
    if (key === "Escape") return this.cancel();
    const name = POWER_UPS[KEYS.indexOf(code)];
    const isMeant = settings.letterKeys && !(ctrlKey || metaKey || altKey || repeat);
    if (!name || !isMeant || this.#line.hidden || document.querySelector("dialog")) return;
    this.#buttons[name].click();
  }

  /** @param {import("../../services/session.js").Change} change */
  #follow({ kind, step }) {
    if (["blocked", "notes", "background"].includes(kind)) return this.#show();
    this.cancel();
    const { game } = this.#play.session;
    const earned = kind === "undo" ? [] : (step?.earned ?? []);
    this.#show(sentences(...[...new Set(earned)].map((name) => t(`${name}.earned`))));
    if (!step || !game.rules.power_ups) return;
    for (const name of earned) this.#animateEarning(name, step);
    if (kind === "undo") playFeedback("power");
    else if (step.targets) announce(t(`heard.${step.move}`, { tile: look.name(step.targets[0]) }));
  }

  /** A spark flies from the tile that earned it to its button. @param {PowerUp} name @param {Step} step */
  #animateEarning(name, { merged, board }) {
    const tile = earningTile(this.#play.session.game.rules, name);
    const source = this.#play.board.view.tiles[merged.find((at) => board.cells[at] === tile) ?? -1];
    if (!slideTime || !source) return;
    const target = this.#buttons[name];
    const places = [source, target].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return `${x + width / 2}px ${y + height / 2}px`;
    });
    const picture = /** @type {Element} */ (target.firstElementChild).cloneNode(true);
    const spark = document.body.appendChild(
      h("span", { class: `spark rank-${rankOf(tile)}` }, picture),
    );
    const timing = { duration: 5 * slideTime, delay: slideTime, easing: "ease-in-out" };
    const flight = { translate: places, scale: [0.3, 1.3, 0.6] };
    spark.animate(flight, timing).onfinish = () => {
      spark.remove();
      target.animate({ scale: [1, 1.18, 1] }, { duration: 3 * slideTime, easing: "ease-out" });
    };
  }

  /** @param {PowerUp} name of one that cannot be used */
  #explain(name) {
    const { rules, position } = this.#play.session.game;
    if (position.held[name]) return;
    this.#show(t(`${name}.earn`, { tile: look.name(earningTile(rules, name)) }));
  }

  /** @param {string} [news] said before what the line would say anyway, or in place of a tip */
  #show(news = "") {
    const { game, justWon } = this.#play.session;
    const { rules, position } = game;
    const { choice } = this;
    const isEnded = justWon || game.over;
    const needsPowerUp = Boolean(rules.power_ups) && !isEnded && isStuck(game.board);
    const ways = needsPowerUp ? POWER_UPS.filter((name) => canFree(position, name)) : [];
    for (const [at, name] of POWER_UPS.entries()) {
      const control = this.#buttons[name];
      control.classList.toggle("way-out", !choice && ways.includes(name));
      this.#showCount(name, this.#counts[at]);
      if (name === "undo") continue;
      setShown(control, rules.power_ups);
      setEnabled(control, position.held[name] && !isEnded);
      control.ariaPressed = String(choice?.name === name);
    }
    setShown(this.#line, rules.power_ups && !isEnded);
    setShown(this.#cancel, choice);
    this.#line.className = choice || needsPowerUp ? "urgent" : news ? "news" : "";
    const names = new Intl.ListFormat(locale, { type: "disjunction" }).format(
      ways.map((it) => t(it)),
    );
    const [undo, swap, remove] = POWER_UPS.map((name) => look.name(earningTile(rules, name)));
    const prompt =
      choice && t(choice.first === undefined ? `${choice.name}.choose` : "swap.second");
    const keys =
      !news && choice?.first === undefined && Boolean(choice?.showsKeys) && t("powerUps.keys");
    const task = prompt ?? (needsPowerUp && t("powerUps.stuck", { names }));
    setText(this.#words, sentences(news, task, keys) || t("powerUps.tip", { undo, swap, remove }));
  }

  /** @param {PowerUp} name @param {HTMLElement} badge */
  #showCount(name, badge) {
    const control = this.#buttons[name];
    const count = this.#play.session.game.position.held[name];
    const key = count !== undefined && settings.letterKeys && String(POWER_UPS.indexOf(name) + 1);
    control.ariaKeyShortcuts = key || null;
    control.title = key ? t("powerUps.key", { key }) : "";
    if (count === undefined) {
      badge.remove();
      return control.removeAttribute("aria-describedby");
    }
    if (!badge.isConnected) control.append(badge);
    setText(badge, count);
    badge.className = count ? "count" : "count none";
    badge.ariaLabel = t("powerUps.left", { count });
    control.setAttribute("aria-describedby", badge.id);
  }
}
