import io
import random
from contextlib import closing
from datetime import date

import tilefold
from tests.commands import run_command
from tests.players import Player
from tests.servers import run_async
from tilefold.online.storage import rankings, tables
from tilefold.online.storage.database import Database

DAY = 86400


def board(player, name):
    top = player.ask("GET", f"leaderboards/{name}").json()["top"]
    return [(entry["nickname"], entry["score"]) for entry in top]


def test_the_daily_deal_is_shared_counts_once_and_is_sealed_until_its_day_ends(registry):
    ann, bo = Player(registry.url), Player(registry.url)
    score = ann.finish_attempt("daily", 20, "Ann")
    assert (bo.finish_attempt("daily", 20), bo.board) == (score, ann.board)
    assert ann.ask("POST", "attempts", mode="daily").json()["id"] == ann.match
    assert Player(registry.url).connect(ann.match)["code"] == "unknown"
    assert bo.ask("GET", "leaderboards/daily/all").json()["top"][0]["sealed"]
    assert bo.ask("GET", f"entries/{ann.match}").status_code == 404

    registry.clock.ahead += DAY
    assert not bo.ask("GET", "leaderboards/daily/all").json()["top"][0]["sealed"]
    game = tilefold.load(io.BytesIO(bo.ask("GET", f"entries/{ann.match}").content))
    assert (game.score, game.board) == (score, ann.board)
    assert (board(bo, "daily/day"), board(bo, "daily/week")) == ([], [("Ann", score)])
    ann.finish_attempt("daily", 20)
    assert ann.board != bo.board
    streaks = []
    for _ in range(3):
        streaks.append(ann.ask("GET", "attempts/daily").json()["streak"])
        registry.clock.ahead += DAY
    assert streaks == [2, 2, 0]


def test_a_daily_game_closes_at_midnight(registry):
    ann = Player(registry.url)
    ann.connect(ann.ask("POST", "attempts", mode="daily").json()["id"])
    registry.clock.ahead += DAY / 2 - 600
    ann.move()
    registry.clock.ahead += 600
    ann.send_move(2)
    assert (ann.receive()["result"]["reason"], ann.number) == ("clock", 1)


def test_a_ranked_game_is_resumed_and_only_its_owner_posts_it_once_it_ends(registry):
    ann, bo = Player(registry.url), Player(registry.url)
    match = ann.ask("POST", "attempts", mode="5x5").json()["id"]
    ann.connect(match)
    ann.move(15)
    posting = {"match": match, "nickname": "Ann"}
    assert ann.ask("POST", "entries", **posting).status_code == 404
    registry.clock.ahead += 29 * DAY
    score = ann.finish_attempt("5x5", 5)
    assert (ann.match, ann.number) == (match, 20)
    assert bo.ask("POST", "entries", **posting).status_code == 404
    assert ann.ask("POST", "entries", **posting, score=10**6).status_code == 422
    assert ann.ask("POST", "entries", **posting).json() == {"nickname": "Ann"}
    assert [board(bo, f"5x5/{period}") for period in ("day", "week", "all")] == [
        [("Ann", score)]
    ] * 3


def test_a_score_can_still_be_posted_after_later_games(registry):
    ann = Player(registry.url)
    scores = [ann.finish_attempt("5x5", moves) for moves in (60, 10)]
    earlier = ann.ask("GET", "attempts/5x5").json()["unposted"]["id"]
    ann.ask("POST", "entries", match=earlier, nickname="Ann")
    assert board(ann, "5x5/all") == [("Ann", scores[0])]


def test_a_player_has_one_entry_their_best_for_each_period(registry):
    ann = Player(registry.url)
    scores = [ann.finish_attempt("5x5", moves, "Ann") for moves in (10, 90, 12)]
    assert board(ann, "5x5/day") == [("Ann", max(scores))]
    registry.clock.ahead += 7 * DAY
    later = ann.finish_attempt("5x5", 12, "An\u200bna")
    assert (board(ann, "5x5/week"), board(ann, "5x5/all")) == (
        [("Anna", later)],
        [("Anna", max(scores))],
    )


def test_entries_are_removed_by_their_player_or_the_operator_and_stay_removed(
    registry, database_url
):
    ann, bo, twin = (Player(registry.url) for _ in range(3))
    for player, name in ((ann, "Ann"), (bo, "Bo"), (twin, "Bo")):
        player.finish_attempt("4x4", 20, name)
    assert ann.ask("DELETE", "player").json() == {"entries": 3}
    assert bo.ask("GET", f"entries/{ann.match}").status_code == 404

    def remove(who):
        return run_command("remove", who, "--database", database_url)

    assert "2 players are called 'Bo'" in remove("Bo").stderr
    assert remove(bo.match).stdout == "Entries removed: 3\n"
    assert bo.ask("POST", "entries", match=bo.match, nickname="Bo").status_code == 404
    assert [entry["match"] for entry in ann.ask("GET", "leaderboards/4x4/all").json()["top"]] == [
        twin.match
    ]


def test_ranks_agree_with_counting(database_url):
    chance, today, best = random.Random(1), date(1970, 1, 1), {}

    def fill_and_rank(connection):
        for number in range(120):
            player = f"p{chance.randrange(70)}"
            score = chance.choice([1020, 1024, 2048, 4 * chance.randrange(1, 900)])
            game = {
                "kind": "ranked",
                "size": "4x4",
                "owner": player,
                "day": today,
                "ended": number,
                "top_tile": 2,
            }
            connection.execute(tables.matches.insert(), {"id": str(number), "score": score, **game})
            rankings.post(connection, player, str(number), player, 0)
            best[player] = max(score, best.get(player, 0))
        rankings.remove_player(connection, best.popitem()[0])
        return {p: rankings.leaderboard(connection, "4x4", "all", today, p) for p in best}

    with closing(Database(database_url)) as database:
        boards = run_async(database.write(fill_and_rank))
    for player, (top, own, players) in boards.items():
        assert own.rank == 1 + sum(score > best[player] for score in best.values())
        assert (len(top), players) == (50, len(best))
        assert [entry for entry in top if entry.you] in ([own], [])
