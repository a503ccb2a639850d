import pytest

from dialog_lsp.language.morphology import conform, imperfectives, inflect, lemmas, parse


@pytest.mark.parametrize(
    ("word", "language", "expected"),
    [
        ("Стали", "ru", {"сталь", "стать"}),
        ("ёлками", "ru", {"елка"}),
        ("went", "en-US", {"went", "go"}),
        ("mice", "ru", {"mice", "mouse"}),
        ("mice", "zz", {"mice"}),
        ("42", "ru", {"42"}),
    ],
)
def test_lemmas(word, language, expected):
    assert lemmas(word, language) == expected


@pytest.mark.parametrize(
    ("word", "verb"), [("оплатил", "оплачивать"), ("открой", "открывать"), ("запишусь", "записываться")]
)
def test_a_perfective_verb_leads_to_its_pair(word, verb):
    assert verb in imperfectives(word)


@pytest.mark.parametrize(
    ("word", "tags", "form"),
    [("Москва", "loct", "Москве"), ("кот", "gent, plur", "котов"), ("кот", "odd", None)],
)
def test_inflect(word, tags, form):
    assert inflect(word, tags) == form


def test_conform():
    assert [conform("рубль", number) for number in (21, 3, 11, 1.5)] == ["рубль", "рубля", "рублей", "рубля"]


def test_parse():
    assert {"NOUN", "ablt", "plur"} <= parse("котами")[0].tags
