"""What must hold after any edits, and after any rename."""

import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_lsp.engine.runner import run_case
from dialog_lsp.ide.rename import Refusal, rename
from dialog_lsp.ide.view import View
from dialog_lsp.model.facts import TestFacts as Tests
from dialog_lsp.workspace.workspace import Workspace
from tests.fixture import parse, write
from tests.ide.bots import JAICP

EXAMPLE = Path(__file__).parents[2] / "examples" / "weather-bot"
FILES = {f"shop/{name}": text for name, text in parse(JAICP)[0].items()}
FILES["shop/test/more.csv"] = (
    "testCase,request,expectedResponse,expectedState\na,help,,/Help\na,Back,,/Shop\nb,tea,Two.,\n"
)
FILES |= {f"weather/{path.relative_to(EXAMPLE)}": path.read_text("utf-8") for path in EXAMPLE.rglob("*.*")}
WORD_STARTS = [
    (name, at)
    for name, text in FILES.items()
    for at in range(1, len(text))
    if (text[at].isalpha() and not text[at - 1].isalpha() and text[at - 1] != " ")
    or text[at - 7 : at] == "state: "
]


def verdicts(workspace, root):
    found = []
    for path in workspace.checked_paths(str(root)):
        facts, bot = workspace.read(path).facts, workspace.bot_of(path)
        if isinstance(facts, Tests):
            cases, runtime = facts.cases(), bot.platform.load(bot)
            found += [[step.status for step in run_case(path, case, cases, runtime).steps] for case in cases]
    return found


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(WORD_STARTS), st.sampled_from(["Zed", "Hello", "новое", "a b", "x_1"])),
        min_size=4,
        max_size=8,
    )
)
def test_a_rename_changes_no_verdict(attempts):
    with tempfile.TemporaryDirectory() as folder:
        root = write(Path(folder).resolve(), "".join(f"//- {name}\n{text}" for name, text in FILES.items()))
        workspace = Workspace()
        before = verdicts(workspace, root)
        assert {"passed", "failed"} <= {status for case in before for status in case}
        for (name, offset), new in attempts:
            if read := workspace.read(str(root / name)):
                try:
                    renaming = rename(View(workspace, read), min(offset, len(read.facts.source.text)), new)
                except Refusal:
                    continue
                for facts, edits in renaming.edits.items():
                    text = facts.source.text
                    for start, end, inserted in reversed(edits):
                        text = text[:start] + inserted + text[end:]
                    workspace.edit(facts.path, text)
                assert verdicts(workspace, root) == before
