"""Makes the edits that findings propose, in rounds, in the workspace's buffers. It writes nothing to disk."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from dialog_lsp.model.findings import SYNTAX_ERROR, UNREADABLE_FILE, Finding
from dialog_lsp.text.edits import CannotRewrite, edited_bytes
from dialog_lsp.text.source import Edit, Source
from dialog_lsp.workspace.rewrite import CHANGED_ON_DISK
from dialog_lsp.workspace.workspace import Workspace

MAX_ROUNDS = 10


class Fixed(NamedTuple):
    before: bytes
    after: bytes
    rules: tuple[str, ...] = ()
    """The rule of each finding that was fixed."""


class _Round(NamedTuple):
    """One file's part in a round."""

    start: Fixed
    syntax_errors: int
    edits: Mapping[Edit, list[str]]
    """In order and apart, each with the rules of the findings that propose it."""


class Fixer:
    def __init__(
        self,
        workspace: Workspace,
        wanted: Callable[[Finding], bool],
        contents: Callable[[str], bytes | None],
    ) -> None:
        self.refused: dict[str, str] = {}
        """The files in which a fix could not be made, with the reason."""
        self.rounds = 0
        self.settled = False
        self._workspace = workspace
        self._wanted = wanted
        self._contents = contents
        self._files: dict[str, Fixed] = {}

    def fix(self, paths: Sequence[str]) -> dict[str, Fixed]:
        """The files that changed."""
        while not self.settled and self.rounds < MAX_ROUNDS:
            # Every file is judged before any is edited, so that a bot is linked once a round.
            plans = {path: plan for path in paths if (plan := self._plan(path))}
            for path, plan in plans.items():
                self._make(path, plan, list(plan.edits))
            for path in [path for path, plan in plans.items() if not self._is_sound(path, plan)]:
                self._make(path, plans[path], self._sound_edits(path, plans[path], list(plans[path].edits)))
            self.settled = all(self._files[path].after == plan.start.after for path, plan in plans.items())
            self.rounds += not self.settled
        return {path: file for path, file in self._files.items() if file.after != file.before}

    def _plan(self, path: str) -> _Round | None:
        read = self._workspace.read(path)
        edits = _apart(filter(self._wanted, self._workspace.findings(path)))
        if not (read and edits):
            return None
        if path not in self._files:
            data = self._contents(path)
            encoding = self._workspace.encoding(path)
            if data is None or Source.decode(path, data, encoding).text != read.facts.source.text:
                self.refused[path] = CHANGED_ON_DISK
                return None
            self._files[path] = Fixed(data, data)
        return _Round(self._files[path], self._syntax_errors(path), edits)

    def _make(self, path: str, plan: _Round, edits: list[Edit]) -> None:
        """Take a file from where the round began to that with these edits."""
        file = plan.start
        try:
            if edits:
                data = edited_bytes(file.after, self._workspace.encoding(path), edits)
                rules = [rule for edit in edits for rule in plan.edits[edit]]
                file = Fixed(file.before, data, (*file.rules, *rules))
        except CannotRewrite as reason:
            self.refused[path] = str(reason)
        self._files[path] = file
        self._workspace.overlay(path, file.after)

    def _syntax_errors(self, path: str) -> int:
        counts = Counter(finding.rule for finding in self._workspace.raw_findings(path))
        return counts[SYNTAX_ERROR.name] + counts[UNREADABLE_FILE.name]

    def _is_sound(self, path: str, plan: _Round) -> bool:
        return self._workspace.read(path) is not None and self._syntax_errors(path) <= plan.syntax_errors

    def _sound_edits(
        self, path: str, plan: _Round, edits: list[Edit], kept: Sequence[Edit] = ()
    ) -> list[Edit]:
        """`kept`, and those of the later `edits` that break nothing, found by halving."""
        self._make(path, plan, [*kept, *edits])
        if self._is_sound(path, plan):
            return [*kept, *edits]
        if len(edits) == 1:
            return list(kept)
        half = len(edits) // 2
        return self._sound_edits(path, plan, edits[half:], self._sound_edits(path, plan, edits[:half], kept))


def _apart(findings: Iterable[Finding]) -> dict[Edit, list[str]]:
    """An edit that overlaps or touches an earlier one waits for the next round."""
    edits: dict[Edit, list[str]] = {}
    reached = -1
    for edit, rule in sorted((finding.edit, finding.rule) for finding in findings if finding.edit):
        if edit in edits or edit.start > reached:
            edits.setdefault(edit, []).append(rule)
            reached = edit.end
    return edits
