"""Holds each word, stem and lemma of a bot's patterns once, and finds those that a request has."""

from __future__ import annotations

from collections.abc import Iterator

from dialog_lsp.language import morphology
from dialog_lsp.platforms.jaicp.runtime.elements import INEXACT_COST, Word
from dialog_lsp.platforms.jaicp.runtime.matching import Doubt, Event, Matcher, Parses, Run
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase, words_of
from dialog_lsp.platforms.jaicp.runtime.structures import Chain

FEW_LEMMAS = 12
"""So few are not looked up but tried, so that morphology loads only if a pattern gets as far as one."""


class Lemma(Matcher):
    __slots__ = ("cyrillic", "lexicon", "text")

    def __init__(self, text: str, lexicon: Lexicon) -> None:
        super().__init__(1)
        self.text = text
        self.lexicon = lexicon
        self.cyrillic = morphology.is_cyrillic(text)

    def dictionary_forms(self) -> frozenset[str]:
        """Authors also write `~` before an inflected word."""
        lemmas = morphology.lemmas(self.text, self.lexicon.language)
        return frozenset([self.text]) if self.text in lemmas else lemmas | {self.text}

    def _events(self, word: str) -> tuple[Event, ...] | None:
        if word == self.text:
            return ()
        if morphology.is_cyrillic(word) != self.cyrillic:
            return None
        lemmas = morphology.lemmas(word, self.lexicon.language)
        if not lemmas.isdisjoint(self.dictionary_forms()):
            return ()
        if not self.cyrillic or self.text not in morphology.imperfectives(word):
            return None
        doubt = f"`~{self.text}` takes the perfective `{word}`, as under mystem; add that verb to the pattern"
        return () if self.lexicon.mystem else (Doubt(doubt),)

    def parses(self, run: Run, at: int) -> Parses:
        at = run.phrase.next_word[at]
        events = self._events(run.phrase.tokens[at]) if at < run.phrase.size else None
        return {} if events is None else {at + 1: (INEXACT_COST, at, events)}


class Lexicon:
    def __init__(self, language: str, *, mystem: bool) -> None:
        self.language = language
        self.mystem = mystem
        self._words: dict[str, Word] = {}
        self._by_part: dict[tuple[bool, bool], dict[str, list[Matcher]]] = {
            (start, end): {} for start in (False, True) for end in (False, True)
        }
        """By whether the start and the end of their first part are open, and then by that part."""
        self._lemmas: dict[str, Lemma] = {}
        self._unindexed: dict[bool, list[Lemma]] = {False: [], True: []}
        self._by_form: dict[bool, dict[str, list[Lemma]]] = {False: {}, True: {}}
        """Cyrillic lemmas are kept apart, so that `/start` does not load English for a Russian bot."""

    def word(self, text: str) -> Matcher:
        if text not in self._words:
            word = self._words[text] = Word(text)
            shape = word.open_start, word.open_end and len(word.parts) == 1
            self._by_part[shape].setdefault(word.parts[0], []).append(word)
        return self._words[text]

    def lemma(self, text: str) -> Matcher:
        parts = words_of(text)
        if "*" in text or not parts:
            return self.word(text)
        for part in parts:
            if part not in self._lemmas:
                lemma = self._lemmas[part] = Lemma(part, self)
                self._unindexed[lemma.cyrillic].append(lemma)
        return self._lemmas[parts[0]] if len(parts) == 1 else Chain([self._lemmas[part] for part in parts])

    def found_in(self, phrase: Phrase) -> Iterator[Matcher]:
        """Every element that matches somewhere in the phrase, and perhaps a few more."""
        exact, starts, ends, infixes = self._by_part.values()
        for token in set(phrase.tokens):
            yield from exact.get(token, ())
            for size in range(1, len(token) + 1):
                yield from starts.get(token[:size], ())
                yield from ends.get(token[-size:], ())
            if token[0].isalnum():
                yield from self._lemmas_of(token)
        text = " ".join(phrase.tokens)
        for infix, words in infixes.items():
            if infix in text:
                yield from words

    def _lemmas_of(self, word: str) -> list[Lemma]:
        cyrillic = morphology.is_cyrillic(word)
        unindexed, by_form = self._unindexed[cyrillic], self._by_form[cyrillic]
        if not by_form and len(unindexed) <= FEW_LEMMAS:
            return unindexed
        while unindexed:
            lemma = unindexed.pop()
            for form in lemma.dictionary_forms():
                by_form.setdefault(form, []).append(lemma)
        forms = {word, *morphology.lemmas(word, self.language)}
        if cyrillic:
            forms |= morphology.imperfectives(word)
        return [lemma for form in forms for lemma in by_form.get(form, ())]
