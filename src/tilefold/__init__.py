"""Tilefold: 2048 on any board."""

from tilefold.core.board import Board
from tilefold.core.errors import IllegalTurnError, MalformedError, TilefoldError
from tilefold.core.game import Game
from tilefold.core.rules import Rules
from tilefold.formats.files import load, save

__all__ = [
    "Board",
    "Game",
    "IllegalTurnError",
    "MalformedError",
    "Rules",
    "TilefoldError",
    "load",
    "save",
]
