"""tilefold replay"""

import json
from dataclasses import asdict

from tilefold.cli.options import AsJson, GameFile, read_game
from tilefold.core.drawing import draw


def replay(file: GameFile, as_json: AsJson = False) -> None:
    """Check a game against the rules, and show how it ended."""
    game = read_game(file)
    if as_json:
        report = {
            "score": game.score,
            "moves": game.moves_played,
            "board": str(game.board),
            "rules": asdict(game.rules),
            "won": game.won,
            "over": game.over,
            "undos": game.record.undos,
            "assisted": game.assisted,
        }
        print(json.dumps(report))
        return
    state = "game over" if game.over else "still in play"
    print(f"{game.rules.size}, {game.moves_played:,} moves, score {game.score:,}, {state}")
    print(draw(game.board))
