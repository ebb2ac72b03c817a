"""The review of a game, which web/coach mirrors. docs/review.md has the method and its figures."""

from tilefold.ai.review.report import review

__all__ = ["review"]
