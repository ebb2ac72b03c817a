// Watching a game again.

import { gameAt, isInMyGames, turnAsked } from "../../services/game-reference.js";
import { isOpenDaily } from "../../services/recorded-race.js";
import { findGame } from "../../services/storage/archive.js";
import { Replay } from "./replay.js";
import { replayView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { session, parts: [reference], query }, signal) {
  const game = await gameAt(reference);
  const origin = isInMyGames(reference) && (await findGame(reference))?.notes.origin;
  const canPost = origin === "daily" || origin === "ranked";
  const canRace = game.played > 0 && !(await isOpenDaily(reference));
  if (signal.aborted) return;
  const replay = new Replay(game, turnAsked(query, game), signal);
  root.append(replayView(replay, session, { reference, canPost, canRace }, signal));
}
