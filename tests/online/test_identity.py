"""Names, links to another device, and bans."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from tests.online.test_clearing_away import everything
from tests.online.test_rankings import DAY, board
from tests.players import Player, online
from tilefold import TilefoldError
from tilefold.cli.commands import app


@pytest.fixture
def command(database_url):
    """Runs an operator's command beside the server, and gives what it prints."""

    def run(*arguments):
        arguments = [*arguments, "--database", database_url]
        # In a thread of its own, since Playwright keeps an event loop running in this one.
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(CliRunner().invoke, app, arguments, catch_exceptions=False)
        return result.result().stdout

    yield run
    logging.getLogger("tilefold").disabled = False


def profile(player):
    return player.ask("GET", "player").json()


def test_a_name_is_kept_by_the_server_and_changes_on_every_leaderboard(registry):
    ann = Player(registry.url)
    assert profile(ann) == {"nickname": None, "games": 0, "banned": False, "transfer": None}
    score = ann.finish_attempt("4x4", 20)
    assert ann.ask("POST", "entries", match=ann.match).status_code == 422
    assert ann.ask("PUT", "player", nickname=" A\u202enn ").json() == {"nickname": "Ann"}
    assert board(ann, "4x4/all") == []
    assert ann.ask("POST", "entries", match=ann.match).json() == {"nickname": "Ann"}
    for refused in ("", "\u200b", "x" * 25):
        assert "visible characters" in ann.ask("PUT", "player", nickname=refused).json()["detail"]
    ann.ask("PUT", "player", nickname="李雷")
    # A repeat from a stale tab does not bring the old name back.
    assert ann.ask("POST", "entries", match=ann.match, nickname="Ann").json()["nickname"] == "李雷"
    assert [board(ann, f"4x4/{period}") for period in ("day", "all")] == [[("李雷", score)]] * 2
    ann.ask("DELETE", "player")
    assert (profile(ann)["nickname"], profile(ann)["games"]) == (None, 0)


def test_the_game_offered_for_posting_is_todays_daily_or_the_best_or_last(registry):
    ann = Player(registry.url)

    def play(mode, moves, nickname=None):
        ann.finish_attempt(mode, moves, nickname)
        return ann.match

    def offered(mode):
        return (ann.ask("GET", f"attempts/{mode}").json()["to_post"] or {}).get("id")

    best, _, last = (play("5x5", moves) for moves in (70, 16, 16))
    for expected in (best, last):
        assert offered("5x5") == expected
        ann.ask("POST", "entries", match=expected, nickname="Ann")
    assert offered("5x5") is None

    declined = play("daily", 60)
    registry.clock.ahead += DAY
    assert offered("daily") == declined
    assert play("daily", 10) == offered("daily")


def test_a_link_gives_one_device_a_token_of_its_own_and_neither_is_stored(registry):
    ann, phone, late = (Player(registry.url) for _ in range(3))
    ann.finish_attempt("4x4", 20, "Ann")
    offer = ann.ask("POST", "transfers").json()
    code = offer["code"]
    assert offer["link"] == f"{registry.url}#/you/sign-in?link={code}"
    seen = phone.ask("POST", "transfers/preview", code=code).json()
    assert seen == {"nickname": "Ann", "games": 1, "banned": False, "you": False}
    assert ann.ask("POST", "transfers/preview", code=code).json()["you"]
    ann.ask("POST", "transfers/claim", code=code)
    assert profile(ann)["transfer"] == "open"

    # The second is for an answer that was lost.
    (token,) = {phone.ask("POST", "transfers/claim", code=code).json()["token"] for _ in range(2)}
    assert token not in (ann.token, phone.token)
    phone.token = token
    assert profile(phone) == profile(ann)
    assert phone.ask("GET", "leaderboards/4x4/all").json()["own"]["nickname"] == "Ann"
    assert phone.connect(ann.match)["you"] == 0
    for step in ("preview", "claim"):
        assert late.ask("POST", f"transfers/{step}", code=code).json()["code"] == "unknown"
    assert ann.ask("DELETE", "transfers").json() == {"withdrawn": False}
    assert profile(ann)["transfer"] == "used"

    stored = everything(registry.database)
    assert not any(text in stored for text in (code, ann.token, token))


