"""The pattern elements that look words up: `$morph<>`, `$entity<>` and `@entity`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from dialog_lsp.language import morphology
from dialog_lsp.platforms.jaicp.runtime.dictionaries import cells
from dialog_lsp.platforms.jaicp.runtime.elements import INEXACT_COST, MARK_COST
from dialog_lsp.platforms.jaicp.runtime.matching import Approximation, Capture, Matcher, Parses, Run, Value
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase, split, words_of
from dialog_lsp.text.source import Source

Mentions = Sequence[tuple[int, int, Any, str | None]] | None
"""The first token, the end token, the value and how that may differ on the platform. None if the entity is
unknown."""
EntityFinder = Callable[[str, Phrase], Mentions]

_VERB = "VERB INFN PRTF PRTS GRND"
_TAG_NAMES = {
    # OpenCorpora's tags, any of which will do: their names in AOT, mystem and Universal Dependencies.
    "NOUN": "С S NOUN",
    "ADJF": "П ADJF",
    "ADJF ADJS COMP": "A ADJ",
    "ADJS": "КР_ПРИЛ ADJS",
    "VERB": "Г",
    _VERB: "V VERB",
    "INFN": "ИНФИНИТИВ INFN",
    "PRTF": "ПРИЧАСТИЕ PRTF",
    "PRTS": "КР_ПРИЧАСТИЕ PRTS",
    "GRND": "ДЕЕПРИЧАСТИЕ GRND",
    "NPRO": "МС SPRO PRON NPRO",
    "Apro": "МС-П APRO DET",
    "NUMR NUMB": "ЧИСЛ NUM NUMR",
    "Anum": "ЧИСЛ-П ANUM",
    "ADVB": "Н ADV ADVPRO ADVB",
    "PRED": "ПРЕДК МС-ПРЕДК PRED",
    "PREP": "ПРЕДЛ PR ADP PREP",
    "CONJ": "СОЮЗ CONJ CCONJ SCONJ",
    "INTJ": "МЕЖД INTJ",
    "PRCL": "ЧАСТ PART PRCL",
    "Prnt": "ВВОДН",
    "COMP": "сравн COMP",
    "Name Surn Patr Geox Orgn": "PROPN",
    "gent gen2": "рд",
    "loct loc2": "пр",
    "actv VERB INFN GRND": "дст",
}
_AOT_FEATURES = (
    "мр:masc жр:femn ср:neut од:anim но:inan ед:sing мн:plur им:nomn дт:datv вн:accs тв:ablt зв:voct св:perf "
    "нс:impf пе:tran нп:intr стр:pssv нст:pres прш:past буд:futr пвл:impr 1л:1per 2л:2per 3л:3per 0:Fixd "
    "имя:Name фам:Surn отч:Patr лок:Geox орг:Orgn кач:Qual вопр:Ques прев:Supr аббр:Abbr безл:Impe разг:Infr"
)
_TAGS = {name: tags.split() for tags, names in _TAG_NAMES.items() for name in names.split()} | {
    name: [tag] for name, tag in (pair.split(":") for pair in _AOT_FEATURES.split())
}


class Morph(Matcher):
    """A Russian word with a reading that has all the tags. `gap` takes what we cannot tag."""

    __slots__ = ("gap", "wanted")

    def __init__(self, tags: str, gap: Matcher) -> None:
        super().__init__()
        names = tags.replace(",", " ").split()
        self.wanted = [_TAGS[name] for name in names] if all(name in _TAGS for name in names) else []
        self.gap = gap

    def parses(self, run: Run, at: int) -> Parses:
        phrase = run.phrase
        if (first := phrase.next_word[at]) == phrase.size:
            return {}
        word = phrase.tokens[first]
        if not self.wanted or not (morphology.is_cyrillic(phrase.text) or word.isdecimal()):
            return self.gap.parses(run, at)
        for reading in morphology.parse(word):
            if not any(reading.tags.isdisjoint(tags) for tags in self.wanted):
                return {first + 1: (len(word), first, ())}
        return {}


class Dictionary(Matcher):
    """A synonym from a CSV file, in any form of its words. The value is the row's id."""

    def __init__(self, sources: list[Source], language: str) -> None:
        super().__init__()
        self.sources = sources
        self.language = language

    @cached_property
    def _trie(self) -> dict[str, Any]:
        """By word. The empty key holds the synonyms that end there, each with its row's id."""
        root: dict[str, Any] = {}
        for key, synonyms, _ in cells(self.sources):
            for synonym in filter(str.strip, synonyms.split(",")):
                node = root
                for word in words_of(synonym):
                    node = node.setdefault(word, {})
                node.setdefault("", []).append((key, synonym))
        return root

    @cached_property
    def _scripts(self) -> set[bool]:
        """Whether its first words are Cyrillic. No other word is worth loading a morphology for."""
        return {morphology.is_cyrillic(word) for word in self._trie if word.isalpha()}

    def parses(self, run: Run, at: int) -> Parses:
        phrase = run.phrase
        first = phrase.next_word[at]
        found = self._symbols(phrase, at)
        reached = [(0.0, self._trie)]
        while reached and (at := phrase.next_word[at]) < phrase.size:
            forms = self._forms(phrase.tokens[at])
            reached = [
                (cost + more, node[form]) for cost, node in reached for form, more in forms if form in node
            ]
            at += 1
            if rows := [(cost, node[""]) for cost, node in reached if "" in node]:
                cost, synonyms = min(rows, key=lambda row: row[0])
                spelt = (key for key, synonym in synonyms if split(synonym) == phrase.tokens[first:at])
                found[at] = cost, first, (Value(next(spelt, synonyms[0][0])),)
        return found

    def _symbols(self, phrase: Phrase, at: int) -> Parses:
        """Synonyms without a word, such as a currency sign."""
        return {
            start + len(marks): (MARK_COST, start, (Value(key),))
            for key, synonym in reversed(self._trie.get("", ()))
            if (marks := split(synonym))
            for start in phrase.starts(at)
            if phrase.tokens[start : start + len(marks)] == marks
        }

    def _forms(self, word: str) -> list[tuple[str, float]]:
        cyrillic = morphology.is_cyrillic(word)
        inflects = cyrillic in self._scripts and (cyrillic or self.language != "ru")
        lemmas = morphology.lemmas(word, self.language) - {word} if inflects else ()
        return [(word, 0.0), *[(lemma, INEXACT_COST) for lemma in sorted(lemmas)]]


class Entity(Matcher):
    """An entity of the NLU service."""

    __slots__ = ("find", "gap", "name", "tag")

    def __init__(self, name: str, tag: str, find: Callable[[Phrase], Mentions], gap: Matcher) -> None:
        super().__init__()
        self.name = name
        self.tag = tag
        self.find = find
        self.gap = gap

    def viable(self, run: Run) -> bool:
        mentions = self.find(run.phrase)
        return self.gap.viable(run) if mentions is None else bool(mentions)

    def parses(self, run: Run, at: int) -> Parses:
        if (mentions := self.find(run.phrase)) is None:
            return self.gap.parses(run, at)
        found: Parses = {}
        for first, end, content, approximation in mentions:
            if first in run.phrase.starts(at):
                value = () if content is None else (Value(content),)
                inside = (*value, Approximation(approximation)) if approximation else value
                capture = Capture(self.name, self.tag, first, end, inside)
                found.setdefault(end, (INEXACT_COST, first, (capture,)))
        return found
