// The one chain of upgrades for all that the page stores, in the browser or in a file.
// Data is upgraded as it is read and rewritten only when it next changes, so an upgrade cannot be
// left half done. To change a format, add a step here and a sample of it to tests/samples.

/** Version 1 knew only whether a game could set a best score, and not why. @param {any} game */
function addOrigin({ notes: { practice, ...notes }, ...game }) {
  return { ...game, notes: { ...notes, origin: practice ? "practice" : "solo" } };
}

/** For a version that only adds fields, which an older release would lose. @param {any} entry */
const unchanged = (entry) => entry;

/**
 * For each kind of data, the steps from version 1 to today's. A kind not named is at version 1.
 * @type {Record<string, ((entry: any) => any)[]>}
 */
const STEPS = {
  // Version 3 of a game, and of a backup, has notes on coaching, autoplay, the review and sittings.
  game: [addOrigin, unchanged],
  // Version 1 left out daily and ranked games; archive.js counts them in.
  bests: [(bests) => ({ ...bests, incomplete: true })],
  // What version 1 lacks is filled in by progress.js, which the first screen does not load.
  progress: [unchanged],
  backup: [(backup) => ({ ...backup, games: backup.games.map(addOrigin) }), unchanged],
};

/** @param {string} kind */
const versionOf = (kind) => 1 + (STEPS[kind]?.length ?? 0);

/** @template {object} Entry @param {string} kind @param {Entry} entry */
export const withVersion = (kind, entry) => ({ ...entry, version: versionOf(kind) });

/** @param {string} kind @param {any} entry */
export const isNewer = (kind, entry) =>
  Number.isInteger(entry?.version) && entry.version > versionOf(kind);

/** @param {string} kind @param {any} entry @returns {any} null if it is damaged or newer */
export function upgrade(kind, entry) {
  if (!Number.isInteger(entry?.version) || entry.version < 1 || isNewer(kind, entry)) return null;
  try {
    const steps = STEPS[kind]?.slice(entry.version - 1) ?? [];
    return withVersion(
      kind,
      steps.reduce((data, step) => step(data), entry),
    );
  } catch {
    return null;
  }
}
