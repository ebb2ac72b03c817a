"""The server's dealer. Tiles already seen say nothing about those to come."""

import hmac
import secrets
from dataclasses import dataclass

from tilefold.core.dealer import Dealer


def new_secret() -> str:
    return secrets.token_hex(32)


@dataclass(frozen=True, repr=False)
class SecretDealer(Dealer):
    secret: str
    four_chance: float

    def _draw(self, index: int) -> int:
        digest = hmac.digest(self.secret.encode(), index.to_bytes(8), "sha256")
        return int.from_bytes(digest[:4])
