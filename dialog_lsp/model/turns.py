"""What the engine asks of a running bot, and what it gets back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Reply(NamedTuple):
    text: str
    state: str | None = None
    """The state that sent it."""


class Turn(NamedTuple):
    """A bot's whole reaction to one request."""

    replies: Sequence[Reply] = ()
    state: str | None = None
    """The first state that the request led to."""
    buttons: Sequence[str] = ()
    assumptions: Sequence[str] = ()
    error: str | None = None
    """A fault of the bot, with its file and line, even if the bot's own handler caught it."""
    undecided: str | None = None
    """Why this turn cannot be trusted, and the way out. It outranks everything else in the turn."""
    fatal: bool = False
    """Whether `error` ended the conversation."""

    @property
    def text(self) -> str:
        return " ".join([reply.text for reply in self.replies])


class Dice(Protocol):
    """The only source of chance in a bot, so that the engine can try the other outcomes."""

    def roll(self, sides: int, *, lasting: bool = True) -> int:
        """A number below `sides`. A choice is not `lasting` if it changes only this turn's wording."""

    def fraction(self) -> float:
        """A number from 0 up to, but not including, 1."""


class Session(Protocol):
    """One conversation with a new user. The same requests and dice always give the same turns."""

    def send(self, request: str) -> Turn:
        """Never raises: a fault or a gap is reported in the turn."""


class Runtime(Protocol):
    """A loaded bot."""

    def start(self, dice: Dice) -> Session:
        """A conversation that shares nothing with earlier ones."""

    def why_never_first(self, state: str) -> str | None:
        """A sentence on why no request can lead straight to this state, if that is so."""


class Unavailable(NamedTuple):
    """Stands in for a bot that cannot be run: every turn is undecided."""

    reason: str

    def start(self, dice: Dice) -> Session:
        return self

    def send(self, request: str) -> Turn:
        return Turn(undecided=self.reason)

    def why_never_first(self, state: str) -> str | None:
        return None
