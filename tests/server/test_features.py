"""Each editor feature once over the protocol; `tests/ide` has the cases."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

LG = "pizza-bot/language-generation/en-us/pizza.en-us.lg"
DIALOG = "pizza-bot/pizza.dialog"
SCRIPT = "weather-bot/src/main.sc"
SET = "weather-bot/tests/weather.csv"

every_encoding = pytest.mark.parametrize("profile", ["visual-studio-code", "neovim", "emacs"])


@every_encoding
async def test_completion_hover_signature_and_fix(editor):
    client = editor.client
    editor.replace(LG, "You have not ordered yet.", "😀 я ${count(user.or)} ${usr.orders}")
    found = await client.text_document_completion_async(types.CompletionParams(**editor.at(LG, "user.or|)")))
    assert [(item.label, editor.covered(LG, item.text_edit.range)) for item in found.items] == [
        ("orders", "or")
    ]
    hover = await client.text_document_hover_async(types.HoverParams(**editor.at(LG, "я ${cou|nt")))
    assert (editor.covered(LG, hover.range), "count(collection)" in hover.contents.value) == ("count", True)
    help = await client.text_document_signature_help_async(
        types.SignatureHelpParams(**editor.at(LG, "', |' and"))
    )
    assert (help.signatures[0].label[:5], help.active_parameter) == ("join(", 2)
    position = editor.at(LG, "${u|sr")["position"]
    (action,) = await client.text_document_code_action_async(
        types.CodeActionParams(
            text_document=editor.document(LG),
            range=types.Range(start=position, end=position),
            context=types.CodeActionContext(diagnostics=[]),
        )
    )
    editor.apply(action.edit.changes)
    assert (action.title, "${user.orders}" in editor.text(LG)) == ("Change to `user`", True)


@every_encoding
async def test_navigation_and_rename(editor):
    client = editor.client
    editor.replace(SET, "alarm,,Set", "alarm,😀 я,Set")
    here = editor.at(SET, "Set an alarm,,/Hello/Al|arm")
    (definition,) = await client.text_document_definition_async(types.DefinitionParams(**here))
    assert (definition.uri, editor.covered(SCRIPT, definition.range)) == (editor.uri(SCRIPT), "Alarm")
    context = types.ReferenceContext(include_declaration=False)
    references = await client.text_document_references_async(types.ReferenceParams(**here, context=context))
    highlights = await client.text_document_document_highlight_async(types.DocumentHighlightParams(**here))
    assert [editor.covered(SET, found.range) for found in (*references, *highlights)] == ["Alarm"] * 4
    assert (
        await client.text_document_prepare_rename_async(types.PrepareRenameParams(**here))
    ).placeholder == "Alarm"
    with pytest.raises(JsonRpcException, match="already in use"):
        await client.text_document_rename_async(types.RenameParams(**here, new_name="Weather"))
    editor.apply(
        (await client.text_document_rename_async(types.RenameParams(**here, new_name="Wake"))).changes
    )
    assert "/Hello/Wake/Set" in editor.text(SET)
    result = await editor.click((await editor.lenses(SET))[0])
    assert {case["status"] for case in result["cases"]} == {"passed"}


async def test_renaming_a_dialog_renames_its_file(editor):
    params = types.RenameParams(**editor.at(DIALOG, '"dialog": "or|der"'), new_name="buy")
    *_, move = (await editor.client.text_document_rename_async(params)).document_changes
    assert move.new_uri == editor.uri("pizza-bot/dialogs/order/buy.dialog")


async def test_symbols_and_folding(editor):
    client, document = editor.client, editor.document(SCRIPT)
    *_, theme = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(text_document=document)
    )
    hello = theme.children[1]
    assert (hello.name, [child.name for child in hello.children]) == ("Hello", ["Weather", "Alarm"])
    folds = await client.text_document_folding_range_async(types.FoldingRangeParams(text_document=document))
    assert (hello.range.start.line, hello.range.end.line) in [
        (fold.start_line, fold.end_line) for fold in folds
    ]
    found = await client.workspace_symbol_async(types.WorkspaceSymbolParams(query="hist"))
    assert [symbol.name for symbol in found] == ["History", "/pizza/History"]


async def test_semantic_tokens(editor):
    editor.open("a.csv", 'request,x,expectedState\n"я\nb",,/A\n')
    editor.open("a.lg", "# A\n- ${user.a} ${settings.b}")
    tokens = [
        (
            await editor.client.text_document_semantic_tokens_full_async(
                types.SemanticTokensParams(text_document=editor.document(name))
            )
        ).data
        for name in ("a.csv", "a.lg")
    ]
    assert list(tokens[0]) == [0, 0, 7, 4, 0, 0, 10, 13, 6, 0, 1, 0, 3, 4, 0, 1, 0, 2, 4, 0, 0, 4, 2, 6, 0]
    assert list(tokens[1]) == [1, 4, 4, 1, 0, 0, 10, 8, 1, 1]


async def test_other_peoples_files_get_no_answers(editor):
    editor.open("app.js", "var $session = {a: 1};")
    assert (
        await editor.client.text_document_hover_async(types.HoverParams(**editor.at("app.js", "$ses|sion")))
        is None
    )
    assert await editor.lenses("app.js") is None
