"""A match's WebSocket."""

import asyncio
import contextlib
import logging
import re
from collections import Counter
from collections.abc import Set
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter, ValidationError

from tilefold.core.errors import MalformedError
from tilefold.online import events
from tilefold.online.errors import BANNED, SIGNED_OUT
from tilefold.online.live_match import LiveMatch
from tilefold.online.match import Match
from tilefold.online.registry import MatchRegistry
from tilefold.online.requests import Why
from tilefold.online.storage.database import DatabaseAwayError
from tilefold.online.storage.names import nickname_of
from tilefold.server import messages
from tilefold.server.budgets import ADDRESS_SPENT, BYTES_FOR_A_MOVE, Budgets
from tilefold.server.hosts import Address
from tilefold.server.limits import Allowance, Pacing, client_of
from tilefold.server.matches import MATCH_ID
from tilefold.server.refusals import DATABASE_AWAY, first_fault
from tilefold.server.rooms import requests as room_requests
from tilefold.server.rooms.feed import Feeds
from tilefold.server.rooms.messages import RoomMessage, Viewer
from tilefold.server.sign_outs import SignOuts

log = logging.getLogger("tilefold")

MAX_MESSAGE = 1024
BURST = 150
PER_SECOND = 40
MAX_CONNECTIONS = 10_000
MAX_PER_ADDRESS = 2000
_HELLO_WITHIN = 10
_MAX_UNSENT = 1000

_TURNED_AWAY = {
    "unknown": "There is no such match, or it has been cleared away.",
    "banned": BANNED,
    "signed_out": SIGNED_OUT,
    "spent": ADDRESS_SPENT,
    "database": DATABASE_AWAY,
    "limited": f"Over the limit of {BURST} messages at once and then {PER_SECOND} a second.",
    "busy": "There are too many connections; try again shortly.",
    "slow": "The connection is too slow to follow the match.",
    "silent": f"A hello is due within {_HELLO_WITHIN} seconds.",
}


_Message = messages.FromClient | room_requests.FromClient
_READER: TypeAdapter[_Message] = TypeAdapter(Annotated[_Message, Field(discriminator="type")])


class _StateToSend(NamedTuple):
    """A long game's state is megabytes of text, so it is serialised only when it is sent."""

    match: Match
    refusal: Why | None


