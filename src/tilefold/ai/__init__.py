"""The computer player. Using it loads NumPy and Numba, which a bot's process need not."""

from typing import TYPE_CHECKING

__all__ = ["rank_moves"]

if TYPE_CHECKING:
    from tilefold.ai.strong.player import rank_moves
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'tilefold.ai' has no attribute {name!r}")
        from tilefold.ai.strong.player import rank_moves

        return rank_moves
