"""A match's WebSocket."""

import asyncio
import contextlib
import logging
import re
from collections import Counter
from typing import NamedTuple

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError

from tilefold.online import events, referee
from tilefold.online.live_match import LiveMatch
from tilefold.online.match import Match
from tilefold.online.players import player_of
from tilefold.online.registry import MatchRegistry
from tilefold.server import messages
from tilefold.server.hosts import Address
from tilefold.server.limits import Allowance, Pacing, client_of
from tilefold.server.matches import MATCH_ID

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
    "database": "The server's database is away; try again shortly.",
    "limited": f"Over the limit of {BURST} messages at once and then {PER_SECOND} a second.",
    "busy": "There are too many connections; try again shortly.",
    "slow": "The connection is too slow to follow the match.",
    "silent": f"A hello is due within {_HELLO_WITHIN} seconds.",
}


class _StateToSend(NamedTuple):
    """A long game's state is megabytes of text, so it is only written when its time has come."""

    match: Match
    refused: bool


class Connection:
    """A live match's visitor. Its outbox means that a slow reader holds nobody else up."""

    def __init__(
        self, socket: WebSocket, registry: MatchRegistry, pacing: Pacing, match_id: str
    ) -> None:
        self.player = ""
        self._socket = socket
        self._registry = registry
        self._pacing = pacing
        self._match_id = match_id
        self._live: LiveMatch | None = None
        self._outbox: asyncio.Queue[str | _StateToSend | None] = asyncio.Queue()
        self._closing = False

    def see_match(self, match: Match, refused: bool = False) -> None:
        self._send(_StateToSend(match, refused))

    def see_move(self, number: int, moved: events.Moved) -> None:
        seat, move, cell, value = moved
        self._send(messages.Moved(seat=seat, number=number, move=move, cell=cell, value=value))

    def see_error(self, detail: str) -> None:
        self._send(messages.Error(code="malformed", detail=detail))

    def turn_away(self, code: str) -> None:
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
                    self.turn_away("limited")
                if not self._closing:
                    self._take(frame.get("text") or frame.get("bytes") or "")
        finally:
            waiting.cancel()
            sending.cancel()
            if self._live:
                self._live.leave(self)

    def _check_greeted(self) -> None:
        if not self._live:
            self.turn_away("silent")

    def _take(self, text: str | bytes) -> None:
        if len(text) > MAX_MESSAGE:
            return self.see_error(f"A message has at most {MAX_MESSAGE} characters.")
        try:
            message = messages.FROM_PAGE.validate_json(text)
        except ValidationError as error:
            first = error.errors()[0]
            return self.see_error(
                f"{'.'.join(map(str, first['loc'])) or 'message'}: {first['msg']}."
            )
        match message, self._live:
            case messages.Move() as move, LiveMatch() as live:
                live.ask(self, referee.Move(move.round, move.number, move.move))
            case messages.Wish() as wish, LiveMatch() as live:
                kind = referee.Resign if wish.type == "resign" else referee.Rematch
                live.ask(self, kind(wish.round))
            case messages.Hello() as hello, None:
                self.player = player_of(hello.token)
                self._live = self._registry.live(self._match_id)
                self._live.enter(self)
            case messages.Ping(), _:
                self._send(messages.Pong())
            case _:
                self.see_error("A connection starts with one hello.")
        return None

    def _send(self, message: BaseModel | _StateToSend) -> None:
        if self._outbox.qsize() >= _MAX_UNSENT:
            self.turn_away("slow")
        if not self._closing:
            self._outbox.put_nowait(
                message.model_dump_json() if isinstance(message, BaseModel) else message
            )

    async def _keep_sending(self) -> None:
        # The other end may be gone already, which `run` is about to learn.
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while message := await self._outbox.get():
                text = message if isinstance(message, str) else await self._write_state(*message)
                await self._socket.send_text(text)
            await self._socket.close(1008)

    async def _write_state(self, match: Match, refused: bool) -> str:
        await self._pacing.wait_to_send(self._socket, match.turns_of(self.player).characters)
        return messages.State.text_of(match, self.player, self._registry.clock(), refused)


def socket_routes(registry: MatchRegistry, address: Address, pacing: Pacing) -> APIRouter:
    router = APIRouter()
    connected: Counter[str] = Counter()

    @router.websocket("/api/matches/{match_id}/socket")
    async def match_socket(socket: WebSocket, match_id: str) -> None:
        if not address.allows_origin(socket.headers):
            return await socket.close()
        await socket.accept()
        client = client_of(socket)
        connection = Connection(socket, registry, pacing, match_id)
        if not re.fullmatch(MATCH_ID, match_id):
            connection.turn_away("unknown")
        elif connected[client] >= MAX_PER_ADDRESS or connected.total() >= MAX_CONNECTIONS:
            connection.turn_away("busy")
        connected[client] += 1
        try:
            return await connection.run()
        finally:
            connected[client] -= 1
            if not connected[client]:
                del connected[client]

    return router
