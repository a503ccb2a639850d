"""The pattern elements that take text, and their costs: roughly, the letters left unexplained."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from dialog_lsp.platforms.jaicp.runtime.matching import Assumption, Event, Gap, Hope, Matcher, Parses, Run
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, Undecided, not_built
from dialog_lsp.platforms.jaicp.runtime.phrases import split

INEXACT_COST = 0.01
STAR_COST = 0.001
REGEX_SECONDS = 1.0
STAND_IN_WORDS = 4

_APOSTROPHE = (Assumption("an apostrophe splits a word in two, as other punctuation does"),)


class Word(Matcher):
    """A word or a stem. Punctuation inside it splits it, as it does the request."""

    __slots__ = ("cost", "marks_only", "open_end", "open_start", "parts")

    def __init__(self, text: str) -> None:
        super().__init__(1)
        tokens = split(text.strip("*"))
        self.marks_only = not any(token[0].isalnum() for token in tokens)
        kept = [self.marks_only or token[0].isalnum() for token in tokens]
        self.parts = [token for token, keep in zip(tokens, kept, strict=True) if keep]
        self.open_start = text.startswith("*") and kept[0]
        self.open_end = text.endswith("*") and kept[-1]
        self.cost = INEXACT_COST if self.open_start or self.open_end else 0.0

    def parses(self, run: Run, at: int) -> Parses:
        phrase, parts = run.phrase, self.parts
        if self.marks_only:
            size = len(parts)
            starts = [start for start in phrase.starts(at) if phrase.tokens[start : start + size] == parts]
            return {start + size: (0.0, start, ()) for start in starts}
        first = phrase.next_word[at]
        cost = self.cost
        for index, part in enumerate(parts):
            at = phrase.next_word[at]
            if at == phrase.size or part not in (word := phrase.tokens[at]):
                return {}
            open_start, open_end = self.open_start and not index, self.open_end and index == len(parts) - 1
            if open_start != open_end:
                fits = word.endswith(part) if open_start else word.startswith(part)
            else:
                fits = open_start or word == part
            if not fits:
                return {}
            cost += len(word) - len(part)
            at += 1
        return {at: (cost, first, _APOSTROPHE if phrase.splits_word(first) or phrase.splits_word(at) else ())}


class Garbage(Matcher):
    """`*`, or `$nonEmptyGarbage`."""

    __slots__ = ("needs_word",)

    def __init__(self, *, needs_word: bool) -> None:
        super().__init__()
        self.needs_word = needs_word

    def parses(self, run: Run, at: int) -> Parses:
        phrase, cost, first = run.phrase, STAR_COST, at
        while phrase.clings(first) and not phrase.is_word[first]:
            first += 1
        found: Parses = {} if self.needs_word else {at: (cost, None, ())}
        for token in range(at, phrase.size):
            if phrase.is_word[token]:
                cost += len(phrase.tokens[token]) + INEXACT_COST
            if token >= phrase.next_word[at] or not self.needs_word:
                found[token + 1] = cost, first if first <= token else None, ()
        return found


class OneWord(Matcher):
    __slots__ = ()

    def parses(self, run: Run, at: int) -> Parses:
        phrase = run.phrase
        word = phrase.next_word[at] if phrase.letters else at
        if word == phrase.size:
            return {}
        joined = phrase.splits_word(word) or phrase.splits_word(word + 1)
        return {word + 1: (len(phrase.tokens[word]), word, _APOSTROPHE if joined else ())}


class Regex(Matcher):
    """Runs on the source text of a span of tokens."""

    __slots__ = ("compiled", "expression", "ignore_case", "where")

    def __init__(self, expression: str, where: Callable[[], str], *, ignore_case: bool) -> None:
        super().__init__()
        self.expression = expression
        self.where = where
        self.ignore_case = ignore_case
        self.compiled: Any = None

    def _compile(self) -> Any:
        import regex

        try:
            return regex.compile(self.expression, regex.IGNORECASE)
        except (regex.error, OverflowError) as error:
            return Unknown(not_built(f"a regular expression that Python cannot read ({error})", self.where()))

    def _events(self, text: str) -> tuple[Event, ...]:
        import regex

        if self.ignore_case or regex.fullmatch(self.expression, text, timeout=REGEX_SECONDS):
            return ()
        return (Assumption(f"the regular expression at {self.where()} ignores letter case"),)

    def parses(self, run: Run, at: int) -> Parses:
        compiled = self.compiled = self.compiled or self._compile()
        if isinstance(compiled, Unknown):
            return compiled.parses(run, at)
        phrase = run.phrase
        found: Parses = {}
        try:
            for start in phrase.starts(at):
                for end in range(start + 1, phrase.size + 1):
                    text = phrase.source(start, end)
                    if not compiled.fullmatch(text, partial=True, timeout=REGEX_SECONDS):
                        break
                    if end not in found and compiled.fullmatch(text, timeout=REGEX_SECONDS):
                        found[end] = 0.0, start, self._events(text)
        except TimeoutError:
            raise Undecided(
                f"the regular expression at {self.where()} takes over {REGEX_SECONDS:g} s on this request; "
                f"simplify it, or {SKIP_IT}"
            ) from None
        return found


class Unknown(Matcher):
    """An element that we cannot run. It shows the best that its rule could do, by matching for free."""

    __slots__ = ("events", "may_be_empty", "one_word")

    def __init__(self, reason: str, *, one_word: bool = False, may_be_empty: bool = False) -> None:
        super().__init__()
        self.events = (Gap(reason),)
        self.one_word = one_word
        self.may_be_empty = may_be_empty

    def parses(self, run: Run, at: int) -> Parses:
        if not _hopes(run, "gap"):
            return {}
        phrase = run.phrase
        word = phrase.next_word[at]
        if self.one_word:
            return {word + 1: (INEXACT_COST, word, self.events)} if word < phrase.size else {}
        return dict.fromkeys(range(at + (not self.may_be_empty), phrase.size + 1), (0.0, at, self.events))


class Unlisted(Matcher):
    """The few words that the platform's own pattern may take, though our stand-in for it lacks them."""

    __slots__ = ("events",)

    def __init__(self, *events: Event) -> None:
        super().__init__()
        self.events = events

    def parses(self, run: Run, at: int) -> Parses:
        if not _hopes(run, "stand-in"):
            return {}
        words = [token for token in range(at, run.phrase.size) if run.phrase.is_word[token]]
        return {word + 1: (INEXACT_COST, words[0], self.events) for word in words[:STAND_IN_WORDS]}


def _hopes(run: Run, hope: Hope) -> bool:
    run.met.add(hope)
    return run.hope == hope
