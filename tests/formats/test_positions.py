"""Positions and links as people bring them. The page is held to the same table of cases."""

import base64
import gzip
import io
import json

import pytest

import tilefold
from tests.games import SAMPLES, play
from tilefold import Game, MalformedError

TABLE = json.loads((SAMPLES / "position-texts.json").read_bytes())
CODE = (SAMPLES / "link-v1.txt").read_text().strip().removeprefix("#game=")


def load(text):
    return tilefold.load(io.BytesIO(text.encode()))


@pytest.mark.parametrize(("text", "expected"), TABLE["accepted"], ids=lambda _: "")
def test_a_position_reads_with_its_score_and_rules(text, expected):
    game = load(text)
    rules = {"goal": game.rules.goal, "four_chance": game.rules.four_chance}
    assert {"board": str(game.board), "score": game.score, **rules} == expected


@pytest.mark.parametrize(
    ("text", "says"), [case[:2] for case in TABLE["refused"]], ids=lambda _: ""
)
def test_a_refusal_says_why(text, says):
    with pytest.raises(MalformedError, match=says):
        load(text)


@pytest.mark.parametrize(
    ("name", "board", "score"),
    [
        ("gnome-saved", "16,32,4,0/2,8,0,0/4,0,0,0/2,0,0,2", 180),
        ("save-in-quotes.txt", "8,0,0,0/0,0,2,0/0,0,0,0/0,0,0,0", 16),
        ("dashes.txt", "0,0,4,2/0,8,0,0/0,0,0,0/2,0,0,0", 0),
    ],
)
def test_real_positions(cases, name, board, score):
    game = tilefold.load(cases / name)
    assert (str(game.board), game.score) == (board, score)


@pytest.mark.parametrize("place", [f"#game={CODE}", f"#/games/link.{CODE}?move=3"], ids=range(2))
def test_a_link_holds_the_whole_game(place):
    game, played = load(f"https://2048.example/{place}\n"), play(Game(seed=5), 60)
    assert (game.record.turns, game.score) == (played.record.turns, played.score)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 3}, "newer"), ({"turns": "?"}, "cut"), ({"header": []}, "cut")],
)
def test_a_changed_link_is_refused(change, cause):
    link = json.loads(gzip.decompress(base64.urlsafe_b64decode(CODE + "=="))) | change
    code = base64.urlsafe_b64encode(gzip.compress(json.dumps(link).encode())).decode()
    with pytest.raises(MalformedError) as refusal:
        load(f"https://2048.example/#game={code}")
    assert refusal.value.cause == cause
