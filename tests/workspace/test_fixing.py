import os
import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_lsp.model.findings import Finding
from dialog_lsp.text.edits import CannotRewrite, edited_bytes
from dialog_lsp.text.source import Edit
from dialog_lsp.workspace.fixing import Fixer
from dialog_lsp.workspace.rewrite import rewrite
from dialog_lsp.workspace.workspace import Workspace
from tests.conformance import fixes


@settings(max_examples=6)
@given(st.randoms(use_true_random=True), st.sampled_from(list(fixes.VARIANTS)))
def test_fixes_undo_planted_slips_and_nothing_else(generator, variant):
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(fixes.EXAMPLES, Path(temporary).resolve() / "bots")
        texts = fixes.texts_under(folder)
        slipped, count = fixes.planted(folder, texts, generator)
        assert count
        assert fixes.trial(folder, texts, slipped, variant)[1] == []


class Proposing(Workspace):
    """Proposes to replace words, wherever they stand."""

    def __init__(self, replacements):
        super().__init__()
        self.replacements = replacements

    def findings(self, path):
        text = self.read(path).facts.source.text
        return [
            Finding("made-up", "error", "", at, at, edit=Edit(at, at + len(old), new))
            for old, new in self.replacements.items()
            if (at := text.find(old)) >= 0
        ]


@pytest.mark.parametrize(
    ("replacements", "after", "rounds"),
    [
        ({"one": "1", "two": "${", "three": "3"}, "1 two 3", 1),
        ({"one two": "1 two", "two three": "2 3"}, "1 2 3", 2),
        ({"one": "one!"}, "one!!!!!!!!!! two three", 10),
    ],
    ids=["a breaking fix is dropped", "an overlapping one waits", "rounds are limited"],
)
def test_rounds(tmp_path, replacements, after, rounds):
    path = tmp_path / "a.lg"
    path.write_bytes(b"# A\n- one two three")
    workspace = Proposing(replacements)
    fixer = Fixer(workspace, bool, workspace.files.data)
    assert fixer.fix([str(path)])[str(path)].after == f"# A\n- {after}".encode()
    assert (fixer.rounds, fixer.settled) == (rounds, rounds < 10)


def test_new_lines_end_as_the_file_s_do():
    assert edited_bytes("я\r\nb\n".encode("cp1251"), "cp1251", [Edit(1, 1, "\nю")]) == b"\xff\r\n\xfe\r\nb\n"


@pytest.mark.parametrize(
    ("data", "encoding", "reason"),
    [(b"a", "cp1251", "has no `é`"), (b"a\x87\x90", "shift_jis", "other text")],
)
def test_an_encoding_that_would_lose_something(data, encoding, reason):
    with pytest.raises(CannotRewrite, match=reason):
        edited_bytes(data, encoding, [Edit(0, 1, "é")])


@pytest.mark.skipif(os.name == "nt", reason="links and modes")
def test_a_rewrite_keeps_links_and_permissions_and_refuses_a_changed_file(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o750)
    link.symlink_to(target)
    rewrite(str(link), b"old", b"new")
    with pytest.raises(CannotRewrite, match="changed on disk"):
        rewrite(str(link), b"old", b"newer")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o750)
    assert sorted(os.listdir(tmp_path)) == ["link", "target"]
