"""A shared computer: nothing of the first player is in sight, and nothing of theirs is lost."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.devices import as_program, clear_storage, copy, games_in, make_code, sign_in
from tests.online.test_copies import Device
from tests.players import online
from tests.servers import scratch_database


def hand_over(tab, yes="Hand over"):
    """Agrees to the question, and gives the new code that it showed, if any."""
    tab.dialog.wait_for()
    codes = tab.dialog.locator("#hand-over-code").all_inner_texts()
    with tab.page.expect_event("load"):
        tab.tap(tab.button(yes, tab.dialog))
    return codes and codes[0]


def ask_to_leave(tab):
    tab.go("#/you").click("Someone else is playing")
    return tab


def test_only_their_code_brings_each_player_back(visit, site):
    tab = visit(url=site.url)
    tab.wander(12)
    anns_board, stale = tab.board, tab.another()
    tab.go("#/you").screen.get_by_label("Your name").fill("Ann")
    tab.click("Save")
    tab.says("Your name is now")
    ann = as_program(tab)
    # A code that was only looked at does not count as one that she has.
    written_down = ask_to_leave(tab).page.inner_text("#hand-over-code")
    tab.answer("Cancel")
    tab.page.reload()
    assert not ann.ask("GET", "devices").json()["has_code"]
    anns_code = hand_over(ask_to_leave(tab))
    assert anns_code == written_down
    assert anns_code not in tab.page.evaluate("() => JSON.stringify(sessionStorage)")
    stale.until("() => document.querySelector('#best')?.textContent === '0'")
    # Two tabs that open on empty storage at once may each deal a game, which would count below.
    stale.page.goto(f"{site.url}api/health")
    assert (tab.best, games_in(tab), ann.exchange()["code"]) == (0, [], "signed_out")
    assert tab.page.context.cookies() == []
    tab.go("#/you").says("Make a sign-in code")
    expect(tab.screen.get_by_label("Your name")).to_have_value("")
    tab.go("#/you/sign-in").says("Sign-in code")
    expect(tab.screen.locator(".card button")).to_have_text(["Sign in"])

    tab.go().wander(9)
    bos_board = tab.board
    sign_in(tab, anns_code)
    tab.says("Are the games on this device yours?")
    tab.click("No, someone else\u2019s")
    tab.dialog.wait_for()
    assert tab.axe() == []
    bos_code = hand_over(tab, "Put away")
    tab.wait_for_board(anns_board)
    assert len(games_in(tab)) == 1

    # This time the games on the device are hers too, and what she set aside is offered as well.
    assert not hand_over(ask_to_leave(tab))
    tab.wander(5)
    sign_in(tab, anns_code)
    tab.click("Yes, they are mine")
    tab.says("You handed this device over")
    with tab.page.expect_event("load"):
        tab.click("Open it")
    copy(tab)
    assert (tab.storage()["tilefold-storage"], len(games_in(tab))) == ("tilefold", 2)

    hand_over(ask_to_leave(tab))
    clear_storage(tab)
    sign_in(tab, bos_code)
    tab.says("Last copied")
    tab.go().wait_for_board(bos_board)


def test_the_code_opens_the_games_on_an_emptied_server_but_not_once_replaced(visit):
    with online(scratch_database()) as site:
        tab = visit(url=site.url)
        tab.wander(12)
        board, old = tab.board, make_code(tab)
        hand_over(ask_to_leave(tab))
        Device(site.url).another(old).ask("POST", "sign-in-code")
        sign_in(tab, old)
        tab.says("That code signs nobody in")
    ask_to_leave(tab).says("Try again")
    with online(scratch_database(), port=urlsplit(site.url).port):
        with tab.page.expect_event("load"):
            sign_in(tab, old.lower().translate({ord("0") + n: 0x660 + n for n in range(10)}))
        tab.wait_for_board(board)
