import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.games import boards
from tilefold import Game, MalformedError, Rules
from tilefold.core.shapes import SHAPES
from tilefold.gym import batch

NAME = "tilefold.gym:Tilefold-v0"
SMALL = ["2x2", "2x3", "3x2", "3x3", "hex2"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", SHAPES)
def test_gymnasiums_checker_has_no_complaint(size):
    check_env(gymnasium.make(NAME, size=size).unwrapped)


def test_an_episode_is_the_game_of_its_seed():
    env, game = gymnasium.make(NAME, render_mode="ansi"), Game(seed=7)
    _, info = env.reset(seed=7)
    total, ended = 0, False
    env.action_space.seed(1)
    while not ended:
        action = env.action_space.sample()
        assert (
            bool(game.move(("left", "right", "up", "down")[action])) == info["action_mask"][action]
        )
        board, reward, ended, truncated, info = env.step(action)
        total += reward
        assert np.array_equal(np.where(board, 2 ** board.astype(int), 0), game.board.rows)
        assert (total, info["score"], ended, truncated) == (
            game.score,
            game.score,
            game.over,
            False,
        )
        assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])
    assert env.render().split() == [str(tile) for tile in game.board.cells]
    assert env.unwrapped.game.record.turns == game.record.turns


@settings(max_examples=30)
@given(
    size=st.sampled_from(SMALL) | st.sampled_from(list(SHAPES)),
    four_chance=st.sampled_from([0, 0.1, 0.5, 1]),
    limit=st.sampled_from([None, 1, 20]),
    seed=st.integers(0, 2**64),
    games=st.integers(1, 3),
)
# Only with many games does the compiled code use its wide instructions.
@example(size="4x4", four_chance=0.1, limit=None, seed=2**32 - 2, games=150)
@example(size="hex2", four_chance=0.5, limit=None, seed=0, games=150)
def test_the_vector_environment_gives_what_the_core_gives(size, four_chance, limit, seed, games):
    terms = {"size": size, "four_chance": four_chance, "max_episode_steps": limit}
    native, core = (
        gymnasium.make_vec(NAME, games, mode, render_mode="ansi", **terms)
        for mode in ("vector_entry_point", "sync")
    )
    native.action_space.seed(seed)
    for reset_seed, steps in ((seed, 120 if size == "4x4" else 40), (None, 3)):
        assert data_equivalence(native.reset(seed=reset_seed), core.reset(seed=reset_seed), True)
        for _ in range(steps):
            actions = native.action_space.sample()
            outcome = native.step(actions)
            assert data_equivalence(outcome, core.step(actions), exact=True)
            assert outcome[0] in native.observation_space
        assert native.render() == core.render()


@given(boards())
def test_the_compiled_step_follows_the_core_with_tiles_too_large_to_reach(board):
    for index, move in enumerate(board.shape.moves):
        if move not in board.legal_moves:
            continue
        game, games = Game(board=board, seed=9), batch.new_batch(Rules(board.shape.size), 1)
        games.boards[:, 0] = [(tile >> 1).bit_length() for tile in board.cells]
        games.legal[:], games.seeds[0], games.dealt[0] = 1, 9, 2
        gains = np.zeros(1, np.int64)
        batch.step(games, np.array([index], np.uint8), np.zeros(1, bool), gains)
        game.move(move)
        assert tuple(n and 2**n for n in games.boards[:, 0].tolist()) == game.board.cells
        assert gains[0] == game.score
        assert games.legal[:, 0].tolist() == [
            each in game.legal_moves for each in board.shape.moves
        ]


def test_what_a_step_returned_is_not_changed_by_the_next():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(NAME, 4, size="2x2"))
    kept = [envs.reset(seed=[3, 1, 4, 1])]
    texts = [repr(kept[0])]
    for step in range(60):
        kept.append(envs.step([step % 4] * 4))
        texts.append(repr(kept[-1]))
    assert list(map(repr, kept)) == texts
    ends = [info for *_, info in kept if "episode" in info]
    assert ends
    for info in ends:
        ended = info["_episode"]
        assert np.array_equal(info["episode"]["r"][ended], info["score"][ended])


def test_environments_without_a_seed_differ():
    for make in (lambda: gymnasium.make(NAME, size="8x8"), lambda: gymnasium.make_vec(NAME, 4)):
        assert len({make().reset()[0].tobytes() for _ in range(5)}) > 1


@pytest.mark.parametrize("action", [4, -1, 1.0, "left", None])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    env, envs = gymnasium.make(NAME).unwrapped, gymnasium.make_vec(NAME, 2, render_mode="ansi")
    env.reset(seed=1)
    envs.reset(seed=1)
    before = envs.render()
    with pytest.raises(MalformedError, match=r"0 \(left\), 1 \(right\)"):
        env.step(action)
    with pytest.raises(MalformedError, match=r"0 \(left\)|2 whole numbers"):
        envs.step([0, action])
    assert (env.game.moves_played, envs.render()) == (0, before)


@pytest.mark.parametrize(
    ("use", "error", "told"),
    [
        (lambda: gymnasium.make(NAME, size="9x9"), MalformedError, "size"),
        (lambda: gymnasium.make(NAME).reset(seed=-1), MalformedError, "seed"),
        (lambda: gymnasium.make(NAME).reset(options={"a": 1}), MalformedError, "options"),
        (lambda: gymnasium.make_vec(NAME, 0), MalformedError, "num_envs"),
        (lambda: gymnasium.make_vec(NAME, 2, render_mode="human"), MalformedError, "ansi"),
        (lambda: gymnasium.make_vec(NAME, 2).reset(seed=[1]), MalformedError, "one seed or 2"),
        (lambda: gymnasium.make_vec(NAME, 2).step([0, 0]), ResetNeeded, "reset"),
    ],
)
def test_misuse_names_its_cause(use, error, told):
    with pytest.raises(error, match=told):
        use()
