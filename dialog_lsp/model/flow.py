"""The order in which a dialog does things: its actions, branches, loops and waits for the user."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dialog_lsp.model.facts import Access, Definition, Reference
from dialog_lsp.text.source import Span

Use = Access | Reference


class Action(NamedTuple):
    """It does what is `before`, may wait, does what is `after`, and then runs one of its branches."""

    span: Span
    before: Sequence[Use] = ()
    waits: bool = False
    after: Sequence[Use] = ()
    branches: Sequence[Sequence[Action]] = ()
    loops: bool = False
    """Whether its branch runs any number of times."""
    leaves: bool = False
    """Whether the action after it never comes next."""
    is_jump_target: bool = False

    @property
    def never_continues(self) -> bool:
        if self.leaves or self.loops or not self.branches:
            return self.leaves
        return all(any(action.never_continues for action in branch) for branch in self.branches)


class Flow(NamedTuple):
    """What one trigger does."""

    owner: Definition | None
    actions: Sequence[Action]
    at_start: bool
    """Whether it runs when its dialog is called, rather than on some later event."""


def every_action(actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        yield action
        for branch in action.branches:
            yield from every_action(branch)
