"""Intents and entities against regular expressions and `.lu` files, and the syntax of both."""

import pytest

from dialog_lsp.platforms.adaptive.syntax.lu import parse_lu
from dialog_lsp.platforms.adaptive.syntax.regexes import scan_regex
from tests.platforms.adaptive.bots import action, check_actions

REGEX = action(
    "RegexRecognizer",
    intents=[{"intent": "AddItem", "pattern": "add (?<title>.+)"}],
    entities=[action("NumberEntityRecognizer")],
)
MODEL = """//- main.en-us.lu
[more](more.en-us.lu)
# AddItem
- add {title=milk}
//- more.en-us.lu
@ prebuilt number
"""
CARD = '//- cards.lg\n# Card\n- {"data": {"intent": "Submit"}, "id": "colour"}\n'


@pytest.mark.parametrize(("recognizer", "files"), [(REGEX, ""), ("main.lu", MODEL)])
@pytest.mark.parametrize(
    ("intent", "value"),
    [
        ("AddItem", "=«@titel|unknown-entity[warning]: `@title`»"),
        ("AddItem", "=turn.recognized.entities.«size|unknown-entity[warning]»"),
        ("«additem|unknown-intent[warning]: `AddItem`»", "=«#AddIten|unknown-intent: `#AddItem`»"),
        ("#AddItem", "=[@Title, @@number, #additem, turn.recognized.entities.$instance]"),
        ("Submit", "=@colour"),
        ("None", "=#None"),
    ],
)
def test_names(recognizer, files, intent, value):
    trigger = action("OnIntent", intent=intent, actions=[action("EndDialog", value=value)])
    check_actions(triggers=[trigger], recognizer=recognizer, files=files + CARD)


@pytest.mark.parametrize(
    ("recognizer", "files"),
    [
        (action("RecognizerSet", recognizers=[REGEX, {"$kind": "Own.Recognizer"}]), ""),
        ("main.lu", MODEL.replace("(more", "(absent")),
    ],
)
def test_a_recognizer_that_cannot_be_read_accepts_everything(recognizer, files):
    trigger = action("OnIntent", intent="Other", entities=["titel"])
    check_actions(triggers=[trigger], recognizer=recognizer, files=files)


def test_a_child_sees_its_parents_entities():
    child = action("AdaptiveDialog", triggers=[action("OnBeginDialog", condition="@title")])
    check_actions(action("BeginDialog", dialog=child), recognizer=REGEX)


@pytest.mark.parametrize(
    ("pattern", "faulty"),
    [
        ("(a", "("),
        ("a)", ")"),
        ("[a", "["),
        ("*a", "*"),
        ("a|+", "+"),
        ("a\\", "\\"),
        ("(?P<a>b)", "(?P<"),
        (r"(?i)(?<a>\p{L}+?)\k<a>[()][^]\((?<=b)(?:c)?", None),
    ],
)
def test_regular_expressions(pattern, faulty):
    fault = scan_regex(pattern)[1]
    assert (fault and pattern[fault.start : fault.end]) == faulty


def test_lu_syntax():
    file = parse_lu("""
        > a comment
        [Help](help.lu)
        # Order
        - a {@pizza = {size:wanted=big} one} \\{now\\}
        - order {dish} [please]
        - broken {a=b
        # ? a question
        - another wording
        @ list size hasRoles wanted, had =
            - big :
                - large, huge
        @ regex zip = /[0-9]{5}/
        @ ml "home address" usesFeature zip
            - @ number house
        @ composite both = [size, zip]
        @ phraselist want(interchangeable) =
            - need, wish
        @ intent Order usesFeature want
        $PREBUILT:number Roles=count
        $city:Paris=
        - city of light
    """)
    (intent,) = file.intents
    labelled, pattern, _ = intent.utterances
    assert labelled.text == "a big one {now}"
    assert labelled.labels == [("size", "wanted", 2, 5), ("pizza", "", 2, 9)]
    assert (pattern.is_pattern, labelled.is_pattern) == (True, False)
    assert ([link.target for link in file.imports], len(file.faults)) == (["help.lu"], 1)
    assert {
        name: (each.kind, each.roles, each.values or each.pattern or each.children)
        for name, each in file.entities.items()
    } == {
        "size": ("list", ["wanted", "had"], {"big": ["large", "huge"]}),
        "zip": ("regex", [], "[0-9]{5}"),
        "home address": ("ml", [], ["house"]),
        "both": ("composite", [], ["size", "zip"]),
        "want": ("phraselist", [], {"need": [], "wish": []}),
        "number": ("prebuilt", ["count"], []),
        "city": ("list", [], {"Paris": ["city of light"]}),
    }
