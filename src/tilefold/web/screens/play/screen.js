// The first screen: the current game.

import { loadPart } from "../../services/loading.js";
import { t } from "../../services/messages.js";
import { followSettings, settings } from "../../services/storage/settings.js";
import { announce, announceStep } from "../../widgets/announcer.js";
import { followAppearance, look, touchOnly } from "../../widgets/appearance.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, linkButton, QUIET } from "../../widgets/buttons.js";
import { directionButtons } from "../../widgets/direction-buttons.js";
import { h, setEnabled, setShown, setText } from "../../widgets/dom.js";
import { listenForMoves } from "../../widgets/input.js";
import { holdNotices } from "../../widgets/notices.js";
import { Status } from "../../widgets/status.js";
import { coachSwitch } from "./coach-switch.js";
import { showFirstCue } from "./first-cue.js";
import { legend } from "./legend.js";
import { markMoments } from "./moments.js";
import { noBestNote } from "./no-best-note.js";
import { outcomeCard } from "./outcome.js";
import { PlayerMoves } from "./player-moves.js";
import { timeMoves } from "./timing.js";
import { todayCard } from "./today-card.js";
import { topBar } from "./top-bar.js";
import { guardedUndo } from "./undo-run.js";

/** @import {Change, Session} from "../../services/session.js" */
/**
 * @typedef {object} Play what the parts that load later are handed
 * @property {Session} session
 * @property {LiveBoard} board
 * @property {HTMLElement} slot where their cards go
 * @property {Status} status
 * @property {AbortSignal} signal
 */

// Autoplay's moves that come faster than this are only a blur, and animating them slows them down.
const RUSH = 25;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export function mount(root, { session }, signal) {
  const board = new LiveBoard(signal, { tabindex: 0, "aria-describedby": "how-to" });
  board.element.id = "stage";
  const status = new Status();
  /** @type {Play} */
  const play = { session, board, slot: h("div", { class: "slot" }), status, signal };
  const startAutoplay = () =>
    status.run(async () => (await loadPart(import("./autoplay.js"))).openAutoplay(play));
  const moves = new PlayerMoves(play);
  /** They are loaded for the first game that has them. @type {import("./power-ups.js").PowerUps | null | undefined} */
  let powerUps;
  const undoInGame = guardedUndo(play);
  // At the coach's stop, these act on the move that was stopped. While tiles are being chosen for
  // a power-up, a move steers the choice, and undo cancels it.
  const actions = {
    move: (/** @type {string} */ move) =>
      powerUps?.choice ? powerUps.choice.cells.steer(move) : moves.move(move),
    undo: (held = false) =>
      powerUps?.choice ? powerUps.cancel() : moves.stop ? moves.stop.close() : undoInGame(held),
    redo: () => (moves.stop ? moves.stop.playAnyway() : session.redo()),
    hint: async () =>
      moves.stop ? moves.stop.showMove() : (await loadPart(import("./hint.js"))).showHint(play),
  };

  const top = topBar(session, startAutoplay, signal);
  const undo = button(t("undo"), () => actions.undo(), { id: "undo", icon: "undo" });
  const redo = button("", () => session.redo(), {
    id: "redo",
    icon: "redo",
    "aria-label": t("redo"),
  });
  const hint = status.button(t("hint"), actions.hint, { id: "hint", icon: "hint" });
  const newGame = button(t("newGame"), () => session.newGame(), { id: "new-game", icon: "plus" });
  const outcome = outcomeCard(session, () => actions.undo());
  const noBest = noBestNote(session);
  const pad = directionButtons(actions.move);
  const coach = coachSwitch(play);
  const tiles = legend(signal);
  timeMoves(play);
  const clock = clockRow(play);
  const howTo = h("p", { id: "how-to", class: "note" });
  const panel = h(
    "div",
    { class: "panel" },
    outcome,
    coach,
    clock,
    pad,
    moves.status.element,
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
    if (rules.power_ups && powerUps === undefined) status.run(loadPowerUps);
    const goal = rules.goal === "endless" ? null : look.name(rules.goal);
    const aim = goal ? t("howTo.goal", { goal }) : t("howTo.endless");
    const how = touchOnly.matches
      ? "howTo.touch"
      : position.shape.hexagon
        ? "howTo.hexagon"
        : "howTo";
    setText(howTo, t(how, { aim }));
  }

  async function loadPowerUps() {
    powerUps = null;
    const { PowerUps } = await loadPart(import("./power-ups.js"));
    if (!signal.aborted) powerUps = new PowerUps(play, undo, panel);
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
  function showChange({ kind, step }) {
    if (kind === "blocked") return announce(t("heard.blocked"));
    const rushing = kind === "autoplay" && performance.now() - lastAutoplay < RUSH;
    if (kind === "autoplay") lastAutoplay = performance.now();
    if (!step) showGame();
    else if (kind === "undo") board.view.rewind(step);
    else if (rushing) board.view.show(step.board);
    else board.view.play(step);
    showState();
    const { score } = session.game;
    if (step?.targets && kind !== "undo") return;
    if (kind === "move" || kind === "redo") announceStep(step, score);
    else if (kind === "undo" || kind === "game") announce(t(`heard.${kind}`, { score }));
  }

  root.append(element);
  holdNotices(element, signal);
  session.listeners.add(showChange, signal);
  followAppearance(() => {
    showGame();
    showState();
    tiles.update();
  }, signal);
  followSettings(showState, signal);
  markMoments(play, top);
  showFirstCue(play);
  listenForMoves(
    element,
    {
      shape: () => session.game.board.shape,
      ...actions,
      hint: () => hint.click(),
      powerUp: (name) => powerUps?.begin(name, true),
    },
    signal,
  );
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
