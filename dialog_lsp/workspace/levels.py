"""Which rules are on in a file, and at what severity: the settings, with the command line over them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from dialog_lsp.model.findings import Finding
from dialog_lsp.model.settings import Settings


class Selection:
    __slots__ = ("ignored", "selected")

    def __init__(self, selected: Collection[str] = (), ignored: Collection[str] = ()) -> None:
        self.selected = selected
        """If there are any, only these run, even where the settings switch them off."""
        self.ignored = ignored

    def admits(self, rule: str) -> bool:
        return rule not in self.ignored and (not self.selected or rule in self.selected)


class FileLevels:
    def __init__(self, path: str, settings: Settings, selection: Selection) -> None:
        self._selection = selection
        self._levels = dict(settings.rules)
        for matches, overrides in settings.per_file:
            if matches(path):
                self._levels.update(overrides)

    def is_on(self, rule: str) -> bool:
        selection = self._selection
        return selection.admits(rule) and (rule in selection.selected or self._levels.get(rule) != "off")

    def applied(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that are on, each once, in order and at their set severity."""
        kept = set()
        for finding in findings:
            if self.is_on(finding.rule):
                level = self._levels.get(finding.rule, "off")
                kept.add(finding if level == "off" else finding._replace(severity=level))
        return sorted(kept, key=lambda finding: (finding.start, finding.end, finding.rule, finding.message))
