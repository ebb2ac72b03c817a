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
def online(database_url, address=None, max_gigabytes=20, **options):
    """A server in this process, with a clock of its own."""
    registry = MatchRegistry(Database(database_url), Clock())
    with serving(without_engine(SITE, registry, address, max_gigabytes), **options) as registry.url:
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

    def connect(self, match, url=None, hello=None, **options):
        """Returns the first answer."""
        self.match = match
        address = f"ws{(url or self.url)[4:]}api/matches/{match}/socket"
        self.socket = connect(
            address, proxy=None, max_queue=None, close_timeout=1, **options
        ).__enter__()
        # A refusal can arrive before the hello has left.
        with suppress(ConnectionClosed):
            self.send("hello", token=self.token, **hello or {})
        return self.receive()

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(30))
        if message["type"] == "state":
            self.state = message
            if message["you"] is not None:
                self.seat = message["you"]
                own = message["seats"][self.seat]
                self.board, self.number = Board.parse(own["board"]), own["number"]
        elif message["type"] == "moved" and message["seat"] == self.state["you"]:
            self._follow(message)
        return message

    def _follow(self, moved):
        self.number = moved["number"]
        if moved["value"]:
            self.board = self.board.slide(moved["move"]).board.place(moved["cell"], moved["value"])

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
        """Sends them all at once, and waits for the last to be acknowledged.

        The first slides on any deal, since a move that slides nothing is not stored.
        """
        first, last = self.number + 1, self.number + count
        usual, legal = CIRCLE[first % 4], self.board.legal_moves
        self.send_move(first, legal[0] if legal and usual not in legal else usual)
        for number in range(first + 1, last + 1):
            self.send_move(number)
        return self.until("moved", seat=self.seat, number=last)

    def finish_attempt(self, mode, moves, nickname=None):
        """Plays a daily or ranked game for so many moves, ends it, and returns its score."""
        self.connect(self.ask("POST", "attempts", mode=mode).json()["id"])
        self.move(moves)
        self.wish("resign")
        score = self.until("state")["seats"][0]["score"]
        if nickname:
            self.ask("POST", "entries", match=self.match, nickname=nickname).raise_for_status()
        return score


class Member(Player):
    """Someone in a room."""

    def open_room(self, **terms):
        return self.connect(self.ask("POST", "rooms", **{"size": "4x4"} | terms).json()["id"])

    def connect(self, match, url=None, **options):
        self.members = {}
        return super().connect(match, url, **options)

    def join(self, room, name):
        self.connect(room)
        self.send("join", name=name)
        while not self.state["you"]:
            self.receive()
        return self

    def receive(self):
        message = json.loads(self.socket.recv(30))
        if message["type"] == "room":
            self.state = message
            if own := message["you"]:
                self.seat, self.number = own["seat"], own["number"]
                self.board = Board.parse(own["board"])
        elif message["type"] == "members":
            self.members |= {member["seat"]: member for member in message["members"]}
        elif message["type"] == "moved":
            self._follow(message)
        return message

    def refusal(self, kind, **fields):
        self.send(kind, **fields)
        while not self.until("room")["refused"]:
            pass
        return self.state["refused"]

    def results(self, query=""):
        """The rows of the host's spreadsheet, without its headings."""
        answer = self.ask("GET", f"rooms/{self.match}/results{query}").raise_for_status()
        return answer.text.splitlines()[1:]

    def until_member(self, seat, **fields):
        while not fields.items() <= self.members.get(seat, {}).items():
            self.receive()
