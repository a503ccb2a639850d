"""Stands in for the token service, which says whether the user has signed in to a connection."""

from __future__ import annotations

import re

from dialog_lsp.model.turns import Json, World
from dialog_lsp.platforms.adaptive.runtime.values import copied

_CODE = re.compile(r"\d{6}")


class TokenService:
    """A token is a record with `token`. With a `magicCode` it is withheld until the user types that."""

    def __init__(self, world: World) -> None:
        self.scripted: list[dict[str, Json]] | None = None
        """A test script's tokens. Without a script, the mock for `Microsoft.OAuthInput` gives them."""
        self._world = world
        self._codes: set[tuple[str, str]] = set()
        self._signed_out: set[str] = set()

    def token(self, connection: str, said: str = "") -> Json:
        if code := _CODE.search(said):
            self._codes.add((connection, code[0]))
            if self.scripted is None:
                self._signed_out.discard(connection)
        if connection in self._signed_out:
            return None
        for record in self._records(connection):
            needed = record.get("magicCode")
            if not needed or (connection, str(needed)) in self._codes:
                shown = {key: value for key, value in record.items() if key not in ("magicCode", "$kind")}
                return {"connectionName": connection, "token": "mock-token"} | copied(shown)
        return None

    def sign_out(self, connection: str) -> None:
        """A script's token is then gone for good, and a mock's until the user types a code."""
        self._codes = {pair for pair in self._codes if pair[0] != connection}
        self._signed_out.add(connection)

    def _records(self, connection: str) -> list[dict[str, Json]]:
        if self.scripted is not None:
            return [record for record in self.scripted if record.get("connectionName") == connection]
        body = self._world.action("Microsoft.OAuthInput").body
        return [] if body is None else [body if type(body) is dict else {"token": str(body)}]
