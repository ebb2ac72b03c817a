"""A game in play: a record, and the position that it has reached."""

import copy
import secrets
from dataclasses import replace
from numbers import Integral

from tilefold.core.board import Board, Slide, WrittenBoard
from tilefold.core.dealer import SEEDS, STARTING_TILES, SeededDealer, check_seed
from tilefold.core.errors import IllegalTurnError, MalformedError, quoted
from tilefold.core.record import Record, known_times
from tilefold.core.rules import Rules, is_won
from tilefold.core.turns import Position, PowerUp, Turn, apply_turn, first_position, is_over

# Undo replays from the last snapshot, so a long game need not keep a board for every turn.
_SNAPSHOT_EVERY = 32


class Game:
    """A game in play. Without a seed, one is chosen at random.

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
            rules = Rules() if board is None else Rules(board.shape.size, blocks=board.shape.blocks)
        if not isinstance(rules, Rules):
            raise MalformedError(f"A game takes Rules(...) first, not {quoted(rules)}.")
        if board is not None:
            rules, board = _with_same_blocks(rules, board)
        self._rules = rules
        self._dealer = None if seed is None else _dealer_for(rules, check_seed(seed))
        self._position = first_position(rules, board or self._ready_dealer().start(rules.shape))
        self._snapshots = [self._position]
        self._turns: list[Turn | PowerUp] = []
        # Of the first turns, from a record. Python does not time the moves that it is given.
        self._times: tuple[int | None, ...] = ()
        self._played = 0
        self._undos = 0
        self.assisted = False

    @property
    def record(self) -> Record:
        first = self._snapshots[0]
        untimed = (None,) * (len(self._turns) - len(self._times))
        return Record(
            rules=self._rules,
            start=first.board,
            turns=tuple(self._turns),
            start_score=first.score,
            seed=self._dealer.seed if self._dealer else None,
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
        return self._position.board

    @property
    def score(self) -> int:
        return self._position.score

    @property
    def moves_played(self) -> int:
        return self._position.moves

    @property
    def power_ups(self) -> dict[str, int]:
        """How many of each the player holds."""
        return self._position.held._asdict()

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self._position.board.legal_moves

    @property
    def won(self) -> bool:
        return is_won(self._rules, self.board)

    @property
    def over(self) -> bool:
        return is_over(self._rules, self._position)

    def move(self, move: str) -> Turn | None:
        """Slide and deal a new tile. Returns None, and changes nothing, when nothing slides."""
        position = self._position
        slide = position.board.slide(move)
        if not slide.paths:
            return None
        undone = self._turns[self._played] if self._played < len(self._turns) else None
        if isinstance(undone, Turn) and undone.move == move:
            # An imported game's tiles came from another dealer; undo must not re-roll them either.
            self.redo()
            return undone
        cell, value = self._ready_dealer().deal(slide.board, STARTING_TILES + position.moves)
        turn = Turn(move, cell, value)
        self._play(turn, slide)
        return turn

    def swap(self, first: int, second: int) -> bool:
        """Spend a power-up to exchange the tiles on two cells; False when that is not allowed."""
        return self._use("swap", first, second)

    def remove(self, value: int) -> bool:
        """Spend a power-up to remove every tile of a value; False when that is not allowed."""
        return self._use("remove", value)

    def undo(self) -> bool:
        """Take back one turn; False at the start. With power-ups it costs one, and has no redo."""
        if self._rules.power_ups:
            if not self._use("undo"):
                return False
        elif self._played:
            self._seek(self._played - 1)
        else:
            return False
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
        fork._dealer = None if seed is None else _dealer_for(self._rules, check_seed(seed))
        if self._dealer and fork._dealer == self._dealer:
            # This game's own seed would deal this game's tiles.
            fork._dealer = _dealer_for(self._rules, SEEDS - 1 - self._dealer.seed)
        # Undone turns are left behind, since playing them again would repeat their tiles.
        fork._turns = self._turns[: self._played]
        fork._times = self._times[: self._played]
        fork._snapshots = self._snapshots[: self._played // _SNAPSHOT_EVERY + 1]
        return fork

    def _ready_dealer(self) -> SeededDealer:
        # The seed is chosen late, so that a record without one gets none until it is played on.
        if self._dealer is None:
            self._dealer = _dealer_for(self._rules, secrets.randbelow(SEEDS))
        return self._dealer

    def _use(self, name: str, *targets: int) -> bool:
        for target in targets:
            if not isinstance(target, Integral) or isinstance(target, bool):
                raise MalformedError(f"{name}() takes whole numbers, not {quoted(target)}.")
        try:
            self._play(PowerUp(name, tuple(map(int, targets))))
        except IllegalTurnError:
            return False
        return True

    def _play(self, turn: Turn | PowerUp, slide: Slide | None = None) -> None:
        self._position = apply_turn(self._rules, self._position, turn, slide)
        if self._played < len(self._turns):
            del self._turns[self._played :]
            del self._snapshots[self._played // _SNAPSHOT_EVERY + 1 :]
            self._times = self._times[: self._played]
        self._turns.append(turn)
        self._played += 1
        if self._played % _SNAPSHOT_EVERY == 0:
            self._snapshots.append(self._position)

    def _seek(self, played: int) -> None:
        snapshot = played // _SNAPSHOT_EVERY
        position = self._snapshots[snapshot]
        for turn in self._turns[snapshot * _SNAPSHOT_EVERY : played]:
            position = apply_turn(self._rules, position, turn)
        self._position, self._played = position, played


def replay(record: Record) -> Game:
    """The game that a record describes, with every turn checked against the rules."""
    game = Game(record.rules, board=record.start, seed=record.seed)
    game._position = game._position._replace(score=record.start_score)
    game._snapshots = [game._position]
    for turn in record.turns:
        play_turn(game, turn)
    game._seek(len(record.turns) - record.undone)
    game._undos = record.undos
    game._times = record.times[: len(record.turns)]
    game.assisted = record.assisted
    return game


def play_turn(game: Game, turn: Turn | PowerUp) -> None:
    """Play a turn whose tile is already known, checking it against the rules."""
    try:
        game._play(turn)
    except IllegalTurnError as why:
        number = game._played + 1
        raise IllegalTurnError(f"Turn {number} is illegal: {why}.", why.cause, number) from None


def standing_moves(record: Record) -> list[tuple[Position, Turn]]:
    """The slides that were not taken back, each with the position before it."""
    position = first_position(record.rules, record.start, record.start_score)
    moves = []
    for turn in record.turns[: len(record.turns) - record.undone]:
        if isinstance(turn, Turn):
            moves.append((position, turn))
        position = apply_turn(record.rules, position, turn)
        del moves[position.moves :]
    return moves


def _dealer_for(rules: Rules, seed: int) -> SeededDealer:
    return SeededDealer(seed, rules.four_chance, rules.dealer == "tough")


def _with_same_blocks(rules: Rules, board: Board) -> tuple[Rules, Board]:
    """The rules and the board, each with the blocks that either of them names."""
    if board.shape.size != rules.size:
        raise MalformedError(f"The board is {board.shape.size} but the rules say {rules.size}.")
    if not board.top_tile:
        raise MalformedError("A game needs at least one tile to start from.")
    drawn = board.shape.blocks
    if not rules.blocks:
        return replace(rules, blocks=drawn), board
    if drawn not in ((), rules.blocks) or any(board.cells[cell] for cell in rules.blocks):
        raise MalformedError(f"The board does not fit the rules' blocks, {list(rules.blocks)}.")
    return rules, Board(rules.shape, board.cells)
