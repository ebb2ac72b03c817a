// Sharing a game: as a picture, a link or a file.

import { gameAt, turnAsked } from "../../services/game-reference.js";
import { isOpenDaily } from "../../services/recorded-race.js";
import { drawPicture } from "./picture.js";
import { shareView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../services/navigation.js").Params} params @param {AbortSignal} signal */
export async function mount(root, { parts: [reference], query }, signal) {
  const game = await gameAt(reference);
  const shown = game.copy(turnAsked(query, game));
  const name = `tilefold-${game.rules.size}-${game.score}`;
  const canvas = await drawPicture(shown);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  const isSecret = await isOpenDaily(reference);
  if (signal.aborted) return;

  const file = new File([blob], `${name}.png`, { type: "image/png" });
  root.append(shareView({ game, shown, name, canvas, file, isSecret }));
}
