"""Whatever stands in any field of a file, a link or storage, the page reads it or says why not."""

import base64
import gzip
import io
import json
import re

import pytest
from playwright.sync_api import expect

import tilefold
from tests.browser.test_history import LINK, my_games
from tests.games import SAMPLES
from tilefold.core.errors import TilefoldError

# No address can hold the lone surrogate. The last cannot be turned into a number or a string, so
# any careless comparison throws.
JUNK = [None, True, -1, 1.5, 2**53 - 1, "", "constructor", "\ud800", [], {}, {"toString": 1}]
GARBLED = re.compile(r"undefined|NaN|Invalid Date|\[object|\b[a-z]+\.[a-z]+\b")


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


SOUND = {
    name: sample(name) for name in ("record-v1-timed", "tile-sets-v1", "backup-v1", "backup-v2")
} | {
    "link": json.loads(gzip.decompress(base64.urlsafe_b64decode(LINK[len("#game=") :] + "=="))),
    "original": {"grid": {"size": 2, "cells": [[{"value": 2}, None], [None, None]]}, "score": 4},
}
# "" for a file that is read. A fault in the program is thrown on by `explain`.
REFUSALS = """async ({ importFile }, texts) => {
  const { explain, loadLaterMessages } = await import("~/services/messages.js");
  await loadLaterMessages();
  const { Session } = await import("~/services/session.js");
  const [refusals, session] = [[], new Session()];
  for (const text of texts) {
    refusals.push(await importFile(new Blob([text]), session, () => {}).then(() => "", explain));
  }
  return refusals;
}"""
# Stores each entry in turn, shows the screen, presses some keys, and gives all that it then says.
SHOW_EACH = """async ({ mount }, [parts, keys, entries]) => {
  const said = new Set();
  for (const [name, text] of entries) {
    const [root, showing] = [document.createElement("div"), new AbortController()];
    localStorage.clear();
    localStorage[`tilefold:${name}`] = text;
    await mount(root, { parts }, showing.signal);
    for (const key of keys) dispatchEvent(new KeyboardEvent("keydown", { key, code: key }));
    for (const line of root.querySelectorAll("p, b")) said.add(line.textContent);
    showing.abort();
  }
  return [...said].join(" ");
}"""
ARCHIVE = """({ transact }, text) => transact(["games"], "readwrite", (games) => {
  for (const [key, summary] of JSON.parse(text).entries()) games.put(summary, key);
  return games.count();
})"""


def damaged(value):
    yield from JUNK
    if isinstance(value, dict):
        for key in value:
            yield {name: part for name, part in value.items() if name != key}
            yield from (value | {key: other} for other in damaged(value[key]))
    if isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in damaged(value[0]))


def python_reads(text):
    try:
        tilefold.load(io.BytesIO(text.encode()))
    except TilefoldError:
        return False
    return True


def versioned(entries):
    """Without any that a newer release could have written, which stops all further writing."""
    return [json.dumps(it | {"version": 1}) for it in entries if isinstance(it, dict)]


@pytest.mark.parametrize("name", SOUND)
@pytest.mark.slow
def test_a_damaged_field_is_refused_with_a_reason(visit, site, name):
    sound = SOUND[name]
    values = damaged(sound)
    if name == "backup-v1":
        # It differs from version 2 only in each game's notes.
        game = sound["games"][0]
        values = (sound | {"games": [game | {"notes": it}]} for it in damaged(game["notes"]))
    texts = [json.dumps(value) for value in [sound, *values]]
    if name == "link":
        texts = [f"http://a/#game={base64.b64encode(text.encode()).decode()}" for text in texts]
    refusals = visit(url=site.url).run("services/files/imports.js", REFUSALS, texts)
    assert (refusals[0], any(refusals), GARBLED.findall(" ".join(refusals))) == ("", True, [])
    if name.startswith("record"):
        read = [text for text, refusal in zip(texts, refusals, strict=True) if not refusal]
        assert read == list(filter(python_reads, texts))


def test_no_damaged_entry_in_storage_breaks_its_screen(visit):
    tab = visit("#/compete")
    tab.says("Ranked")
    own = {"token": "a" * 64, "nickname": "", "race": "0123456789abcdef"}
    stored = {"player": own}
    entries = [[name, text] for name in stored for text in versioned(damaged(stored[name]))]
    said = tab.run("screens/compete/screen.js", SHOW_EACH, [[], [], entries])
    assert "Ranked" in said

    [mistake] = sample("progress-v1")["mistakes"].values()
    mistake |= {"answered": 0, "rules": mistake["rules"] | {"unknown": 1}}
    mistakes = versioned({"entries": {"a": it}} for it in damaged(mistake))
    entries = [["progress:mistakes", text] for text in mistakes]
    said = tab.run("screens/learn/mistakes.js", SHOW_EACH, [["mistakes"], ["ArrowRight"], entries])
    assert ("Right is best" in said, GARBLED.findall(said)) == (True, [])

    summary = sample("archive-v1")["summary"] | {"version": 2, "splits": {"16": 9000}}
    summary["notes"]["origin"] = "solo"
    summaries = json.loads(json.dumps([summary, *damaged(summary)]))
    for number, it in enumerate(summaries):
        if isinstance(it, dict) and it.get("notes") == summary["notes"]:
            it["notes"]["id"] += str(number)
    tab.run("services/storage/database.js", ARCHIVE, json.dumps(summaries))
    quickest = "({ bestSplits }, rules) => bestSplits('', rules)"
    assert tab.run("services/best-splits.js", quickest, summary["header"]["rules"])["16"] == 9000
    for address, shown in [("?shown=999", "60 moves"), ("/statistics?everything", "Average")]:
        tab.go(f"#/games{address}").says(shown)
        assert GARBLED.findall(tab.screen.inner_text()) == []


def test_odd_addresses_and_settings_break_nothing(visit):
    board = f"{2**44},{2**44}/0,0"
    tab = visit(f"?board={board}", settings={"animation": "constructor"})
    tab.press("left")
    tab.click("Hint")
    expect(tab.page.locator("#advice")).to_be_visible()
    expect(my_games(tab)).to_contain_text(f"points · {2**45}")
    tab.go(f"#/analysis?board={board}").wait_for_board(board)
    tab.press("left")
    assert tab.board == f"{2**45},0/0,0"
    for address in ("#/match/..", "#/room//projector"):
        tab.go("#/").go(address).says("There is no such")


def test_the_page_of_a_damaged_link_has_a_heading(visit):
    tab = visit("#game=damaged")
    expect(tab.page.locator("main > .status.bad")).to_be_visible()
    assert (tab.page.locator("h1").count(), tab.axe()) == (1, [])
