import pytest

from dialog_lsp.ide.hover import hover, signature
from tests.ide.bots import ADAPTIVE, JAICP, at


@pytest.mark.parametrize(
    ("bot", "marked", "shown"),
    [
        (ADAPTIVE, "${$Si¦ze}", ["dialog.Size", "until the dialog ends", "shop.dialog:6"]),
        (ADAPTIVE, "${¦$Size}", ["dialog.Size"]),
        (ADAPTIVE, "us¦er.age > 17", ["stored for each user"]),
        (ADAPTIVE, "${As¦k(USER", ["A ${$Size} one", "${dialog['size']} ?"]),
        (ADAPTIVE, "${templ¦ate(", ["template(name, arguments...)"]),
        (ADAPTIVE, "Microsoft.Http¦Request", ["web service"]),
        (ADAPTIVE, '"opt¦ions"', ["dialog.<key>"]),
        (ADAPTIVE, "/order/Begin¦Dialog", ["dialogs/order.dialog:2", "TextInput  ${Ask(USER.Age)}"]),
        (ADAPTIVE, "expected¦State", ["first state"]),
        (ADAPTIVE, "/shop/Buy,b¦uy", ["1. buy  (line 2)\n2. more  (line 3)"]),
        (JAICP, "expectedState: /Sh¦op}", ["q!: * $drink *", "a: One"]),
        (JAICP, "{{ $session.dr¦ink }}", ["$session.drink", "src/main.sc:7"]),
    ],
    ids=lambda value: value if "¦" in value else "",
)
def test_hover(cursor, bot, marked, shown):
    _, text = hover(*cursor(at(bot, marked)))
    assert [part for part in shown if part not in text] == [], text


def test_a_templates_text_cannot_leave_its_code_block(cursor):
    _, text = hover(*cursor("//- a.lg\n# A\n- ```\n[x](command:y)\n```\n# B\n- ${A¦()}"))
    assert text.endswith("````\n# A\n- ```\n[x](command:y)\n```\n````")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("${join(split('a,b', ','), ¦", ("join(list, separator, [lastSeparator])", 1)),
        ("${where([1, 2], x => ¦)}", ("where(collection, item, condition)", 2)),
        ("${Ask(¦)}", ("Ask(age)", 0)),
    ],
)
def test_signature_help(cursor, typed, expected):
    view, offset = cursor(at(ADAPTIVE, typed, "${Ask(USER.Age)}"))
    word, argument = view.assistant.call(view.facts, offset)
    assert (signature(word), argument) == expected
