// The first screen's parts, and how they follow the game.

import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { followSettings, settings } from "../../services/storage/settings.js";
import { announce, announceStep } from "../../widgets/announcer.js";
import { followAppearance, look, touchOnly } from "../../widgets/appearance.js";
import { button, linkButton, QUIET } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { coachSwitch } from "./coach-switch.js";
import { playEffects } from "./effects.js";
import { legend } from "./legend.js";
import { noBestNote } from "./no-best-note.js";
import { outcomeCard } from "./outcome.js";
import { todayCard } from "./today-card.js";
import { topBar } from "./top-bar.js";

/** @import {Change} from "../../services/session.js" */
/** @import {Play} from "./screen.js" */

// Autoplay's moves that come within this many milliseconds are not animated, which would slow them.
const TOO_FAST = 25;

/** @param {Play} play @param {import("./actions.js").Actions} actions */
export function playView(play, actions) {
  const { session, board, status, signal } = play;
  const top = topBar(session, actions.autoplay, signal);
  const undo = button(t("undo"), () => actions.undo(), { id: "undo", icon: "undo" });
  const redo = button("", () => session.redo(), {
    id: "redo",
    icon: "redo",
    "aria-label": t("redo"),
  });
  const hint = status.button(t("hint"), actions.showHint, { id: "hint", icon: "hint" });
  const newGame = button(t("newGame"), () => session.newGame(), { id: "new-game", icon: "plus" });
  const outcome = outcomeCard(session, () => actions.undo());
  const noBest = noBestNote(session);
  const pad = directionButtons(actions.move);
  const coach = coachSwitch(play);
  const tiles = legend(signal);
  const clock = clockRow(play);
  const howTo = h("p", { id: "how-to", class: "note" });
  const panel = h(
    "div",
    { class: "panel" },
    outcome,
    coach,
    clock,
    pad,
    actions.moves.status.element,
    status.element,
    play.slot,
    noBest,
    tiles,
    todayCard(session, signal),
    howTo,
    footer(),
  );
  const element = h(
    "div",
    { id: "play" },
    top,
    board.element,
    h("div", { class: "actions" }, undo, h("div", {}, redo, hint), newGame),
    panel,
  );

  function showGame() {
    const { board: position, rules } = session.game;
    board.show(position);
    pad.show(position.shape);
    top.showGame();
    element.classList.toggle("with-power-ups", Boolean(rules.power_ups));
    if (rules.power_ups && !hasAskedForPowerUps) status.run(loadPowerUps);
    const goal = rules.goal === "endless" ? null : look.name(rules.goal);
    const aim = goal ? t("howTo.goal", { goal }) : t("howTo.endless");
    const how = touchOnly.matches
      ? "howTo.touch"
      : position.shape.hexagon
        ? "howTo.hexagon"
        : "howTo";
    setText(howTo, t(how, { aim }));
  }

  let hasAskedForPowerUps = false;
  async function loadPowerUps() {
    hasAskedForPowerUps = true;
    const { PowerUps } = await loadPart(import("./power-ups.js"));
    if (!signal.aborted) actions.powerUps = new PowerUps(play, undo, panel);
  }

  function showState() {
    const { canUndo, canRedo, justWon, game } = session;
    top.showScores();
    setEnabled(undo, canUndo);
    setShown(undo, settings.undo || canUndo || game.rules.power_ups);
    setShown(redo, canRedo);
    noBest.update();
    coach.update();
    element.classList.toggle("ended", justWon || game.over);
    board.view.spotlight(justWon ? Number(game.rules.goal) : 0);
    outcome.update();
  }

  let lastAutoplay = 0;
  /** @param {Change} change */
  function show({ kind, step }) {
    if (kind === "blocked") return announce(t("heard.blocked"));
    const isTooFast = kind === "autoplay" && performance.now() - lastAutoplay < TOO_FAST;
    if (kind === "autoplay") lastAutoplay = performance.now();
    if (!step) showGame();
    else if (kind === "undo") board.view.rewind(step);
    else if (isTooFast) board.view.show(step.board);
    else board.view.play(step);
    showState();
    const { score } = session.game;
    if (step?.targets && kind !== "undo") return;
    if (kind === "move" || kind === "redo") announceStep(step, score);
    else if (kind === "undo" || kind === "game") announce(t(`heard.${kind}`, { score }));
  }

  /** Once it is in the page, so that a game's last card can take the focus. */
  function start() {
    session.listeners.add(show, signal);
    followAppearance(() => {
      showGame();
      showState();
      tiles.update();
    }, signal);
    followSettings(showState, signal);
    playEffects(play, top);
  }
  return { element, hint, start };
}

/** Most players show no clock, so it is not part of the first load. @param {Play} play */
function clockRow(play) {
  const element = h("div", { id: "clock" });
  let isWanted = false;
  followSettings(() => {
    setShown(element, settings.clock);
    if (!settings.clock || isWanted) return;
    isWanted = true;
    play.status.run(async () => (await loadPart(import("./clock.js"))).showClock(element, play));
  }, play.signal);
  return element;
}

function footer() {
  return h(
    "footer",
    { class: "note" },
    h("span", { id: "credit" }, t("credit")),
    linkButton(t("language.name"), "#/settings?language", { ...QUIET, icon: "globe" }),
  );
}
