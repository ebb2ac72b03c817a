"""The coach: grades each move of a game. docs/review.md has the method and its calibration."""

from tilefold.ai.review.report import review

__all__ = ["review"]
