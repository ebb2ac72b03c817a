"""Many games as one Gymnasium vector environment, stepped by compiled code."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tilefold.core.board import Board
from tilefold.core.dealer import SEEDS
from tilefold.core.drawing import draw
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.rules import Rules
from tilefold.gym import batch, common

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]


class TilefoldVectorEnv(VectorEnv[Observations, Any, Any]):
    """Gives exactly what a `SyncVectorEnv` of single environments gives."""

    metadata = {  # noqa: RUF012
        "render_modes": common.RENDER_MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        size: str = "4x4",
        four_chance: float = 0.1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        rules = Rules(size, four_chance=four_chance)
        self.num_envs = common.check_whole("num_envs", num_envs, 1)
        self.render_mode = common.check_render_mode(render_mode)
        self.single_observation_space = common.board_space(rules.shape)
        self.single_action_space = Discrete(len(rules.shape.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        if max_episode_steps is not None:
            common.check_whole("max_episode_steps", max_episode_steps, 1)
        self._max_steps = max_episode_steps or np.iinfo(np.int64).max
        self._shape = rules.shape
        self._batch = batch.new_batch(rules, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._started = False

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        common.check_no_options(options)
        if seed is None and self._started:
            self._batch.seeds[:] += np.uint32(common.SEED_STRIDE)
        else:
            self._batch.seeds[:] = self._first_seeds(seed)
        self._started = True
        self._advance(np.zeros(self.num_envs, np.uint8), np.ones(self.num_envs, np.bool_))
        return self._observe(), self._info()

    def step(
        self, actions: Any
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        self._check_started()
        moves = self._check_actions(actions)
        self._batch.seeds[self._ended] += np.uint32(common.SEED_STRIDE)
        rewards, terminated, truncated = self._advance(moves, self._ended)
        return self._observe(), rewards, terminated, truncated, self._info()

    def render(self) -> Any:
        if not self.render_mode:
            return None
        self._check_started()
        return tuple(
            draw(Board(self._shape, tuple(exponent and 1 << exponent for exponent in board)))
            for board in self._batch.boards.T.tolist()
        )

    def _first_seeds(self, seed: Any) -> list[int]:
        if seed is None:
            return list(self.np_random.integers(SEEDS, size=self.num_envs).tolist())
        if np.ndim(seed) == 0:
            first = common.check_whole("The seed", seed, 0)
            super().reset(seed=first)
            return [(first + number) % SEEDS for number in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise MalformedError(f"reset() takes one seed or {self.num_envs}, not {len(seed)}.")
        return [common.check_whole("The seed", each, 0) % SEEDS for each in seed]

    def _check_started(self) -> None:
        if not self._started:
            raise ResetNeeded("Call reset() first.")

    def _check_actions(self, actions: Any) -> NDArray[np.uint8]:
        moves = np.asarray(actions)
        if moves.shape != (self.num_envs,) or moves.dtype.kind not in "iu":
            raise MalformedError(
                f"step() takes {self.num_envs} whole numbers, "
                f"not {moves.dtype} of shape {moves.shape}."
            )
        for extreme in (int(moves.min()), int(moves.max())):
            if not 0 <= extreme < len(self._shape.moves):
                names = common.action_names(self._shape)
                raise MalformedError(f"The actions are {names}, not {quoted(extreme)}.")
        # Always a copy: Numba would compile again for a read-only or strided array.
        return moves.astype(np.uint8)

    def _advance(
        self, moves: NDArray[np.uint8], starting: Flags
    ) -> tuple[NDArray[np.float64], Flags, Flags]:
        gains = np.zeros(self.num_envs, np.int64)
        batch.step(self._batch, moves, starting, gains)
        terminated = np.bitwise_or.reduce(self._batch.legal) == 0
        self._steps += 1
        self._steps[starting] = 0
        truncated = self._steps >= self._max_steps
        self._ended = terminated | truncated
        return gains.astype(np.float64), terminated, truncated

    def _observe(self) -> Observations:
        return self._batch.boards.T.copy().reshape(self.observation_space.shape)

    def _info(self) -> dict[str, Any]:
        # By Gymnasium's convention, "_key" says which environments have a "key".
        return {
            "action_mask": self._batch.legal.T.copy().view(np.int8),
            "_action_mask": np.ones(self.num_envs, np.bool_),
            "score": self._batch.scores.copy(),
            "_score": np.ones(self.num_envs, np.bool_),
        }
