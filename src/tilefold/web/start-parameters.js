// Addresses such as /?size=5x5 or /?match=ID. They act once and leave the address bar, so that a
// reload resumes. main.js runs this file for such an address, and waits for it.

import { readBoard } from "./core/notation.js";
import { Refusal } from "./core/refusal.js";
import { isSeed } from "./core/rules.js";
import { session, start } from "./main.js";
import { explain, loadLaterMessages, sentences, t } from "./services/messages.js";
import { addressOf, rememberAddress } from "./services/navigation.js";
import { gameFrom, parameter, RULE_PARAMETERS } from "./services/rules-address.js";
import { changeSettings } from "./services/storage/settings.js";
import { setNotice } from "./widgets/notices.js";

const GAME = ["board", "seed", ...RULE_PARAMETERS];

/** Takes those parameters out of the address bar. @param {string[]} names @returns what they were */
function takeParameters(names) {
  const address = new URL(location.href);
  const taken = [...address.searchParams].filter(([name]) => names.includes(name));
  for (const name of names) address.searchParams.delete(name);
  if (taken.length) rememberAddress(address.href);
  return new URLSearchParams(taken);
}

/** @param {URLSearchParams} query */
function follow(query) {
  const coach = query.get("coach");
  if (coach !== null && coach !== "on" && coach !== "off") throw new Refusal("address.coach");
  if (GAME.some((name) => query.has(name))) startGame(query);
  openMatch(query);
  if (coach) setCoach(coach === "on");
}

/** An unaided game under way is kept as it is. @param {boolean} coach */
function setCoach(coach) {
  changeSettings({ coach });
  if (coach && !session.coachIsOn) session.newGame();
}

/** @param {URLSearchParams} query */
function startGame(query) {
  const board = query.has("board") ? readBoard(query.get("board") ?? "") : undefined;
  const seed = parameter(query, "seed");
  if (seed !== undefined && !isSeed(seed)) throw new Refusal("address.seed");
  const game = gameFrom(query, board, { seed });
  const origin = board ? "position" : seed === undefined ? "solo" : "seed";
  // An address that only names rules means the game that waits under them.
  const waiting = origin === "solo" ? session.waitingGame(game.rules) : null;
  if (waiting?.notes.origin === "solo") session.resume(waiting);
  else session.start(game, origin);
}

/** @param {URLSearchParams} query */
function openMatch(query) {
  const [match, rival] = [query.get("match"), query.get("versus")];
  if (match !== null) rememberAddress(`#/match/${encodeURIComponent(match)}`);
  else if (rival === null) return;
  else if (rival === "room") rememberAddress("#/room/new");
  else if (!["anyone", "local", "computer", "online"].includes(rival))
    throw new Refusal("address.versus");
  else rememberAddress(addressOf("/race", { rival }));
}

/** @param {unknown} error */
async function complain(error) {
  await loadLaterMessages();
  const isOfBoard = error instanceof Refusal && error.key.startsWith("board.");
  const text = sentences(isOfBoard && t("address.board"), explain(error), t("address.kept"));
  const { id } = session;
  setNotice("address", { text, isTrue: () => session.id === id });
}

try {
  follow(takeParameters([...GAME, "coach", "versus", "match"]));
} catch (error) {
  complain(error);
}
start();
