"""Intervals, time zones and Java's date formats."""

from __future__ import annotations

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dialog_lsp.platforms.jaicp.runtime.outcomes import Lacking

_INTERVAL = re.compile(r"(\d+(?:\.\d+)?)\s*([hms]?)", re.IGNORECASE)
_UNITS = {"h": 3600, "m": 60, "s": 1, "": 1}
_OFFSET = re.compile(r"(?:GMT|UTC)?(?:([-+])(\d\d?)(?::?(\d\d))?)?")
_FIELD = re.compile(r"'([^']*)'|([A-Za-z])\2*")
# Not `strftime`, whose names follow the machine's locale.
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_MONTHS = "January February March April May June July August September October November December"


def seconds(interval: str) -> int:
    """Of a number, or of text such as `2 min 5s`."""
    return round(sum(float(count) * _UNITS[unit.lower()] for count, unit in _INTERVAL.findall(interval)))


def _zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        shift = timedelta(hours=int(offset[2] or 0), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift)
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise Lacking(f"the time zone `{name}`", "is not known; use a name such as `Europe/Paris`") from None


def time_for_zone(now: datetime, zone: str) -> int:
    """The zone's wall clock, read as UTC, in milliseconds."""
    return round(now.astimezone(_zone(zone)).replace(tzinfo=UTC).timestamp() * 1000)


def date_for_zone(now: datetime, zone: str, form: str) -> str:
    local = now.astimezone(_zone(zone))
    return _FIELD.sub(lambda field: _field(local, field[0]) if field[2] else field[1] or "'", form)


def _field(time: datetime, letters: str) -> str:
    letter, width = letters[0], len(letters)
    if letter == "E" or (letter == "M" and width > 2):
        name = _DAYS.split()[time.weekday()] if letter == "E" else _MONTHS.split()[time.month - 1]
        return name if width > 3 else name[:3]
    offset = f"{time:%z}"
    texts = {"a": "AM" if time.hour < 12 else "PM", "z": time.tzname(), "Z": offset}
    texts["X"] = (offset[:3], offset, f"{offset[:3]}:{offset[3:]}")[min(width, 3) - 1]
    year = time.year % 100 if width == 2 else time.year
    numbers = {
        "y": year,
        "Y": year,
        "M": time.month,
        "d": time.day,
        "D": time.timetuple().tm_yday,
        "H": time.hour,
        "k": time.hour or 24,
        "K": time.hour % 12,
        "h": time.hour % 12 or 12,
        "m": time.minute,
        "s": time.second,
        "S": time.microsecond // 1000,
        "u": time.isoweekday(),
    }
    if letter in numbers:
        return f"{numbers[letter]:0{width}}"
    if text := texts.get(letter):
        return text
    raise Lacking(f"the date field `{letters}`")
