"""The server's copy, devices, sign-in codes, the cookie and the budgets, as a program uses them."""

import json
import re
import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.online.test_clearing_away import DAY, everything
from tests.online.test_identity import command, profile  # noqa: F401
from tests.players import Player, online
from tests.servers import run_async, scratch_database
from tilefold import TilefoldError
from tilefold.online.players import hash_of
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage import copies, players
from tilefold.online.storage.database import Database
from tilefold.server import budgets


class Device(Player):
    since = 0

    def exchange(self, *changes, **texts):
        changes = [*changes, *({"key": key, "data": data} for key, data in texts.items())]
        answer = self.ask("POST", "copy", since=self.since, changes=changes).json()
        self.since = answer.get("revision", 0)
        return answer

    def everything(self):
        self.since, found, more = 0, {}, True
        while more:
            answer = self.exchange()
            found |= {item["key"]: item["data"] + item["turns"] for item in answer["items"]}
            more = answer["more"]
        return found

    def another(self, code=None):
        other = Device(self.url)
        code = code or self.ask("POST", "sign-in-code").json()["code"]
        other.token = other.ask("POST", "sign-in", code=code).json()["token"]
        return other

    def devices(self):
        return self.ask("GET", "devices").json()["devices"]


def test_devices_exchange_only_changes_and_none_writes_over_what_it_has_not_seen(registry):
    laptop, stranger = Device(registry.url), Device(registry.url)
    assert not laptop.exchange()["known"]
    assert everything(registry.database) == "[]"
    base = laptop.exchange({"key": "game", "data": "一", "turns": "ĀāĂ"})["stored"]["game"]
    phone = laptop.another()
    assert phone.everything() == {"game": "一ĀāĂ"}

    more = {"key": "game", "data": "二", "turns": "ă", "keep": 2, "base": base}
    assert laptop.exchange(more)["items"] == []
    answer = phone.exchange(game="stale", best="8")
    assert (list(answer["stored"]), answer["items"][0]["turns"]) == (["best"], "Āāă")
    assert phone.exchange(more)["stored"] == {}
    assert (stranger.everything(), stranger.exchange(more)["stored"]) == ({}, {})
    stranger.exchange(game="theirs")
    stranger.ask("PUT", "copy", on=False)
    assert laptop.everything() == {"game": "二Āāă", "best": "8"}

    for part in range(3):
        phone.exchange(**{f"{part}/{number}": "x" * 2000 for number in range(150)})
    answer = laptop.exchange(best="early")
    assert (answer["more"], answer["stored"], len(laptop.everything())) == (True, {}, 452)
    for bad in ({"key": "a", "data": "\0"}, {"key": "a b", "data": ""}, {"key": "", "data": ""}):
        assert laptop.exchange(bad)["code"] == "refused"


def test_turning_the_copy_off_deletes_it_and_holds_for_every_device(registry):
    laptop = Device(registry.url)
    laptop.exchange(game="secret")
    phone = laptop.another()
    phone.exchange()
    laptop.ask("PUT", "copy", on=False).raise_for_status()
    since = phone.since
    assert phone.exchange(game="secret")["code"] == "off"
    assert "secret" not in everything(registry.database)
    laptop.ask("PUT", "copy", on=True)
    phone.since = since
    assert phone.exchange()["lost"]


def test_a_device_is_told_when_the_database_was_restored_even_if_another_has_written(tmp_path):
    url = f"sqlite:///{tmp_path}/db"
    with online(url) as site:
        laptop = Device(site.url)
        laptop.exchange(a="1")
        phone = laptop.another()
        phone.exchange()
        with closing(sqlite3.connect(tmp_path / "db")) as live:
            live.execute("VACUUM INTO ?", [str(tmp_path / "backup")])
        laptop.exchange(b="2")
    shutil.copy(tmp_path / "backup", tmp_path / "restored")
    with online(f"sqlite:///{tmp_path}/restored") as site:
        laptop.url = phone.url = site.url
        assert len(phone.exchange(c="3", d="4")["stored"]) == 2
        assert laptop.exchange(e="5")["lost"]
        assert laptop.everything() == {"a": "1", "c": "3", "d": "4"}


