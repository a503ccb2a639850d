"""What an XML test hands to a session in `Request.native`, and gets back in `Turn.native`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from dialog_lsp.model.turns import Json, Mock


class HttpMock(Protocol):
    def answer(self, method: str, url: str, body: str | None) -> Mock | None: ...


class Staged(NamedTuple):
    """The set-up since the last request, and the request. What is set here holds for the rest of the case."""

    request: dict[str, Json]
    """Fields of `$request`, such as `query`, `event` or `targetState`. Empty to let the pending timeout
    fire."""
    state: str | None = None
    context: Sequence[tuple[str, Json]] = ()
    """Values to merge into `session` or `client`."""
    request_data: Json = None
    raw_request: Json = None
    now: str | None = None
    """In ISO format, without a time zone."""
    random: Sequence[int] | None = None
    """The next random numbers. Under an XML test all others are 0, and the world's dice are not used."""
    mocks: Sequence[HttpMock] = ()
    """The last that answers wins. A call that none answers fails as an HTTP error, unless `integration`."""
    integration: bool = False
    """Whether the test is meant to make real calls, which then go to the world."""


class Observed(NamedTuple):
    response: dict[str, Json]
    """`$response`, with every reply in the platform's shape."""
    timeout: dict[str, Json] | None = None
    """The `targetState`, and the `interval` in seconds, of the timeout that this turn set."""
    new_session: dict[str, Json] | None = None
    mails: Sequence[dict[str, Json]] = ()
