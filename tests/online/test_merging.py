"""Making one player of two, and linking devices again on a server that has been emptied."""

import json

from tests.online.test_clearing_away import everything, race
from tests.online.test_copies import Device
from tests.online.test_identity import command, profile  # noqa: F401
from tests.online.test_rankings import board
from tests.players import Member, online
from tests.servers import scratch_database
from tilefold.online.players import hash_of


def merge(player, other, **options):
    return player.ask("POST", "player/merge", token=other.token, **options)


def in_rooms(player):
    member = Member(player.url)
    member.token = player.token
    return member


def test_a_merged_player_brings_name_scores_and_seats_and_no_result_changes(registry):
    ann, old, host = Device(registry.url), Device(registry.url), Member(registry.url)
    low, high = ann.finish_attempt("4x4", 16), old.finish_attempt("4x4", 48, "Ann")
    ann.ask("POST", "entries", match=ann.match, nickname="Annie")
    old.finish_attempt("5x5", 30)
    unposted = old.match
    dailies = [it.finish_attempt("daily", 20) and it.match for it in (ann, old)]
    ann, old = in_rooms(ann), in_rooms(old)
    hosted = old.ask("POST", "rooms", size="4x4").json()["id"]
    host.open_room()
    room = old.join(host.match, "Pupil").match
    ann.join(hosted, "Own guest")
    host.wish("start")
    old.until("room", round=1)
    registry.clock.ahead += 3
    old.move(8)
    host.send("stop", round=1)
    host.until("standings", final=True)
    results, code = host.results(), old.ask("POST", "sign-in-code").json()["code"]
    assert board(host, "4x4/all") == [("Ann", high), ("Annie", low)]

    assert merge(ann, old).json()["nickname"] == "Annie"
    leaders = ann.ask("GET", "leaderboards/4x4/all").json()
    assert (leaders["players"], leaders["own"]["score"], host.results()) == (1, high, results)
    rooms = ann.ask("GET", "rooms").json()["rooms"]
    assert sorted((it["id"], it["seat"]) for it in rooms) == sorted([(hosted, 0), (room, 1)])
    assert (ann.connect(hosted)["role"], ann.connect(room)["you"]["name"]) == ("host", "Pupil")
    assert len(ann.ask("GET", f"rooms/{room}/games").json()["games"]) == 1
    for route in (f"rooms/{hosted}/history", f"matches/{unposted}/record"):
        ann.ask("GET", route).raise_for_status()
    posts = [ann.ask("POST", "entries", match=it).status_code for it in (unposted, *dailies)]
    assert posts == [200, 200, 404]
    assert old.ask("GET", "player").json()["code"] == "signed_out"
    assert host.ask("POST", "sign-in", code=code).status_code == 404

    ann.ask("DELETE", "player").raise_for_status()
    left = everything(registry.database)
    assert [trace for trace in ("Pupil", hosted, unposted, *dailies) if trace in left] == []


def test_merging_can_keep_devices_be_repeated_and_follow_a_race_under_way(registry):
    first, second, third, rival = (Device(registry.url) for _ in range(4))
    first.ask("PUT", "player", nickname="Ann")
    first.exchange(game="old copy")
    match, code = race(first, rival), first.ask("POST", "sign-in-code").json()["code"]
    for pair in ((second, first), (second, first), (third, second), (first, third)):
        assert merge(*pair, keep_devices=True).json()["nickname"] == "Ann"
    assert (len(third.another(code).devices()), third.everything()) == (4, {})
    assert hash_of(first.token)[:12] in third.ask("GET", "devices").json()["former"]
    assert (third.ask("GET", "matches").json(), third.connect(match)["you"]) == ([{"id": match}], 0)


def test_merging_sheds_no_ban_and_a_ban_finds_a_merged_guest(registry, command):  # noqa: F811
    clean, banned, later = (Device(registry.url) for _ in range(3))
    guest, host = Member(registry.url), Member(registry.url)
    clean.finish_attempt("4x4", 20, "Clean")
    banned.ask("PUT", "player", nickname="Rude")
    command("ban", "Rude")
    assert merge(clean, banned).json()["banned"]
    assert board(host, "4x4/all") == []
    assert [ban["nickname"] for ban in json.loads(command("ban", "--json"))["bans"]] == ["Rude"]

    host.open_room()
    guest.join(host.match, "Loud")
    merge(later, guest, keep_devices=True)
    command("ban", "Loud")
    assert profile(later)["banned"]
    host.until_member(guest.seat, removed=True)


def test_devices_with_the_same_list_find_each_other_on_an_emptied_server(registry):
    def ids(device):
        return [it["id"] for it in device.devices()]

    def relink(device, listed):
        return device.ask("POST", "relink", devices=listed).json()

    with online(scratch_database()) as before:
        laptop = Device(before.url)
        phone, tablet, stolen = (laptop.another() for _ in range(3))
        stale = ids(stolen)
        laptop.ask("DELETE", f"devices/{hash_of(stolen.token)[:16]}")
        listed = ids(laptop)
        assert relink(laptop, listed) == {"relinked": False}
    for device in (laptop, phone, tablet, stolen):
        device.url = registry.url
    phone.ask("PUT", "player", nickname="Ann")
    assert relink(laptop, listed) == relink(phone, listed[::-1]) == {"relinked": True}
    laptop.exchange(game="mine")
    assert (phone.everything(), profile(laptop)["nickname"]) == ({"game": "mine"}, "Ann")
    assert sorted(ids(phone)) == sorted(listed)

    assert relink(stolen, listed)["code"] == "refused"
    relink(stolen, stale)
    assert (stolen.everything(), len(ids(laptop))) == ({}, 3)
    # One that is not back yet can be signed out all the same.
    laptop.ask("DELETE", f"devices/{hash_of(tablet.token)[:16]}").raise_for_status()
    assert (relink(tablet, listed)["code"], tablet.everything()) == ("signed_out", {})
    # A deletion is no loss.
    listed = ids(laptop)
    laptop.ask("DELETE", "player").raise_for_status()
    assert (relink(laptop, listed), ids(laptop)) == ({"relinked": False}, [])


def test_a_sign_out_is_repeated_to_an_emptied_server_whoever_is_back_first(registry):
    def relink(device, among, gone=()):
        devices, gone = ([hash_of(it.token)[:16] for it in some] for some in (among, gone))
        return device.ask("POST", "relink", devices=devices, signed_out=gone).json()

    # The laptop had signed the stolen device out, and the phone had not heard of that.
    for laptop_is_first in (True, False):
        laptop, phone, stolen = stale = [Device(registry.url) for _ in range(3)]
        if laptop_is_first:
            relink(laptop, [laptop, phone], [stolen])
        for device in (stolen, phone):
            assert relink(device, stale) == {"relinked": not laptop_is_first}
        stranger = Device(registry.url)
        relink(stranger, [stranger, laptop], [phone])
        assert phone.exchange(game="private")["stored"]
        relink(laptop, [laptop, phone], [stolen])
        assert "private" not in json.dumps(stolen.exchange())
