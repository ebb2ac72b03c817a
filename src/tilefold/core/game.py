"""A game in play: a record, and the position that it has reached."""

import copy
import secrets

from tilefold.core.board import Board, WrittenBoard
from tilefold.core.dealer import SEEDS, STARTING_TILES, SeededDealer, check_seed
from tilefold.core.errors import Cause, IllegalTurnError, MalformedError, quoted
from tilefold.core.record import Record, Turn, known_times
from tilefold.core.rules import Rules, is_won

# Undo replays from the last snapshot, so a long game need not keep a board for every turn.
_SNAPSHOT_EVERY = 32


class Game:
    """A game with unlimited undo. Without a seed, one is chosen at random.

    >>> game = Game(board="2,2,0/0,0,0/0,0,4", seed=7)
    >>> bool(game.move("left")), game.score
    (True, 4)
    >>> game.undo(), str(game.board)
    (True, '2,2,0/0,0,0/0,0,4')
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        board: Board | WrittenBoard | None = None,
        seed: int | None = None,
    ) -> None:
        if board is not None and not isinstance(board, Board):
            board = Board.parse(board)
        if rules is None:
            rules = Rules() if board is None else Rules(board.shape.size)
        if not isinstance(rules, Rules):
            raise MalformedError(f"A game takes Rules(...) first, not {quoted(rules)}.")
        self._rules = rules
        self._seed = None if seed is None else check_seed(seed)
        self._board = (
            self._dealer().start(rules.shape) if board is None else _check_start(board, rules)
        )
        self._score = 0
        self._snapshots = [(self._board, 0)]
        self._turns: list[Turn] = []
        # Of the first turns, from a record. Python does not time the moves that it is given.
        self._times: tuple[int | None, ...] = ()
        self._played = 0
        self._undos = 0
        self.assisted = False

    @property
    def record(self) -> Record:
        start, start_score = self._snapshots[0]
        untimed = (None,) * (len(self._turns) - len(self._times))
        return Record(
            rules=self._rules,
            start=start,
            turns=tuple(self._turns),
            start_score=start_score,
            seed=self._seed,
            undone=len(self._turns) - self._played,
            undos=self._undos,
            assisted=self.assisted,
            times=self._times and known_times(self._times + untimed),
        )

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def board(self) -> Board:
        return self._board

    @property
    def score(self) -> int:
        return self._score

    @property
    def moves_played(self) -> int:
        return self._played

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self._board.legal_moves

    @property
    def won(self) -> bool:
        return is_won(self._rules, self._board)

    @property
    def over(self) -> bool:
        return not self.legal_moves

    def move(self, move: str) -> Turn | None:
        """Slide and deal a new tile. Returns None, and changes nothing, when nothing slides."""
        slide = self._board.slide(move)
        if not slide.paths:
            return None
        if self._played < len(self._turns) and self._turns[self._played].move == move:
            # An imported game's tiles came from another dealer; undo must not re-roll them either.
            turn = self._turns[self._played]
        else:
            turn = Turn(move, *self._dealer().deal(slide.board, STARTING_TILES + self._played))
        self._advance(turn, slide.board, slide.gained)
        return turn

    def undo(self) -> bool:
        """Step back one turn; False at the start."""
        if not self._played:
            return False
        self._seek(self._played - 1)
        self._undos += 1
        return True

    def redo(self) -> bool:
        """Step forward over an undone turn; False when there is none."""
        if self._played == len(self._turns):
            return False
        self._seek(self._played + 1)
        return True

    def fork(self, seed: int | None = None) -> "Game":
        """An independent copy that deals other tiles, and so cannot see this game's next ones.

        >>> game = Game(seed=7)
        >>> game.fork().board == game.board, game.fork(seed=1).record.seed
        (True, 1)
        """
        fork = copy.copy(self)
        fork._seed = None if seed is None else check_seed(seed)
        if self._seed is not None and fork._seed == self._seed:
            # This game's own seed would deal this game's tiles.
            fork._seed = SEEDS - 1 - self._seed
        # Undone turns are left behind, since playing them again would repeat their tiles.
        fork._turns = self._turns[: self._played]
        fork._times = self._times[: self._played]
        fork._snapshots = self._snapshots[: self._played // _SNAPSHOT_EVERY + 1]
        return fork

    def _dealer(self) -> SeededDealer:
        # Chosen late, so that a record without a seed stays without one until it is played on.
        if self._seed is None:
            self._seed = secrets.randbelow(SEEDS)
        return SeededDealer(self._seed, self._rules.four_chance)

    def _advance(self, turn: Turn, slid: Board, gained: int) -> None:
        del self._turns[self._played :]
        del self._snapshots[self._played // _SNAPSHOT_EVERY + 1 :]
        self._times = self._times[: self._played]
        self._turns.append(turn)
        self._played += 1
        self._board = slid.place(turn.cell, turn.value)
        self._score += gained
        if self._played % _SNAPSHOT_EVERY == 0:
            self._snapshots.append((self._board, self._score))

    def _seek(self, played: int) -> None:
        snapshot = played // _SNAPSHOT_EVERY
        board, score = self._snapshots[snapshot]
        for turn in self._turns[snapshot * _SNAPSHOT_EVERY : played]:
            slide = board.slide(turn.move)
            board = slide.board.place(turn.cell, turn.value)
            score += slide.gained
        self._board, self._score, self._played = board, score, played


def replay(record: Record) -> Game:
    """The game that a record describes, with every turn checked against the rules."""
    game = Game(record.rules, board=record.start, seed=record.seed)
    game._score = record.start_score
    game._snapshots = [(record.start, record.start_score)]
    for turn in record.turns:
        play_turn(game, turn)
    game._seek(len(record.turns) - record.undone)
    game._undos = record.undos
    game._times = record.times[: len(record.turns)]
    game.assisted = record.assisted
    return game


def play_turn(game: Game, turn: Turn) -> None:
    """Play a turn whose tile is already known, checking it against the rules."""
    board, chance = game.board, game.rules.four_chance
    if turn.move not in board.shape.moves:
        raise _illegal(game, "move", f"{board.shape.size} has no move {quoted(turn.move)}")
    slide = board.slide(turn.move)
    if not slide.paths:
        raise _illegal(game, "move", f"{turn.move} slides nothing on {board}")
    cells = slide.board.cells
    if not 0 <= turn.cell < len(cells) or cells[turn.cell]:
        raise _illegal(game, "cell", f"the new tile needs an empty cell, not {quoted(turn.cell)}")
    if not {2: 1 - chance, 4: chance}.get(turn.value):
        raise _illegal(game, "tile", f"these rules never deal a {quoted(turn.value)}")
    game._advance(turn, slide.board, slide.gained)


def _illegal(game: Game, cause: Cause, why: str) -> IllegalTurnError:
    turn = game.moves_played + 1
    return IllegalTurnError(f"Turn {turn} is illegal: {why}.", cause, turn)


def _check_start(board: Board, rules: Rules) -> Board:
    if board.shape != rules.shape:
        raise MalformedError(f"The board is {board.shape.size} but the rules say {rules.size}.")
    if not board.top_tile:
        raise MalformedError("A game needs at least one tile to start from.")
    return board
