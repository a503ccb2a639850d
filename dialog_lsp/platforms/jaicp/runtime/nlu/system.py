"""The platform's own entities: those of Duckling, and names by morphology."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from dialog_lsp.language import entities, morphology, numbers
from dialog_lsp.model.turns import Json

Found = Iterable[tuple[int, int, Json]]
"""The start and end in characters, and the value."""

_PREPOSITION = re.compile(r"(?:в|во|на|к|и|at|on|by|and|the) +", re.IGNORECASE)
_CLOCK = re.compile(
    r"\d:\d\d|час|утра|вечера|ночи|полдень|полночь|[ap]m\b|noon|midnight|clock", re.IGNORECASE
)
_CURRENCY = re.compile(
    r"\s*(?:[$€£₽]|(?:р|руб|рубл\w+|доллар\w*|бакс\w*|евро|dollars?|bucks|euros?|pounds?|usd|eur|rub)\b)",
    re.IGNORECASE,
)
_UNITS = {
    "second": (1, r"сек|секунд\w?|sec|seconds?"),
    "minute": (60, r"мин|минут\w?|min|minutes?"),
    "hour": (3600, r"час|часа|часов|hours?"),
    "day": (86400, r"день|дня|дней|сутки|суток|days?"),
    "week": (7 * 86400, r"недел[яюиь]|weeks?"),
    "month": (30 * 86400, r"месяц|месяца|месяцев|months?"),
    "year": (365 * 86400, r"год|года|лет|years?"),
}
_TAGS = {
    **dict.fromkeys(["mystem.persn", "pymorphy.name"], "Name"),
    **dict.fromkeys(["mystem.famn", "pymorphy.surn"], "Surn"),
    **dict.fromkeys(["mystem.patrn", "pymorphy.patr"], "Patr"),
    **dict.fromkeys(["mystem.geo", "pymorphy.geox"], "Geox"),
    "pymorphy.orgn": "Orgn",
    "pymorphy.abbr": "Abbr",
}
_OBSCENE = re.compile(
    r"\b(?:(?:за|на|по|вы|у|до|от|отъ|съ|раз|разъ|про|при|пере|о|а|ни|долбо)?(?:ху[йеёяию]|[её]б[аеёиулно])"
    r"\w*|\w*пизд\w*|бля(?:[дт]\w*)?|муда[кч]\w*|сук[аиуе]|(?:mother)?fuck\w*|(?:bull)?shit\w*)\b",
    re.IGNORECASE,
)
_MIN_READING_SCORE = 0.1


class Query(NamedTuple):
    text: str
    language: str
    now: datetime


class SystemEntity(NamedTuple):
    find: Callable[[Query], Found]
    stand_in: str | None = None
    """What finds it here, if the platform may well find something else."""


def _moment(date: datetime) -> Json:
    return {
        **{unit: getattr(date, unit) for unit in ("year", "month", "day", "hour", "minute", "second")},
        "dayOfWeek": date.isoweekday(),
        "timestamp": int(date.timestamp() * 1000),
        "value": date.strftime("%Y-%m-%dT%H:%M:%S"),
    }


def _times(query: Query) -> Iterator[tuple[int, int, Json]]:
    """A pattern may spell out the preposition before a date, or leave it to the entity."""
    for start, end, date in entities.find_dates(*query):
        yield start, end, _moment(date)
        while preposition := _PREPOSITION.match(query.text, start, end):
            start = preposition.end()
            yield start, end, _moment(date)


def _times_of_day(query: Query) -> Found:
    return [
        (start, end, value)
        for start, end, value in _times(query)
        if value["hour"] or _CLOCK.search(query.text, start, end)
    ]


def _intervals(query: Query) -> Iterator[tuple[int, int, Json]]:
    dates = entities.find_dates(*query)
    for (start, _, first), (_, end, last) in pairwise(dates):
        opening = re.search(r"\b(?:со?|от|from|between) +$", query.text[:start], re.IGNORECASE)
        yield opening.start() if opening else start, end, {"from": _moment(first), "to": _moment(last)}


def _numbers(query: Query) -> list[tuple[int, int, numbers.Number]]:
    return numbers.find_numbers(query.text, query.language)


def _durations(query: Query) -> Iterator[tuple[int, int, Json]]:
    counts = {end: (start, value) for start, end, value in _numbers(query)}
    for unit, (seconds, words) in _UNITS.items():
        for match in re.finditer(rf"\s*(?:\ban? )?(?<![^\W\d])(?:{words})\b", query.text, re.IGNORECASE):
            start, count = counts.get(match.start(), (match.end() - len(match[0].lstrip()), 1))
            normalized = {"value": count * seconds, "unit": "second"}
            yield start, match.end(), {"value": count, "unit": unit, "normalized": normalized}


def _amounts(query: Query) -> Iterator[tuple[int, int, Json]]:
    for start, end, value in _numbers(query):
        if currency := _CURRENCY.match(query.text, end):
            yield start, currency.end(), value
        elif query.text[:start].endswith(tuple("$€£")):
            yield start - 1, end, value


def _tagged(tag: str, query: Query) -> Iterator[tuple[int, int, Json]]:
    for word in re.finditer(r"[а-яё]+(?:-[а-яё]+)*", query.text, re.IGNORECASE):
        readings = [reading for reading in morphology.parse(word[0].lower()) if tag in reading.tags]
        # An ending alone makes a name of many a brand, so an unknown word needs a capital too.
        readings = [reading for reading in readings if reading.known or word[0][0].isupper()]
        if sum(reading.score for reading in readings) >= _MIN_READING_SCORE:
            yield *word.span(), word[0]


def _obscenities(query: Query) -> Found:
    return [(*word.span(), word[0].lower()) for word in _OBSCENE.finditer(query.text)]


SYSTEM = {
    **dict.fromkeys(["duckling.number", "zb.number"], SystemEntity(_numbers)),
    "duckling.ordinal": SystemEntity(lambda query: numbers.find_ordinals(query.text, query.language)),
    "duckling.phone-number": SystemEntity(lambda query: entities.find_phones(query.text)),
    "duckling.email": SystemEntity(lambda query: entities.find_emails(query.text)),
    "duckling.url": SystemEntity(lambda query: entities.find_urls(query.text)),
    **dict.fromkeys(["duckling.time", "duckling.date", "zb.datetime"], SystemEntity(_times, "dateparser")),
    "duckling.time-of-day": SystemEntity(_times_of_day, "dateparser"),
    "duckling.interval": SystemEntity(_intervals, "dateparser"),
    "duckling.duration": SystemEntity(_durations, "a short list of units"),
    "duckling.amount-of-money": SystemEntity(_amounts, "a short list of currencies"),
    **dict.fromkeys(
        ["mystem.obsc", "mlps-obscene.obscene"], SystemEntity(_obscenities, "a short list of roots")
    ),
    **{name: SystemEntity(partial(_tagged, tag), "pymorphy3") for name, tag in _TAGS.items()},
}
