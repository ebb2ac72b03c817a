"""Every route and every socket message, as each of the wrong players. A new one needs a row."""

import json
from types import SimpleNamespace

import pytest
from fastapi.routing import iter_route_contexts

from tests.online.test_copies import Device
from tests.online.test_rooms import gather, start
from tests.players import HTTP, SITE, Member, online
from tests.servers import scratch_database, without_engine
from tilefold.online.players import hash_of
from tilefold.server import sockets

# The signed-out device was the owner's. The projector offers its link's key as its token.
ASKERS = ("nobody", "signed_out", "stranger", "projector", "guest", "removed")
CODE = {"code": "0" * 20}


def anyone(status):
    return [status] * len(ASKERS)


def players(status, guests=None):
    return [401, 401, status, status, guests or status, guests or status]


# The answer to each asker, and what is sent. Those that change the asker come last.
ROUTES = {
    "GET /api/health": (anyone(200), None),
    "GET /api/health/database": (anyone(200), None),
    "GET /api/leaderboards/{mode}/{period}": ([200, 401, *[200] * 4], None),
    "GET /api/entries/{match_id}": (anyone(404), None),
    "GET /api/matches/{match_id}/invite": (anyone(200), None),
    "GET /api/matches/{match_id}/record": (players(404), None),
    "POST /api/entries": (players(404), {"match": "{ranked}", "nickname": "Thief"}),
    "GET /api/attempts": (players(200), None),
    "GET /api/attempts/{mode}": (players(200), None),
    "GET /api/matches": (players(200), None),
    "GET /api/room-codes/{code}": (anyone(200), None),
    "GET /api/rooms/{room}/invite": (anyone(200), None),
    "GET /api/rooms": (players(200), None),
    "GET /api/rooms/{room}/results": (players(403), None),
    "GET /api/rooms/{room}/history": (players(403), None),
    "GET /api/rooms/{room}/games": (players(403, guests=200), None),
    "GET /api/rooms/{room}/games/{number}/{seat}": (players(403), None),
    "DELETE /api/rooms/{room}": (players(403), None),
    "GET /api/player": (players(200), None),
    "GET /api/devices": (players(200), None),
    "DELETE /api/devices/{device}": (players(404), None),
    "POST /api/copy": (players(200), {"changes": [{"key": "game", "data": "theirs"}]}),
    "POST /api/relink": (players(422), {"devices": ["{device}", "{gone}"]}),
    "POST /api/player/merge": (players(404), {"token": "{signed_out}"}),
    "POST /api/sign-in/preview": (players(404), CODE),
    "POST /api/sign-in": ([401, *[404] * 5], CODE),
    "POST /api/transfers/preview": (players(404), CODE),
    "POST /api/transfers/claim": ([401, *[404] * 5], CODE),
    "PUT /api/sign-in-code": (players(422), {"code": "{sign_in_code}"}),
    "POST /api/cookie/token": (anyone(200), None),
    "PUT /api/cookie/token": ([401, *[200] * 5], None),
    "DELETE /api/cookie/token": (anyone(200), None),
    "POST /api/sign-in-code": (players(201), None),
    "POST /api/transfers": (players(201), None),
    "DELETE /api/transfers": (players(200), None),
    "POST /api/attempts": (players(200), {"mode": "4x4"}),
    "POST /api/matches": (players(201), {}),
    "POST /api/rooms": (players(201), {}),
    "POST /api/pairing": (players(200), None),
    "DELETE /api/pairing": (players(200), None),
    "PUT /api/player": (players(200), {"nickname": "Other"}),
    "PUT /api/copy": (players(200), {"on": False}),
    "DELETE /api/player": (players(200), None),
}
SOCKET = "/api/matches/{match_id}/socket"
# These know nothing of any player.
COMPUTING = {"POST /api/hint", "/api/hint/socket", "POST /api/import", "POST /api/review"}
PAGES = {"/", "/{name}", "/v/{name:path}", "/join", "/join/", "/api/openapi.json"}

# Each would change the room, or the seat of the guest called Annabel, if the host sent it.
HOSTS_MESSAGES = {
    "start": {"round": 1},
    "stop": {"round": 1},
    "new_term": {"round": 1},
    "terms": {"size": "3x3"},
    "title": {"title": "Taken"},
    "lock": {},
    "rename": {"name": "Taken", "seat": 1},
    "remove": {"seat": 1},
    "answer": {"claim": 1, "granted": True},
    "new_projector_link": {},
    "close": {},
}
SEATS_MESSAGES = {
    "move": {"round": 1, "number": 1, "move": "left"},
    **{kind: {"round": 1} for kind in ("resign", "rematch", "restart")},
}
ANYONES_MESSAGES = {"hello", "ping", "join", "claim"}


