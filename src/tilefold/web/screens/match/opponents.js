// Whom a race on this device is against.

import { Game } from "../../core/game.js";
import { rivalAt } from "../../core/rivals.js";
import { LEVELS, noteRace, rivalName } from "../../services/ladder.js";
import { t } from "../../services/messages.js";
import { termsAddress, termsFrom } from "../../services/race-terms.js";
import { recordedAddress, recordedRaceAt } from "../../services/recorded-race.js";
import { touchOnly } from "../../widgets/appearance.js";

/** @import {Terms} from "../../services/race-terms.js" */
/**
 * @typedef {object} Lineup
 * @property {import("../../core/rules.js").Rules} rules
 * @property {number} seconds
 * @property {string[]} names of the two seats
 * @property {(id: string) => string} address of the race with that id
 * @property {() => import("../../core/race.js").Opponent} [opponent] for a round; none for two people
 * @property {() => Game[]} [games] for a round that does not begin with a new deal
 * @property {(won: boolean) => void} [noteResult]
 * @property {import("./match.js").Onward} [afterWin]
 */

/** @param {Terms} terms @returns {Lineup} */
const twoPeople = (terms) => ({
  ...terms,
  names: touchOnly.matches
    ? [1, 2].map((number) => t("race.player", { number }))
    : [t("race.letters"), t("race.arrows")],
  address: (id) => termsAddress("/race", terms, id),
});

/** @param {Terms} terms @returns {Lineup} */
function againstRival(terms) {
  const { level } = terms;
  const next = LEVELS.find((it) => it > level);
  return {
    ...terms,
    names: [t("race.you"), t("race.computer", { name: rivalName(level) })],
    address: (id) => termsAddress("/race", terms, id),
    opponent: () => rivalAt(level),
    noteResult: (won) => noteRace(level, won),
    afterWin: next
      ? {
          text: t("ladder.next", { name: rivalName(next) }),
          address: termsAddress("/race", { ...terms, level: next }),
        }
      : undefined,
  };
}

/** The player starts from its board, with new tiles of their own. @param {string} reference @returns {Promise<Lineup>} */
async function againstRecording(reference) {
  const { rules, recordedRules, start, turns, seconds } = await recordedRaceAt(reference);
  return {
    rules,
    seconds,
    names: [t("race.you"), t("compete.recorded")],
    address: (id) => recordedAddress("/race", reference, id),
    games: () => [new Game(rules, start), new Game(recordedRules, start)],
    opponent:
      () =>
      ({ played }) =>
        turns[played] ? { turn: turns[played], wait: turns[played].time } : null,
  };
}

/** @param {URLSearchParams} query @returns {Promise<Lineup>} */
export async function lineupFrom(query) {
  if (query.get("rival") === "recorded") return againstRecording(query.get("game") ?? "");
  const terms = termsFrom(query);
  return terms.rival === "computer" ? againstRival(terms) : twoPeople(terms);
}
