// The looks on offer: numbers, dynasties, and the player's own sets.

import { settings } from "../storage/settings.js";
import { NUMBERS } from "../ui/board-view.js";
import { t } from "../ui/messages.js";
import { lookOf } from "./faces.js";
import { loadTileSets } from "./tile-sets.js";

/** @import {FacedLook} from "./faces.js" */

const DYNASTIES = [..."夏商周秦汉隋唐宋元明清"];

/** @returns {FacedLook} */
export function dynasties() {
  const faces = new Map(
    DYNASTIES.map((label, index) => {
      const value = 2 ** (index + 1);
      const name = t(`dynasty.${value}`);
      return [value, { label, caption: name === label ? undefined : name }];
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

/** @param {import("./tile-sets.js").TileSet} set */
export function lookOfSet({ tiles }) {
  const faces = new Map(Object.entries(tiles).map(([value, face]) => [Number(value), face]));
  return lookOf(faces, settings.cornerNumbers);
}

/** @returns {Promise<FacedLook>} */
export async function chosenLook() {
  if (settings.look === "numbers") return NUMBERS;
  if (settings.look === "dynasties") return dynasties();
  const sets = await loadTileSets().catch(() => []);
  const set = sets.find(({ id }) => id === settings.look);
  return set ? lookOfSet(set) : NUMBERS;
}
