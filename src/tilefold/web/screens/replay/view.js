// A replay's board, its controls, and what else can be done with the game.

import { boardText } from "../../core/board.js";
import { isInMyGames } from "../../services/game-reference.js";
import { keepImport, matchGameId } from "../../services/keep-game.js";
import { clockText, number, t } from "../../services/messages.js";
import { addressOf, currentAddress, go, rememberAddress } from "../../services/navigation.js";
import { recordedAddress } from "../../services/recorded-race.js";
import { rulesText } from "../../services/rules-text.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow, iconButton, linkButton } from "../../widgets/buttons.js";
import { h, setEnabled, setText } from "../../widgets/dom.js";
import { boardAndPanel, card, heading } from "../../widgets/layout.js";
import { paceControls } from "../../widgets/pace-controls.js";
import { postingIfDue } from "../../widgets/posting-form.js";
import { Status } from "../../widgets/status.js";
import { jumps } from "./jumps.js";

/** @import {Replay} from "./replay.js" */

/** @param {Replay} replay */
function placeText({ game, moveCount, powerUpUsed, isTimed, time }) {
  const { moves, score } = game.position;
  // A game can end with its last moves undone.
  const total = Math.max(moves, moveCount);
  return [
    t("replay.place", { turn: number(moves), total: number(total), score: number(score) }),
    isTimed && clockText(time / 1000),
    powerUpUsed && t(powerUpUsed),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {Replay} replay @param {import("../../services/session.js").Session} session
 * @param {{reference: string, canPost: boolean, canRace: boolean}} about the game
 * @param {AbortSignal} signal
 */
export function replayView(replay, session, { reference, canPost, canRace }, signal) {
  const { game, original, turnCount, moveCount } = replay;
  const path = `/games/${reference}`;
  const status = new Status();
  const board = new LiveBoard(signal);
  const place = h("p", { class: "place" });
  const scrubber = h("input", { type: "range", max: turnCount, "aria-label": t("replay.turn") });
  scrubber.oninput = () => replay.goToTurn(scrubber.valueAsNumber);
  const controls = paceControls(replay.pace, replay.isTimed ? () => replay.realGap : null);
  const shortcuts = jumps(replay, () => board.element.scrollIntoView({ block: "nearest" }));
  const share = linkButton(t("share"), "");
  const analyse = linkButton(t("replay.analyse"), "");
  const playOn = button(t("replay.playOn"), () => {
    if (game.over) return;
    session.branch(game);
    go("#/");
  });
  const keep = async () =>
    t((await keepImport(original)).added ? "games.imported" : "games.known", { count: 1 });

  /** @param {import("./replay.js").Change} change */
  function show(change) {
    if (change.kind === "pace") return controls.update();
    if (change.kind === "forward") board.view.play(change.step);
    else if (change.kind === "back") board.view.rewind(change.step);
    else board.show(game.board);
    setText(place, placeText(replay));
    scrubber.value = String(game.played);
    scrubber.ariaValueText = place.textContent;
    shortcuts.show();
    analyse.href = addressOf("/analysis", { ...game.rules, board: boardText(game.board) });
    setEnabled(playOn, !game.over);
    const at = { move: replay.isAtEnd ? undefined : game.played };
    share.href = addressOf(`${path}/share`, at);
    // A link to a game keeps its form until the player moves through it.
    if (replay.isAtEnd && currentAddress().startsWith("#game=")) return;
    rememberAddress(addressOf(path, at));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    if (event.key === "ArrowLeft") replay.back();
    else if (event.key === "ArrowRight") replay.forward();
    else return;
    event.preventDefault();
  }

  const transport = h(
    "div",
    { class: "transport" },
    iconButton("back", t("replay.back"), () => replay.back()),
    controls.toggle,
    iconButton("forward", t("replay.forward"), () => replay.forward()),
    controls.speed,
  );
  addEventListener("keydown", onKey, { signal });
  replay.listeners.add(show, signal);
  show({ kind: "jump" });
  return boardAndPanel(
    "replay",
    heading(`${t("replay")} · ${rulesText(game.rules)}`, "#/games"),
    board.element,
    // The words come last, so that no control moves when they take a second line.
    card(scrubber, transport, place),
    canPost && postingIfDue((match) => matchGameId(`${match}/1`) === reference),
    shortcuts,
    buttonRow(
      analyse,
      playOn,
      moveCount > 0 && linkButton(t("review"), `#${path}/review`),
      canRace && linkButton(t("recorded.race"), recordedAddress("/race", reference)),
      isInMyGames(reference) ? share : status.button(t("replay.keep"), keep),
    ),
    status.element,
  );
}
