"""Kinds and their properties, including those that a bot's own schemas declare."""

import json

import pytest

from dialog_lsp.platforms.adaptive import checks, rules
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import check, lint, write
from tests.platforms.adaptive.bots import action, check_actions, dialog, marked

COMPONENTS = '//- settings/appsettings.json\n{"runtimeSettings": {"components": [{"name": "Own"}]}}'
SCHEMA = "//- schemas/Own.Multiply.schema\n" + json.dumps(
    {
        "$role": "implements(Microsoft.IDialog)",
        "properties": {"factor": {"$ref": "schema:#/definitions/numberExpression"}},
    }
)


@pytest.mark.parametrize("rule", [*rules.RULES, *checks.RULES], ids=lambda rule: rule.name)
def test_examples(rule, tmp_path):
    for name, example in (("bad", rule.bad), ("good", rule.good)):
        (tmp_path / name).mkdir()
        found = [f.rule for _, f in lint(write(tmp_path / name, example)) if f.severity != "hint"]
        assert found == ([rule.name] if name == "bad" else [])


@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("«Microsoft.EndTrun|unknown-kind[error]: `Microsoft.EndTurn`»", ""),
        ("«Microsft.EndTurn|unknown-kind[error]: `Microsoft.EndTurn`»", ""),
        ("«EndTurn|unknown-kind[error]: `Microsoft.EndTurn`»", ""),
        ("«Microsoft.Teleport|unknown-kind[warning]»", ""),
        ("«Own.Multipy|unknown-kind: `Own.Multiply`»", SCHEMA),
        ("«Microsoft.OnError|misplaced-kind[error]: is a trigger»", ""),
        ("Microsoft.Teleport", COMPONENTS),
        ("EndTurn", COMPONENTS),
        ("Microsoft.EndTurns", '//- schemas/sdk.schema\n{"definitions": {"Microsoft.EndTurns": {}}}'),
        ("Microsoft.Graph.User.GetProfile", ""),
        ("Teams.SendMessageToTeamsChannel", ""),
        ("Multiply", ""),
        ("Own.Multiply", SCHEMA),
    ],
)
def test_kinds(kind, files):
    check_actions({"$kind": kind}, files=files)


@pytest.mark.parametrize(
    "written",
    [
        {"$kind": "«Microsoft.IfCondition|missing-property[error]: `condition`»"},
        {"$kind": "«Microsoft.EmitEvent|missing-property[warning]: `eventName`»"},
        {"$kind": "Microsoft.IfCondition", "«conditon|missing-property[error]: `condition`»": "true"},
        {"«kind|missing-property[error]: `$kind`»": "Microsoft.EndTurn"},
        action("EndDialog", **{"«vaule|unknown-property[warning]: `value`»": 1}),
        action("EditArray", itemsProperty="turn.a", changeType="«puhs|unknown-enum-member: `push`»"),
        action("EditArray", itemsProperty="turn.a", changeType="Push"),
        action("EndDialog", value=1, valeu=2, stale=3),
        action("IfCondition", disabled=True),
        action("IfCondition", Condition="true", actions=None),
        action("IfCondition", **{"$copy": "other"}),
        action("SendActivity", activity={"type": "message", "text": "Hello!"}),
    ],
)
def test_properties(written):
    check_actions(written)


def test_types_repeated_keys_and_case_on_javascript():
    check(
        marked("""
//- dialog-lint.yaml
runtime: js
//- main.dialog
{"$kind": "Microsoft.AdaptiveDialog", "autoEndDialog": «1|wrong-type[warning]»,
 "triggers": «{|wrong-type[error]: takes a list»},
 "dialogs": [«true|wrong-type[error]»],
 "«Id|unknown-property: `id`»": "main",
 "schema": 1, "«schema|repeated-key»": 2}
""")
    )


def test_a_schema_makes_expressions_certain():
    check_actions({"$kind": "Own.Multiply", "factor": "«usr|unknown-scope[error]».x"}, files=SCHEMA)
    check_actions({"$kind": "Own.Multiply", "«facter|unknown-property: `factor`»": 1, "own": 2}, files=SCHEMA)
    check_actions({"$kind": "Own.Multiply", "factor": "usr.x"})


def test_an_edit_of_a_schema_reaches_the_files_that_use_it(tmp_path):
    main = dialog({"$kind": "Own.Multiply", "factor": "1 +"})
    write(tmp_path, f"//- bot.botproj\n//- main.dialog\n{main}\n{SCHEMA}")
    workspace, path = Workspace(), str(tmp_path / "main.dialog")
    assert [finding.rule for finding in workspace.findings(path)] == ["syntax-error"]
    workspace.edit(str(tmp_path / "schemas" / "Own.Multiply.schema"), "{}")
    assert not workspace.findings(path)
