"""Games that are never lost: the server's copy, signing in, and a shared computer."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.test_history import IMPORT
from tests.games import SAMPLES
from tests.online.test_clearing_away import everything
from tests.online.test_copies import Device
from tests.players import Member, online
from tests.servers import scratch_database

COPY_NOW = """async ({ copyNow }) => {
  const { Session } = await import("~/services/session.js");
  await copyNow(new Session());
  dispatchEvent(new Event("pageshow"));
  await new Promise(requestAnimationFrame);
}"""
GAMES = """async ({ allEntries }) =>
  (await allEntries()).map(({ notes, turns }) => `${notes.id} ${turns}`).sort()"""


def copy(*tabs):
    """At once, in place of waiting some seconds."""
    for tab in tabs:
        tab.run("services/copy/copy.js", COPY_NOW)


def games_in(tab):
    return tab.run("services/storage/archive.js", GAMES)


def as_program(tab):
    device = Device(tab.url)
    device.token = tab.run("services/player.js", "({ storedPlayer }) => storedPlayer().token")
    return device


def make_code(tab):
    tab.go("#/you").click("Make a sign-in code")
    return tab.page.input_value("#sign-in-code")


def sign_in(tab, code):
    tab.go("#/you/sign-in").page.fill("#code", code)
    tab.click("Sign in")


def clear_storage(tab):
    """As Safari does after a week: all but the server's cookies."""
    tab.page.goto(f"{tab.url}api/health")
    tab.page.evaluate("() => sessionStorage.clear()")
    what = {"origin": tab.url.rstrip("/"), "storageTypes": "local_storage,indexeddb"}
    tab.page.context.new_cdp_session(tab.page).send("Storage.clearDataForOrigin", what)


def hand_over(tab):
    tab.go("#/you").click("Someone else is playing")
    with tab.page.expect_event("load"):
        tab.tap(tab.button("Hand over", tab.dialog))


def go_back(tab):
    tab.go("#/you/sign-in").tap(tab.screen.get_by_text("Played here before?"))
    with tab.page.expect_event("load"):
        tab.click("That was me")


def test_everything_is_back_after_the_browser_has_cleared_its_storage(visit, site):
    tab = visit(url=site.url, settings={"theme": "dark"})
    tab.open("Settings")
    copy(tab)
    assert (everything(site.database), tab.page.context.cookies()) == ("[]", [])
    tab = visit(url=site.url)
    backup = json.loads((SAMPLES / "backup-v2.json").read_text())
    backup |= {"progress": json.loads((SAMPLES / "progress-v1.json").read_text()), "player": None}
    tab.open("My games").pick(IMPORT, ("backup", json.dumps(backup).encode()))
    expect(tab.notice).to_contain_text("Backup restored")
    tab.open("Settings").choose("High contrast")
    tab.go("?size=5x5").wander(12)
    copy(tab)
    assert not any(key.startswith("tiles/") for key in as_program(tab).everything())
    # These moves leave only as the page does.
    tab.wander(5)
    board, best, games, token = tab.board, tab.best, games_in(tab), as_program(tab).token
    progress = "({ progressFile }) => progressFile()"
    learned, device = tab.run("services/storage/progress.js", progress), as_program(tab)
    clear_storage(tab)
    while not any(games[-1].split(" ")[1] in text for text in device.everything().values()):
        tab.page.wait_for_timeout(50)

    with online(scratch_database()) as neighbour:
        other = tab.another()
        other.url = neighbour.url
        other.page.goto("about:blank")
        other.go().wander(2)
        copy(other)
        assert as_program(other).token != token
    tab.go().wait_for_board(board)
    assert (tab.best, games_in(tab), as_program(tab).token) == (best, games, token)
    assert tab.run("services/storage/progress.js", progress) == learned
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "contrast")
    tab.open("My games").says("Last copied")


def test_two_devices_converge_keep_a_parted_game_twice_and_share_deletions(visit, site):
    laptop, phone = visit(url=site.url), visit(url=site.url, size=(360, 640))
    laptop.wander(12)
    board, best = laptop.board, laptop.best
    copy(laptop)
    code = make_code(laptop)
    sign_in(phone, code[:-1])
    phone.says("That code signs nobody in")
    sign_in(phone, code.lower().replace("-", " "))
    phone.says("Last copied")
    phone.go().wait_for_board(board)
    assert phone.best == best

    # An undo and other moves on one device are still one game.
    phone.press("z", "z", "z")
    phone.press("up", "right", "up", "left")
    copy(phone, laptop.go())
    laptop.wait_for_board(phone.board)
    assert len(games_in(laptop)) == 1

    for tab, moves in ((laptop, ["left", "down"]), (phone, ["right", "up", "left"])):
        tab.page.context.set_offline(True)
        tab.press(*moves)
    boards = [laptop.board, phone.board]
    for tab in (laptop, phone):
        tab.page.context.set_offline(False)
        copy(tab)
    expect(phone.notice).to_contain_text("Both versions are in My games")
    copy(laptop)
    assert [laptop.board, phone.board] == boards
    assert (games_in(laptop), len(games_in(phone))) == (games_in(phone), 2)

    laptop.open("My games").click("Delete")
    laptop.says("Game deleted")
    copy(laptop, phone)
    assert len(games_in(phone)) == 1
    laptop.click("Undo")
    laptop.says("2 games")
    copy(laptop, phone)
    assert (games_in(laptop), len(games_in(phone))) == (games_in(phone), 2)

    laptop.go("#/you").click("Sign out")
    laptop.answer("Sign out")
    laptop.says("has been signed out")
    phone.go("#/you").says("This device has been signed out")
    copy(phone)
    assert (len(games_in(phone)), as_program(phone).everything()) == (2, {})


