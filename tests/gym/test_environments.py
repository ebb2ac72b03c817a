import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.games import boards
from tilefold import Board, Game, MalformedError, Rules
from tilefold.core.shapes import SHAPES
from tilefold.gym import batch

NAME = "tilefold.gym:Tilefold-v0"
SMALL = ["2x2", "2x3", "3x2", "3x3", "hex2"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", ["2x2", "2x8", "5x3", "4x4", "8x8", "hex2", "hex3", "hex4"])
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


@pytest.mark.filterwarnings("error")
def test_blocks_and_the_tough_dealer_play_as_a_game_does():
    terms = {"size": "3x3", "blocks": [4], "dealer": "tough"}
    check_env(gymnasium.make(NAME, **terms).unwrapped)
    envs = gymnasium.make_vec(NAME, 2, render_mode="ansi", max_episode_steps=99, **terms)
    games = [Game(Rules(**terms), seed=seed) for seed in (7, 8)]
    envs.reset(seed=7)
    for _ in range(5):
        moves = [game.move(game.legal_moves[0]).move for game in games]
        seen = envs.step([games[0].rules.shape.moves.index(move) for move in moves])[0]
    assert np.array_equal(np.where(seen, 2 ** seen.astype(int), 0), [g.board.rows for g in games])
    assert envs.render()[0].split()[4] == "x"
    with pytest.raises(MalformedError, match="needs them as `blocks`"):
        gymnasium.make(NAME, size="2x2").reset(options={"board": "2,x/0,0"})


def native_and_core(games, autoreset=AutoresetMode.NEXT_STEP, render_mode="ansi", **terms):
    terms["render_mode"] = render_mode
    return (
        gymnasium.make_vec(NAME, games, autoreset_mode=autoreset, **terms),
        gymnasium.make_vec(NAME, games, "sync", {"autoreset_mode": autoreset}, **terms),
    )


def reset_alike(native, core, seed=None, **options):
    # Gymnasium's own takes the mask out of the options, so each gets a copy.
    ours, theirs = (envs.reset(seed=seed, options={**options}) for envs in (native, core))
    assert data_equivalence(ours, theirs, exact=True)


def play_alike(native, core, steps):
    for _ in range(steps):
        actions = native.action_space.sample()
        outcome = native.step(actions)
        assert data_equivalence(outcome, core.step(actions), exact=True)
        assert outcome[0] in native.observation_space
        ended = outcome[2] | outcome[3]
        if native.metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded, match="reset_mask"):
                native.step(actions)
            reset_alike(native, core, reset_mask=ended)
    assert native.render() == core.render()


@settings(max_examples=30)
@given(
    size=st.sampled_from(SMALL) | st.sampled_from(list(SHAPES)),
    four_chance=st.sampled_from([0, 0.1, 0.5, 1]),
    limit=st.sampled_from([None, -1, 1, 20]),
    seed=st.integers(0, 2**64),
    games=st.integers(1, 3),
)
# Only with many games does the compiled code use its wide instructions.
@example(size="3x3", four_chance=0.1, limit=None, seed=2**32 - 2, games=150)
@example(size="hex2", four_chance=0.5, limit=-1, seed=0, games=150)
@pytest.mark.slow
def test_the_vector_environment_gives_what_the_core_gives(size, four_chance, limit, seed, games):
    pair = native_and_core(games, size=size, four_chance=four_chance, max_episode_steps=limit)
    pair[0].action_space.seed(seed)
    for reset_seed, steps in ((seed, 40), (None, 3)):
        reset_alike(*pair, reset_seed)
        play_alike(*pair, steps)


@pytest.mark.parametrize("autoreset", AutoresetMode)
def test_every_way_to_reset_gives_what_gymnasiums_own_gives(autoreset):
    pair = native_and_core(3, autoreset, size="2x2", max_episode_steps=14)
    pair[0].action_space.seed(1)
    some = np.array([True, False, True])
    for seed, options in [
        ([5, 2**40, 5], {}),
        ([None, 9, None], {}),
        (None, {"reset_mask": some}),
        (3, {"reset_mask": ~some}),
        ([None, 1, 2], {"reset_mask": some, "board": "16,0/2,2"}),
        (None, {"board": "2,4/4,2"}),
    ]:
        for steps in (1, 25):
            reset_alike(*pair, seed, **options)
            play_alike(*pair, steps)


def test_call_answers_for_each_game():
    native, core = native_and_core(2, render_mode="rgb_array", size="hex2")
    reset_alike(native, core, 1)
    for name in ("action_masks", "render", "render_mode"):
        assert data_equivalence(native.call(name), core.call(name), exact=True)
    for name in ("observation_space", "action_space"):
        assert native.get_attr(name) == core.get_attr(name)


@pytest.mark.parametrize(
    "board",
    [
        "2,2,0/0,64,4",
        Board.parse("2,2,0/0,64,4"),
        [[2, 2, 0], [0, 64, 4]],
        np.array([[2, 2, 0], [0, 64, 4]]),
        np.array([[1, 1, 0], [0, 6, 2]], np.uint8),
    ],
)
def test_an_episode_starts_from_a_board_or_an_observation(board):
    env, game = gymnasium.make(NAME, size="2x3"), Game(board="2,2,0/0,64,4", seed=7)
    observation, _ = env.reset(seed=7, options={"board": board})
    assert observation.tolist() == [[1, 1, 0], [0, 6, 2]]
    env.step(0)
    game.move("left")
    assert env.unwrapped.game.board == game.board
    assert np.count_nonzero(env.reset()[0]) == 2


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


def reset_two(**options):
    gymnasium.make_vec(NAME, 2, size="2x2").reset(options=options)


@pytest.mark.parametrize(
    ("use", "error", "told"),
    [
        (lambda: reset_two(board="2,0,0/0,0,0"), MalformedError, "2x3 but"),
        (lambda: reset_two(board="32,32/0,0"), MalformedError, "less than 64"),
        (lambda: reset_two(board=np.full((2, 2), 8, np.uint8)), MalformedError, "exponents"),
        (lambda: reset_two(reset_mask=[0, 1]), MalformedError, "2 booleans"),
        (lambda: reset_two(reset_mask=[False, False]), MalformedError, "at least one"),
        (lambda: reset_two(reset_mask=[False, True]), ResetNeeded, "every game"),
        (lambda: gymnasium.make_vec(NAME, max_episode_steps=0), MalformedError, "max_episode"),
        (lambda: gymnasium.make_vec(NAME).call("game"), AttributeError, "'sync'"),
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
