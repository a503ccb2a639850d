import json

import pytest

from tests.fixture import check, lint, write
from tests.platforms.adaptive.bots import action, check_actions, dialog

BAD = "«usr|unknown-scope[error]: did you mean `user`?».x"
JS = "//- dialog-lint.yaml\nruntime: js"


@pytest.mark.parametrize(
    "faulty",
    [
        action("SetProperty", property=BAD, value=f"={BAD}"),
        action("SetProperty", property=f"user.a[{BAD}]", value={"deep": [f"={BAD}", f"a ${{{BAD}}}"]}),
        action("SetProperty", property=f"user.${{{BAD}}}", value=1),
        action("SetProperty", property=f"={BAD}", value=1),
        action("SetProperties", assignments=[{"property": BAD, "value": f"={BAD}"}]),
        action("DeleteProperty", property=BAD),
        action("DeleteProperties", properties=[BAD]),
        action("TextInput", property=BAD, prompt=f"${{{BAD}}}", validations=[BAD], outputFormat=f"={BAD}"),
        action("NumberInput", maxTurnCount=BAD, alwaysPrompt=BAD, outputFormat=BAD, defaultValue=f"={BAD}"),
        action("ChoiceInput", choices=BAD, style=f"={BAD}"),
        action("ChoiceInput", choices=f"${{{BAD}}}"),
        action("EditArray", changeType="Push", itemsProperty=BAD, resultProperty=BAD),
        action("Foreach", itemsProperty=BAD, index=BAD, value=BAD, actions=[action("EndTurn", disabled=BAD)]),
        action("ForeachPage", itemsProperty=BAD, page=BAD, pageIndex=BAD),
        action("BeginDialog", dialog=f"={BAD}", options={"a": f"={BAD}"}, resultProperty=BAD),
        action(
            "HttpRequest", method="GET", url=f"x/${{{BAD}}}", headers={"a": f"={BAD}"}, resultProperty=BAD
        ),
        action("EmitEvent", eventName="e", eventValue=f"={BAD}", handledProperty=BAD),
        action("SwitchCondition", condition=BAD, cases=[{"value": f"={BAD}", "actions": []}]),
        action("IfCondition", condition=f"={BAD}", elseActions=[action("EndDialog", value=f"={BAD}")]),
        action("SendActivity", activity=action("ActivityTemplate", template=f'"é"\n\\ ${{{BAD}}}')),
    ],
    ids=lambda faulty: faulty["$kind"],
)
def test_every_kind_of_read_and_write_is_checked(faulty):
    check_actions(faulty)


@pytest.mark.parametrize(
    "sound",
    [
        action("SendActivity", activity="=usr.x costs $5, mail me@x or \\${usr.x}"),
        action("SetProperty", property="", value="usr.x"),
        action("SetProperty", property=" USER.Tags['a b'][0].first() ", value="\\=usr.x"),
        action("SetProperty", property="user.año", value="\\${usr.x}"),
        action("SetProperty", property="${turn.activity.name}.x", value=1),
        action(
            "IfCondition", condition="any(turn.activity.membersAdded, m => m.id != turn.activity.from.id)"
        ),
        {"$kind": "Acme.Lookup", "property": "usr.x", "query": "=a b c", "filter": "=record.id"},
    ],
)
def test_what_is_not_a_fault(sound):
    check_actions(sound)


def test_properties_that_only_look_like_memory():
    check_actions(triggers=[action("OnAssignEntity", property="Bread")])
    script = action(
        "Test.Script", dialog="main", script=[action("Test.AssertReply", assertions=["text == 'hi'"])]
    )
    check_actions(files=f"//- a.test.dialog\n{json.dumps(script)}")


