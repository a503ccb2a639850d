"""Each path and rule of Microsoft's guide to memory scopes."""

import pytest

from dialog_lsp.platforms.adaptive.uses import uses_in
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import lint, write
from tests.platforms.adaptive.bots import action, check_actions, dialog

WRITABLE = [
    "user.name",
    "user.address.city",
    "conversation.hasAccepted",
    "conversation.dateStarted",
    "conversation.lastMaleReference",
    "conversation.lastFemaleReference",
    "conversation.lastLocationReference",
    "dialog.orderStarted",
    "$shoppingCart",
    "turn.bookingConfirmation",
    "turn.activityProcessed",
]
SUPPLIED = [
    "dialog.Foreach.index",
    "dialog.Foreach.value",
    "turn.activity.text",
    "turn.recognized.intents.xxx",
    "turn.recognized.entities.xxx",
    "turn.recognized.score",
    "turn.dialogEvent.eventName.value",
    "turn.lastResult",
    "turn.interrupted",
    "settings.MicrosoftAppId",
    "settings.QnAMaker.knowledgebaseId",
    "this.value",
    "this.turnCount",
    "class.propertyName",
]


def analysis_of(folder, *actions):
    write(folder, f"//- a.dialog\n{dialog(*actions)}")
    return Workspace().bot_of(str(folder / "a.dialog")).analysis


@pytest.mark.parametrize("path", WRITABLE)
def test_a_path_is_written_and_read_in_any_case(path):
    check_actions(
        action("SetProperty", property=path, value=1), action("SendActivity", activity=f"${{{path.upper()}}}")
    )


@pytest.mark.parametrize("path", WRITABLE + SUPPLIED)
def test_no_path_of_the_guide_is_an_error(tmp_path, path):
    found = lint(write(tmp_path, "//- a.dialog\n" + dialog(action("TextInput", prompt=f"${{{path}}}"))))
    assert [finding for _, finding in found if finding.severity == "error"] == []


def test_dollar_is_short_for_dialog():
    ((_, path),) = uses_in("$orderStarted").paths
    assert [segment.name for segment in path] == ["dialog", "orderStarted"]


def test_writing_a_key_creates_its_parent(tmp_path):
    usage = analysis_of(tmp_path, action("SetProperty", property="user.Name.first", value="Ada")).usage
    assert usage.is_written(["user", "name"])
    assert not usage.is_written(["user", "age"])


def test_options_become_properties_of_the_dialog(tmp_path):
    usage = analysis_of(tmp_path, action("BeginDialog", dialog="a", options={"a": "1", "b": "2"})).usage
    assert set(usage.keys("dialog")) >= {"a", "b"}


def test_the_prompt_of_the_guide():
    prompt = "Sorry, I don't understand '${turn.activity.text}'. ${GetAge()}"
    check_actions(
        action("NumberInput", invalidPrompt=prompt), files="//- main.lg\n# GetAge\n- How old are you?"
    )
