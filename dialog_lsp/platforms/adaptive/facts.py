"""The facts of a `.dialog` or `.lg` file, and how the expressions in either become facts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from dialog_lsp.model.facts import Access, Confidence, Definition, Facts, Reference
from dialog_lsp.model.findings import SYNTAX_ERROR, Rule
from dialog_lsp.platforms.adaptive.functions import FUNCTIONS
from dialog_lsp.platforms.adaptive.kinds import Properties, Type
from dialog_lsp.platforms.adaptive.rules import MALFORMED_PATH
from dialog_lsp.platforms.adaptive.syntax.expressions import Node
from dialog_lsp.platforms.adaptive.syntax.lg import Hole
from dialog_lsp.platforms.adaptive.uses import Uses, uses_in
from dialog_lsp.text.source import Fault, Place, Source, Span
from dialog_lsp.text.tree import Mapping, Scalar


class TypedString(NamedTuple):
    node: Scalar
    type: Type | Literal["$kind"]
    owner: Definition | None
    role: str | None = None
    """For a `$kind`, the role that its place asks for."""


class TypedObject(NamedTuple):
    node: Mapping
    properties: Properties
    owner: Definition | None
    role: str | None
    """What its place asks for; None for a plain record, and "" where any `$kind` fits."""


class AdaptiveFacts(Facts):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.js_faults: list[Fault] = []
        """Paths that only the JavaScript runtime refuses."""
        self.generators: dict[Definition | None, Reference] = {}
        """The `.lg` file that each dialog names."""
        self.imports: list[tuple[Reference, str | None]] = []
        """Each with its alias."""
        self.strings: list[TypedString] = []
        self.objects: list[TypedObject] = []
        """Outer ones first."""
        self.custom_kinds: set[str] = set()
        """Each `$kind` that is not a standard one."""
        self.shares_memory: set[Definition] = set()
        """Dialogs with no `dialog` scope of their own: a file of a single action, or a second name."""

    def notes(self) -> Iterator[tuple[Place, Span]]:
        """Composer rewrites a file without its comments, but keeps each action's `$designer` note."""
        for node, *_ in self.objects:
            designer = node.members.get("$designer")
            for name in ("comment", "description"):
                if isinstance(designer, Mapping) and (note := designer.string(name)):
                    yield note, (node.start, node.end)

    def report(self, rule: Rule, fault: Fault, place: Place, base: int = 0, *, certain: bool = True) -> None:
        span = place.span(base + fault.start, base + fault.end)
        self.findings.append(rule.at(span, fault.message, certain=certain))

    def add_uses(
        self,
        uses: Uses,
        place: Place,
        base: int,
        owner: Definition | None,
        confidence: Confidence = "certain",
    ) -> None:
        if confidence == "certain":
            if uses.fault:
                self.report(SYNTAX_ERROR, uses.fault, place, base)
            else:
                for fault in uses.malformed:
                    self.report(MALFORMED_PATH, fault, place, base)
        if uses.fault:
            confidence = "none"
        parameters = [name.lower() for name in owner.parameters] if owner and owner.parameters else ()
        for mode, path in uses.paths:
            # A path that misses in a parameter is then tried in memory, so this may still be a read.
            is_parameter = parameters and path[0].end > path[0].start and path[0].name.lower() in parameters
            self.accesses.append(
                Access(mode, path, place, base, owner, "none" if is_parameter else confidence)
            )
        for call, _ in uses.calls:
            for named in call.children if call.text == "isDialogActive" else ():
                if named.kind == "string":
                    start, end = base + named.start + 1, base + named.end - 1
                    self.references.append(
                        Reference("dialog", named.text[1:-1], place, start, end, owner, confidence="likely")
                    )

    def add_hole(self, hole: Hole, place: Place, owner: Definition | None) -> None:
        """Add an expression of language generation, where a call may name a template."""
        uses = uses_in(hole.text)
        self.add_uses(uses, place, hole.start, owner, "certain" if hole.closed else "none")
        for call, bound in uses.calls:
            if call.text in FUNCTIONS:
                continue
            name, start, end, has_arguments = _callee(call)
            # A call without arguments sees its caller's parameters.
            shares = None if has_arguments else (*(owner.parameters if owner else ()), *bound)
            start, end = hole.start + start, hole.start + end
            self.references.append(Reference("template", name, place, start, end, owner, shares=shares))


def _callee(call: Node) -> tuple[str, int, int, bool]:
    if call.text not in ("template", "isTemplate") or not call.children:
        return call.text.removesuffix("!"), call.start, call.end, bool(call.children)
    named, has_arguments = call.children[0], len(call.children) > 1
    if named.kind == "string":
        return named.text[1:-1], named.start + 1, named.end - 1, has_arguments
    return "", call.start, call.end, has_arguments
