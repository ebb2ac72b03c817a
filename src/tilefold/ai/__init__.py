"""The computer player. Importing it loads NumPy and Numba."""

from tilefold.ai.strong.player import rank_moves

__all__ = ["rank_moves"]
