import pytest

LG = "pizza-bot/language-generation/en-us/pizza.en-us.lg"
SCRIPT = "weather-bot/src/main.sc"
SET = "weather-bot/tests/weather.csv"


@pytest.mark.parametrize("profile", ["visual-studio-code", "neovim", "emacs"])
async def test_each_edit_is_checked(editor):
    editor.replace(LG, "${settings.", "😀 я\u2028 ${setings.")
    await editor.shows(LG, ("unknown-scope", "setings"))
    editor.replace(LG, "setings", "settings")
    await editor.shows(LG)
    editor.open(
        "new.csv", "\ufeffskip,😀,reqest,expectedState,testCase,comment,expectedResponse,preActions\n"
    )
    await editor.shows("new.csv", ("missing-column", "reqest"))


async def test_an_unsaved_edit_reaches_a_closed_file_until_it_is_dropped(editor):
    editor.replace(SCRIPT, "state: Start", "state: Begin")
    await editor.shows(SET, ("unresolved-reference", "/Start"))
    editor.close(SCRIPT)
    await editor.shows(SET)


async def test_settings_apply_as_they_are_typed(editor):
    editor.replace(LG, "${settings.", "${shop.")
    await editor.shows(LG, ("unknown-scope", "shop"))
    editor.open("dialog-lint.yaml", "scope: [shop]")
    await editor.shows("dialog-lint.yaml", ("bad-settings", "scope"))
    editor.replace("dialog-lint.yaml", "scope", "scopes")
    await editor.shows(LG)
    await editor.shows("dialog-lint.yaml")
