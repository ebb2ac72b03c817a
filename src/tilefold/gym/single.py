"""One game as a Gymnasium environment."""

import operator
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from numpy.typing import NDArray

from tilefold.core.dealer import SEEDS
from tilefold.core.errors import MalformedError, quoted
from tilefold.core.game import Game
from tilefold.core.rules import Rules
from tilefold.gym import common

Observation = NDArray[np.uint8]


class TilefoldEnv(gymnasium.Env[Observation, Any]):
    """docs/bots.md describes its spaces, rewards and seeds."""

    metadata = common.METADATA

    def __init__(
        self,
        size: str = "4x4",
        four_chance: float = 0.1,
        render_mode: str | None = None,
        blocks: Iterable[int] = (),
        dealer: str = "random",
    ) -> None:
        self._rules = Rules(size, four_chance=four_chance, blocks=blocks, dealer=dealer)
        self.render_mode = common.check_render_mode(render_mode)
        self.observation_space = common.board_space(self._rules.shape)
        self.action_space = Discrete(len(self._rules.shape.moves))
        self._game: Game | None = None
        self._next_seed: int | None = None

    @property
    def game(self) -> Game:
        """The episode so far, for `tilefold.save` or `game.fork()`."""
        if self._game is None:
            raise ResetNeeded("Call reset() first.")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        given = common.check_options(options, "board").get("board")
        board = common.starting_board(given, self._rules)
        if seed is not None:
            self._next_seed = common.check_whole("The seed", seed, 0)
            super().reset(seed=self._next_seed)
        if self._next_seed is None:
            self._next_seed = int(self.np_random.integers(SEEDS))
        self._game = Game(self._rules, board=board, seed=self._next_seed % SEEDS)
        self._game.assisted = True
        self._next_seed += common.SEED_STRIDE
        return self._observe(), self._info(self._game.legal_moves)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        score = game.score
        game.move(self._move_of(action))
        legal = game.legal_moves
        return self._observe(), float(game.score - score), not legal, False, self._info(legal)

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib asks for."""
        return np.asarray(self._info(self.game.legal_moves)["action_mask"], np.bool_)

    def render(self) -> Any:
        return common.frame(self.game.board, self.render_mode)

    def _move_of(self, action: Any) -> str:
        shape = self._rules.shape
        try:
            if (index := operator.index(action)) >= 0:
                return shape.moves[index]
        except (TypeError, IndexError):
            pass
        raise MalformedError(f"The actions are {common.action_names(shape)}, not {quoted(action)}.")

    def _observe(self) -> Observation:
        return common.exponents_of(self.game.board).reshape(self.observation_space.shape)

    def _info(self, legal: tuple[str, ...]) -> dict[str, Any]:
        mask = np.array([move in legal for move in self._rules.shape.moves], np.int8)
        return {"action_mask": mask, "score": self.game.score}
