"""What a hint says of its move is true."""

from collections import Counter

from benchmarks.casual import casual_game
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


def stuck_risk(slid, moves):
    """Within so many moves, for a player who plays only to survive."""
    if len(slid.empty_cells) > moves:
        return 0
    return sum(
        chance
        / len(slid.empty_cells)
        * min((stuck_risk(it.slide(move).board, moves - 1) for move in it.legal_moves), default=1)
        for cell in slid.empty_cells
        for it, chance in ((slid.place(cell, 2), 0.9), (slid.place(cell, 4), 0.1))
    )


def is_true(hint, board):
    """Checks a reason's words against the rules alone."""
    reason, options = hint["reason"], {option["move"]: option for option in hint["moves"]}
    move = hint["moves"][0]["move"]
    others = [board.slide(other).board for other in reason.get("others", [])]
    slide, kind, tile = board.slide(move), reason["kind"], reason.get("tile")
    after = slide.board

    def in_corner(board):
        return tile in (board.cells[cell] for cell in (0, 3, 12, 15))

    def merges(slide):
        return tile in (slide.board.cells[cell] for cell in slide.merged)

    def can_merge(board):
        return any(merges(board.slide(move)) for move in board.legal_moves)

    match kind:
        case "only":
            return board.legal_moves == (move,)
        case "goal" | "merge":
            return merges(slide)
        case "line-up":
            return can_merge(after) and not can_merge(board)
        case "corner" | "to-corner":
            return in_corner(after) and in_corner(board) == (kind == "corner")
        case "lock" | "locked":
            side = reason["side"]
            return cannot_slide(after, side) and cannot_slide(board, side) == (kind == "locked")
        case "room":
            return len(after.empty_cells) > len(others[0].empty_cells)
        case "equal":
            values = [options[other]["value"] for other in reason["others"]]
            return min(values) > 0.99 * options[move]["value"]
        case "safe" | "safer":
            least = 0.9999 if reason["certain"] else 0.04
            return (kind == "safe") == (stuck_risk(after, 3) < 0.00005) and all(
                stuck_risk(other, 3) > least
                and any(stuck_risk(other, moves) > stuck_risk(after, moves) for moves in (1, 3))
                for other in others
            )


def test_every_reason_given_in_casual_games_is_true(browser):
    boards = []
    for seed, player in enumerate(("cornerer", "merger", "sorter") * 2):
        game = casual_game(player, seed)
        while game.undo():
            boards.append(game.board)
    with engine_page(browser) as page:
        ask = "(texts) => texts.map((text) => advise(coach, parseBoard(text), CLASSIC))"
        hints = page.evaluate(ask, list(map(str, boards)))
    kinds = Counter()
    for board, hint in zip(boards, hints, strict=True):
        reason = hint["reason"]
        kinds[reason and reason["kind"]] += 1
        assert not reason or is_true(hint, board), (board, reason)
        risks = [stuck_risk(board.slide(it["move"]).board, 1) for it in hint["moves"]]
        if max(risks) > 0.9999 and risks[0] < 0.9:
            assert reason["certain"], "a move that ends the game is named before all else"
    assert len(kinds) >= 12, kinds