@pytest.fixture
def world():
    """An owner with something of every kind, whose room has had one round."""
    with online(scratch_database()) as site:
        host, guests = gather([site.url], ["Annabel", "Bartholomew", "Rudolph"])
        start(host, guests)
        site.clock.ahead += 3
        for guest in guests:
            guest.move(4)
        host.wish("stop")
        host.send("remove", seat=3)
        claimant = Member(site.url)
        claimant.connect(host.match)
        claimant.send("claim", name="Annabel")
        while not host.until("room")["host"]["claims"]:
            pass

        owner = Device(site.url)
        owner.token = host.token
        owner.exchange(game="Private copy")
        code, ids = owner.ask("POST", "sign-in-code").json()["code"], {}
        for mode, name in (("daily", "Owner"), ("4x4", None)):
            owner.finish_attempt(mode, 20, name)
            ids[mode] = owner.match
        gone = owner.another(code)
        owner.ask("DELETE", f"devices/{hash_of(gone.token)[:16]}").raise_for_status()
        owner.ask("POST", "transfers").raise_for_status()
        key = host.state["host"]["projector"]
        tokens = [None, gone.token, Device(site.url).token, key, guests[1].token, guests[2].token]
        yield SimpleNamespace(
            url=site.url,
            owner=owner,
            host=host,
            tokens=dict(zip(ASKERS, tokens, strict=True)),
            values={
                **{"match_id": ids["daily"], "ranked": ids["4x4"], "room": host.match},
                **{"mode": "4x4", "period": "all", "number": 1, "seat": 1, "sign_in_code": code},
                **{"device": hash_of(owner.token)[:16], "gone": hash_of(gone.token)[:16]},
                "signed_out": gone.token,
                "code": owner.ask("GET", f"rooms/{host.match}/invite").json()["code"],
            },
        )


def owners_view(world):
    room = f"rooms/{world.host.match}"
    routes = ("player", "devices", "attempts", "attempts/daily", "rooms", f"{room}/games/1/1")
    return [
        world.owner.everything(),
        *(world.owner.ask("GET", route).raise_for_status().json() for route in routes),
    ]


def test_every_route_and_message_has_a_row():
    app = without_engine(SITE)
    found = {
        f"{method} {route.path}".strip()
        for route in iter_route_contexts(app.routes)
        for method in route.methods or [""]
        if route.path not in PAGES
    }
    assert found == {*ROUTES, SOCKET, *COMPUTING}
    messages = sockets._READER.json_schema()["discriminator"]["mapping"]
    assert set(messages) == {*HOSTS_MESSAGES, *SEATS_MESSAGES, *ANYONES_MESSAGES}


def test_no_route_shows_or_changes_what_is_anothers(world):
    before, answered = owners_view(world), {}
    private = ["Private copy", "Annabel", world.owner.token, hash_of(world.owner.token)[:12]]
    private += [world.values["ranked"], world.values["sign_in_code"]]
    for route, (_, body) in ROUTES.items():
        method, path = route.format(**world.values).split()
        content = None if body is None else json.dumps(body)
        for name, value in world.values.items():
            content = content and content.replace(f"{{{name}}}", str(value))
        for asker, token in world.tokens.items():
            headers = {"Content-Type": "application/json"}
            headers |= {"Authorization": f"Bearer {token}"} if token else {}
            answer = HTTP.request(method, world.url + path[1:], content=content, headers=headers)
            answered.setdefault(route, []).append(answer.status_code)
            assert [text for text in private if text in answer.text] == [], (route, asker)
    assert answered == {route: statuses for route, (statuses, _) in ROUTES.items()}
    assert owners_view(world) == before


def test_no_socket_obeys_the_wrong_player(world):
    room, before = world.host.match, world.host.connect(world.host.match) | {"now": None}
    for asker, token in world.tokens.items():
        member = Member(world.url)
        member.token = token
        refusal = {"nobody": "malformed", "signed_out": "signed_out"}.get(asker)
        for private in ("match_id", "ranked"):
            assert member.connect(world.values[private])["code"] == (refusal or "unknown")
        first = member.connect(room, hello={"projector": token} if asker == "projector" else {})
        if refusal:
            assert first["code"] == refusal
            continue
        role = asker if asker in ("guest", "projector") else None
        assert (first["role"], first["host"]) == (role, None)
        for kind, fields in (HOSTS_MESSAGES | ({} if role == "guest" else SEATS_MESSAGES)).items():
            assert member.refusal(kind, **fields), (asker, kind)
    assert world.host.connect(room) | {"now": None} == before
