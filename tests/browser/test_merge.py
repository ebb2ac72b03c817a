"""The one merge of games: any order and any repetition give the same, and no move is lost."""

# Devices copy a game from each other, play on, undo, delete and restore it, in this release and in
# an earlier one. Each version that they had is then merged in many orders. Turns are letters, since
# the merge does not read them.
TRIALS = """async ({ mergeVersion, markOf, restored, textOf }, { trials, earlierShare }) => {
  const { noteStep } = await import("~/services/storage/saved-game.js");
  let seed = 1;
  const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
  const letters = (n) => Array.from({ length: n }, () => "abc"[below(3)]).join("");
  const mergeAll = (versions, kept = new Map()) => {
    for (const version of versions) {
      for (const one of mergeVersion(version, (id) => kept.get(id)).changed) {
        kept.set(one.notes.id, one);
      }
    }
    return kept;
  };
  const print = (kept) => [...kept.values()].map((one) => textOf(one) + one.turns).sort().join();
  const shuffled = (list) => [...list, ...list.filter(() => below(2))]
    .map((one) => [below(1e6), one]).sort(([a], [b]) => a - b).map(([, one]) => one);

  // Takes some moves back and makes others, in one sitting, and gives the version after each.
  function play(from, back) {
    const [sitting, made] = [`s${below(1e6)}`, []];
    let { notes, turns } = from;
    for (const letter of letters(1 + below(3))) {
      const turn = Math.max(0, turns.length - (made.length ? 0 : back));
      notes = structuredClone(notes);
      const updated = notes.updated + 1 + below(1e6);
      noteStep({ notes, game: { played: turn + 1 } }, [...turns.slice(turn)]);
      // The page has one sitting, and these stand for many.
      notes.edits.pop();
      if (made.length) notes.edits.at(-1)[1]++;
      else notes.edits.push([sitting, 1]);
      turns = turns.slice(0, turn) + letter;
      notes.updated = updated;
      made.push({ ...from, notes, turns });
    }
    return made;
  }

  const actions = {
    earlier: (from, back) => [{
      ...from,
      notes: { ...from.notes, updated: from.notes.updated + 1 + below(1e6) },
      turns: from.turns.slice(0, from.turns.length - back) + letters(1 + below(3)),
    }],
    play,
    hint: (from) => [{ ...from, header: { assisted: true } }],
    delete: (from) => [markOf(from)],
  };

  const seen = { lost: [], unsteady: [], diverged: 0, deleted: 0, mixed: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const first = { notes: { id: "a-a", started: 1, updated: 1 }, header: {}, turns: letters(3) };
    const [versions, ancestors] = [[first], new Map([[first, []]])];
    for (let step = 2 + below(9); step > 0; step--) {
      let from = versions[below(versions.length)];
      const line = [...ancestors.get(from), from];
      // Some go on from where their own merges have put the game.
      const history = ({ notes: { edits, base }, turns }) => `${edits} ${base} ${turns}`;
      const moved = [...mergeAll(versions).values()]
        .find((one) => one.notes.firstId && history(one) === history(from));
      if (moved && below(2)) from = withIdsOf(moved, from);
      const isEarlier = !from.notes.edits && !from.notes.firstId && below(100) < earlierShare;
      const action = isEarlier ? "earlier" : ["play", "play", "hint", "delete"][below(4)];
      const games = line.filter(({ deleted }) => !deleted);
      const made = from.deleted
        ? [restored(withIdsOf(from, games[below(games.length)]), from)]
        : actions[action](from, below(2) * below(3));
      made.forEach((version, at) => ancestors.set(version, [...line, ...made.slice(0, at)]));
      versions.push(...made);
    }
    const kept = mergeAll(versions);
    const orders = Array.from({ length: 8 }, () => mergeAll(shuffled(versions)));
    // Two devices that have each merged some, and then take each other's.
    const halves = [0, 1].map((half) => mergeAll(versions.filter((_, at) => at % 2 === half)));
    orders.push(mergeAll([...halves[0].values()], new Map(halves[1])));
    orders.push(mergeAll(versions, new Map(kept)));
    const games = [...kept.values()];
    // A line of play stays, unless its own player has since gone on from it or deleted it.
    const isLost = (one) => !one.deleted
      && !games.some((game) => game.turns.startsWith(one.turns))
      && !versions.some((other) => other.turns !== one.turns
        && ancestors.get(other).some(({ turns }) => turns.startsWith(one.turns)));
    const story = versions.map((one) => textOf(one) + one.turns);
    if (orders.some((other) => print(other) !== print(kept))) seen.unsteady.push(story);
    if (versions.some(isLost)) seen.lost.push(story);
    seen.diverged += games.length > 1;
    seen.deleted += games.some((game) => game.deleted);
    seen.mixed += new Set(games.map(({ notes }) => !notes.edits)).size > 1;
  }
  return seen;

  function withIdsOf({ notes: { id, firstId } }, version) {
    return { ...version, notes: { ...version.notes, id, ...(firstId && { firstId }) } };
  }
}"""
# A game from an earlier release is played on with undos, in the page's own way.
OLDER_COPIES = """async ({ mergeGames }) => {
  const { Game } = await import("~/core/game.js");
  const { CLASSIC } = await import("~/core/rules.js");
  const { Session } = await import("~/services/session.js");
  const archive = await import("~/services/storage/archive.js");
  const { markOf } = await import("~/services/storage/merge.js");
  const notes = { id: "a-a", started: 1, updated: 1, origin: "solo", keptPlaying: false };
  const game = new Game(CLASSIC, { seed: 7 });
  const after = (...moves) => {
    for (const move of moves) game.move(move);
    return archive.entryOf({ notes, game });
  };
  const [early, late] = [after("left", "down", "right", "up"), after("left", "down", "right")];
  const listed = async () => (await archive.allSummaries()).map(({ played }) => played);
  await mergeGames([late]);
  const session = new Session();
  session.resume(await archive.findGame("a-a"));
  for (let undos = 0; undos < 5; undos++) session.undo();
  for (const move of ["up", "left", "down"]) session.move(move);
  const lists = [[session.game.played]];
  await mergeGames([early, late]);
  lists.push(await listed());
  await mergeGames([markOf(archive.entryOf(session))]);
  await mergeGames([early, late], { restoreDeleted: false });
  lists.push(await listed());
  await mergeGames([early, late, early]);
  return [...lists, await listed(), [late.played]];
}"""


def test_any_order_and_repetition_give_the_same_games_and_lose_no_move(visit):
    tab = visit()
    for share in (0, 50, 100):
        options = {"trials": 600, "earlierShare": share}
        seen = tab.run("services/storage/merge.js", TRIALS, options)
        assert (seen["lost"][:1], seen["unsteady"][:1]) == ([], [])
        assert seen["diverged"] > 100
        assert share == 100 or seen["deleted"] > 100
        assert share != 50 or seen["mixed"] > 100

    playing, merged, deleted, back, longest = tab.run(
        "services/storage/merge-games.js", OLDER_COPIES
    )
    assert (merged, deleted, back) == (playing, [], longest)
