"""The names that `import tilefold` gives."""

from tilefold.core.board import Board as Board
from tilefold.core.errors import IllegalTurnError as IllegalTurnError
from tilefold.core.errors import MalformedError as MalformedError
from tilefold.core.errors import TilefoldError as TilefoldError
from tilefold.core.game import Game as Game
from tilefold.core.rules import Rules as Rules
from tilefold.formats.files import load as load
from tilefold.formats.files import save as save
