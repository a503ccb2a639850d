"""Matches compiled patterns against a phrase, by dynamic programming over its positions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, Undecided
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase

MAX_ORDERINGS = 50_000
"""A permutation whose items overlap so much that it needs more partial orders than this is given up."""


class Capture(NamedTuple):
    """What a named pattern took."""

    pattern: str
    tag: str
    start: int
    end: int
    events: tuple[Event, ...]


class Value(NamedTuple):
    content: Any


class Weight(NamedTuple):
    factor: float
    shift: float


class Assumption(NamedTuple):
    text: str


class Doubt(NamedTuple):
    """The platform may well not match here."""

    text: str


class Approximation(NamedTuple):
    text: str


class Gap(NamedTuple):
    """An element that we cannot run was taken to match."""

    reason: str


Event = Capture | Value | Weight | Assumption | Doubt | Approximation | Gap
Parse = tuple[float, int | None, tuple[Event, ...]]
"""The cost, the first token taken, and what happened on the way."""
Parses = dict[int, Parse]
"""The cheapest parse for each end."""

EMPTY: Parse = 0.0, None, ()

Hope = Literal["gap", "stand-in"]
"""A kind of element that may match more on the platform than it does here."""


class Matcher:
    """A node of a compiled pattern. The nodes also form an index: see `awaken`."""

    __slots__ = ("missing", "parents")

    def __init__(self, missing: int = 0) -> None:
        self.missing = missing
        """How many of its parts the request must wake for it to stand a chance. With 0 it always does."""
        self.parents: list[Matcher] = []

    def _depend(self, parts: Iterable[Matcher]) -> None:
        for part in parts:
            if part.missing:
                part.parents.append(self)

    def parses(self, run: Run, at: int) -> Parses:
        raise NotImplementedError


def awaken(leaves: Iterable[Matcher]) -> set[Matcher]:
    """These leaves, and every node whose required words are among them. It visits only their ancestors."""
    awake = set(leaves)
    pending = list(awake)
    missing: dict[Matcher, int] = {}
    for matcher in pending:
        for parent in matcher.parents:
            left = missing[parent] = missing.get(parent, parent.missing) - 1
            if left == 0:
                awake.add(parent)
                pending.append(parent)
    return awake


class Run:
    """One phrase, and what each matcher gave at each of its positions."""

    def __init__(self, phrase: Phrase, awake: set[Matcher], hope: Hope | None = None) -> None:
        self.phrase = phrase
        self.awake = awake
        self.hope = hope
        """The elements that match all that they might, rather than nothing."""
        self.met: set[Hope] = set()
        self.alternatives: dict[Matcher, list[Matcher]] = {}
        self.memo: list[dict[Matcher, Parses]] = [{} for _ in range(phrase.size + 1)]
        self.growing: dict[tuple[Matcher, int], Parses] = {}
        self.reentered: set[tuple[Matcher, int]] = set()

    def parses(self, matcher: Matcher, at: int) -> Parses:
        found = self.memo[at].get(matcher)
        if found is None:
            found = self.memo[at][matcher] = matcher.parses(self, at)
        return found

    def whole(self, matcher: Matcher) -> Parse | None:
        """The cheapest parse that leaves no word over; of equal ones, that which takes the final marks."""
        if matcher.missing and matcher not in self.awake:
            return None
        phrase, parses = self.phrase, self.parses(matcher, 0)
        ends = [end for end in parses if phrase.next_word[end] == phrase.size]
        return parses[min(ends, key=lambda end: (parses[end][0], -end))] if ends else None


def _keep(parses: Parses, end: int, parse: Parse) -> bool:
    better = end not in parses or parse[0] < parses[end][0] - 1e-9
    if better:
        parses[end] = parse
    return better


def _then(before: Parse, after: Parse) -> Parse:
    return before[0] + after[0], after[1] if before[1] is None else before[1], before[2] + after[2]


class Effect(Matcher):
    """Takes no text, and only records events."""

    __slots__ = ("parse",)

    def __init__(self, *events: Event) -> None:
        super().__init__()
        self.parse: Parse = 0.0, None, events

    def parses(self, run: Run, at: int) -> Parses:
        return {at: self.parse}


class Group(Matcher):
    __slots__ = ("items",)

    def __init__(self, items: Sequence[Matcher]) -> None:
        super().__init__(sum(1 for item in items if item.missing))
        self.items = items
        self._depend(items)


class Chain(Group):
    __slots__ = ()

    def parses(self, run: Run, at: int) -> Parses:
        reached = {at: EMPTY}
        for item in self.items:
            earlier, reached = reached, {}
            for middle, before in earlier.items():
                for end, after in run.parses(item, middle).items():
                    _keep(reached, end, _then(before, after))
            if not reached:
                break
        return reached


class Choice(Matcher):
    __slots__ = ("items",)

    def __init__(self, items: Sequence[Matcher]) -> None:
        super().__init__(int(all(item.missing for item in items)))
        self.items = items
        if self.missing:
            self._depend(items)

    def parses(self, run: Run, at: int) -> Parses:
        items = run.alternatives.get(self)
        if items is None:
            awake = run.awake
            items = run.alternatives[self] = [
                item for item in self.items if item in awake or not item.missing
            ]
        if len(items) == 1:
            return run.parses(items[0], at)
        found: Parses = {}
        for item in items:
            for end, parse in run.parses(item, at).items():
                _keep(found, end, parse)
        return found


class Permutation(Group):
    """Only items that take text are ordered, and equal items in one order, which keeps the search small."""

    __slots__ = ()

    def parses(self, run: Run, at: int) -> Parses:
        found: Parses = {}
        layer, budget = {0: {at: EMPTY}}, MAX_ORDERINGS
        while layer:
            following: dict[int, Parses] = {}
            for used, reached in layer.items():
                left = [(1 << bit, item) for bit, item in enumerate(self.items) if not used >> bit & 1]
                distinct = {item: bit for bit, item in reversed(left)}
                for middle, before in reached.items():
                    empties = [empty for _, item in left if (empty := run.parses(item, middle).get(middle))]
                    if len(empties) == len(left):
                        done = before
                        for empty in empties:
                            done = _then(done, empty)
                        _keep(found, middle, done)
                    for item, bit in distinct.items():
                        for end, after in run.parses(item, middle).items():
                            if end > middle:
                                _keep(following.setdefault(used | bit, {}), end, _then(before, after))
                budget -= len(reached)
                if budget < 0:
                    raise Undecided(f"a `{{ }}` permutation fits this request in too many ways; {SKIP_IT}")
            layer = following
        return found


class Repeat(Matcher):
    __slots__ = ("item",)

    def __init__(self, item: Matcher) -> None:
        super().__init__(min(item.missing, 1))
        self.item = item
        self._depend([item])

    def parses(self, run: Run, at: int) -> Parses:
        found = dict(run.parses(self.item, at))
        for middle in range(at + 1, run.phrase.size):
            if before := found.get(middle):
                for end, after in run.parses(self.item, middle).items():
                    if end > middle:
                        _keep(found, end, _then(before, after))
        return found


class Named(Matcher):
    """The body of a named pattern. It may use itself, even at its own start."""

    __slots__ = ("body",)

    def __init__(self) -> None:
        super().__init__(1)

    def define(self, body: Matcher) -> None:
        self.body = body
        self._depend([body])
        if not body.missing:
            # Its users were built in the belief that it requires a word.
            pending: list[Matcher] = [self]
            for matcher in pending:
                if matcher.missing:
                    matcher.missing -= 1
                    if not matcher.missing:
                        pending += matcher.parents

    def parses(self, run: Run, at: int) -> Parses:
        key, memo = (self, at), run.memo[at]
        if key in run.growing:
            run.reentered.add(key)
            return run.growing[key]
        found = run.growing[key] = {}
        while True:
            known = len(memo)
            grew = [_keep(found, end, parse) for end, parse in run.parses(self.body, at).items()]
            if key not in run.reentered or not any(grew):
                del run.growing[key]
                return found
            # What was worked out at this position rests on fewer parses than there now are.
            while len(memo) > known:
                memo.popitem()


class Captured(Matcher):
    __slots__ = ("body", "pattern", "tag")

    def __init__(self, body: Matcher, pattern: str, tag: str) -> None:
        super().__init__(min(body.missing, 1))
        self._depend([body])
        self.body = body
        self.pattern = pattern
        self.tag = tag

    def parses(self, run: Run, at: int) -> Parses:
        return {
            end: (
                cost,
                first,
                (Capture(self.pattern, self.tag, end if first is None else first, end, events),),
            )
            for end, (cost, first, events) in run.parses(self.body, at).items()
        }
