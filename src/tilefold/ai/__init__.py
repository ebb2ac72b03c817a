"""The computer player. Importing it loads NumPy and Numba."""

from tilefold.ai.player import rank_moves

__all__ = ["rank_moves"]
