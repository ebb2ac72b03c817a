// Addresses such as /?size=5x5 or /?match=ID. They act once and leave the address bar, so that a
// reload resumes.

import { topTile } from "./core/board.js";
import { Game } from "./core/game.js";
import { readBoard } from "./core/notation.js";
import { Refusal } from "./core/refusal.js";
import { isSeed, makeRules } from "./core/rules.js";
import { explain, sentences, t } from "./services/messages.js";
import { addressOf, rememberAddress, takeParameters } from "./services/navigation.js";
import { parameter } from "./services/rules-text.js";
import { changeSettings } from "./services/storage/settings.js";
import { setNotice } from "./widgets/notices.js";

/** @import {Session} from "./services/session.js" */

const GAME = ["board", "size", "goal", "four_chance", "seed"];

/** @param {Session} session */
export function followStartParameters(session) {
  const query = takeParameters([...GAME, "coach", "versus", "match"]);
  const coach = query.get("coach");
  const fault =
    (coach !== null && coach !== "on" && coach !== "off" && t("address.coach")) ||
    (GAME.some((name) => query.has(name)) && startGame(query, session)) ||
    openMatch(query);
  if (coach && !fault) setCoach(coach === "on", session);
  if (fault) setNotice("address", { text: sentences(fault, t("address.kept")) });
}

/** An unaided game under way is kept as it is. @param {boolean} coach @param {Session} session */
function setCoach(coach, session) {
  changeSettings({ coach });
  if (coach && !session.coachIsOn) session.newGame();
}

/** @param {URLSearchParams} query @param {Session} session @returns {string | undefined} what is wrong */
function startGame(query, session) {
  const [, size, goal, four_chance, seed] = GAME.map((name) => parameter(query, name));
  let board;
  try {
    board = query.has("board") ? readBoard(query.get("board") ?? "") : undefined;
    if (board && !topTile(board)) throw new Refusal("board.empty");
  } catch (error) {
    return sentences(t("address.board"), explain(error));
  }
  if (seed !== undefined && !isSeed(seed)) return t("address.seed");
  if (!makeRules({ size }) || (board && size !== undefined && size !== board.shape.size)) {
    return t("address.size");
  }
  if (!makeRules({ goal })) return t("address.goal");
  const rules = makeRules({ size: board?.shape.size ?? size, goal, four_chance });
  if (!rules) return t("address.four_chance");

  const origin = board ? "position" : seed === undefined ? "solo" : "seed";
  // An address that only names rules means the game that waits under them.
  const waiting = origin === "solo" ? session.waitingGame(rules) : null;
  if (waiting?.notes.origin === "solo") session.resume(waiting);
  else session.start(new Game(rules, { board, seed }), origin);
}

/** @param {URLSearchParams} query @returns {string | undefined} what is wrong */
function openMatch(query) {
  const [match, rival] = [query.get("match"), query.get("versus")];
  if (match !== null) rememberAddress(`#/match/${encodeURIComponent(match)}`);
  else if (rival === null) return;
  else if (rival === "room") rememberAddress("#/room/new");
  else if (!["local", "computer", "online"].includes(rival)) return t("address.versus");
  else rememberAddress(addressOf("/race", { rival }));
}