def test_a_sign_in_code_is_forgiving_lasting_replaceable_and_not_stored(registry):
    ann, asker = Device(registry.url), Device(registry.url)
    ann.ask("PUT", "player", nickname="Ann")
    old, code = (ann.ask("POST", "sign-in-code").json()["code"] for _ in range(2))
    assert re.fullmatch(r"([0-9A-Z]{4}-){4}[0-9A-Z]{4}", code)
    for wrong in (old, "", code[:-1], ann.token):
        for route in ("sign-in", "sign-in/preview"):
            assert asker.ask("POST", route, code=wrong).status_code == 404
    typed = f" {code.lower().replace('-', '  ').replace('0', 'o').replace('1', 'l')}\n"
    assert asker.ask("POST", "sign-in/preview", code=typed).json()["nickname"] == "Ann"
    registry.clock.ahead += 2000 * DAY
    with closing(Database(registry.database.url.render_as_string())) as database:
        run_async(MatchRegistry(database, registry.clock).sweep())
    (token,) = {asker.ask("POST", "sign-in", code=it).json()["token"] for it in (code, typed)}
    assert (profile(asker)["nickname"], len(ann.devices())) == (None, 2)
    asker.token = token
    assert profile(asker)["nickname"] == "Ann"
    stranger, own = Device(registry.url), "7" * 20
    for refused in (code, own[1:]):
        assert stranger.ask("PUT", "sign-in-code", code=refused).json()["code"] == "refused"
    ann.ask("PUT", "sign-in-code", code=own).raise_for_status()
    assert profile(ann.another(own))["nickname"] == "Ann"
    stored = everything(registry.database)
    assert not any(text in stored for text in (own, code, code.replace("-", ""), token))


def test_signing_the_first_device_out_ends_its_link_and_lasts(registry):
    first, stranger = Device(registry.url), Device(registry.url)
    first.exchange(game="mine")
    second = first.another()
    (lost,) = (device["id"] for device in first.devices() if device["you"])
    link = first.ask("POST", "transfers").json()["code"]
    second.ask("DELETE", f"devices/{lost}").raise_for_status()
    assert stranger.ask("POST", "transfers/claim", code=link).status_code == 404
    assert first.exchange()["code"] == "signed_out"
    # The player's id is this token's hash, which leads nowhere even once its mark has expired.
    registry.clock.ahead += 401 * DAY
    with closing(Database(registry.database.url.render_as_string())) as database:
        run_async(MatchRegistry(database, registry.clock).sweep())
    assert first.exchange()["code"] == "signed_out"
    assert second.everything() == {"game": "mine"}


def test_signing_a_device_out_ends_its_open_socket_and_no_other(registry, monkeypatch):
    monkeypatch.setattr("tilefold.server.sign_outs.CHECK_EVERY", 0.05)
    lost = Device(registry.url)
    room = lost.ask("POST", "rooms", size="4x4").json()["id"]
    kept = lost.another()
    assert [device.connect(room)["role"] for device in (lost, kept)] == ["host", "host"]
    (other,) = (device["id"] for device in kept.devices() if not device["you"])
    kept.ask("DELETE", f"devices/{other}").raise_for_status()
    assert lost.until("error")["code"] == "signed_out"
    kept.send("lock", locked=True)
    assert kept.until("room")["locked"]


def test_deleting_everything_takes_the_copy_the_code_and_the_other_devices(registry):
    first = Device(registry.url)
    first.exchange(game="mine")
    code = first.ask("POST", "sign-in-code").json()["code"]
    second = first.another(code)
    second.ask("DELETE", "player").raise_for_status()
    assert first.exchange(game="mine")["code"] == "signed_out"
    assert second.ask("POST", "sign-in", code=code).status_code == 404
    left = everything(registry.database)
    assert ("mine" in left, hash_of(second.token) in left, second.devices()) == (False, False, [])


