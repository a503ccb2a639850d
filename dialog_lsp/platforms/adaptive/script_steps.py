"""Cuts a test script into steps: each is one input, and the assertions that follow it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dialog_lsp.model.cases import Mismatch, Step
from dialog_lsp.model.turns import Json, Request, Turn
from dialog_lsp.text.source import Span
from dialog_lsp.text.tree import Mapping, Node, find, listed, plain

PREFIX = "Microsoft.Test."


class ScriptStep(NamedTuple):
    """A `Request.native`. The session runs the assertions too, as they need the bot's memory."""

    path: str
    positions: tuple[int, ...]
    """Of its actions, in the script."""
    is_last: bool


class Failure(NamedTuple):
    """A `Turn.native`: the first assertion of a step that does not hold."""

    position: int
    subject: str
    expected: str
    actual: str
    note: str = ""


class _Assertion(NamedTuple):
    position: int
    span: Span
    of_first_state: bool = False
    excuses_error: bool = False

    def mismatch(self, turn: Turn) -> Mismatch | None:
        failure = turn.native
        if isinstance(failure, Failure) and failure.position == self.position:
            return Mismatch(failure.subject, failure.expected, failure.actual, self.span, failure.note)
        return None


def kind_of(action: Node) -> str:
    return str(plain(find(action, "$kind")) or "").removeprefix(PREFIX)


def _is_assertion(action: Node) -> bool:
    return "Assert" in kind_of(action)


def read_steps(path: str, script: Mapping, line_at: Callable[[int], int]) -> list[Step]:
    """A script without actions has one step all the same, which loads its dialog."""
    actions = listed(script.members.get("script"))
    groups: list[list[int]] = []
    for position, action in enumerate(actions):
        if not (groups and _is_assertion(action)):
            groups.append([])
        groups[-1].append(position)
    steps = []
    for group in groups or [[]]:
        first = actions[group[0]] if group else script
        native = ScriptStep(path, tuple(group), not group or group is groups[-1])
        checks = [_Assertion(position, _span(actions[position])) for position in group]
        request = Request(_label(first), native=native)
        steps.append(Step(line_at(_span(first)[0]), request, partial(_same, _span(first)), checks))
    return steps


def _same(span: Span) -> Span:
    return span


def _span(action: Node) -> Span:
    node = find(action, "text") or find(action, "assertions") or find(action, "$kind") or action
    return node.start, node.end


def _label(action: Node) -> str:
    said: Json = plain(find(action, "text") or find(action, "activity", "text"))
    return str(said) if said and not _is_assertion(action) else f"({kind_of(action)})"
