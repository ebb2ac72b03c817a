"""The messages, and the check that translators run on them."""

import json
import shutil

import pytest

from tests.languages import code_faults, faults, untranslated
from tilefold.server.catalogues import read_catalogues, read_translations
from tilefold.server.site import WEB


def test_english_has_just_the_messages_that_the_code_asks_for():
    assert code_faults() == []


@pytest.mark.parametrize("tag", read_translations(WEB))
def test_what_a_language_has_is_correct(tag):
    assert faults(tag) == []


@pytest.fixture
def web(tmp_path):
    return shutil.copytree(WEB, tmp_path / "web", ignore=shutil.ignore_patterns("*.bin"))


def test_the_check_finds_missing_and_unused_keys_even_if_computed(web):
    path = web / "messages/en/first.json"
    messages = json.loads(path.read_bytes()) | {"move.sideways": "Sideways", "surplus": "More"}
    del messages["move.up"], messages["newGame"]
    path.write_text(json.dumps(messages))
    (web / "more.js").write_text('t(a ? "undo" : "unheard"); t(`odd.${kind}`);')
    assert code_faults(web) == [
        "move.up: missing",
        "newGame: missing",
        "unheard: missing",
        "move.sideways: unused",
        "surplus: unused",
        "odd.*: add it to COMPUTED in tests/message_keys.py",
    ]


def test_a_partial_translation_passes_and_a_wrong_one_does_not(web):
    (web / "messages/uk").mkdir()
    path = web / "messages/uk/first.json"
    forms = dict.fromkeys(("one", "few", "many", "other"), "{count}")
    right = {"language.name": "Українська", "rescues": forms}
    path.write_text(json.dumps(right))
    assert (faults("uk", web), "undo" in untranslated("uk", web)) == ([], True)
    catalogue = read_catalogues(web)["uk"]
    assert (catalogue["undo"], list(catalogue["reachedWith"])) == ("Undo", ["1", "other"])

    wrong = {
        "gone": "x",
        "reached": "{tiel} {",
        "games.moves": "{count}",
        "rescues": {"one": "1", "two": "{count}", "few": "{count}", "other": "{count}"},
    }
    path.write_text(json.dumps(right | wrong))
    assert sorted(faults("uk", web)) == [
        "games.moves: needs the plural forms many, one, few, other",
        "gone: unused, since English has no such key",
        "reached: has a stray brace",
        "reached: has {tiel}, which English has not",
        "reached: lacks {tile}",
        "rescues: lacks the plural form many",
        "rescues: one: lacks {count}",
        "rescues: two is not a plural form of this language",
    ]
