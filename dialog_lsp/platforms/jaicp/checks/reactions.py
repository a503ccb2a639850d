"""Finds the reactions of a state that can never run."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from dialog_lsp.model.findings import Finding, Rule
from dialog_lsp.platforms.jaicp.checks.writing import script
from dialog_lsp.platforms.jaicp.facts import ScriptFacts
from dialog_lsp.platforms.jaicp.syntax.tree import SIDE_EFFECT, Node

REPEATED_CONDITION = Rule(
    "repeated-condition",
    "warning",
    "An `elseif` with the condition of an earlier branch.",
    """The earlier branch always wins, so this one never runs.""",
    bad=script("""
        state: Hello
            q!: *
            if: $request.query === "hi"
                a: Hi!
            elseif: $request.query === "hi"
                a: Bye!
    """),
    good=script("""
        state: Hello
            q!: *
            if: $request.query === "hi"
                a: Hi!
            elseif: $request.query === "bye"
                a: Bye!
    """),
)
UNREACHABLE_REACTION = Rule(
    "unreachable-reaction",
    "warning",
    "A reaction after `go!`.",
    """`go!` leaves the state at once, so the tags after it never run.""",
    bad=script("""
        state: Hello
            q!: hello
            go!: /Menu
            a: Hi!
        state: Menu
    """),
    good=script("""
        state: Hello
            q!: hello
            a: Hi!
            go!: /Menu
        state: Menu
    """),
)
RULES = (REPEATED_CONDITION, UNREACHABLE_REACTION)

_TOKEN = re.compile(r""""[^"]*"|'[^']*'|\S""")


def check(facts: ScriptFacts) -> Iterator[Finding]:
    for node in facts.nodes:
        if len(node.children) > 1 and node.name != "random":
            steps = node.reactions()
            yield from _repeated(steps, facts)
            yield from _after_leaving(steps)


def _repeated(steps: Sequence[Node], facts: ScriptFacts) -> Iterator[Finding]:
    earlier: dict[str, Node] = {}
    for node in steps:
        if node.name != "elseif":
            earlier.clear()
        if node.name not in ("if", "elseif"):
            continue
        if SIDE_EFFECT.search(node.value.text):
            earlier.clear()
        elif (first := earlier.setdefault("".join(_TOKEN.findall(node.value.text)), node)) is not node:
            message = f"this repeats the condition of an earlier `{first.name}:`, so its branch never runs"
            yield REPEATED_CONDITION.at(node.value.span, message, related=(facts.source, first.value.span))


def _after_leaving(steps: Sequence[Node]) -> Iterator[Finding]:
    last = _leaves_at(steps)
    if last is not None and last + 1 < len(steps):
        cause = "`go!:`" if steps[last].name == "go!" else "every branch"
        node = steps[last + 1]
        yield UNREACHABLE_REACTION.at(
            node.name_span, f"this never runs, as {cause} before it leaves the state"
        )


def _leaves_at(steps: Sequence[Node]) -> int | None:
    """The index of the step by which a `go!` has surely run."""
    all_leave = False
    for index, node in enumerate(steps):
        if node.name in ("if", "elseif", "else"):
            all_leave = (all_leave or node.name == "if") and _leaves_at(node.reactions()) is not None
        else:
            all_leave = False
        if node.name == "go!" or (node.name == "else" and all_leave):
            return index
    return None