class Connection:
    """A live match's visitor. Its outbox means that a slow reader holds nobody else up."""

    def __init__(
        self,
        socket: WebSocket,
        registry: MatchRegistry,
        pacing: Pacing,
        feeds: Feeds,
        sign_outs: SignOuts,
        match_id: str,
    ) -> None:
        self.player = ""
        self.is_passive = False
        self._socket = socket
        self._registry = registry
        self._pacing = pacing
        self._feeds = feeds
        self._sign_outs = sign_outs
        self._match_id = match_id
        self._live: LiveMatch | None = None
        self._outbox: asyncio.Queue[str | _StateToSend | None] = asyncio.Queue()
        self._closing = False
        self._wants_presence = False
        self._known_turns: messages.KnownTurns | None = None
        self._told_away: Set[int] | None = None
        self._viewer = Viewer("")
        self._told_of_room: object = None

    def see_match(self, match: Match, refusal: Why | None) -> None:
        self._send(_StateToSend(match, refusal))
        if match.policy.has_host and self._live:
            self._told_of_room = self._viewer.state_change_key(match)
            role = None if self.is_passive else self._viewer.role_in(match)
            self._feeds.follow(self._live, self._send, role)

    def see_change(self, match: Match) -> None:
        # What the others in a room do comes with the standings.
        is_news = not match.policy.has_host or (
            self._viewer.state_change_key(match) != self._told_of_room
        )
        if is_news:
            self.see_match(match, None)

    def see_away(self, seats: Set[int]) -> None:
        if self._wants_presence and seats != self._told_away:
            self._told_away = seats
            self._send(messages.PresenceMessage(away=sorted(seats)).model_dump_json())

    def see_move(self, number: int, moved: events.Moved) -> None:
        self._send(messages.moved_text(number, moved))

    def see_error(self, detail: str) -> None:
        self._send(messages.Error(code="malformed", detail=detail).model_dump_json())

    def disconnect(self, code: str) -> None:
        if not self._closing:
            self._closing = True
            if code in ("limited", "busy", "slow"):
                log.warning("Turned away %s: %s", client_of(self._socket), _TURNED_AWAY[code])
            error = messages.Error(code=code, detail=_TURNED_AWAY[code])
            self._outbox.put_nowait(error.model_dump_json())
            self._outbox.put_nowait(None)

    async def run(self) -> None:
        sending = asyncio.create_task(self._keep_sending())
        waiting = asyncio.get_running_loop().call_later(_HELLO_WITHIN, self._check_greeted)
        allowance = Allowance(BURST, PER_SECOND)
        try:
            while (frame := await self._socket.receive())["type"] == "websocket.receive":
                if not allowance.take():
                    self.disconnect("limited")
                if not self._closing:
                    await self._take(frame.get("text") or frame.get("bytes") or "")
        finally:
            waiting.cancel()
            sending.cancel()
            self._sign_outs.forget(self._sign_out)
            if self._live:
                self._feeds.follow(self._live, self._send, None)
                self._live.leave(self)

    def _sign_out(self) -> None:
        self.disconnect("signed_out")

    def _check_greeted(self) -> None:
        if not self._live:
            self.disconnect("silent")

    async def _take(self, text: str | bytes) -> None:
        if len(text) > MAX_MESSAGE:
            return self.see_error(f"A message has at most {MAX_MESSAGE} characters.")
        try:
            message = _READER.validate_json(text)
        except ValidationError as error:
            return self.see_error(first_fault(error))
        if isinstance(message, messages.Ping):
            return self._send(messages.Pong(now=self._registry.clock()).model_dump_json())
        if isinstance(message, messages.Hello) and not self._live:
            return await self._greet(message)
        if not self._live or isinstance(message, messages.Hello):
            return self.see_error("A connection starts with one hello.")
        budgets: Budgets = self._socket.app.state.budgets
        if budgets.left_for(self._socket) <= 0:
            return self.disconnect("spent")
        budgets.spend(self._socket, BYTES_FOR_A_MOVE)
        try:
            if isinstance(message, room_requests.JoinMessage) and message.name is None:
                reading = partial(nickname_of, player=self.player)
                message.name = await self._registry.database.read(reading)
            return self._live.ask(self, message.request())
        except MalformedError as error:
            return self.see_error(str(error))
        except DatabaseAwayError:
            return self.disconnect("database")

    async def _greet(self, hello: messages.Hello) -> None:
        self._wants_presence, self._known_turns = hello.presence, hello.known_turns
        try:
            self.player, refusal = await self._registry.arrivals.identify(
                hello.token, self._match_id
            )
        except DatabaseAwayError:
            return self.disconnect("database")
        if refusal:
            return self.disconnect(refusal)
        self._sign_outs.watch(self._sign_out, hello.token)
        self.is_passive, self._viewer = hello.passive, Viewer(self.player, hello.projector)
        self._live = self._registry.live(self._match_id)
        return self._live.enter(self)

    def _send(self, message: _StateToSend | str) -> None:
        if self._outbox.qsize() >= _MAX_UNSENT:
            self.disconnect("slow")
        if not self._closing:
            self._outbox.put_nowait(message)

    async def _keep_sending(self) -> None:
        # The other end may be gone already, which `run` is about to learn.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while message := await self._outbox.get():
                text = message if isinstance(message, str) else await self._write_state(*message)
                await self._socket.send_text(text)
            await self._socket.close(1008)

    async def _write_state(self, match: Match, refusal: Why | None) -> str:
        turns = unknown = match.turns_of(self.player)
        if known := self._known_turns:
            unknown, self._known_turns = turns.after_known(known.count, known.crc32), None
        await self._pacing.wait_to_send(self._socket, unknown.characters)
        now = self._registry.clock()
        state = (
            RoomMessage.of(match, self._viewer, now, refusal)
            if match.policy.has_host
            else messages.State.of(match, self.player, now, refusal is not None)
        )
        state.turns_left_out = turns.length - unknown.length
        return unknown.put_into(state.model_dump_json())


def socket_routes(registry: MatchRegistry, address: Address, pacing: Pacing) -> APIRouter:
    router = APIRouter()
    connected: Counter[str] = Counter()
    feeds, sign_outs = Feeds(registry.database), SignOuts(registry.database)

    @router.websocket("/api/matches/{match_id}/socket")
    async def match_socket(socket: WebSocket, match_id: str) -> None:
        if not address.allows_origin(socket.headers):
            return await socket.close()
        await socket.accept()
        client = client_of(socket)
        connection = Connection(socket, registry, pacing, feeds, sign_outs, match_id)
        if not re.fullmatch(MATCH_ID, match_id):
            connection.disconnect("unknown")
        elif connected[client] >= MAX_PER_ADDRESS or connected.total() >= MAX_CONNECTIONS:
            connection.disconnect("busy")
        connected[client] += 1
        try:
            return await connection.run()
        finally:
            connected[client] -= 1
            if not connected[client]:
                del connected[client]

    return router
