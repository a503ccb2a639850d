"""Starts a conversation with a small bot, and gives its turns."""

from datetime import UTC, datetime

from dialog_lsp.engine.world import Conditions, ReplayedWorld
from dialog_lsp.model.turns import Request
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import write
from tests.platforms.adaptive.bots import dialog

WEDNESDAY = datetime(2021, 3, 10, 14, 30, tzinfo=UTC)


def talk(folder, actions, *texts, files="", runtime="dotnet", locale="en-us", mocks="{}", roll=None):
    """The turn that begins the dialog, and then one for each text."""
    write(
        folder,
        f"//- bot.botproj\n//- main.dialog\n{dialog(*actions)}\n"
        f'//- settings/appsettings.json\n{{"defaultLocale": "{locale}"}}\n'
        f"//- dialog-lint.yaml\nruntime: {runtime}\nmocks: {mocks}\n{files}",
    )
    workspace = Workspace()
    bot = workspace.bot_of(str(folder / "main.dialog"))
    world = ReplayedWorld(Conditions(workspace.settings(str(folder))), (), {})
    world.now, world.roll = WEDNESDAY, roll or world.roll
    session = bot.platform.load(bot).start(world)
    return [session.send(Request(text)) for text in ("hi", *texts)]
