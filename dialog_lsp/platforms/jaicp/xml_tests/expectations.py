"""What the elements after a request expect of its turn."""

from __future__ import annotations

from typing import NamedTuple

from dialog_lsp.model.cases import Mismatch
from dialog_lsp.model.turns import Json, Turn
from dialog_lsp.platforms.jaicp.runtime.staging import Observed
from dialog_lsp.platforms.jaicp.xml_tests import data
from dialog_lsp.text.source import Span


def _observed(turn: Turn) -> Observed:
    return turn.native if isinstance(turn.native, Observed) else Observed({})


def _one_line(text: str) -> str:
    return " ".join(text.split())


class Classified(NamedTuple):
    """The `class` of an `<a>`."""

    state: str
    span: Span
    of_first_state: bool = True
    excuses_error: bool = False

    def mismatch(self, turn: Turn) -> Mismatch | None:
        if turn.state == self.state:
            return None
        return Mismatch("state", self.state, turn.state or "", self.span)


class Answer(NamedTuple):
    """An `<a>`, which stands for one text reply."""

    position: int
    state: str | None
    text: str
    span: Span
    of_first_state: bool = False

    @property
    def excuses_error(self) -> bool:
        return bool(self.text)

    def mismatch(self, turn: Turn) -> Mismatch | None:
        if self.position >= len(turn.replies):
            expected = _one_line(self.text) or (f"(one from {self.state})" if self.state else "(any)")
            note = f"this is `<a>` number {self.position + 1}, and each stands for one text reply"
            return Mismatch("reply", expected, "", self.span, note)
        reply = turn.replies[self.position]
        if self.state and reply.state != self.state:
            return Mismatch("reply's state", self.state, reply.state or "", self.span)
        if self.text and not data.same_text(self.text, reply.text):
            return Mismatch("reply", _one_line(self.text), _one_line(reply.text), self.span)
        return None


class NoMoreAnswers(NamedTuple):
    checked: int
    span: Span
    of_first_state: bool = False
    excuses_error: bool = False

    def mismatch(self, turn: Turn) -> Mismatch | None:
        if len(turn.replies) <= self.checked:
            return None
        note = f"each text reply needs an `<a>`, and `{_one_line(turn.replies[self.checked].text)}` has none"
        return Mismatch("number of replies", str(self.checked), str(len(turn.replies)), self.span, note)


class ResponseData(NamedTuple):
    path: data.Path
    value: Json
    span: Span
    of_first_state: bool = False
    excuses_error: bool = True

    def mismatch(self, turn: Turn) -> Mismatch | None:
        actual = data.pick(_observed(turn).response, self.path)
        if data.holds(actual, self.value):
            return None
        return Mismatch("response data", data.shown(self.value), data.shown(actual), self.span)


class Happened(NamedTuple):
    """A reaction other than a reply, with these fields."""

    subject: str
    fields: dict[str, Json]
    span: Span
    of_first_state: bool = False
    excuses_error: bool = False

    def mismatch(self, turn: Turn) -> Mismatch | None:
        seen = _observed(turn)
        reactions = {"timeout": [seen.timeout], "new session": [seen.new_session], "mail": seen.mails}
        found = [reaction for reaction in reactions[self.subject] if reaction is not None]
        if any(data.holds(reaction, self.fields) for reaction in found):
            return None
        expected = data.shown(self.fields) if self.fields else "(any)"
        return Mismatch(self.subject, expected, ", ".join(map(data.shown, found)), self.span)
