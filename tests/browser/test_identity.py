"""The player's name, moving to another device, and backups that hold another identity."""

import json
from functools import partial

from playwright.sync_api import expect

from tests.browser.test_copy import as_program
from tests.browser.test_history import IMPORT
from tests.browser.test_rankings import come_back, play_and_end, visit_as
from tests.games import SAMPLES
from tests.online.test_rankings import board
from tests.players import Player
from tests.servers import run_async
from tilefold.online.players import hash_of
from tilefold.online.storage import bans

IDENTITY = "#/you"


def player_of(tab):
    return as_program(tab).ask("GET", "devices").json()["player"]


def token_of(tab):
    return json.loads(tab.storage()["tilefold:player"])["token"]


def name_box(tab):
    return tab.screen.get_by_label("Your name")


def restore(tab, backup):
    tab.open("My games").pick(IMPORT, ("backup", backup))
    expect(tab.notice).to_contain_text("Backup restored")


def test_a_link_signs_one_other_device_in_which_can_go_back_to_its_own_player(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    score = ann.finish_attempt("4x4", 20, "Ann")
    bo.finish_attempt("daily", 20)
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
    phone.says("online scores stay apart")
    assert (token_of(phone), phone.axe()) == (bo.token, [])
    phone.click("Yes, they are mine")
    expect(name_box(phone)).to_have_value("<i>Anna")
    assert token_of(phone) not in (ann.token, bo.token)
    come_back(laptop)
    laptop.says("The link has been used")
    expect(laptop.page.locator("#invite")).to_have_count(0)

    expect(laptop.page.locator("#devices li")).to_have_count(2)

    late = visit("#/you/sign-in", url=site.url)
    late.page.fill("#code", f" {site.url}{link} ")
    late.press("Enter")
    late.says("has been used or withdrawn")

    second = phone.another(IDENTITY)
    expect(name_box(second)).to_have_value("<i>Anna")
    phone.go("#/you/sign-in").click("Play as them", "Yes, they are mine")
    expect(name_box(second)).to_have_value("")
    assert token_of(phone) == bo.token


def test_a_backup_replaces_no_identity_that_has_begun_a_game(visit, site):
    ann, bo = Player(site.url), Player(site.url)
    ann.finish_attempt("4x4", 20, "Ann")
    backup = visit_as(visit, ann).back_up()
    daily = bo.ask("POST", "attempts", mode="daily").json()["id"]
    tab = visit_as(visit, bo)
    restore(tab, backup)
    assert token_of(tab) == bo.token
    tab.tap(tab.button("Sign in"))
    tab.says("Ann")
    both = json.loads(tab.back_up())["player"]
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
    expect(looker.notice).to_contain_text("as the backup’s player")
    assert (player_of(looker), token_of(looker) == ann.token) == (hash_of(ann.token)[:12], False)


def test_a_backup_does_not_bring_a_removed_name_back(visit, site):
    ann = Player(site.url)
    ann.finish_attempt("4x4", 20, "Ann")
    here = visit_as(visit, ann, nickname="Ann")
    backup = here.back_up()
    here.go(IDENTITY).click("Delete everything")
    here.answer("Delete")
    here.says("has been deleted")
    elsewhere = visit(url=site.url)
    for tab in (here, elsewhere):
        restore(tab, backup)
        assert player_of(tab) == hash_of(ann.token)[:12]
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
    tour.walk(["nav.settings", "you", "code.make", "code.warning"], ["link.offer", "link.withdraw"])
    tour.use("link.withdraw")
    tab.says(tour.words["link.withdrawn"])
    tour.walk(["someoneElse", "someoneElse.withCode"], ["cancel", "you.signIn", "signIn.nameless"])
    tour.walk(["signIn.use", "signIn.yours"])
    tour.use("signIn.mine")
    expect(tab.notice).to_have_text(tour.words["signIn.done"])
    assert [token_of(tab)] == json.loads(stored)["tokens"]
