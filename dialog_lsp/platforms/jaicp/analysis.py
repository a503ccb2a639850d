"""Links the scripts that a JAICP bot loads."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from dialog_lsp.analysis.bot import Bot
from dialog_lsp.analysis.linked import Analysis, Index
from dialog_lsp.model.facts import Definition, Facts, Kind, Reference
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.memory import MEMORY
from dialog_lsp.platforms.jaicp.project import Project


class JaicpAnalysis(Analysis):
    extra_checks_suffice = False

    def __init__(self, bot: Bot) -> None:
        self.project = Project(bot)
        super().__init__(bot, self.project.files, MEMORY)

    def definitions(self, kind: Kind) -> Index:
        return self._by_loaded_path.get(kind) or super().definitions(kind)

    @cached_property
    def _by_loaded_path(self) -> dict[Kind, Index]:
        """States and themes, under the `rootTheme` that their file was required with."""
        found: dict[Kind, Index] = {"state": {}, "theme": {}}
        for script in self.project.scripts:
            for definition in script.facts.definitions:
                if definition.kind in found:
                    path = paths.join(script.root_theme, definition.name)
                    found[definition.kind].setdefault(path, []).append(definition)
        return found

    def resolve(self, facts: Facts, reference: Reference) -> Sequence[Definition] | None:
        project, name = self.project, reference.name
        if found := self.definitions(reference.kind).get(name):
            return found
        if reference.kind == "pattern":
            unknown = any(absent.contents.supplies_names for absent in project.absent)
        else:
            unknown = project.absent_with_state(name) is not None or project.may_be_unnamed(name)
        return None if unknown or project.broken else ()
