"""Links an adaptive bot: which `.lg` files a name means, and which templates a dialog or a file can call."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from dialog_lsp.analysis.bot import Bot
from dialog_lsp.analysis.linked import Analysis, Index
from dialog_lsp.model.facts import Definition, Facts, Name, Reference, Symbol
from dialog_lsp.model.findings import Finding
from dialog_lsp.model.memory import Memory, Scope
from dialog_lsp.platforms.adaptive.facts import AdaptiveFacts
from dialog_lsp.platforms.adaptive.resources import dialog_name, lg_name
from dialog_lsp.platforms.adaptive.rules import MALFORMED_PATH
from dialog_lsp.platforms.adaptive.schemas import Declaration, read_schema
from dialog_lsp.platforms.adaptive.scopes import SCOPES
from dialog_lsp.text.json_tree import parse_json
from dialog_lsp.text.source import Source
from dialog_lsp.text.tree import Node, Scalar, find, listed

_RECOGNIZER = re.compile(r"\.(?:lu|qna)$")


class AdaptiveAnalysis(Analysis):
    def __init__(self, bot: Bot, paths: Sequence[str]) -> None:
        added = [Scope(name, "Added by the host.", "as the host decides") for name in bot.settings.scopes]
        memory = Memory((*added, *SCOPES), ignore_case=True, default_scope="dialog")
        super().__init__(bot, [facts for path in paths if (facts := bot.facts(path))], memory)
        self._templates: dict[Facts, Index] = {}

    @cached_property
    def app_settings(self) -> Node | None:
        for folder in ("settings", ""):
            if source := self.bot.source(os.path.join(self.bot.root, folder, "appsettings.json")):
                return _json(source)
        return None

    @cached_property
    def runtime(self) -> str:
        if self.bot.settings.runtime:
            return self.bot.settings.runtime
        key = find(self.app_settings, "runtime", "key")
        return "js" if isinstance(key, Scalar) and {"js", "node"} & set(key.text.split("-")) else "dotnet"

    @cached_property
    def has_custom_code(self) -> bool:
        """Whether it uses a `$kind` that is neither a standard one nor a dialog."""
        used = [facts.custom_kinds for facts in self.files if isinstance(facts, AdaptiveFacts)]
        return any(not kind.endswith(".dialog") for kinds in used for kind in kinds)

    @cached_property
    def sees_all_writes(self) -> bool:
        if not self.bot.marked or self.has_custom_code or any(facts.incomplete for facts in self.files):
            return False
        return not listed(find(self.app_settings, "runtimeSettings", "components")) and all(
            reference.name in self.definitions("dialog")
            for facts in self.files
            for reference in facts.references
            if reference.kind == "dialog" and reference.name and reference.confidence == "certain"
        )

    def declared(self, dialog: Facts) -> Declaration | None:
        """What the `.dialog.schema` beside a dialog says, if there is one."""
        source = self.bot.source(f"{dialog.path}.schema")
        return source and read_schema(source)

    def check(self, facts: Facts) -> Iterator[Finding]:
        for message, start, end in facts.js_faults if isinstance(facts, AdaptiveFacts) else ():
            if self.runtime == "js":
                yield MALFORMED_PATH.at((start, end), f"{message}, so this fails at run time")
            elif not facts.source.text[start:end].isalpha():
                message += "; .NET lets that pass, but no expression can name the path like this"
                yield MALFORMED_PATH.at((start, end), message, certain=False)

    def uses_only_scopes(self, facts: Facts) -> bool:
        return self.bot.marked or not _is_lg(facts) or facts in self._lg_used_by_dialogs

    def resolve(self, facts: Facts, reference: Reference) -> Sequence[Definition] | None:
        name = reference.name
        if reference.kind == "file":
            files = (
                self._imported(facts, name) if _is_lg(facts) else self._lg_by_name.get(lg_name(name)[0], [])
            )
            return [definition for file in files for definition in file.definitions[:1]]
        if reference.kind != "template":
            return super().resolve(facts, reference)
        plain = name.removeprefix("lg.")
        tables = map(self._visible_templates, self._template_files(facts, reference.owner))
        return [found for table in tables for found in table.get(name) or table.get(plain) or ()]

    def candidates(self, facts: Facts, reference: Reference) -> Collection[str]:
        if reference.kind == "template":
            files = self._template_files(facts, reference.owner)
            return {name: None for file in files for name in self._visible_templates(file)}
        if reference.kind == "file":
            stems = {os.path.basename(files[0].path)[: len(name)] for name, files in self._lg_by_name.items()}
            return sorted(f"{stem}.lg" for stem in stems)
        # Recognizers live in `.dialog` files too, under names such as `main.lu.qna`.
        return [
            name for name in super().candidates(facts, reference) if name and not _RECOGNIZER.search(name)
        ]

    def starting_state(self, facts: Facts, name: Name) -> str | None:
        return "/" + name.name.split("/")[1] if isinstance(name, Definition) else "/"

    def symbol(self, definition: Definition) -> Symbol:
        if definition.kind == "template":
            # One template has a definition in each locale's copy of its file.
            return Symbol("template", definition.name, lg_name(self.file_of(definition).path)[0])
        return super().symbol(definition)

    def state_symbol(self, path: str) -> Symbol:
        return Symbol("dialog", path[1:]) if path.count("/") == 1 else super().state_symbol(path)

    def has_own_memory(self, owner: Definition) -> bool:
        facts = self.file_of(owner)
        return owner.kind == "dialog" and not (
            isinstance(facts, AdaptiveFacts) and owner in facts.shares_memory
        )

    def usual_callers(self, owner: Definition) -> Iterable[Definition]:
        name = lg_name(self.file_of(owner).path)[0]
        for facts in self.files:
            for dialog, generator in facts.generators.items() if isinstance(facts, AdaptiveFacts) else ():
                if dialog and lg_name(generator.name)[0] == name:
                    yield dialog

    def why_not_renamed(self, definition: Definition) -> str | None:
        if definition.kind == "state":
            return "this state is named after its trigger's intent, event or kind"
        if self._names_its_file(definition):
            facts = self.file_of(definition)
            if self.bot.marked and os.path.dirname(facts.path) == self.bot.root:
                return "the host finds the root dialog by its file name"
            if (
                isinstance(facts, AdaptiveFacts)
                and not facts.generators
                and definition.name.lower() in self._lg_by_name
            ):
                return "it finds its `.lg` file by its own name; give it a `generator` first"
        return None

    def moves(self, definition: Definition, name: str) -> Iterable[tuple[str, str]]:
        path = self.file_of(definition).path
        for old in (path, f"{path}.schema") if self._names_its_file(definition) else ():
            if old in self.bot.paths:
                folder, file = os.path.split(old)
                yield old, os.path.join(folder, name + file[len(definition.name) :])

    def _names_its_file(self, definition: Definition) -> bool:
        is_root = definition.kind == "dialog" and definition.owner is None
        return is_root and definition.name == dialog_name(self.file_of(definition).path)

    @cached_property
    def _lg_by_name(self) -> dict[str, list[Facts]]:
        files: dict[str, list[Facts]] = {}
        for facts in filter(_is_lg, self.files):
            files.setdefault(lg_name(facts.path)[0], []).append(facts)
        return files

    def _imported(self, importer: Facts, name: str) -> list[Facts]:
        """The files that an import means: those of the importer's locale, else of the nearest one."""
        files = self._lg_by_name.get(lg_name(name)[0], [])
        locale = lg_name(importer.path)[1]
        for wanted in (locale, locale.partition("-")[0], ""):
            if matching := [file for file in files if lg_name(file.path)[1] == wanted]:
                return [max(matching, key=lambda file: len(os.path.commonpath([file.path, importer.path])))]
        return files

    def _template_files(self, facts: Facts, owner: Definition | None) -> list[Facts]:
        """Where a call looks: in its own `.lg` file, or in every locale of its dialog's generator."""
        if _is_lg(facts) or not isinstance(facts, AdaptiveFacts):
            return [facts]
        while owner and owner not in facts.generators:
            owner = owner.owner
        if owner:
            return self._lg_by_name.get(lg_name(facts.generators[owner].name)[0], [])
        # It uses the generator of whichever dialog called it.
        return list(filter(_is_lg, self.files))

    def _import_closure(self, start: Facts) -> list[tuple[Facts, str]]:
        """A file and all that it imports, each with the prefix that its templates have there."""
        reached = [(start, "")]
        for facts, prefix in reached:
            for reference, alias in facts.imports if isinstance(facts, AdaptiveFacts) else ():
                inner = f"{prefix}{alias}." if alias else prefix
                if inner.count(".") < 4:
                    found = [(file, inner) for file in self._imported(facts, reference.name)]
                    reached += [pair for pair in found if pair not in reached]
        return reached

    def _visible_templates(self, start: Facts) -> Index:
        if start not in self._templates:
            table = self._templates[start] = {}
            for facts, prefix in self._import_closure(start):
                for definition in facts.definitions:
                    if definition.kind == "template":
                        table.setdefault(prefix + definition.name, []).append(definition)
        return self._templates[start]

    @cached_property
    def _lg_used_by_dialogs(self) -> set[Facts]:
        names = set()
        for facts in self.files:
            if isinstance(facts, AdaptiveFacts) and not _is_lg(facts):
                # With no generator, the runtime tries the dialog's own name and `main.lg`.
                names |= {"main", dialog_name(facts.path).lower()}
                names |= {lg_name(generator.name)[0] for generator in facts.generators.values()}
        named = [file for name in names for file in self._lg_by_name.get(name, ())]
        return {facts for file in named for facts, _ in self._import_closure(file)}


def _is_lg(facts: Facts) -> bool:
    return facts.path[-3:].lower() == ".lg"


@lru_cache(maxsize=32)
def _json(source: Source) -> Node | None:
    return parse_json(source.text).root
