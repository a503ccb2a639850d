import pytest

from dialog_lsp.ide.view import View
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import write


@pytest.fixture
def cursor(tmp_path):
    """Writes the files, and gives the view and offset of the `¦` in one of them."""

    def cursor(fixture):
        (path,) = [
            path
            for path in write(tmp_path, fixture).rglob("[!.]*.*")
            if path.suffix != ".xlsx" and "¦" in path.read_text("utf-8")
        ]
        text = path.read_text("utf-8")
        path.write_text(text.replace("¦", ""), "utf-8")
        workspace = Workspace()
        return View(workspace, workspace.read(str(path))), text.index("¦")

    return cursor