def test_a_game_that_an_address_starts_is_not_swapped_for_the_one_left_before(visit):
    tab = visit()
    tab.wander(1)
    copy(tab)
    tab.click("New game")
    tab.wander(4)
    started = tab.go("?size=4x4").board
    copy(tab)
    assert (tab.board, tab.score) == (started, 0)


def test_an_emptied_server_deletes_nothing_and_is_sent_everything_again(visit):
    with online(scratch_database()) as site:
        tab = visit(url=site.url)
        for _ in range(3):
            tab.click("New game")
            tab.wander(6)
        copy(tab)
        device = as_program(tab)
        # What a newer page has written is left as it is.
        games, key = games_in(tab), f"game/{games_in(tab)[-1].split()[0]}"
        device.everything()
        device.exchange(**{key: '{"version":99}', "later/thing": "{}"})
        tab.wander(4)
        copy(tab)
        assert device.everything()[key] == '{"version":99}'
        games = games_in(tab)
        tab.open("My games").says("from a newer Tilefold")
    tab.page.evaluate("() => dispatchEvent(new Event('online'))")
    tab.says("when the server can be reached")
    with online(scratch_database(), port=urlsplit(site.url).port):
        copy(tab)
        copied = device.everything()
        assert (games_in(tab), sum(key.startswith("game/") for key in copied)) == (games, 3)
        assert device.ask("GET", "leaderboards/4x4/all").json()["top"] == []

        tab.go("#/you").choose("Only on this device")
        tab.answer("Delete the copy")
        tab.go().wander(4)
        copy(tab)
        assert (device.exchange()["code"], len(games_in(tab))) == ("off", 3)
        tab.go("#/you").says("kept only on this device")
        tab.choose("Only on this device")
        tab.says("Last copied")
        assert device.everything().keys() == copied.keys()


def test_an_ordinary_exchange_is_small_however_much_is_kept(visit, site):
    tab = visit("?size=8x8&goal=endless", url=site.url)
    fill = """async ({ archive, entryOf }) => {
      const { Game } = await import("~/core/game.js");
      const { CLASSIC } = await import("~/core/rules.js");
      const { newSaved } = await import("~/services/storage/saved-game.js");
      await archive(Array.from({ length: 450 }, () => {
        const game = new Game(CLASSIC);
        for (const move of ["left", "up", "right"]) game.move(move);
        return entryOf(newSaved(game, "solo"));
      }));
    }"""
    tab.run("services/storage/archive.js", fill)
    tab.play_at_once(["left", "down", "right", "up"] * 500)
    copy(tab)
    sizes = []
    tab.page.on("request", lambda request: sizes.append(len(request.post_data_buffer or "")))
    tab.wander(10)
    copy(tab)
    # The page may send by itself as well.
    assert 300 < max(sizes) < 2000
    copied = as_program(tab).everything()
    assert all(copied[f"game/{id}"].endswith(turns) for id, turns in map(str.split, games_in(tab)))


def test_a_shared_computer_is_handed_over_and_each_player_gets_theirs_back(visit, site):
    tab = visit(url=site.url)
    tab.wander(12)
    anns_board, stale = tab.board, tab.another()
    tab.go("#/you").screen.get_by_label("Your name").fill("Ann")
    tab.click("Save")
    tab.says("Your name is now")
    code, ann = make_code(tab), as_program(tab)
    hand_over(tab)
    stale.until("() => document.querySelector('#best')?.textContent === '0'")
    assert (tab.best, games_in(tab), ann.exchange()["code"]) == (0, [], "signed_out")
    assert tab.page.context.cookies() == []
    tab.go("#/you").says("Make a sign-in code")
    expect(tab.screen.get_by_label("Your name")).to_have_value("")

    tab.go().wander(9)
    bos_board = tab.board
    sign_in(tab, code)
    tab.says("Are the games on this device yours?")
    assert (tab.screen.get_by_text("Played here before?").is_visible(), tab.axe()) == (False, [])
    with tab.page.expect_event("load"):
        tab.click("No, someone else\u2019s")
    tab.wait_for_board(anns_board)
    copy(tab)
    assert sum(key.startswith("game/") for key in as_program(tab).everything()) == 1

    go_back(tab)
    tab.wait_for_board(bos_board)
    copy(tab)
    before = as_program(tab)
    sign_in(tab, code)
    tab.click("Yes, they are mine")
    tab.says("Last copied")
    assert len(games_in(tab)) == 2
    while before.everything():
        tab.page.wait_for_timeout(50)

    # What Ann set aside may hold what was never copied, such as tile sets.
    go_back(tab)
    tab.until("() => localStorage['tilefold-storage'] === 'tilefold'")
    copy(tab)
    assert len(games_in(tab)) == 2


