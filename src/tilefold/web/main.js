// Start-up. Whatever this imports, directly or not, delays the first move: a browser fetches
// six files at a time, so there are twelve modules in all. The rest is imported when wanted.

import { parseBoard, topTile } from "./core/board.js";
import { Game } from "./core/game.js";
import { isSeed, makeRules } from "./core/rules.js";
import { Session } from "./session.js";
import { newSaved } from "./storage/desk.js";
import { onTrouble } from "./storage/local.js";
import { followSettings, settings } from "./storage/settings.js";
import { listenToKeys, listenToSwipes } from "./ui/input.js";
import { byId, load, notify, sentences, t } from "./ui/messages.js";
import { PlayScreen } from "./ui/play-screen.js";

const PARAMETERS = ["board", "size", "goal", "four_chance", "seed"];

/** @param {URLSearchParams} query @returns {Game | string} the game, or the parameter at fault */
function gameAskedFor(query) {
  const [text, size, goal, four_chance, seed] = PARAMETERS.map((name) => {
    const value = query.get(name)?.trim();
    return value && /^\d*\.?\d+(e-\d+)?$/.test(value) ? Number(value) : value;
  });
  const board = text === undefined ? undefined : parseBoard(text);
  if (board === null || (board && !topTile(board))) return "board";
  if (seed !== undefined && !isSeed(seed)) return "seed";
  if (!makeRules({ size }) || (board && size !== undefined && size !== board.shape.size))
    return "size";
  if (!makeRules({ goal })) return "goal";
  const rules = makeRules({ size: board?.shape.size ?? size, goal, four_chance });
  return rules ? new Game(rules, { board, seed }) : "four_chance";
}

/** Takes the game's parameters out of the address, so that a reload resumes. */
function takeGameFromAddress() {
  const address = new URL(location.href);
  const query = address.searchParams;
  if (!PARAMETERS.some((name) => query.has(name))) return;
  const game = gameAskedFor(query);
  const practice = query.has("board") || query.has("seed");
  for (const name of PARAMETERS) query.delete(name);
  history.replaceState(null, "", address);
  if (game instanceof Game) return newSaved(game, practice);
  notify(sentences(t(`address.${game}`), t("address.kept")), true);
}

const session = new Session(takeGameFromAddress());
byId("play").classList.add("ready");
const screen = new PlayScreen(session);
/** @type {import("./ui/input.js").Player} */
const player = {
  shape: () => session.game.board.shape,
  move: (move) => byId("play").hidden || session.move(move),
  undo: (held) => session.undo(held),
  redo: () => session.redo(),
};
listenToKeys(player);
listenToSwipes(byId("play"), player);
onTrouble((kind) => notify(t(`storage.${kind}`), true));

byId("menu").onclick = async () => (await load(import("./dialogs/menu.js")))?.openMenu(screen);
byId("hint").onclick = async () => (await load(import("./computer/hint.js")))?.showHint(screen);

byId("review").onclick = async () =>
  (await load(import("./history/review.js")))?.openReview(screen, session.game);

/** A screen that the address opens waits for this, to be drawn in the player's look.
 * @type {Promise<void> | undefined} */
let dressing;
function dressWhenNeeded() {
  const plain = settings.look === "numbers";
  if (dressing || (plain && !settings.directionButtons && !player.shape().hexagon)) return;
  byId("board").classList.toggle("dressing", !plain);
  dressing = load(import("./ui/dressing.js"))
    .then((module) => module?.dress(screen))
    .then(() => byId("board").classList.remove("dressing"));
}
followSettings(dressWhenNeeded);
session.listeners.add(dressWhenNeeded);

const invitation = new URLSearchParams(location.search);
if (invitation.has("versus") || invitation.has("match")) {
  history.replaceState(history.state, "", location.pathname);
  // Until the race's own boards are there, nothing may be taken for them.
  byId("play").hidden = true;
  Promise.all([load(import("./versus/lobby.js")), dressing])
    .then(([module]) => module?.followInvitation(screen, invitation))
    .then(() => byId("play").toggleAttribute("hidden", Boolean(document.querySelector(".arena"))));
}

requestAnimationFrame(() =>
  setTimeout(async () => {
    const [{ startUpkeep }] = await Promise.all([import("./upkeep.js"), dressing]);
    startUpkeep(screen);
  }),
);