def test_the_device_that_was_used_longest_ago_makes_room(monkeypatch):
    monkeypatch.setattr(players, "MAX_DEVICES", 2)
    with online(scratch_database()) as site:
        first = Device(site.url)
        third = first.another().another()
        assert (len(third.devices()), first.exchange()["code"]) == (2, "signed_out")


def test_the_cookie_gives_the_token_back_to_its_own_origin_and_opens_nothing_else():
    with online(scratch_database()) as site, httpx.Client(base_url=f"{site.url}api/") as browser:
        token, here = "t" * 40, {"Origin": "http://localhost:1"}
        kept = browser.put("cookie/token", headers=here | {"Authorization": f"Bearer {token}"})
        cookie, *attributes = kept.headers["set-cookie"].split("; ")
        assert set(attributes) == {"HttpOnly", "Max-Age=34560000", "SameSite=strict"}
        assert browser.post("cookie/token", headers=here).json() == {"token": token}
        elsewhere = browser.post("cookie/token", headers={"Origin": "http://localhost:2"})
        assert elsewhere.json() == {"token": None}
        assert browser.get("player", headers=here | {"Cookie": cookie}).status_code == 401
        browser.delete("cookie/token", headers=here)
        assert browser.post("cookie/token", headers=here).json() == {"token": None}


def test_each_budget_refuses_growth_by_name_and_still_takes_deletions(monkeypatch, database_url):
    monkeypatch.setattr(copies, "MAX_BYTES_OF_A_PLAYER", 6000)
    monkeypatch.setattr(budgets, "BYTES_AN_ADDRESS_A_DAY", 12_000)
    large = "x" * 5000
    with online(database_url) as site:
        ann, bo, cy = (Device(site.url) for _ in range(3))
        answer = ann.exchange(a=large, b=large)
        assert (list(answer["stored"]), answer["full"]) == (["a"], "player")
        assert bo.exchange(a=large)["full"] is None
        assert cy.exchange(a=large)["full"] == "address"
        cy.connect(cy.ask("POST", "attempts", mode="4x4").json()["id"])
        cy.send_move(1)
        assert cy.receive()["code"] == cy.ask("POST", "rooms", size="4x4").json()["code"] == "spent"
        site.clock.ahead += DAY
        assert list(ann.exchange(a="", b=large)["stored"]) == ["a", "b"]
        code = ann.ask("POST", "sign-in-code").json()["code"]
    with online(database_url, max_gigabytes=1e-6) as site:
        ann.url = site.url
        assert ann.exchange(c="1")["full"] == "server"
        assert ann.ask("POST", "attempts", mode="4x4").json()["code"] == "full"
        assert ann.another(code).everything()["b"] == large
        assert ann.exchange(b="")["stored"]


def test_a_copy_with_no_code_expires_after_400_days_away(registry):
    away, back = Device(registry.url), Device(registry.url)
    for device in (away, back):
        device.exchange(game="mine")
    for _ in range(2):
        registry.clock.ahead += 201 * DAY
        back.exchange()
        with closing(Database(registry.database.url.render_as_string())) as database:
            run_async(MatchRegistry(database, registry.clock).sweep())
    assert (away.exchange()["lost"], back.everything()) == (True, {"game": "mine"})


def test_the_operator_gives_a_nameless_player_a_code(registry, command):  # noqa: F811
    wiped = Device(registry.url)
    wiped.exchange({"key": "game/1", "data": "", "turns": "Ā"}, best="8")
    (listed,) = json.loads(command("sign-in-code", "--json"))["players"]
    assert (listed["games"], listed["id"] in command("sign-in-code")) == (1, True)
    code = command("sign-in-code", listed["id"]).splitlines()[0]
    assert wiped.another(code).everything() == {"game/1": "Ā", "best": "8"}
    with pytest.raises(TilefoldError, match="No player has"):
        command("sign-in-code", "Ann")
