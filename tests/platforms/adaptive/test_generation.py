"""What templates give when they run, and the activities that they become."""

import pytest

from tests.platforms.adaptive.bots import action
from tests.platforms.adaptive.talking import talk


def said(folder, lg, **options):
    actions = [action("SendActivity", activity="${T()}")]
    return talk(folder, actions, files=f"//- main.lg\n{lg}\n", **options)[0]


@pytest.mark.parametrize(
    ("lg", "text"),
    [
        ("# T\n- ${U('a', 1)}\n# U(x, y)\n- ${x}${V()}\n# V\n- ${y}", "a1"),
        ("# T\n- IF: ${user.no}\n  - a\n- ELSEIF: ${0}\n  - b\n- ELSE:\n  - c", "c"),
        ("# T\n- SWITCH: ${1 + 1}\n- CASE: ${2}\n  - two\n- DEFAULT:\n  - other", "two"),
        ("# T\n- ```a\n${1}\\${2}```", "a\n1${2}"),
        ("[x](x.lg) as x\n# T\n- ${x.U()}\n//- x.lg\n# U\n- far", "far"),
        ("# T\n- general\n//- main.en.lg\n# T\n- English", "English"),
        ("# T\n- general\n//- main.en.lg\n# Other\n- English", "general"),
        ("> !# @lineBreakStyle = markdown\n# T\n- a\\nb", "a\n\nb"),
        (
            "> !# @replaceNull = no ${path}'s\n# T\n- ${toUpper(user.a)} ${exists(user.a)}",
            "NO USER.A'S False",
        ),
        ("# T\n- ${template('U', 2)} ${isTemplate('U')} ${isTemplate('V')}\n# U(n)\n- ${n}", "2 True False"),
        ("# T\n- ${expandText(concat('$', '{U()}'))}\n# U\n- u", "u"),
        ("# T\n- ${fromFile('a.txt')}${fromFile('a.txt', 'raw')}\n//- a.txt\n${1}.", "1.\n${1}."),
        ("# T\n- ${N(3)}\n# N(n)\n- IF: ${n}\n  - ${n}${N(n - 1)}", "321"),
        ("# T\n[Activity\n  ${U()}\n  Speak = s\n]\n# U\n[Activity\n  Text = a \\| b\n]", "a | b"),
    ],
)
def test_texts(tmp_path, lg, text):
    assert said(tmp_path, lg).text == text


@pytest.mark.parametrize(
    ("lg", "dotnet", "js"),
    [
        ("# T\n- IF: ${''}\n  - true\n- ELSE:\n  - false", "true", "false"),
        ("# T\n[Activity\n  Text = Hi ${user.name}!\n]", "Hi !", "Hi undefined!"),
    ],
)
def test_runtimes_differ(tmp_path_factory, lg, dotnet, js):
    texts = [said(tmp_path_factory.mktemp(name), lg, runtime=name).text for name in ("dotnet", "js")]
    assert texts == [dotnet, js]


@pytest.mark.parametrize(
    ("lg", "field", "words"),
    [
        ("> !# @strict = true\n# T\n- ${user.a}", "error", "is null"),
        ("# T\n- ${T()}", "error", "calls itself"),
        ("# T\n- ${U(1, 2)}\n# U(a)\n- u", "error", "arguments"),
        ("# T\n- fine\n# U\nno dash", "error", "main.lg:4"),
        ("# T\n- ${fromFile('../outside.txt')}", "undecided", "inside the bot"),
        ("# T\n- ${N(1)}\n# N(n)\n- ${N(n + 1)}", "undecided", "deep"),
        ("# T\n- ${N(40)}\n# N(n)\n- IF: ${n}\n  - a${N(n - 1)}${N(n - 1)}", "undecided", "characters"),
    ],
)
def test_faults_and_limits(tmp_path, lg, field, words):
    (tmp_path / "outside.txt").write_text("secret")
    (tmp_path / "bot").mkdir()
    assert words in getattr(said(tmp_path / "bot", lg), field)


ADAPTIVE_CARD = """# T
[Activity
  Attachments = ${json(Card())}
]
# Card
- ```{"type": "AdaptiveCard", "body": [{"type": "TextBlock", "text": "Hi", "size": "large"}],
  "actions": [{"type": "Action.Submit", "title": "Go", "data": {"text": "hidden"}}]}```"""


@pytest.mark.parametrize(
    ("lg", "buttons", "cards"),
    [
        ("# T\n[Activity\n  SuggestedActions = a | ${U()}\n]\n# U\n[CardAction\n  title = b\n]", "ab", []),
        ("# T\n[HeroCard\n  title = Hi\n  image = i.png\n  buttons = a\n]", "a", ["Hi", "i.png", "a", "a"]),
        ("# T\n[VideoCard\n  media = v.mp4\n  autoloop = true\n]", "", ["v.mp4"]),
        ("# T\n- ${ActivityAttachment({title: 'Hi'}, 'herocard')}", "", ["Hi"]),
        (ADAPTIVE_CARD, ["Go"], ["Hi", "Go"]),
    ],
)
def test_cards(tmp_path, lg, buttons, cards):
    turn = said(tmp_path, lg)
    assert (turn.text, turn.buttons, turn.cards) == ("", list(buttons), cards)


@pytest.mark.parametrize(
    ("user", "rolls"),
    [
        (action("SendActivity", activity="${T()} ${T()}"), [False]),
        (action("SendActivity", activity="${T()} ${T!()}"), [False, False]),
        (action("SetProperty", property="user.a", value="=main.T()"), [True]),
        (action("ChoiceInput", prompt="Q", choices="${T()}"), [True]),
    ],
)
def test_wording_lasts_only_if_it_may_reach_memory(tmp_path, user, rolls):
    seen = []
    files = "//- main.lg\n> !# @exports = T\n# T\n- a\n- b\n"
    talk(tmp_path, [user], files=files, roll=lambda sides, lasting: seen.append(lasting) or 0)
    assert seen == rolls
