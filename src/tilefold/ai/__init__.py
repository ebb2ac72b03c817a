"""The computer player. Importing it loads NumPy and Numba."""

from tilefold.ai.player import RankedMove, rank_moves

__all__ = ["RankedMove", "rank_moves"]
