"""Steps a second on one core, beside other 2048 environments: python -m benchmarks.gym

The others are no part of the project. Install them in an environment of their own:

    pip install '.[gym]' gymnasium-2048 pgx jumanji dm-tree

Each plays random legal moves on 4x4, and begins a new game when one ends. Only the processor time
of stepping counts, not that of compiling or of choosing moves.
"""

import os
import time
from importlib.metadata import version
from statistics import median

import gymnasium
import numpy as np

from tilefold import Game

GAMES_AT_ONCE = (1, 64, 1024, 16384)
ROUNDS = 5
SECONDS = 0.3
# By then games end at their steady rate.
WARM_UP_STEPS = 200
DICE = np.random.default_rng(1)

# Each of these gives two functions: one for the legal actions of every game, and one to step them.


def tilefold_game(_games):
    game = Game()

    def step(actions):
        nonlocal game
        game.move(game.rules.shape.moves[actions[0]])
        if game.over:
            game = Game()

    return lambda: [[move in game.legal_moves for move in game.rules.shape.moves]], step


def single(env, legal):
    env.reset(seed=1)

    def step(actions):
        if env.step(actions[0])[2]:
            env.reset()

    return lambda: [legal(env.unwrapped)], step


def tilefold_single(_games):
    return single(gymnasium.make("tilefold.gym:Tilefold-v0"), lambda env: env.action_masks())


def gymnasium_2048(_games):
    env = gymnasium.make("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0")
    return single(env, lambda env: [env.apply_action(env.board, move)[2] for move in range(4)])


def tilefold_vector(games):
    envs = gymnasium.make_vec("tilefold.gym:Tilefold-v0", games)
    info = envs.reset(seed=1)[-1]

    def step(actions):
        nonlocal info
        info = envs.step(actions)[-1]

    return lambda: info["action_mask"], step


def with_jax(state, advance, legal):
    import jax

    advance = jax.jit(advance, donate_argnums=0)

    def step(actions):
        nonlocal state
        state = jax.block_until_ready(advance(state, actions))

    return lambda: np.array(legal(state)), step


def pgx(games):
    import jax
    from pgx import make
    from pgx.experimental import auto_reset

    env = make("2048")
    step = jax.vmap(auto_reset(env.step, env.init))

    def advance(state, actions):
        key, subkey = jax.random.split(state[0])
        return key, step(state[1], actions, jax.random.split(subkey, games))

    first = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(1), games))
    return with_jax((jax.random.PRNGKey(2), first), advance, lambda both: both[1].legal_action_mask)


def jumanji(games):
    import jax
    from jumanji.environments import Game2048
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(Game2048())
    first = jax.jit(jax.vmap(env.reset))(jax.random.split(jax.random.PRNGKey(1), games))
    step = jax.vmap(env.step)
    return with_jax(
        first, lambda both, actions: step(both[0], actions), lambda both: both[0].action_mask
    )


def seconds_for_a_step(legal, step):
    mask = np.asarray(legal())
    actions = np.argmax(DICE.random(mask.shape) * mask, axis=1)
    started = time.process_time()
    step(actions)
    return time.process_time() - started


def rate(games, player):
    steps = seconds = 0
    while seconds < SECONDS:
        seconds += seconds_for_a_step(*player)
        steps += games
    return steps / seconds


if __name__ == "__main__":
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    packages = "gymnasium", "gymnasium-2048", "pgx", "jumanji", "jax"
    print(", ".join(f"{name} {version(name)}" for name in packages))
    for games in GAMES_AT_ONCE:
        makers = [tilefold_game, tilefold_single, gymnasium_2048] if games == 1 else []
        players = {make.__name__: make(games) for make in [*makers, tilefold_vector, pgx, jumanji]}
        for player in players.values():
            for _ in range(WARM_UP_STEPS):
                seconds_for_a_step(*player)
        # In turns, so that a slow spell of the machine falls on all alike.
        rounds = [[rate(games, player) for player in players.values()] for _ in range(ROUNDS)]
        for name, rates in zip(players, zip(*rounds, strict=True), strict=True):
            print(
                f"{games:>6} at once  {name:<16}{median(rates):>12,.0f} steps/s "
                f"({min(rates):,.0f} to {max(rates):,.0f})",
                flush=True,
            )
