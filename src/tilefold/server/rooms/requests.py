"""What a client says only in a room. docs/api.md describes the conversation."""

from typing import Annotated, Literal

from pydantic import Field

from tilefold.online import requests
from tilefold.online.players import clean_nickname, clean_title
from tilefold.server.matches import Race
from tilefold.server.messages import Strict

MAX_TRIES = 20
Text = Annotated[str, Field(max_length=400)]


class Terms(Race):
    goal: int | Literal["auto", "endless"] = 512


class SetTerms(Terms):
    type: Literal["terms"]

    def request(self) -> requests.Request:
        return requests.SetTerms(self.rules, self.seconds)


class Start(Strict):
    type: Literal["start"]
    round: int
    until: float | None = None
    tries: int = Field(3, ge=1, le=MAX_TRIES)

    def request(self) -> requests.Request:
        return requests.Start(self.round, self.until, self.tries)


class Join(Strict):
    type: Literal["join"]
    plays: bool = True
    name: Text | None = None
    instead_of: int | None = None
    may_claim: bool = False

    def request(self) -> requests.Request:
        name = None if self.name is None else clean_nickname(self.name)
        return requests.Join(self.plays, name, self.instead_of, self.may_claim)


class Claim(Strict):
    type: Literal["claim"]
    name: Text | None

    def request(self) -> requests.Request:
        return requests.Claim(None if self.name is None else clean_nickname(self.name))


class Answer(Strict):
    type: Literal["answer"]
    claim: int
    granted: bool

    def request(self) -> requests.Request:
        return requests.Answer(self.claim, self.granted)


class Rename(Strict):
    type: Literal["rename"]
    name: Text
    seat: int | None = None

    def request(self) -> requests.Request:
        return requests.Rename(clean_nickname(self.name), self.seat)


class Title(Strict):
    type: Literal["title"]
    title: Text

    def request(self) -> requests.Request:
        return requests.Title(clean_title(self.title))


class Lock(Strict):
    type: Literal["lock"]
    locked: bool = True

    def request(self) -> requests.Request:
        return requests.Lock(self.locked)


class Remove(Strict):
    type: Literal["remove"]
    seat: int
    removed: bool = True

    def request(self) -> requests.Request:
        return requests.Remove(self.seat, self.removed)


class PlainCommand(Strict):
    type: Literal["close", "new_projector_link"]

    def request(self) -> requests.Request:
        return requests.Close() if self.type == "close" else requests.NewProjectorLink()


FromClient = (
    SetTerms | Start | Join | Claim | Answer | Rename | Title | Lock | Remove | PlainCommand
)
