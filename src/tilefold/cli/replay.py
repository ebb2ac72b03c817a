"""tilefold replay"""

import json

from tilefold.cli.options import AsJson, GameFile, read_game
from tilefold.cli.output import moves_text
from tilefold.core.drawing import draw
from tilefold.core.rules import rules_fields


def replay(file: GameFile, as_json: AsJson = False) -> None:
    """Check a game against the rules, and show how it ended."""
    game = read_game(file)
    if as_json:
        report = {
            "score": game.score,
            "moves": game.moves_played,
            "board": str(game.board),
            "rules": rules_fields(game.rules),
            "won": game.won,
            "over": game.over,
            "undos": game.record.undos,
            "assisted": game.assisted,
        }
        print(json.dumps(report | ({"power_ups": game.power_ups} if game.rules.power_ups else {})))
        return
    state = "game over" if game.over else "still in play"
    print(f"{game.rules.size}, {moves_text(game.moves_played)}, score {game.score:,}, {state}")
    print(draw(game.board))
