"""What is read against what is written. Each fault is marked; with its mended twin, the bot must be clean."""

import re

import pytest

from tests.fixture import check
from tests.platforms.adaptive.bots import action, dialog, marked


def put(path, value=1):
    return action("SetProperty", property=path, value=value)


def say(expression):
    return action("SendActivity", activity=f"${{{expression}}}")


def ask(path="dialog.sure", **properties):
    return action("TextInput", property=path, prompt="Well?", **properties)


def call(name, **properties):
    return action("BeginDialog", dialog=name, **properties)


def loop(*actions, **properties):
    return action("Foreach", itemsProperty="turn.activity.attachments", actions=list(actions), **properties)


def bot(*actions, files="", **properties):
    return f"//- bot.botproj\n//- main.dialog\n{dialog(*actions, **properties)}\n{files}"


def child(*actions, name="child", **properties):
    return f"//- dialogs/{name}.dialog\n{dialog(*actions, **properties)}\n"


END = action("EndDialog")
SCHEMA = """//- dialogs/child.dialog.schema
{"properties": {"size": {}}, "$result": {"properties": {"total": {}}}}
"""
SETTINGS = '//- settings/appsettings.json\n{"shop": {"name": "x"}}\n'
FAULTS = {
    "near key": (
        bot(put("user.todos"), say("user.«tdoos|never-written[warning]: `todos`»")),
        "tdoos",
        "todos",
    ),
    "near inner key": (
        bot(put("user.a.street"), say("user.a.«stret|never-written: `street`»")),
        "stret",
        "street",
    ),
    "near key of fetched data": (
        bot(put("$e", "=turn.activity.value"), say("$e.subject + $e.subject + $e.«subjcet|never-written»")),
        "subjcet",
        "subject",
    ),
    "lone misspelt write": (
        bot(put("user.«nmae|never-read[warning]: `name`»"), say("user.name"), say("user.name")),
        "nmae",
        "name",
    ),
    "other scope": (
        bot(put("dialog.item"), say("conversation.«item|never-written[warning]: written at main.dialog:9»")),
        "conversation",
        "dialog",
    ),
    "whole bot": (bot(say("user.«level|never-written[warning]»")), "user.level", "turn.activity.text"),
    "option not passed": (
        bot(
            put("$size"),
            call("child", options={"a": "=$size"}),
            files=child(say("$«size|never-written: the call at main.dialog:14»")),
        ),
        '"a"',
        '"size"',
    ),
    "this.options": (
        bot(
            call("child", options={"size": 1}),
            files=child(say("«this.options.size|wrong-scope[warning]: `dialog.size`»")),
        ),
        "this.options",
        "dialog",
    ),
    "shared template": (
        bot(
            put("$x"),
            say("Show()"),
            call("child", options={"other": 1}),
            generator="main.lg",
            files=child(say("Show()"), generator="main.lg")
            + "//- main.lg\n# Show\n- ${$«x|never-written: `child`»}",
        ),
        '"other"',
        '"x"',
    ),
    "no loop": (
        bot(say("dialog.«foreach|never-written[warning]: loop».value")),
        "dialog.foreach",
        "turn.activity",
    ),
    "renamed loop value": (
        bot(loop(say("dialog.foreach.«value|never-written»"), value="dialog.each")),
        "dialog.foreach.value",
        "dialog.each",
    ),
    "nested loops": (
        bot(loop(loop(index="$i", value="$foreach.value"), say("«$foreach.value|shared-loop-variable»"))),
        '"$foreach.value"',
        '"$inner"',
    ),
    "this.value": (bot(ask(), say("«this.value|wrong-scope[warning]»")), "this.value", "dialog.sure"),
    "this.value in a template": (
        bot(say("Echo()"), generator="main.lg", files="//- main.lg\n# Echo\n- ${«this.value|wrong-scope»}"),
        'SendActivity",\n     "activity"',
        'TextInput",\n     "prompt"',
    ),
    "write to this": (bot(put("«this|wrong-scope».x")), "this", "dialog"),
    "inner alias": (bot(say("turn.recognized.entities.«@city|misread-path[warning]»[0]")), "@", ""),
    "indexed entity": (bot(say("«@city[0]|misread-path: `@@city`»")), "@", "@@"),
    "hyphen": (
        bot(put("user.first-name"), say("user.«first-name|misread-path»")),
        "${user.first-name",
        "${user['first-name']",
    ),
    "missing =": (
        bot(put("$item"), put("user.a", "«dialog.item|missing-equals[warning]: `=dialog.item`»")),
        '"dialog.item',
        '"=dialog.item',
    ),
    "missing = before a call": (bot(put("user.a", "«utcNow()|missing-equals»")), "utcNow", "=utcNow"),
    "needless =": (bot(put("«=user.name|indirect-path[warning]»")), "=user", "user"),
    "setting": (bot(say("settings.shop.«nmae|unknown-setting[warning]»"), files=SETTINGS), "nmae", "name"),
    "secret": (bot(say("«settings.MicrosoftAppPassword|unknown-setting[warning]»")), "Password", "Id"),
    "output": (
        bot(
            call("child"),
            files=SCHEMA + child(put("$total", "=$size"), id="«child|unassigned-output[warning]: `total`»"),
        ),
        "$total",
        "$result.total",
    ),
    "across a question": (
        bot(put("turn.a"), ask(), say("«turn.a|expired-value[warning]»")),
        "turn.a",
        "dialog.a",
    ),
    "in a validation": (
        bot(put("turn.a"), ask(validations=["«turn.a|expired-value»"])),
        "turn.a",
        "dialog.a",
    ),
    "across a child's question, in a template": (
        bot(
            put("turn.a"),
            call("child"),
            say("«Show|expired-value»()"),
            generator="main.lg",
            files=child(ask()) + "//- main.lg\n# Show\n- ${turn.a}",
        ),
        "turn.a",
        "user.a",
    ),
    "in a loop's second round": (
        bot(put("turn.b"), loop(say("«turn.b|expired-value»"), ask())),
        "turn.b",
        "dialog.b",
    ),
    "after both branches leave": (
        bot(
            action("IfCondition", condition="true", actions=[END], elseActions=[action("RepeatDialog")]),
            {"$kind": "«Microsoft.EndTurn|unreachable-action»"},
        ),
        "RepeatDialog",
        "EndTurn",
    ),
    "misspelt scope, and no cascade": (
        bot(put("«usr|unknown-scope».todos"), say("user.todos")),
        "usr",
        "user",
    ),
}
SOUND = {
    "parent and child paths": bot(
        put("user.a", "=turn.activity.value"), put("user.b.c"), say("user.A.x + user.b")
    ),
    "computed key": bot(put("user.${turn.activity.text}"), say("user.level")),
    "provided": bot(say("user.level"), files="//- dialog-lint.yaml\nprovided: [user.level]"),
    "custom action": bot({"$kind": "Acme.Load"}, say("user.level")),
    "default targets": bot(
        action("HttpRequest", method="GET", url="x"),
        say("turn.results.content"),
        loop(),
        say("$foreach.index"),
    ),
    "computed options": bot(call("child", options="=turn.activity.value"), files=child(say("$size"))),
    "a dialog as a kind": bot({"$kind": "child.dialog", "size": 1}, files=child(say("$size"))),
    "numbered and plural keys": bot(
        put("$e", "=turn.activity.value"),
        say("$e.line1 + $e.line1 + $e.line2 + $e.item + $e.item + $e.items"),
    ),
    "a path kept as text": bot(
        put("turn.items"), put("$where", "turn.items"), loop() | {"itemsProperty": "=$where"}
    ),
    "text that only looks like a path": bot(put("user.a", "user.png"), put("user.b", "@team")),
    "an input's own target": bot(put("turn.a"), ask("turn.a", alwaysPrompt=True), say("turn.a")),
    "a branch that leaves": bot(
        put("turn.a"), action("IfCondition", condition="true", actions=[ask(), END]), say("turn.a")
    ),
    "set again by a trigger": bot(
        put("turn.a"), ask(), say("turn.a"), triggers=[action("OnMessageActivity", actions=[put("turn.a")])]
    ),
    "a jump target": bot(
        action("GotoAction", actionId="on"), put("$a") | {"id": "on"}, END | {"disabled": "=$a"}, END
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_and_its_mended_twin(name):
    faulty, wrong, right = FAULTS[name]
    check(marked(faulty))
    plain = re.sub(r"«(.*?)\|[a-z-]+[^»]*»", r"\1", faulty)
    assert wrong in plain
    check(plain.replace(wrong, right))


@pytest.mark.parametrize("name", SOUND)
def test_traps(name):
    check(SOUND[name])


def test_hints():
    second = ask("«user.answer|skipped-question[hint]»")
    unsure = say(
        "user.answer + user.«level|never-written[hint]» + «class.triggers|wrong-scope[hint]: dialogClass»"
    )
    actions = ask("user.answer"), second, unsure, put("user.«spare|never-read[hint]»")
    check(marked(f"//- main.dialog\n{dialog(*actions)}"))