def test_who_hands_over_with_no_code_gets_back_in_after_the_storage_is_cleared(visit, site):
    tab = visit(url=site.url)
    tab.wander(12)
    anns_board = tab.board
    hand_over(tab)
    tab.wander(5)
    bos_board = tab.board
    copy(tab)
    clear_storage(tab)
    tab.go().wait_for_board(bos_board)
    for board in (anns_board, bos_board):
        go_back(tab)
        tab.wait_for_board(board)
        assert len(games_in(tab)) == 1


def test_a_device_that_is_signed_out_stops_showing_its_room(visit, site, monkeypatch):
    monkeypatch.setattr("tilefold.server.sign_outs.CHECK_EVERY", 0.05)
    host = visit("?versus=room", url=site.url)
    Member(site.url).join(host.page.input_value("#invite").split("/")[-1], "Pupil")
    host.says("Pupil")
    device = as_program(host)
    device.ask("DELETE", f"devices/{device.devices()[0]['id']}").raise_for_status()
    host.says("This device has been signed out")
    expect(host.screen).not_to_contain_text("Pupil")


def test_a_room_game_that_an_earlier_release_called_a_race_is_renamed(visit):
    check = """async ({ keepMatchGame }, record) => {
      const { readRecord } = await import("~/core/record.js");
      const { allSummaries } = await import("~/services/storage/archive.js");
      for (const origin of ["race", "room"]) await keepMatchGame(readRecord(record), origin, "a/1");
      return (await allSummaries()).map(({ notes }) => notes.origin);
    }"""
    record = json.loads((SAMPLES / "record-v1-timed.json").read_text())
    assert visit().run("services/keep-game.js", check, record) == ["room"]


def test_a_resumed_game_below_the_best_is_no_new_best_and_statistics_count_no_stray(visit):
    tab = visit("?seed=3")
    tab.go("?board=2,2/0,4").go("?size=4x4")
    for moves in (6, 24, 60):
        tab.click("New game")
        tab.wander(moves)
    best = tab.best
    tab.click("New game")
    dealt = tab.board
    for move in ("left", "right"):
        if tab.board == dealt:
            tab.press(move)
    tab.press("Control+z")
    tab.open("My games").says("4 games")
    tab.tap(tab.button("Resume", tab.page.locator(".games > li").nth(2)))
    tab.wander(4)
    assert tab.score < tab.best == best
    expect(tab.screen).not_to_contain_text("New best")
    tab.go("#/games/statistics")
    expect(tab.screen.locator("dl > div").first).to_have_text("Games2")


def test_a_file_adds_its_times_to_a_game_that_came_by_link(visit):
    check = """async ({ keepImport }, record) => {
      const { readRecord } = await import("~/core/record.js");
      const { findGame } = await import("~/services/storage/archive.js");
      const [untimed, timed] = [readRecord(record), readRecord(record)];
      untimed.turns = untimed.turns.map((turn) => turn[0]);
      const kept = [];
      for (const game of [untimed, timed, untimed]) kept.push((await keepImport(game)).id);
      return [new Set(kept).size, (await findGame(kept[0])).game.timed];
    }"""
    record = json.loads((SAMPLES / "record-v1-timed.json").read_text())
    assert visit().run("services/keep-game.js", check, record) == [1, True]


def test_version_1_of_the_copy_opens(visit, site):
    device, sample = Device(site.url), json.loads((SAMPLES / "copy-v1.json").read_bytes())
    device.exchange(*sample["items"])
    tab = visit(url=site.url)
    sign_in(tab, device.ask("POST", "sign-in-code").json()["code"])
    tab.says("Last copied")
    expect(tab.screen).not_to_contain_text("newer Tilefold")
    tab.go().wait_for_board(sample["board"])
    assert (tab.best, len(games_in(tab))) == (sample["best"], 1)

    tab.press("Control+z")
    tab.open("My games").says("1 undo")
    tab.click("Replay", "Play on from here")
    tab.wander(4)
    expect(tab.open("My games").screen.get_by_text("1 undo")).to_have_count(1)


def test_tile_sets_are_copied_only_when_asked(visit, site):
    tab = visit(url=site.url)
    tab.open("My games").pick(IMPORT, ("sets", (SAMPLES / "tile-sets-v1.json").read_bytes()))
    expect(tab.notice).to_contain_text("set")
    tab.go("#/you").click("Copy my tile sets")
    tab.says("have been copied")
    other = visit(url=site.url)
    sign_in(other, make_code(tab))
    other.says("Last copied")
    sets = "({ loadTileSets }) => loadTileSets()"
    assert other.run("services/storage/tile-sets.js", sets)
    tab.click("Take them off the server")
    tab.says("no longer on the server")
    assert "tilefold-tile-sets" not in everything(site.database)
    copy(other)
    assert other.run("services/storage/tile-sets.js", sets)
