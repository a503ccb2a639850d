import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

SCRIPT = "weather-bot/src/main.sc"
SET = "weather-bot/tests/weather.csv"
SEVERAL_STEPS = """\
testCase,comment,request,expectedResponse,expectedState,skip,preActions
weather,,/start,,/Start,,
weather,😀 я,"well, hello",Hello there!,/Hello,,
weather,,What’s the weather?,,/Hello/Weather,,
"""

every_encoding = pytest.mark.parametrize("profile", ["visual-studio-code", "neovim", "emacs"])


def statuses(result):
    return [(case["name"], case["status"]) for case in result["cases"]]


@every_encoding
async def test_the_sets_of_the_specification_pass(editor):
    editor.open(SET)
    lenses = await editor.lenses(SET)
    shown = [(lens.range.start.line, lens.command.title) for lens in lenses[:4]]
    assert shown == [(0, "Run all"), (1, "Run test"), (3, "Run test"), (4, "Run test")]
    assert statuses(await editor.click(lenses[2])) == [("weather", "passed")]
    everything = statuses(await editor.click(lenses[0]))
    assert everything[:3] == [("hello", "passed"), ("weather", "passed"), ("alarm", "passed")]
    editor.open("weather-bot/unsaved.csv", SEVERAL_STEPS)
    _, lens = await editor.lenses("weather-bot/unsaved.csv")
    assert statuses(await editor.click(lens)) == [("weather", "passed")]


@every_encoding
async def test_a_failure_shows_on_its_cell_until_the_bot_is_edited(editor):
    name = "weather-bot/unsaved.csv"
    editor.open(name, SEVERAL_STEPS)
    editor.replace(SCRIPT, "Hello there!", "Howdy!")
    _, lens = await editor.lenses(name)
    assert statuses(await editor.click(lens)) == [("weather", "failed")]
    await editor.shows(name, ("test-failed", "Hello there!"))
    assert "Howdy!" in editor.client.diagnostics[editor.uri(name)][0].message
    editor.replace(SCRIPT, "Howdy!", "Hello there!")
    await editor.shows(name)


async def test_a_bad_command_is_refused_and_the_server_lives_on(editor):
    with pytest.raises(JsonRpcInvalidParams):
        await editor.client.workspace_execute_command_async(
            types.ExecuteCommandParams(command="dialog-lsp.runTests", arguments=[{"uri": editor.uri(SCRIPT)}])
        )
    assert await editor.lenses(SET)
