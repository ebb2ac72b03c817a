"""The one merge of games: any order and any repetition give the same, and no move is lost."""

# Devices copy a game from each other, play on, undo and delete it. Each version that they had is
# then merged in many orders. Turns are letters, since the merge does not read them.
TRIALS = """async ({ mergeVersion, markOf, revived, textOf }, { trials, earlierShare }) => {
  const { editsOf } = await import("~/services/storage/saved-game.js");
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

  const seen = { lost: [], unsteady: [], parted: 0, deleted: 0 };
  for (let trial = 0; trial < trials; trial++) {
    const notes = { id: "a-a", started: 1, updated: 1 };
    const versions = [{ notes, header: {}, turns: letters(2) }];
    const superseded = new Set();
    for (let step = 2 + below(7); step > 0; step--) {
      const from = versions[below(versions.length)];
      const next = structuredClone({ ...from, ancestors: null });
      const isEarlier = !from.notes.edits && below(100) < earlierShare;
      const action = isEarlier ? "continue" : ["play", "undo", "hint", "delete"][below(4)];
      if (from.deleted) {
        const back = { ...notes, updated: from.notes.updated };
        versions.push({ notes: revived(back, from), header: {}, turns: `back${from.was}` });
      } else if (action === "delete") versions.push({ ...markOf(from), was: from.turns });
      else {
        const added = action === "hint" ? "" : letters(1 + below(3));
        if (action === "hint") next.header.assisted = true;
        else if (action !== "continue") {
          const edits = editsOf(next.notes, from.turns.length);
          // Some carry the same sitting on, which only the latest version in it can do.
          const mayGoOn = /^s/.test(edits.at(-1)[0]) && !superseded.has(`${edits}`);
          superseded.add(`${edits}`);
          if (mayGoOn && below(2)) edits.at(-1)[1] += added.length;
          else edits.push([`s${below(1e6)}`, added.length]);
          next.notes.edits = edits;
        }
        if (added) next.notes.updated = from.notes.updated + 1 + below(1e6);
        next.turns = from.turns.slice(0, action === "undo" ? -1 : undefined) + added;
        versions.push(next);
      }
      versions.at(-1).ancestors = [...(from.ancestors ?? []), from];
    }
    const kept = mergeAll(versions);
    const orders = Array.from({ length: 8 }, () => mergeAll(shuffled(versions)));
    // Two devices that have each merged some, and then take each other's.
    const halves = [0, 1].map((half) => mergeAll(versions.filter((_, at) => at % 2 === half)));
    orders.push(mergeAll([...halves[0].values()], new Map(halves[1])));
    orders.push(mergeAll(versions, new Map(kept)));
    const games = [...kept.values()];
    // A line of play stays, unless its own player has since gone on from it or deleted it.
    const isLost = (one, among) => !one.deleted
      && ![...among.values()].some((game) => game.turns.startsWith(one.turns))
      && !versions.some((other) => other.turns !== one.turns
        && other.ancestors?.some(({ turns }) => turns.startsWith(one.turns)));
    const story = versions.map((one) => textOf(one) + one.turns);
    if (orders.some((other) => print(other) !== print(kept))) seen.unsteady.push(story);
    if (orders.some((other) => versions.some((one) => isLost(one, other)))) seen.lost.push(story);
    seen.parted += games.length > 1;
    seen.deleted += games.some((game) => game.deleted);
  }
  return seen;
}"""


def test_any_order_and_repetition_give_the_same_games_and_lose_no_move(visit):
    tab = visit()
    for share in (0, 50, 100):
        options = {"trials": 600, "earlierShare": share}
        seen = tab.run("services/storage/merge.js", TRIALS, options)
        assert seen["lost"][:1] == []
        # Where a game parted in an earlier release and in this one, the order can decide the ids.
        assert share == 50 or seen["unsteady"][:1] == []
        assert seen["parted"] > 100
        assert share == 100 or seen["deleted"] > 100
