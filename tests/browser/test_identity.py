"""The player's name and devices, and earlier releases' backups, which hold tokens."""

import json
from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.devices import as_program, copy, games_in, make_code, sign_in
from tests.browser.test_history import IMPORT
from tests.browser.test_rankings import come_back, play_and_end, visit_as
from tests.games import SAMPLES
from tests.online.test_rankings import board
from tests.players import Member, Player, online
from tests.servers import run_async, scratch_database
from tilefold.online.players import hash_of
from tilefold.online.storage import bans, players

IDENTITY = "#/you"
SIGN_OUT = "({ signOutDevice }, id) => signOutDevice(id)"


def player_of(tab):
    return as_program(tab).ask("GET", "devices").json()["player"]


def token_of(tab):
    return json.loads(tab.storage()["tilefold:player"])["token"]


def name_box(tab):
    return tab.screen.get_by_label("Your name")


def restore(tab, backup):
    tab.open("My games").pick(IMPORT, ("backup", backup))
    expect(tab.notice).to_contain_text("Backup restored")


def test_a_link_signs_one_other_device_in_whose_player_joins_too(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    score = ann.finish_attempt("4x4", 20, "Ann")
    daily = bo.finish_attempt("daily", 20, "Bo")
    laptop = visit_as(visit, ann, "#/compete/identity")
    expect(name_box(laptop)).to_have_value("Ann")
    name_box(laptop).fill("<i>Anna")
    come_back(laptop)
    laptop.click("Save")
    laptop.says("Your name is now")
    assert board(ann, "4x4/all") == [("<i>Anna", score)]
    laptop.click("Show a link and QR code")
    link = laptop.page.input_value("#invite").removeprefix(site.url)

    # As an earlier release made it.
    old_link = link.replace("you/sign-in?link", "compete/identity?code")
    phone = visit_as(visit, bo, old_link, size=(320, 568))
    phone.says("Are the games on this device yours?")
    phone.page.reload()
    phone.says("<i>Anna")
    assert (token_of(phone), phone.axe()) == (bo.token, [])
    phone.click("Yes, they are mine")
    expect(name_box(phone)).to_have_value("<i>Anna")
    assert token_of(phone) not in (ann.token, bo.token)
    assert board(ann, "daily/day") == [("<i>Anna", daily)]
    come_back(laptop)
    laptop.says("The link has been used")
    expect(laptop.page.locator("#invite")).to_have_count(0)

    expect(laptop.page.locator("#devices li")).to_have_count(2)

    late = visit("#/you/sign-in", url=site.url)
    late.page.fill("#code", f" {site.url}{link} ")
    late.press("Enter")
    late.says("has been used or withdrawn")


def released_backup(player):
    backup = json.loads((SAMPLES / "backup-v2.json").read_text())
    return json.dumps(backup | {"player": {"token": player.token, "nickname": "Old"}}).encode()


def test_a_released_backup_signs_in_an_unused_browser_and_asks_in_any_other(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    ann.finish_attempt("4x4", 20, "Ann")
    # One that has only looked is replaced, but not while the server cannot confirm that.
    looker = visit("#/compete/ranked", url=site.url)
    looker.says("Ann")
    looker.page.route("**/api/player", lambda route: route.abort())
    restore(looker, released_backup(ann))
    looker.page.unroute("**/api/player")
    assert player_of(looker) != hash_of(ann.token)[:12]
    looker = visit(url=site.url)
    restore(looker, released_backup(ann))
    expect(looker.notice).to_contain_text("as the backup’s player")
    assert (player_of(looker), token_of(looker) == ann.token) == (hash_of(ann.token)[:12], False)
    looker.go("?size=3x3").wander(4)
    copy(looker)

    daily = bo.ask("POST", "attempts", mode="daily").json()["id"]
    tab = visit_as(visit, bo)
    restore(tab, released_backup(ann))
    tab.tap(tab.button("You"))
    tab.says("Is this you too?")
    backup = tab.download("Back up").decode()
    assert not any(token in backup for token in (ann.token, bo.token))
    tab.click("That is me")
    tab.answer("That is me")
    tab.says("The two players are now one")
    expect(name_box(tab)).to_have_value("Ann")
    assert (player_of(looker), games_in(tab)) == (player_of(tab), games_in(looker))
    tab.go("#/compete/daily").click("Resume")
    assert tab.address == f"#/match/{daily}"


def test_deleting_everything_ends_the_streak_and_no_backup_undoes_it(visit, site):
    ann = Player(site.url)
    ann.finish_attempt("daily", 20, "Ann")
    tab = visit_as(visit, ann, nickname="Ann")
    tab.says("1-day streak")
    tab.go(IDENTITY).click("Delete everything")
    tab.answer("Delete")
    tab.says("has been deleted")
    for place in ("#/", "#/compete/daily"):
        tab.go(place).says("You have had today’s try")
        expect(tab.screen).not_to_contain_text("streak")
    expect(tab.button("Play", tab.screen)).to_have_count(0)
    restore(tab, released_backup(ann))
    play_and_end(tab.go("#/compete/ranked"))
    expect(tab.screen.get_by_label("Your name")).to_have_value("")
    assert ann.ask("GET", "player").json()["nickname"] is None


def test_links_and_sign_outs_outlast_a_server_that_forgets_them(visit):
    with online(scratch_database()) as site:
        laptop, phone = visit(url=site.url), visit(url=site.url)
        laptop.wander(6)
        copy(laptop)
        sign_in(phone, make_code(laptop))
        phone.says("Last copied")
        come_back(laptop)
        expect(laptop.page.locator("#devices li")).to_have_count(2)
    with online(scratch_database(), port=urlsplit(site.url).port) as site:
        copy(laptop)
        expect(laptop.notice).to_contain_text("lost your sign-in code")
        phone.go("?size=3x3").wander(4)
        copy(phone, laptop)
        assert (games_in(laptop), len(games_in(phone))) == (games_in(phone), 2)

        # As a database that is restored would, this forgets a sign-out.
        stolen = as_program(laptop).another()
        laptop.run("services/devices.js", SIGN_OUT, hash_of(stolen.token)[:16])
        owner = partial(players.player_of, token=token_of(laptop))
        details = (stolen.token, "", site.clock())
        run_async(site.database.write(lambda db: players.add_device(db, owner(db), *details)))
        assert stolen.everything()
        laptop.run("services/devices.js", "({ fetchAccount }) => fetchAccount()")
        assert stolen.exchange()["code"] == "signed_out"


def test_a_device_that_is_signed_out_stops_showing_its_room(visit, site, monkeypatch):
    monkeypatch.setattr("tilefold.server.sign_outs.CHECK_EVERY", 0.05)
    host = visit("?versus=room", url=site.url)
    Member(site.url).join(host.page.input_value("#invite").split("/")[-1], "Pupil")
    host.says("Pupil")
    device = as_program(host)
    device.ask("DELETE", f"devices/{device.devices()[0]['id']}").raise_for_status()
    host.says("This device has been signed out")
    expect(host.screen).not_to_contain_text("Pupil")


def test_a_banned_player_is_told_why_and_offered_no_other_try(visit, site):
    bo = Player(site.url)
    run_async(site.database.write(partial(bans.add, player=hash_of(bo.token), nickname="Bo")))
    tab = visit_as(visit, bo, IDENTITY)
    tab.says("has banned you")
    tab.go("#/compete/daily").says("Play the first game")
    tab.click("Play")
    tab.says("has banned you")
    assert tab.button("Try again").count() == 0
