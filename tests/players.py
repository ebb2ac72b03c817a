"""Programs that play online, written from docs/api.md."""

import json
import secrets
import time
from contextlib import contextmanager, suppress

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.servers import serving, without_engine
from tilefold import Board
from tilefold.online.registry import MatchRegistry
from tilefold.online.storage.database import Database
from tilefold.server.site import build_site

SITE = build_site()
HTTP = httpx.Client(timeout=30)
CIRCLE = ("left", "down", "right", "up")


class Clock:
    """Starts at noon UTC on a Wednesday, and can be put forward."""

    def __init__(self):
        self.ahead = 1_893_585_600 - time.time()

    def __call__(self):
        return time.time() + self.ahead


@contextmanager
def online(database_url, address=None, **options):
    """A server in this process, with a clock of its own."""
    registry = MatchRegistry(Database(database_url), Clock())
    with serving(without_engine(SITE, registry, address), **options) as registry.url:
        yield registry


class Player:
    def __init__(self, url):
        self.url = url
        self.token = secrets.token_hex(32)
        self.socket = None

    def ask(self, method, route, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return HTTP.request(method, f"{self.url}api/{route}", json=body or None, headers=headers)

    def open_race(self, **terms):
        return self.ask("POST", "matches", **{"seconds": 180} | terms).json()["id"]

    def connect(self, match, url=None, **options):
        """Returns the first answer."""
        self.match = match
        address = f"ws{(url or self.url)[4:]}api/matches/{match}/socket"
        self.socket = connect(
            address, proxy=None, max_queue=None, close_timeout=1, **options
        ).__enter__()
        # A refusal can arrive before the hello has left.
        with suppress(ConnectionClosed):
            self.send("hello", token=self.token)
        return self.receive()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(30))
        if message["type"] == "state":
            self.state = message
            if message["you"] is not None:
                own = message["seats"][message["you"]]
                self.board, self.number = Board.parse(own["board"]), own["number"]
        elif message["type"] == "moved" and message["seat"] == self.state["you"]:
            self.number = message["number"]
            if message["value"]:
                slid = self.board.slide(message["move"]).board
                self.board = slid.place(message["cell"], message["value"])
        return message

    def until(self, kind, **fields):
        while True:
            message = self.receive()
            if message | {"type": kind, **fields} == message:
                return message

    def wish(self, kind):
        self.send(kind, round=self.state["round"])

    def send_move(self, number, move=None):
        self.send("move", round=self.state["round"], number=number, move=move or CIRCLE[number % 4])

    def move(self, count=1):
        """Sends them all at once, and waits for the last to be acknowledged."""
        last = self.number + count
        for number in range(self.number + 1, last + 1):
            self.send_move(number)
        return self.until("moved", seat=self.state["you"], number=last)

    def finish_attempt(self, mode, moves, nickname=None):
        """Plays a daily or ranked game for so many moves, ends it, and returns its score."""
        self.connect(self.ask("POST", "attempts", mode=mode).json()["id"])
        self.move(moves)
        self.wish("resign")
        score = self.until("state")["seats"][0]["score"]
        if nickname:
            self.ask("POST", "entries", match=self.match, nickname=nickname).raise_for_status()
        return score
