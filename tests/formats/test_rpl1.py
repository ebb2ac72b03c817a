import io
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tilefold
from tests.formats import writers
from tests.formats.writers import rpl1_file, rpl1_start, rpl1_turns
from tests.games import play
from tilefold import Game, Rules, TilefoldError

GAME = play(Game(seed=5), 20)
START, TURNS = rpl1_start(GAME.record.start), GAME.record.turns


def load(*parts):
    return tilefold.load(io.BytesIO(rpl1_file(*parts)))


def checkpoint(board):
    packed = sum(exponent << 5 * cell for cell, exponent in enumerate(writers.pieces(board)))
    return b"\x82" + packed.to_bytes((5 * len(board.cells) + 7) // 8, "little")


def mode(name):
    return bytes([131, 1, len(name)]) + name.encode()


def test_real_replays(cases):
    ranked, untimed = (tilefold.load(cases / f"next-v1-{n}.txt") for n in ("ranked", "untimed"))
    assert (ranked.moves_played, ranked.score, ranked.board.rows[0]) == (1, 8, (8, 0, 2, 0))
    assert untimed.moves_played == 1


@pytest.mark.parametrize("size", ["2x4", "3x4", "5x5", "8x8"])
def test_every_size_reads_even_when_wrapped_and_unpadded(size):
    game = play(Game(Rules(size), seed=2), 50)
    text = "\r\n".join(textwrap.wrap(writers.rpl1(game).rstrip("="), 60))
    again = tilefold.load(io.BytesIO(text.encode()))
    assert (again.record.start, again.record.turns) == (game.record.start, game.record.turns)


@pytest.mark.parametrize(
    ("name", "four_chance"),
    [
        ("standard_4x4_pow2_no_undo", 0.1),
        ("classic_4x4_pow2_undo", 0.1),
        ("board_3x4_pow2_undo", 0.1),
        ("limit3_4x4_pow2_undo", 0.1),
        ("timed5s_4x4_pow2_no_undo", 0.1),
        ("practice", 0.1),
        ("spawn50_3x3_pow2_no_undo", 0.5),
        ("spawn80_4x4_pow2_undo", 0.2),
        ("spawn95_4x4_pow2_no_undo", 0.05),
    ],
)
def test_the_mode_sets_the_chance_of_a_four(name, four_chance):
    game = load(START, mode(name), rpl1_turns(TURNS))
    assert (game.rules.four_chance, game.board) == (four_chance, GAME.board)


@pytest.mark.parametrize("chosen", [0, 0.7, 1])
def test_a_chance_that_the_player_chose_is_told_from_the_tiles(chosen):
    played = play(Game(Rules("6x6", four_chance=chosen), seed=1), 300).record
    game = load(
        rpl1_start(played.start), mode("spawn_custom_4x4_pow2_undo"), rpl1_turns(played.turns)
    )
    assert game.rules.four_chance == pytest.approx(chosen, abs=0.05)


@pytest.mark.parametrize(
    "family", ["capped", "combo", "diag", "dirlock5", "item", "nox", "obstacle", "stone", "later"]
)
def test_a_mode_with_other_rules_is_foreign(family):
    with pytest.raises(TilefoldError, match=f"the mode '{family}_") as refusal:
        load(START, mode(f"{family}_4x4_pow2_no_undo"), rpl1_turns(TURNS))
    assert refusal.value.cause == "foreign"


def test_undone_moves_are_counted_and_dropped():
    game = load(
        START,
        rpl1_turns(TURNS[:8]) + b"\x80\x05",
        rpl1_turns(TURNS[7:]) + checkpoint(GAME.board) + b"\x81\x03\x05",
        rpl1_turns(TURNS[17:18]),
    )
    assert (game.record.turns, game.record.undos, game.assisted) == (TURNS[:18], 4, False)
    # The writer gives the nth move of a run 37n ms, and each undo here takes 5.
    assert game.record.times[6:9] == (6 * 37, 7 * 37 + 5, 37)
    assert game.record.times[17] == (10 + 11 + 12) * 37 + 5


def test_a_checkpoint_starts_a_game_and_the_computers_help_is_noted():
    game = play(Game(board="65536,32768,32768/0,2,0/0,0,4", seed=1), 3)
    moves = rpl1_turns(game.record.turns)
    again = load(
        b"\x33\0\0", checkpoint(game.record.start), b"\x83\x66\0", moves, checkpoint(game.board)
    )
    assert (again.board, again.score, again.assisted) == (game.board, game.score, True)


@pytest.mark.parametrize(
    ("rest", "cause", "turn"),
    [
        (b"\x83\x02\x09fibonacci", "foreign", None),
        (b"\x85\x05\0\0\0", "foreign", None),
        (b"\x83\x08\x01\x10" + rpl1_turns(TURNS[4:5]), "tile", 5),
        (checkpoint(GAME.board), "jump", 5),
        (b"\x81\x05\0", "damaged", 5),
        (b"\x99", "damaged", 5),
        (b"\0" + b"\xff" * 20, "damaged", 5),
        (b"\x83\x01\x7f", "cut", 5),
        (b"\x84" * 4_000_000, "long", None),
    ],
    ids=range(9),
)
def test_a_bad_replay_names_the_cause_and_the_turn(rest, cause, turn):
    with pytest.raises(TilefoldError) as refusal:
        load(START, rpl1_turns(TURNS[:4]), rest)
    assert (refusal.value.cause, refusal.value.turn) == (cause, turn)


@settings(max_examples=200)
@given(st.sampled_from([b"", START]), st.lists(st.integers(0, 255) | st.integers(127, 134)))
def test_any_bytes_with_a_right_checksum_give_a_game_or_a_tilefold_error(start, rest):
    try:
        outcome = load(start, bytes(rest)).board.top_tile
    except TilefoldError as refusal:
        outcome = str(refusal)
    assert outcome
