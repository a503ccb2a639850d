"""The matchers that arrange others: sequences, alternatives, permutations and named patterns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dialog_lsp.platforms.jaicp.runtime.elements import STAR
from dialog_lsp.platforms.jaicp.runtime.matching import (
    EMPTY,
    Capture,
    Event,
    Matcher,
    Parse,
    Parses,
    Run,
    then,
)
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, Undecided

MAX_ORDERINGS = 50_000
"""A permutation whose items overlap so much that it needs more partial orders than this is given up."""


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

    def viable(self, run: Run) -> bool:
        return all(map(run.viable, self.items))

    def parses(self, run: Run, at: int) -> Parses:
        return self.extend(run, {at: EMPTY})


class Chain(Group):
    __slots__ = ()

    def extend(self, run: Run, reached: Parses) -> Parses:
        for item in self.items:
            if not (reached := item.extend(run, reached)):
                break
        return reached


class Choice(Group):
    __slots__ = ()

    def __init__(self, items: Sequence[Matcher]) -> None:
        Matcher.__init__(self, int(all(item.missing for item in items)))
        self.items = items
        if self.missing:
            self._depend(items)

    def viable(self, run: Run) -> bool:
        return any(map(run.viable, self.items))

    def extend(self, run: Run, reached: Parses) -> Parses:
        items = run.alternatives.get(self)
        if items is None:
            items = run.alternatives[self] = list(filter(run.viable, self.items))
        if len(items) == 1:
            return items[0].extend(run, reached)
        found: Parses = {}
        for item in items:
            for end, parse in item.extend(run, reached).items():
                run.keep(found, end, parse)
        return found


class Permutation(Group):
    """Only items that take text are ordered, and equal items in one order, which keeps the search small."""

    __slots__ = ()

    def extend(self, run: Run, reached: Parses) -> Parses:
        found: Parses = {}
        layer, budget = {0: reached}, MAX_ORDERINGS
        while layer:
            following: dict[int, Parses] = {}
            for used, reached in layer.items():
                left = [(1 << bit, item) for bit, item in enumerate(self.items) if not used >> bit & 1]
                for middle, parse in reached.items():
                    for _, item in left:
                        if (empty := run.parses(item, middle).get(middle)) is None:
                            break
                        parse = then(parse, empty)
                    else:
                        run.keep(found, middle, parse)
                for item, bit in {item: bit for bit, item in reversed(left)}.items():
                    for end, parse in self._advance(run, item, reached):
                        run.keep(following.setdefault(used | bit, {}), end, parse)
                if (budget := budget - len(reached)) < 0:
                    raise Undecided(f"a `{{ }}` permutation fits this request in too many ways; {SKIP_IT}")
            layer = following
        return found

    def _advance(self, run: Run, item: Matcher, reached: Parses) -> Iterable[tuple[int, Parse]]:
        if item is STAR:
            return item.extend(run, reached).items()
        return [
            (end, then(before, after))
            for middle, before in reached.items()
            for end, after in run.parses(item, middle).items()
            if end > middle
        ]


class Repeat(Matcher):
    __slots__ = ("item",)

    def __init__(self, item: Matcher) -> None:
        super().__init__(min(item.missing, 1))
        self.item = item
        self._depend([item])

    def viable(self, run: Run) -> bool:
        return run.viable(self.item)

    def parses(self, run: Run, at: int) -> Parses:
        found = dict(run.parses(self.item, at))
        for middle in range(at + 1, run.phrase.size):
            if before := found.get(middle):
                for end, after in run.parses(self.item, middle).items():
                    if end > middle:
                        run.keep(found, end, then(before, after))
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

    def viable(self, run: Run) -> bool:
        return run.viable(self.body)

    def parses(self, run: Run, at: int) -> Parses:
        key, memo = (self, at), run.memo[at]
        if key in run.growing:
            run.reentered.add(key)
            return run.growing[key]
        found = run.growing[key] = {}
        while True:
            known = len(memo)
            grew = [run.keep(found, end, parse) for end, parse in run.parses(self.body, at).items()]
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

    def viable(self, run: Run) -> bool:
        return run.viable(self.body)

    def parses(self, run: Run, at: int) -> Parses:
        return {
            end: (
                cost,
                first,
                (Capture(self.pattern, self.tag, end if first is None else first, end, events),),
            )
            for end, (cost, first, events) in run.parses(self.body, at).items()
        }
