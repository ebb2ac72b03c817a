"""The server's copy of a player's games."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.devices import as_program, clear_storage, copy, games_in, make_code, sign_in
from tests.browser.test_history import IMPORT
from tests.games import SAMPLES
from tests.online.test_clearing_away import everything
from tests.online.test_copies import Device
from tests.players import online
from tests.servers import scratch_database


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


def test_a_new_players_game_goes_with_the_first_request_to_the_copy(visit, site):
    tab, sent = visit(url=site.url), {}
    tab.page.on("request", lambda it: sent.setdefault(urlsplit(it.url).path, it.post_data))
    tab.wander(12)
    copy(tab)
    assert ("game/" in sent["/api/copy"], "/api/devices" in sent) == (True, False)
    assert any(key.startswith("game/") for key in as_program(tab).everything())


def test_two_devices_converge_keep_a_diverged_game_twice_and_share_deletions(visit, site):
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
    phone.press(*["Control+z"] * 3)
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


# The page's sends reach the server, or not, but while `window.fault` is set it hears no answer.
FAULTY_NETWORK = """const send = fetch;
window.fetch = async (url, options) => {
  if (!window.fault || !String(url).endsWith("/copy")) return send(url, options);
  if (window.fault === "answer") await send(url, options);
  if (options.keepalive) window.hasLeft = true;
  throw new TypeError("Failed to fetch");
}"""


def test_a_send_with_no_answer_never_undoes_what_is_done_next(visit, site):
    tab = visit(url=site.url, script=FAULTY_NETWORK, settings={"theme": "dark"})

    def theme(**chosen):
        choose = "(it, chosen) => { it.changeSettings(chosen); return it.settings.theme }"
        return tab.run("services/storage/settings.js", choose, chosen)

    def set_fault(fault):
        tab.page.evaluate("(fault) => { window.fault = fault; window.hasLeft = false }", fault)

    def leave():
        tab.page.evaluate("() => dispatchEvent(new Event('pagehide'))")
        tab.until("() => window.hasLeft")

    def exchange(sets="[]"):
        send = f"""async ({{ copyNow }}) => {{
          const {{ Session }} = await import("~/services/session.js");
          const {{ tileSetItem }} = await import("~/services/copy/items.js");
          await copyNow(new Session(), {{ extra: {sets}.map(tileSetItem) }}).catch(() => {{}});
        }}"""
        tab.run("services/copy/copy.js", send)

    tab.wander(2)
    copy(tab)
    device = as_program(tab)
    for fault, send in (("answer", leave), ("answer", exchange), ("request", leave)):
        set_fault(fault)
        theme(theme="light")
        tab.wander(4)
        sent = tab.board
        send()
        assert ("light" in device.everything()["setting/theme"]) == (fault == "answer")
        theme(theme="dark")
        tab.press("Control+z")
        board = tab.board
        assert board != sent
        set_fault("")
        copy(tab)
        assert (theme(), tab.board, len(games_in(tab))) == ("dark", board, 1)
        assert "dark" in device.everything()["setting/theme"]

    # A tile set that is no longer here is not brought back, but another device is still heard.
    set_fault("answer")
    exchange(json.dumps(json.loads((SAMPLES / "tile-sets-v1.json").read_bytes())["sets"]))
    assert any(key.startswith("tiles/") for key in device.everything())
    later = {"version": 1, "value": "contrast", "at": tab.page.evaluate("() => Date.now() + 1")}
    device.exchange(**{"setting/theme": json.dumps(later)})
    set_fault("")
    copy(tab)
    sets = tab.run("services/storage/tile-sets.js", "({ loadTileSets }) => loadTileSets()")
    assert (sets, theme()) == ([], "contrast")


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
        tab.says("Your games do not follow")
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
