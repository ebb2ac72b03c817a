"""What a client says only in a room. docs/api.md describes the conversation."""

from typing import Annotated, Literal

from pydantic import Field

from tilefold.online import requests
from tilefold.online.players import clean_nickname, clean_title
from tilefold.server.matches import Race
from tilefold.server.messages import Strict

MAX_TRIES = 20
Text = Annotated[str, Field(max_length=400)]


class RoomTerms(Race):
    goal: int | Literal["auto", "endless"] = 512


class SetTermsMessage(RoomTerms):
    type: Literal["terms"]

    def request(self) -> requests.Request:
        return requests.SetTerms(self.rules, self.seconds)


class StartMessage(Strict):
    type: Literal["start"]
    round: int
    until: float | None = None
    tries: int = Field(3, ge=1, le=MAX_TRIES)

    def request(self) -> requests.Request:
        return requests.Start(self.round, self.until, self.tries)


class JoinMessage(Strict):
    type: Literal["join"]
    plays: bool = True
    name: Text | None = None
    instead_of: int | None = None
    may_claim: bool = False

    def request(self) -> requests.Request:
        name = None if self.name is None else clean_nickname(self.name)
        return requests.Join(self.plays, name, self.instead_of, self.may_claim)


class ClaimMessage(Strict):
    type: Literal["claim"]
    name: Text | None

    def request(self) -> requests.Request:
        return requests.Claim(None if self.name is None else clean_nickname(self.name))


class AnswerMessage(Strict):
    type: Literal["answer"]
    claim: int
    granted: bool

    def request(self) -> requests.Request:
        return requests.Answer(self.claim, self.granted)


class RenameMessage(Strict):
    type: Literal["rename"]
    name: Text
    seat: int | None = None

    def request(self) -> requests.Request:
        return requests.Rename(clean_nickname(self.name), self.seat)


class TitleMessage(Strict):
    type: Literal["title"]
    title: Text

    def request(self) -> requests.Request:
        return requests.Title(clean_title(self.title))


class LockMessage(Strict):
    type: Literal["lock"]
    locked: bool = True

    def request(self) -> requests.Request:
        return requests.Lock(self.locked)


class RemoveMessage(Strict):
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
    SetTermsMessage
    | StartMessage
    | JoinMessage
    | ClaimMessage
    | AnswerMessage
    | RenameMessage
    | TitleMessage
    | LockMessage
    | RemoveMessage
    | PlainCommand
)
