// Watching a game again.

import { boardText } from "../../core/board.js";
import { timeOf, unpackTurn } from "../../core/game.js";
import { gameAt, isInMyGames, turnAsked } from "../../services/game-reference.js";
import { keepImport, matchGameId } from "../../services/keep-game.js";
import { clockText, number, t } from "../../services/messages.js";
import { addressOf, currentAddress, go, rememberAddress } from "../../services/navigation.js";
import { Pace } from "../../services/pace.js";
import { isOpenDaily, recordedAddress } from "../../services/recorded-race.js";
import { rulesText } from "../../services/rules-text.js";
import { findGame } from "../../services/storage/archive.js";
import { LiveBoard } from "../../widgets/board-box.js";
import { button, buttonRow, iconButton, linkButton } from "../../widgets/buttons.js";
import { h, setEnabled, setText } from "../../widgets/dom.js";
import { boardAndPanel, card, heading } from "../../widgets/layout.js";
import { paceControls } from "../../widgets/pace-controls.js";
import { postingIfDue } from "../../widgets/posting-form.js";
import { Status } from "../../widgets/status.js";
import { jumps } from "./jumps.js";

// At the real pace, a longer wait would look like a fault.
const LONGEST_GAP = 10_000;
const UNTIMED_GAP = 250;

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, parts: [reference], query }, signal) {
  const original = await gameAt(reference);
  const origin = isInMyGames(reference) && (await findGame(reference))?.notes.origin;
  const isSealed = await isOpenDaily(reference);
  if (signal.aborted) return;
  const game = original.copy();
  const total = game.played;
  const path = `/games/${reference}`;
  // The clock's reading at each position.
  const times = [0];
  for (const [at, turn] of game.turns.entries()) times.push(times[at] + timeOf([turn]));
  const timed = times[total] > 0;

  const status = new Status();
  const board = new LiveBoard(signal);
  const place = h("p", { class: "place" });
  const scrubber = h("input", { type: "range", max: total, "aria-label": t("replay.turn") });
  const share = linkButton(t("share"), "");
  const analyse = linkButton(t("replay.analyse"), "");
  const playOn = button(t("replay.playOn"), branch);

  function showPlace() {
    const values = { turn: number(game.played), total: number(total), score: number(game.score) };
    const at = { move: game.played < total ? game.played : undefined };
    const clock = timed ? ` · ${clockText(times[game.played] / 1000)}` : "";
    setText(place, t("replay.place", values) + clock);
    scrubber.value = String(game.played);
    scrubber.ariaValueText = place.textContent;
    shortcuts.show(game.played);
    analyse.href = addressOf("/analysis", { ...game.rules, board: boardText(game.board) });
    setEnabled(playOn, !game.over);
    share.href = addressOf(`${path}/share`, at);
    // A link to a game keeps its form until the player moves through it.
    if (game.played === total && currentAddress().startsWith("#game=")) return;
    rememberAddress(addressOf(path, at));
  }

  /** @param {number} played */
  function seek(played) {
    game.seek(played);
    board.show(game.board);
    showPlace();
  }

  function stepForward() {
    const step = game.redo();
    if (step) board.view.play(step);
    showPlace();
    return game.played < total;
  }

  function stepBack() {
    const step = game.stepBack();
    if (step) board.view.rewind(step);
    showPlace();
  }

  const pace = new Pace(stepForward, () => {
    if (pace.running && game.played === total) seek(0);
    controls.update();
  });
  const realGap = () =>
    Math.min(unpackTurn(game.turns[game.played] ?? "").time ?? UNTIMED_GAP, LONGEST_GAP);
  const controls = paceControls(pace, timed ? realGap : null);
  /** @param {() => unknown} action */
  const paused = (action) => () => {
    pace.stop();
    action();
  };
  const [back, forward] = [paused(stepBack), paused(stepForward)];
  scrubber.oninput = paused(() => seek(scrubber.valueAsNumber));
  const shortcuts = jumps(game, (played) => {
    pace.stop();
    seek(played);
    board.element.scrollIntoView({ block: "nearest" });
  });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const act = { ArrowLeft: back, ArrowRight: forward }[event.key];
    if (!act || event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    act();
  }
  addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => pace.stop());

  function branch() {
    if (game.over) return;
    session.branch(game);
    go("#/");
  }
  const keep = async () =>
    t((await keepImport(original)).added ? "games.imported" : "games.known", { count: 1 });
  const transport = h(
    "div",
    { class: "transport" },
    iconButton("back", t("replay.back"), back),
    controls.toggle,
    iconButton("forward", t("replay.forward"), forward),
    controls.speed,
  );
  root.append(
    boardAndPanel(
      "replay",
      heading(`${t("replay")} · ${rulesText(game.rules)}`, "#/games"),
      board.element,
      // The words come last, so that no control moves when they take a second line.
      card(scrubber, transport, place),
      ["daily", "ranked"].includes(origin || "") &&
        postingIfDue((match) => matchGameId(`${match}/1`) === reference),
      shortcuts,
      buttonRow(
        analyse,
        playOn,
        total > 0 && linkButton(t("review"), `#${path}/review`),
        total > 0 &&
          !isSealed &&
          linkButton(t("recorded.race"), recordedAddress("/race", reference)),
        isInMyGames(reference) ? share : status.button(t("replay.keep"), keep),
      ),
      status.element,
    ),
  );
  seek(turnAsked(query, original));
}
