import re

import pytest

from dialog_lsp.ide.rename import Refusal, rename
from tests.dialog_sets.test_formats import save_workbook
from tests.ide.bots import ADAPTIVE, JAICP, at


def changes(renaming):
    """Each edit as the token that it lands in, written anew."""
    found = []
    for facts, edits in renaming.edits.items():
        text = facts.source.text
        for start, end, new in edits:
            before, after = re.search(r"[\w$./]*\Z", text[:start])[0], re.match(r"[\w$./]*", text[end:])[0]
            found.append(before + new + after)
    return " ".join(sorted(found))


@pytest.mark.parametrize(
    ("bot", "marked", "expected"),
    [
        (ADAPTIVE, "user.a¦ge > 17", "USER.X user.X user.X"),
        (ADAPTIVE, '"$si¦ze"', "$X $X.width dialog.X.width"),
        (ADAPTIVE, "${$Si¦ze}", "$X X X"),
        (ADAPTIVE, '{"wid¦th"', "$size.X X dialog.size.X"),
        (ADAPTIVE, "${As¦k(USER", "X X X"),
        (ADAPTIVE, "# B¦ye", "X X all.X"),
        (ADAPTIVE, '"dialog": "or¦der"', "/X/BeginDialog X X"),
        (ADAPTIVE, "/shop/Buy,b¦uy", "X X X"),
        (JAICP, "state: Sh¦op", "../../X /X /X /X /X/Pay X"),
        (JAICP, "./P¦ay", "./X /Shop/X X"),
        (JAICP, "* $dr¦ink *", "$X $X $parseTree._X"),
        (JAICP, "{{ $session.dr¦ink }}", "$session.X $session.X .session.X"),
    ],
    ids=lambda value: value if "¦" in value else "",
)
def test_what_changes(cursor, bot, marked, expected):
    assert changes(rename(*cursor(at(bot, marked)), "X")) == expected


def test_a_dialogs_file_moves_with_its_name(cursor, tmp_path):
    renaming = rename(*cursor(at(ADAPTIVE, '"id": "or¦der"')), "buy")
    assert renaming.moves == [(str(tmp_path / "dialogs/order.dialog"), str(tmp_path / "dialogs/buy.dialog"))]


@pytest.mark.parametrize(
    ("bot", "marked", "name", "reason"),
    [
        (ADAPTIVE, "${$Si¦ze}", "TOPPING", "already in use"),
        (ADAPTIVE, "${$Si¦ze}", "retries", "the runtime has"),
        (ADAPTIVE, "${$Si¦ze}", "first-name", "cannot be used"),
        (ADAPTIVE, "us¦er.age > 17", "X", "not a key"),
        (ADAPTIVE, "turn.res¦ults", "X", "the runtime gives"),
        (ADAPTIVE, "results.con¦tent", "X", "nothing in the bot"),
        (ADAPTIVE.replace("=$size.width", "=$size"), '{"wid¦th"', "X", "passed on whole"),
        (ADAPTIVE, "# B¦ye", "Thanks", "already in use"),
        (ADAPTIVE, "# B¦ye", "count", "built-in"),
        (ADAPTIVE, '"dialog": "or¦der"', "shop", "already in use"),
        (ADAPTIVE, '"id": "sh¦op"', "X", "root dialog"),
        (ADAPTIVE, "/shop/B¦uy", "X", "named after"),
        (ADAPTIVE, "/shop/Buy,b¦uy", "again", "already in use"),
        (ADAPTIVE.replace("  ]}\n]}", "]}", 1), "# B¦ye", "X", "may hide uses"),
        (JAICP, "state: Sh¦op", "Help", "already in use"),
        (JAICP, "state: Sh¦op", "a/b", "cannot be used"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_refusals(cursor, bot, marked, name, reason):
    with pytest.raises(Refusal, match=reason):
        rename(*cursor(at(bot, marked)), name)


def test_a_use_in_a_workbook_is_named(cursor, tmp_path):
    save_workbook(tmp_path / "book.xlsx", [["request", "expectedState"], ["tea", "/Shop/Pay"]])
    assert rename(*cursor(at(JAICP, "state: Sh¦op")), "X").left == ["book.xlsx (sheet Sheet1, row 2)"]
