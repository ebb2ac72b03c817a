// The looks that put words or pictures on tiles: dynasties, and the player's own sets.

import { t } from "../../services/messages.js";
import { settings } from "../../services/storage/settings.js";
import { loadTileSets, onTileSetsChanged } from "../../services/storage/tile-sets.js";
import { NUMBERS } from "../board.js";
import { lookOf } from "./faces.js";

/** @import {Look} from "../board.js" */

const DYNASTIES = [..."夏商周秦汉隋唐宋元明清"];

/** @returns {Look} */
export function dynasties() {
  const faces = new Map(
    DYNASTIES.map((character, index) => {
      const value = 2 ** (index + 1);
      const name = t(`dynasty.${value}`);
      // A language that writes the name as one character has its own form of it.
      const isCharacter = /^\p{Script=Han}$/u.test(name);
      return [value, isCharacter ? { label: name } : { label: character, caption: name }];
    }),
  );
  return {
    ...lookOf(faces, settings.cornerNumbers),
    closing: (number) =>
      faces.has(number)
        ? t("dynasty.reached", { name: t(`dynasty.${number}`) })
        : t("dynasty.beyond", { number }),
  };
}

/** @param {import("../../services/storage/tile-sets.js").TileSet} set */
export function lookOfSet({ tiles }) {
  const faces = new Map(Object.entries(tiles).map(([value, face]) => [Number(value), face]));
  return lookOf(faces, settings.cornerNumbers);
}

let watching = new AbortController();

/** @param {() => void} onChanged called when the chosen set may have been edited @returns {Promise<Look>} */
export async function chosenLook(onChanged) {
  watching.abort();
  watching = new AbortController();
  if (settings.look === "dynasties") return dynasties();
  onTileSetsChanged(onChanged, watching.signal);
  const set = (await loadTileSets()).find(({ id }) => id === settings.look);
  return set ? lookOfSet(set) : NUMBERS;
}
