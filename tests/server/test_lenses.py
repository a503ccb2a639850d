import asyncio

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


async def test_a_hung_run_shows_progress_leaves_the_server_free_and_can_be_cancelled(editor):
    editor.replace(SCRIPT, "a: Hello there!", "script: while (true) {}")
    run = asyncio.ensure_future(editor.click((await editor.lenses(SET))[0]))
    while not any(editor.client.progress_reports.values()):
        await asyncio.sleep(0.01)
    assert await editor.lenses(SET)
    (token,) = editor.client.progress_reports
    editor.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token=token))
    assert len((await run)["cases"]) < 7
    assert "cancelled" in editor.client.messages[-1].message


async def test_a_test_explorer_can_list_the_cases(editor):
    listed = await editor.client.protocol.send_request_async("dialog-lsp/tests", {})
    (weather,) = [file for file in listed.files if file.uri == editor.uri(SET)]
    assert [(case.id, case.line) for case in weather.cases[:2]] == [("hello", 2), ("weather", 4)]


async def test_an_xml_test_has_lenses_and_is_listed_unless_its_bot_leaves_it_out(editor):
    config, names = "weather-bot/chatbot.yaml", ["weather-bot/test/on.xml", "weather-bot/test/off.xml"]
    editor.open(config, "entryPoint: main.sc\ntests:\n  exclude: [off.xml]\n")
    for name in names:
        editor.open(name, '<test>\n<test-case><q>hello</q><a state="/Hello"/></test-case>\n</test>')
        _, lens = await editor.lenses(name)
        assert statuses(await editor.click(lens)) == [("hello", "passed")]
    listed = await editor.client.protocol.send_request_async("dialog-lsp/tests", {})
    assert [file.uri for file in listed.files if file.uri.endswith(".xml")] == [editor.uri(names[0])]


async def test_an_adaptive_bot_runs_from_the_lens_with_its_unsaved_edits(editor):
    name = "pizza-bot/tests/pizza.csv"
    editor.open(name)
    everything, welcome, *others = await editor.lenses(name)
    assert [status for _, status in statuses(await editor.click(everything))] == ["passed"] * (
        len(others) + 1
    )
    editor.replace("pizza-bot/language-generation/en-us/pizza.en-us.lg", "Welcome to", "This is")
    assert statuses(await editor.click(welcome)) == [("welcome", "failed")]
    assert "This is Slice of Life!" in editor.client.diagnostics[editor.uri(name)][0].message


async def test_an_adaptive_script_runs_from_the_lens_and_marks_its_assertion(editor):
    name = "pizza-bot/tests/hello.test.dialog"
    editor.open(
        name,
        '{"$kind": "Microsoft.Test.Script",\n'
        ' "dialog": {"$kind": "Microsoft.SendActivity", "activity": "Hi"},\n'
        ' "script": [{"$kind": "Microsoft.Test.UserSays", "text": "hello"},\n'
        '  {"$kind": "Microsoft.Test.AssertReply", "text": "Bye"}]}',
    )
    *_, lens = await editor.lenses(name)
    assert statuses(await editor.click(lens)) == [("hello", "failed")]
    (shown,) = editor.client.diagnostics[editor.uri(name)]
    assert (shown.range.start.line, "`Bye`" in shown.message) == (3, True)
