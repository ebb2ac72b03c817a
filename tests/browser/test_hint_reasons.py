"""What a hint says of its move is true."""

from collections import Counter

from benchmarks.casual import TUNED_ON, casual_game
from benchmarks.coach_page import engine_page

SIDES = {
    "top": range(4),
    "bottom": range(12, 16),
    "left": range(0, 16, 4),
    "right": range(3, 16, 4),
}


def cannot_slide(board, side):
    along = ("left", "right") if side in ("top", "bottom") else ("up", "down")
    touched = {cell for move in along for path in board.slide(move).paths for cell in path}
    return not touched & {*SIDES[side]} and all(board.cells[cell] for cell in SIDES[side])


def is_true(reason, board, move):
    """Checks a reason's words against the rules alone."""
    slide, kind, tile = board.slide(move), reason["kind"], reason.get("tile")
    after = slide.board

    def in_corner(board):
        return tile in (board.cells[cell] for cell in (0, 3, 12, 15))

    def merges(slide):
        return tile in (slide.board.cells[cell] for cell in slide.merged)

    match kind:
        case "only":
            return board.legal_moves == (move,)
        case "goal" | "merge":
            return merges(slide)
        case "line-up":
            return any(merges(after.slide(following)) for following in after.legal_moves)
        case "corner" | "to-corner":
            return in_corner(after) and in_corner(board) == (kind == "corner")
        case "lock" | "locked":
            side = reason["side"]
            return cannot_slide(after, side) and cannot_slide(board, side) == (kind == "locked")
        case "room":
            rooms = [len(board.slide(other).board.empty_cells) for other in board.legal_moves]
            return reason["free"] == len(after.empty_cells) == max(rooms) > min(rooms)
        case "safe":
            return all(after.place(c, v).legal_moves for c in after.empty_cells for v in (2, 4))


def test_every_reason_given_in_casual_games_is_true(browser):
    boards = []
    for seed, player in enumerate(TUNED_ON * 2):
        game = casual_game(player, seed)
        while game.undo():
            boards.append(game.board)
    with engine_page(browser) as page:
        ask = "(texts) => texts.map((text) => advise(coach, parseBoard(text), CLASSIC))"
        hints = page.evaluate(ask, list(map(str, boards)))
    kinds = Counter()
    for board, hint in zip(boards, hints, strict=True):
        if reason := hint["reason"]:
            kinds[reason["kind"]] += 1
            assert is_true(reason, board, hint["moves"][0]["move"]), (board, reason)
    assert len(kinds) >= 9, kinds
