from datetime import UTC, datetime

import pytest

from dialog_lsp.language.entities import find_dates, find_emails, find_phones, find_urls
from dialog_lsp.language.numbers import find_numbers, find_ordinals


def found(text, spans):
    return {text[start:end]: value for start, end, value in spans}


@pytest.mark.parametrize(
    ("language", "text", "cardinals", "ordinals"),
    [
        ("en", "-3, 2.5 or 1,000 on the 2nd", {"-3": -3, "2.5": 2.5, "1,000": 1000}, {"2nd": 2}),
        ("en-US", "Twenty-one or two hundred and five", {"Twenty-one": 21, "two hundred and five": 205}, {}),
        ("en", "5 thousand, the twenty-first", {"5 thousand": 5000}, {"twenty-first": 21}),
        ("ru", "1,5 или 10 000, 2-3, 4-й", {"1,5": 1.5, "10 000": 10000, "2": 2, "3": 3}, {"4-й": 4}),
        ("ru", "сто двадцать пять шесть", {"сто двадцать пять": 125, "шесть": 6}, {}),
        ("ru", "Трёх, 5 тысяч", {"Трёх": 3, "5 тысяч": 5000}, {}),
        ("ru", "полтора миллиона двести тысяч", {"полтора миллиона двести тысяч": 1_700_000}, {}),
        ("ru", "двадцать третьего, седьмая", {}, {"двадцать третьего": 23, "седьмая": 7}),
        ("ru", "семья и стол", {}, {}),
        ("zh", "7 " + "9" * 5000, {"7": 7}, {}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_numbers(language, text, cardinals, ordinals):
    assert found(text, find_numbers(text, language)) == cardinals
    assert found(text, find_ordinals(text, language)) == ordinals


def test_addresses():
    text = "a.bc@example.org, +7 (900) 123-45-67 or 12345; see example.com/a, https://example.org."
    assert list(found(text, find_emails(text))) == ["a.bc@example.org"]
    assert found(text, find_phones(text)) == {"+7 (900) 123-45-67": "+79001234567"}
    assert list(found(text, find_urls(text))) == ["example.com/a", "https://example.org"]


@pytest.mark.parametrize(
    ("language", "text", "dates"),
    [
        ("ru", "погода завтра в Москве", {"завтра": "01-16 00:00"}),
        ("ru", "давай через два часа", {"через два часа": "01-15 14:00"}),
        ("ru", "лучше в 5 вечера", {"в 5 вечера": "01-15 17:00"}),
        ("ru", "пятого мая или 25.03", {"пятого мая": "05-05 00:00", "25.03": "03-25 00:00"}),
        ("ru", "мне 5, и я не знаю", {}),
        ("en", "ring at 5 pm tomorrow", {"at 5 pm tomorrow": "01-16 17:00"}),
        ("en", "next Monday please", {"next Monday": "01-20 00:00"}),
        ("en", "I may take 2", {}),
        ("xx", "tomorrow", {}),
    ],
)
def test_dates(language, text, dates):
    spans = find_dates(text, language, datetime(2025, 1, 15, 12, tzinfo=UTC))
    assert {part: f"{date:%m-%d %H:%M}" for part, date in found(text, spans).items()} == dates
