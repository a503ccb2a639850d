import openpyxl
import pytest

from dialog_lsp.text.comments import comments
from dialog_lsp.text.source import Source
from tests.fixture import check, lint
from tests.platforms.adaptive.bots import action, check_actions, marked

HEADER = "testCase,comment,request,expectedResponse,expectedState,skip,preActions"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.lg", "> a\n\n > b\n- x > no\n- ```\n> no\n```", {"> a": "- x > no", "> b": "- x > no"}),
        (
            "a.dialog",
            '{"a": "// no", // a\n/* b\n*/\n"c": 1}',
            {"// a": '{"a": "// no", // a', "/* b": '"c": 1}'},
        ),
        ("a.js", "`\n// no\n`; '//'\nx(/[/'\"]/) // a", {"// a": "x(/[/'\"]/) // a"}),
        (
            "a.yaml",
            "# a\n- '#no': x#no\n- b: | # b\n   # no\n",
            {"# a": "- '#no': x#no", "# b": "- b: | # b"},
        ),
        (
            "a.xml",
            "<!-- a -->\n<a><![CDATA[<!-- no -->]]></a>",
            {"<!-- a -->": "<a><![CDATA[<!-- no -->]]></a>"},
        ),
        ("a.sc", "# a\na: x # no // no\nq: x # b", {"# a": "a: x # no // no", "# b": "q: x # b"}),
        ("a.sc", "script:\n\n  // a\n  x()\na: // no\nif: x // b", {"// a": "  x()", "// b": "if: x // b"}),
        ("a.csv", "# no\na,b", {}),
    ],
)
def test_comments_and_their_lines(name, text, found, line_end):
    text = text.replace("\n", line_end)
    pairs = comments(Source(name, text))
    assert {text[slice(*span)].splitlines()[0]: text[slice(*line)] for span, line in pairs} == found


def test_a_comment_covers_one_line():
    check("""
        //- a.lg
        # A
        > dialog-lint: ignore[unknown-scope, malformed-path] the host adds it
                                             ^^^^^^^^^^^^^^ unused-suppression[warning]: no `malformed-path`
        - ${usr.a}
        - ${usr.b} > dialog-lint: ignore[unknown-scope]
            ^^^ unknown-scope
        > dialog-lint: ignore[unknown-scop]
                              ^^^^^^^^^^^^ unused-suppression: did you mean `unknown-scope`?
        > dialog-lint: ignore
          ^^^^^^^^^^^^^^^^^^^ unused-suppression: not understood
        > dialog-lint: our linter
        - b
        //- b.lg
        # B
        - ${usr.a}
        > dialog-lint: ignore-file[unknown-scope]
    """)


@pytest.mark.parametrize(
    "rest",
    ["- a\n//- dialog-lint.yaml\nrules: {unknown-scope: off}", "- a\n«stray|syntax-error»"],
    ids=["switched off", "syntax error"],
)
def test_a_rule_that_did_not_run_leaves_its_suppression_alone(rest):
    check(marked(f"//- a.lg\n# A\n> dialog-lint: ignore[unknown-scope]\n{rest}"))


def test_a_designer_comment_covers_its_action():
    note = {"$designer": {"comment": "dialog-lint: ignore[unknown-scope]"}}
    check_actions(
        action("DeleteProperty", property="usr.a", **note),
        action("DeleteProperty", property="«usr|unknown-scope».b"),
    )


def test_a_comment_cell_covers_its_row(tmp_path):
    rows = [HEADER, "a,old; dialog-lint: ignore[invalid-skip],hi,Hi,,yes,", "b,,hi,Hi,,«yes|invalid-skip»,"]
    check(marked("\n".join(["//- set.csv", *rows])))
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row.split(","))
    book.save(tmp_path / "set.xlsx")
    assert [(place[1], place[4]) for place, _ in lint(tmp_path)] == [(2, "invalid-skip")]
    check("""
        //- set.yaml
        - request: hi
          expectedState: Hello
          comment: "dialog-lint: ignore[relative-state]"
    """)