@pytest.mark.parametrize(
    "path",
    [
        "«dailog|unknown-scope[error]: did you mean `dialog`?».total",
        "«basket|unknown-scope[error]: the scopes are».total",
        "«Menu|missing-scope[error]: `dialog.Menu`»",
        "«settings|read-only-scope[error]».mode",
        "«Class|read-only-scope[error]».mode",
        "«%mode|read-only-scope[error]»",
        "«dialogClass|read-only-scope».x",
        "«dialogContext|read-only-scope».x",
        "«user|read-only-scope[error]: whole scope»",
        "user.a«[|malformed-path[error]»0",
        "user.a«]|malformed-path[error]»",
        "user.a«[]|malformed-path[error]»",
        "user.a«[-1]|malformed-path[error]»",
        "user.a[turn.i«+|malformed-path[error]: arithmetic»1]",
        "«$.|malformed-path[error]»a",
        "user«.|malformed-path[warning]».a",
        "user.first« |malformed-path[warning]»name",
    ],
)
def test_bad_write_targets(path):
    check_actions(action("SetProperty", property=path, value=1))


@pytest.mark.parametrize("path", ["user.a«ñ|malformed-path[error]»o", "user.a«.|malformed-path[error]»"])
@pytest.mark.parametrize(
    "files", [JS, '//- settings/appsettings.json\n{"runtime": {"key": "adaptive-runtime-js-webapp"}}']
)
def test_the_javascript_runtime_is_stricter(path, files):
    check_actions(action("SetProperty", property=path, value=1), files=files)


@pytest.mark.parametrize(
    "path",
    [
        "turn.«recognised|unknown-runtime-path[warning]: `recognized`».entities.city",
        "turn.activity.«txt|unknown-runtime-path: `text`»",
        "TURN.recognized.«intnet|unknown-runtime-path: `intent`»",
        "#Greet.«scor|unknown-runtime-path: `score`»",
        "$«foreech|unknown-runtime-path: `foreach`».value",
        "dialogContext.«depth|unknown-runtime-path: `stack`»",
        "turn.dialogEvent.«ordered|unknown-runtime-path[hint]: `turn.dialogEvent.value`».value",
        "turn.activity.value.anything",
        "turn.recognized.entities.$instance.city",
    ],
)
def test_runtime_paths(path):
    check_actions(action("SendActivity", activity=f"${{{path}}}"))


def test_the_bot_may_keep_its_own_key_beside_a_runtime_one():
    check_actions(
        action("SetProperty", property="turn.activities", value=1),
        action("SetProperty", property="turn.locales", value="=turn.activities"),
        action("SendActivity", activity="${turn.Locales}"),
    )


def test_a_custom_action_gets_only_a_warning_for_a_near_miss():
    warned = "«trun|unknown-scope[warning]».x"
    check_actions({"$kind": "Acme.Lookup", "token": f"={warned}", "resultProperty": warned})


def test_hosts_may_add_scopes():
    reply = action("SendActivity", activity="${VirtualAgent.id} ${«virtualagnet|unknown-scope».id}")
    check_actions(reply, files="//- dialog-lint.yaml\nscopes: [virtualagent]")


@pytest.mark.parametrize("name", ["main.dialog", "main.dialog.yaml", "main.yml"])
def test_a_dialog_written_as_yaml(name):
    check(f"""
        //- {name}
        $kind: Microsoft.AdaptiveDialog
        triggers:
          - $kind: Microsoft.OnBeginDialog
            condition: true
            actions:
              - $kind: Microsoft.SendActivity
                activity: |
                  Hello,
                  ${{usr.name}}
                    ^^^ unknown-scope
    """)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_and_windows_line_ends_change_nothing(tmp_path, encoding):
    text = "// note\n" + dialog(action("SetProperty", property="usr.x", value=1)).replace("\n}", ",\n}")
    clean = [place for place, _ in lint(write(tmp_path, f"//- a.dialog\n{text}"))]
    (tmp_path / "a.dialog").write_text(text, encoding=encoding, newline="\r\n")
    assert [place for place, _ in lint(tmp_path)] == clean == [("a.dialog", 9, 18, 21, "unknown-scope")]


def test_broken_json_gives_one_error():
    check("""
        //- a.dialog
        {"$kind": "Microsoft.SetProperty"
                                        ^ syntax-error: comma
         "property": "usr.x"}
    """)
