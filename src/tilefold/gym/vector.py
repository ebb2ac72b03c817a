"""Many games as one Gymnasium vector environment, stepped by compiled code."""

from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tilefold.core.board import Board
from tilefold.core.dealer import SEEDS
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.rules import Rules, is_variant
from tilefold.gym import batch, common

Observations = NDArray[np.uint8]
Flags = NDArray[np.bool_]


def make_vector_env(
    num_envs: int = 1, *, blocks: Iterable[int] = (), dealer: str = "random", **options: Any
) -> VectorEnv[Any, Any, Any]:
    """Only classic games are compiled. Others are single environments, stepped in turn."""
    rules = Rules(options.get("size", "4x4"), blocks=blocks, dealer=dealer)
    if not is_variant(rules):
        return TilefoldVectorEnv(num_envs, **options)
    mode = AutoresetMode(options.pop("autoreset_mode", AutoresetMode.NEXT_STEP))
    return gymnasium.make_vec(
        "Tilefold-v0",
        common.check_whole("num_envs", num_envs, 1),
        "sync",
        {"autoreset_mode": mode},
        blocks=rules.blocks,
        dealer=dealer,
        **options,
    )


class TilefoldVectorEnv(VectorEnv[Observations, Any, Any]):
    """Gives exactly what a `SyncVectorEnv` of single environments gives."""

    def __init__(
        self,
        num_envs: int = 1,
        size: str = "4x4",
        four_chance: float = 0.1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self._rules = rules = Rules(size, four_chance=four_chance)
        self._shape = rules.shape
        mode = AutoresetMode(autoreset_mode)
        self.metadata = {**common.METADATA, "autoreset_mode": mode}
        self._never_restarts = mode is AutoresetMode.DISABLED
        self._restarts_at_once = mode is AutoresetMode.SAME_STEP
        self.num_envs = common.check_whole("num_envs", num_envs, 1)
        self.render_mode = common.check_render_mode(render_mode)
        self.single_observation_space = common.board_space(rules.shape)
        self.single_action_space = Discrete(len(rules.shape.moves))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._max_steps = np.iinfo(np.int64).max
        if max_episode_steps not in (None, -1):  # -1 is Gymnasium's "no limit".
            self._max_steps = common.check_whole("max_episode_steps", max_episode_steps, 1)
        self._batch = batch.new_batch(rules, self.num_envs)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._started = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        given = common.check_options(options, "board", "reset_mask")
        board = common.starting_board(given.get("board"), self._rules)
        chosen = self._check_mask(given.get("reset_mask"))
        self._batch.seeds[chosen] = self._next_seeds(seed)[chosen]
        self._started = True
        self._begin(chosen, board)
        return self._observe(), self._info(chosen)

    def step(
        self, actions: Any
    ) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        self._check_started()
        moves = self._check_actions(actions)
        if self._never_restarts and self._ended.any():
            raise ResetNeeded("A game has ended; call reset(options={'reset_mask': ended}) first.")
        self._batch.seeds[self._ended] += np.uint32(common.SEED_STRIDE)
        rewards, terminated, truncated = self._advance(moves)
        if self._restarts_at_once and self._ended.any():
            final = self._restart_ended()
            return self._observe(), rewards, terminated, truncated, final | self._info()
        return self._observe(), rewards, terminated, truncated, self._info()

    def action_masks(self) -> Flags:
        """A row for each game: its legal actions."""
        self._check_started()
        return self._batch.legal.T.astype(np.bool_, order="C")

    def render(self) -> Any:
        if not self.render_mode:
            return (None,) * self.num_envs
        self._check_started()
        boards = (Board(self._shape, common.tiles_of(each)) for each in self._batch.boards.T)
        return tuple(common.frame(board, self.render_mode) for board in boards)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """For each game, what a single environment's method would return, or its attribute."""
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name in ("observation_space", "action_space"):
            return (getattr(self, f"single_{name}"),) * self.num_envs
        if name in ("metadata", "render_mode", "spec"):
            return (getattr(self, name),) * self.num_envs
        raise AttributeError(
            f"The compiled games have no {quoted(name)}. For separate environments, "
            "give make_vec vectorization_mode='sync'."
        )

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _next_seeds(self, seed: Any) -> NDArray[np.uint32]:
        """A game that is given no seed goes on from its last one, or else gets a random one."""
        if seed is not None and np.ndim(seed) == 0:
            first = common.check_whole("The seed", seed, 0)
            super().reset(seed=first)
            return np.arange(self.num_envs, dtype=np.uint32) + np.uint32(first % SEEDS)
        if self._started:
            seeds = self._batch.seeds + np.uint32(common.SEED_STRIDE)
        else:
            seeds = self.np_random.integers(SEEDS, size=self.num_envs, dtype=np.uint32)
        if seed is None:
            return seeds
        if len(seed) != self.num_envs:
            raise MalformedError(f"reset() takes one seed or {self.num_envs}, not {len(seed)}.")
        for game, each in enumerate(seed):
            if each is not None:
                seeds[game] = common.check_whole("The seed", each, 0) % SEEDS
        return seeds

    def _check_mask(self, given: Any) -> Flags:
        if given is None:
            return np.ones(self.num_envs, np.bool_)
        mask = np.asarray(given)
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise MalformedError(
                f"reset_mask takes {self.num_envs} booleans, "
                f"not {mask.dtype} of shape {mask.shape}."
            )
        if not mask.any():
            raise MalformedError("reset_mask must choose at least one game.")
        if not (self._started or mask.all()):
            raise ResetNeeded("The first reset() must start every game.")
        return mask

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

    def _advance(self, moves: NDArray[np.uint8]) -> tuple[NDArray[np.float64], Flags, Flags]:
        gains = np.zeros(self.num_envs, np.int64)
        batch.step(self._batch, moves, self._ended, gains)
        terminated = np.bitwise_or.reduce(self._batch.legal) == 0
        self._steps += 1
        self._steps[self._ended] = 0
        truncated = self._steps >= self._max_steps
        self._ended = terminated | truncated
        return gains.astype(np.float64), terminated, truncated

    def _begin(self, chosen: Flags, board: Board | None = None) -> None:
        batch.begin(self._batch, chosen, None if board is None else common.exponents_of(board))
        self._steps[chosen] = 0
        self._ended[chosen] = False

    def _restart_ended(self) -> dict[str, Any]:
        """Returns how those games ended, as the part of `info` that Gymnasium keeps for it."""
        ended = self._ended.copy()
        boards, last_boards = self._observe(), np.full(self.num_envs, None, object)
        for game in np.flatnonzero(ended):
            last_boards[game] = boards[game]
        info = self._info(ended)
        self._batch.seeds[ended] += np.uint32(common.SEED_STRIDE)
        self._begin(ended)
        flags = {"_final_obs": ended, "_final_info": ended.copy()}
        return {"final_obs": last_boards, "final_info": info, **flags}

    def _observe(self) -> Observations:
        return self._batch.boards.T.copy().reshape(self.observation_space.shape)

    def _info(self, chosen: Flags | None = None) -> dict[str, Any]:
        masks, scores = self._batch.legal.T.copy().view(np.int8), self._batch.scores.copy()
        if chosen is None:
            chosen = np.ones(self.num_envs, np.bool_)
        else:
            masks[~chosen] = scores[~chosen] = 0
        # By Gymnasium's convention, "_key" says which environments have a "key".
        return {
            "action_mask": masks,
            "_action_mask": chosen.copy(),
            "score": scores,
            "_score": chosen.copy(),
        }