def test_a_link_ends_when_replaced_withdrawn_removed_or_ten_minutes_old(registry):
    ann, phone = Player(registry.url), Player(registry.url)

    def wait():
        registry.clock.ahead += 601

    for end in (
        lambda: ann.ask("POST", "transfers"),
        lambda: ann.ask("DELETE", "transfers"),
        lambda: ann.ask("DELETE", "player"),
        wait,
    ):
        code = ann.ask("POST", "transfers").json()["code"]
        assert phone.ask("POST", "transfers/preview", code=code).status_code == 200
        end()
        assert phone.ask("POST", "transfers/claim", code=code).status_code == 404
    assert profile(ann)["transfer"] is None


def test_of_devices_that_claim_at_once_through_two_servers_one_gets_the_token(postgres):
    url = postgres.new_database()
    with online(url) as first, online(url) as second, ThreadPoolExecutor(8) as threads:
        devices = [Player(registry.url) for registry in (first, second) * 4]
        assert not any(profile(device)["games"] for device in devices)
        code = Player(first.url).ask("POST", "transfers").json()["code"]
        answers = threads.map(lambda it: it.ask("POST", "transfers/claim", code=code), devices)
        assert sorted(answer.status_code for answer in answers) == [200] + [404] * 7


def test_a_ban_removes_a_player_and_holds_until_it_is_lifted(registry, command):
    ann, bo = Player(registry.url), Player(registry.url)
    score = ann.finish_attempt("4x4", 20, "Ann")
    bo.finish_attempt("4x4", 20, "Zoë")
    bo.finish_attempt("5x5", 20)
    assert command("ban") == "Nobody is banned.\n"
    banning = json.loads(command("ban", " Zoe\u0308", "--json"))
    (ban,) = banning["bans"]
    assert (ban["nickname"], banning["entries"]) == ("Zoë", 3)
    assert command("ban", "Zoë") == f"Banned: {ban['id']} Zoë\n"
    assert board(ann, "4x4/all") == [("Ann", score)]
    for refused in (
        bo.ask("PUT", "player", nickname="Other"),
        bo.ask("POST", "entries", match=bo.match, nickname="Other"),
    ):
        assert (refused.status_code, refused.json()["code"]) == (403, "banned")

    bo.ask("DELETE", "player")
    assert profile(bo)["banned"]
    assert command("ban") == f"{ban['id']} Zoë\n"
    command("ban", "Zoë", "--lift")
    bo.finish_attempt("4x4", 20, "Bo")
    assert len(board(ann, "4x4/all")) == 2


def test_namesakes_are_told_apart_by_id_when_banned_and_let_back_in(registry, command):
    twins = [Player(registry.url) for _ in range(3)]
    twins[0].finish_attempt("4x4", 20, "Bo")
    for twin in twins[1:]:
        twin.ask("PUT", "player", nickname="Bo")

    def banned():
        return [profile(twin)["banned"] for twin in twins]

    with pytest.raises(TilefoldError, match="3 players are called 'Bo'"):
        command("ban", "Bo")
    first = json.loads(command("ban", twins[0].match, "--json"))["bans"][0]["id"]
    assert banned() == [True, False, False]
    command("ban", "Bo", "--all")
    for arguments, why in [
        (["Bo", "--lift"], "3 banned players"),
        (["Al", "--lift"], "No ban has"),
        (["\udcff"], "No player or entry has"),
        (["--lift"], "Name a player"),
    ]:
        with pytest.raises(TilefoldError, match=why):
            command("ban", *arguments)
    command("ban", first, "--lift")
    assert banned() == [False, True, True]
    command("ban", "Bo", "--lift", "--all")
    assert not any(banned())
