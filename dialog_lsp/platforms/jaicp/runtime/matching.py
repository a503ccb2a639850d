"""Matches compiled patterns against a phrase, by dynamic programming over its positions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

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
    text: str


class Weight(NamedTuple):
    factor: float
    shift: float


class Assumption(NamedTuple):
    text: str


class Gap(NamedTuple):
    """An element that we cannot run was taken to match."""

    reason: str


Event = Capture | Value | Weight | Assumption | Gap
Parse = tuple[float, int | None, tuple[Event, ...]]
"""The cost, the first token taken, and what happened on the way."""
Parses = dict[int, Parse]
"""The cheapest parse for each end."""

EMPTY: Parse = 0.0, None, ()


class Matcher:
    __slots__ = ()

    def parses(self, run: Run, at: int) -> Parses:
        raise NotImplementedError


class Run:
    """One phrase, and what each matcher gave at each of its positions."""

    def __init__(self, phrase: Phrase, *, hopeful: bool) -> None:
        self.phrase = phrase
        self.hopeful = hopeful
        """Whether an element that we cannot run matches all that it might, rather than nothing."""
        self.met_gap = False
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
        self.parse: Parse = 0.0, None, events

    def parses(self, run: Run, at: int) -> Parses:
        return {at: self.parse}


class Group(Matcher):
    __slots__ = ("items",)

    def __init__(self, items: Sequence[Matcher]) -> None:
        self.items = items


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


class Choice(Group):
    __slots__ = ()

    def parses(self, run: Run, at: int) -> Parses:
        found: Parses = {}
        for item in self.items:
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
        self.item = item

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

    body: Matcher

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
