"""What the editor needs to know of a file's syntax. The features themselves are written once, in `ide`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from dialog_lsp.model.facts import Definition, Facts, Kind, Reference
from dialog_lsp.text.source import Place, Span

WordKind = Literal["function", "keyword", "property", "value", "type"]


class Word(NamedTuple):
    """A part of a platform's own vocabulary: a function, a tag, a property, a column."""

    name: str
    kind: WordKind
    summary: str = ""
    """Markdown."""
    parameters: Sequence[str] | None = None
    """A function's, as shown: `list`, `[separator]`, `values...`."""
    suffix: str = ""
    """What is inserted after the name, such as `: `."""


class Slot(NamedTuple):
    """A place where a name may be completed. `place.text[start:end]` is what the completion replaces."""

    place: Place
    start: int
    end: int
    owner: Definition | None = None
    words: Sequence[Word] = ()
    memory: Sequence[str] | None = None
    """The path whose keys fit here, with aliases expanded; empty where a scope fits."""
    like: Reference | None = None
    """A reference such as would stand here: the analysis gives its `candidates`."""


class Assistant:
    """Offsets are in the file. The text may be half-typed, so nothing here may assume a sound tree."""

    def slot(self, facts: Facts, offset: int) -> Slot | None:
        return None

    def word(self, facts: Facts, offset: int) -> tuple[Span, Word] | None:
        """The word under the cursor, for a hover."""
        return None

    def call(self, facts: Facts, offset: int) -> tuple[Word, int] | None:
        """The innermost call whose parentheses hold the cursor, and which argument that is in."""
        return None

    def describe(self, facts: Facts, definition: Definition) -> str:
        """Plain text for a hover, shown as code."""
        return facts.source.text[slice(*definition.extent)].strip() if definition.extent else ""

    def outline(self, facts: Facts) -> Iterable[Definition]:
        """The definitions that have an extent, in the order of the file."""
        return [definition for definition in facts.definitions if definition.extent]

    def folds(self, facts: Facts) -> Iterable[Span]:
        return [definition.extent for definition in self.outline(facts) if definition.extent]

    def columns(self, facts: Facts, span: Span) -> Iterable[tuple[Span, str]]:
        """The cells of a table that lie in a span, each with the name of its column."""
        return ()

    def name_fault(self, kind: Kind | Literal["memory"], name: str) -> str | None:
        """Why something of this kind cannot be renamed to this name, if it cannot."""
        return None
