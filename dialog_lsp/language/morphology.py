"""Dictionary forms, grammar tags and inflection: pymorphy3 for Russian, simplemma for other languages.

Each dictionary takes a tenth of a second to load, so none is loaded before a word needs it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_PERFECTIVE = re.compile(r"(.+?)(ить|еть|ать|ять|нуть|ыть|овать|евать)(ся)?")
_IMPERFECTIVE_ENDINGS = {
    "ить": ("ять", "ать", "ивать", "ывать"),
    "еть": ("евать", "ивать", "ать"),
    "ать": ("ывать", "ивать", "авать"),
    "ять": ("ивать", "имать", "инать"),
    "нуть": ("ать", "ивать", "ывать"),
    "ыть": ("ывать",),
    "овать": ("овывать",),
    "евать": ("евывать",),
}
_MUTATIONS = {"ст": ("щ",), "т": ("ч", "щ"), "д": ("ж", "жд"), "с": ("ш",), "з": ("ж",)} | {
    labial: (labial + "л",) for labial in "бвмпф"
}
_ALTERNATING_ROOTS = {"бр": "бир", "зв": "зыв", "сл": "сыл", "рв": "рыв", "жд": "жид", "лож": "лаг"}


class Reading(NamedTuple):
    """One way to read a Russian word."""

    word: str
    lemma: str
    part_of_speech: str | None
    tags: frozenset[str]
    """OpenCorpora's names, such as `NOUN`, `gent` and `plur`."""
    tag: str
    """The same, as pymorphy prints them."""
    score: float
    known: bool
    """Whether the dictionary has the word; if not, the reading is guessed from its ending."""


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


def _plain(word: str) -> str:
    return word.lower().replace("ё", "е")


def is_cyrillic(word: str) -> bool:
    return _CYRILLIC.search(word) is not None


@lru_cache(maxsize=65536)
def parse(word: str) -> tuple[Reading, ...]:
    """The readings of a Russian word, the likeliest first. Any other word has one, tagged as what it is."""
    return tuple(
        Reading(
            each.word,
            each.normal_form,
            each.tag.POS and str(each.tag.POS),
            frozenset(map(str, each.tag.grammemes)),
            str(each.tag),
            each.score,
            each.is_known,
        )
        for each in _analyzer().parse(word)
    )


@lru_cache(maxsize=65536)
def lemmas(word: str, language: str) -> frozenset[str]:
    """The dictionary forms of a word and its homonyms, in lower case and with `е` for `ё`.

    `language` is a code such as `ru` or `en-US`. Under `ru`, a word in Latin letters counts as English.
    """
    word, language = word.lower(), language[:2].lower()
    if not any(map(str.isalpha, word)):
        return frozenset([word])
    if is_cyrillic(word) and language not in ("uk", "bg", "mk"):
        return frozenset(_plain(reading.lemma) for reading in parse(word))
    import simplemma

    try:
        return frozenset([word, simplemma.lemmatize(word, "en" if language == "ru" else language).lower()])
    except ValueError:
        # simplemma has no dictionary of this language.
        return frozenset([word])


@lru_cache(maxsize=65536)
def imperfectives(word: str) -> frozenset[str]:
    """For a form of a Russian perfective verb, the imperfective verbs made from it with a suffix.

    No free dictionary lists the pairs, so they are derived by rule, and kept if the dictionary has them.
    """
    found = set()
    for lemma in {_plain(reading.lemma) for reading in parse(word) if "perf" in reading.tags}:
        if verb := _PERFECTIVE.fullmatch(lemma):
            found |= {
                stem + ending + (verb[3] or "")
                for stem in _stems(verb[1])
                for ending in (*_IMPERFECTIVE_ENDINGS[verb[2]], *(["ать"] if stem != verb[1] else []))
            }
    return frozenset(
        verb
        for verb in found
        if _analyzer().word_is_known(verb) and any({"INFN", "impf"} <= each.tags for each in parse(verb))
    )


def _stems(stem: str) -> set[str]:
    stems = {stem}
    stems |= {stem.removesuffix(old) + new for old, new in _ALTERNATING_ROOTS.items() if stem.endswith(old)}
    stems |= {
        stem.removesuffix(old) + n for old, new in _MUTATIONS.items() if stem.endswith(old) for n in new
    }
    return stems | {re.sub("о(?=[^аеиоуыэюя]*$)", "а", each) for each in stems}


def inflect(word: str, tags: str | Iterable[str]) -> str | None:
    """A Russian word in the form with these tags, such as `"gent,plur"`; None if it has no such form."""
    wanted = set(re.findall(r"[\w-]+", tags) if isinstance(tags, str) else tags)
    if not wanted <= _analyzer().TagClass.KNOWN_GRAMMEMES:
        return None
    forms = (reading.inflect(wanted) for reading in _analyzer().parse(word))
    return next((_cased_like(word, form.word) for form in forms if form), None)


def conform(word: str, number: float) -> str:
    """A Russian word in the form that follows a number."""
    readings = _analyzer().parse(word)
    reading = next((each for each in readings if "nomn" in each.tag.grammemes), readings[0])
    # A fraction takes the same form as two does.
    form = reading.make_agree_with_number(2 if number % 1 else abs(int(number)))
    return _cased_like(word, form.word) if form else word


def _cased_like(model: str, word: str) -> str:
    from pymorphy3.shapes import restore_capitalization

    return str(restore_capitalization(word, model))
