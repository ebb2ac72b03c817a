"""The player's name, moving to another device, and backups that hold another identity."""

import json
from functools import partial

from playwright.sync_api import expect

from tests.browser.test_history import IMPORT
from tests.browser.test_rankings import come_back, play_and_end, visit_as
from tests.games import SAMPLES
from tests.online.test_rankings import board
from tests.players import Player
from tests.servers import run_async
from tilefold.online.players import hash_of
from tilefold.online.storage import bans

IDENTITY = "#/compete/identity"


def token_of(tab):
    return json.loads(tab.storage()["tilefold:player"])["token"]


def name_box(tab):
    return tab.screen.get_by_label("Your name")


def restore(tab, backup):
    tab.open("My games").pick(IMPORT, ("backup", backup))
    expect(tab.notice).to_contain_text("Backup restored")


def test_a_link_takes_the_identity_to_one_other_device_which_keeps_its_own_too(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    score = ann.finish_attempt("4x4", 20, "Ann")
    bo.finish_attempt("daily", 20)
    laptop = visit_as(visit, ann, IDENTITY)
    expect(name_box(laptop)).to_have_value("Ann")
    name_box(laptop).fill("<i>Anna")
    come_back(laptop)
    laptop.click("Save")
    laptop.says("Your name is now")
    assert board(ann, "4x4/all") == [("<i>Anna", score)]
    laptop.click("Show a link and QR code")
    link = laptop.page.input_value("#invite").removeprefix(site.url)

    phone = visit_as(visit, bo, link, size=(320, 568))
    phone.says("has an identity of its own")
    phone.page.reload()
    phone.says("<i>Anna")
    assert (token_of(phone), phone.axe()) == (bo.token, [])
    phone.click("Use it here")
    expect(name_box(phone)).to_have_value("<i>Anna")
    assert token_of(phone) not in (ann.token, bo.token)
    come_back(laptop)
    laptop.says("The link has been used")
    expect(laptop.page.locator("#invite")).to_have_count(0)

    laptop.click("Forget me on this device")
    laptop.answer("Forget")
    expect(name_box(laptop)).to_have_value("")
    laptop.tap(laptop.screen.get_by_text("Paste a link from"))
    laptop.screen.get_by_label("The other device’s link").fill(f" {site.url}{link} ")
    laptop.press("Enter")
    laptop.says("has been used or withdrawn")

    second = phone.another(IDENTITY)
    expect(name_box(second)).to_have_value("<i>Anna")
    phone.says("No name yet")
    phone.click("Switch")
    expect(name_box(second)).to_have_value("")
    assert token_of(phone) == bo.token
    phone.says("<i>Anna")


def test_a_backup_replaces_no_identity_that_has_begun_a_game(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    ann.finish_attempt("4x4", 20, "Ann")
    backup = visit_as(visit, ann).open("My games").download("Back up")
    daily = bo.ask("POST", "attempts", mode="daily").json()["id"]
    tab = visit_as(visit, bo)
    restore(tab, backup)
    assert token_of(tab) == bo.token
    tab.tap(tab.button("Choose"))
    tab.says("Ann")
    both = json.loads(tab.open("My games").download("Back up"))["player"]
    assert (both["token"], both["others"]) == (bo.token, [ann.token])
    tab.go("#/compete/daily").click("Resume")
    assert tab.address == f"#/match/{daily}"

    # One that has only looked is replaced, but not while the server cannot confirm that.
    looker = visit("#/compete/ranked", url=site.url)
    looker.says("Ann")
    looker.page.route("**/api/player", lambda route: route.abort())
    restore(looker, backup)
    assert token_of(looker) != ann.token
    looker.page.unroute("**/api/player")
    looker.pick(IMPORT, ("backup", backup))
    expect(looker.notice).to_contain_text("under the backup’s identity")
    assert token_of(looker) == ann.token


def test_a_backup_does_not_bring_a_removed_name_back(visit, site):
    ann = Player(site.url)
    ann.finish_attempt("4x4", 20, "Ann")
    here = visit_as(visit, ann, nickname="Ann")
    backup = here.open("My games").download("Back up")
    here.go("#/compete/ranked").click("Remove my entries")
    here.answer("Delete")
    here.says("Play the first game")
    elsewhere = visit(url=site.url)
    for tab in (here, elsewhere):
        restore(tab, backup)
        assert token_of(tab) == ann.token
    play_and_end(elsewhere.go("#/compete/ranked"))
    expect(elsewhere.screen.get_by_label("Your name")).to_have_value("")
    for tab in (here, elsewhere):
        tab.go("#/compete/ranked").says("Play the first game")
        expect(tab.screen.get_by_label("Your name, to post")).to_have_value("")
    assert ann.ask("GET", "player").json()["nickname"] is None


def test_a_banned_player_is_told_why_and_offered_no_other_try(visit, site):
    bo = Player(site.url)
    run_async(site.database.write(partial(bans.add, player=hash_of(bo.token), nickname="Bo")))
    tab = visit_as(visit, bo, IDENTITY)
    tab.says("has banned you")
    tab.go("#/compete/daily").says("Play the first game")
    tab.click("Play")
    tab.says("has banned you")
    assert tab.button("Try again").count() == 0


def test_the_screen_works_by_keyboard_with_the_stored_identities_of_version_1(tour):
    tab = tour.tab
    stored = (SAMPLES / "identities-v1.json").read_text()
    tab.page.evaluate("(text) => { localStorage['tilefold:identities'] = text }", stored)
    tab.go(IDENTITY).says(tour.words["identity.nameless"])
    tour.walk(["identity.offer", "identity.withdraw"])
    tour.use("identity.withdraw")
    tab.says(tour.words["identity.withdrawn"])
    tour.use("identity.switch")
    expect(tab.notice).to_have_text(tour.words["identity.switched"])
    assert [token_of(tab)] == json.loads(stored)["tokens"]
