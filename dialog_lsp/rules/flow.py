"""Follows each trigger's actions in order: what a question wipes out, and what can never run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from dialog_lsp.analysis.linked import Analysis
from dialog_lsp.analysis.usage import KeyUse, uses_in_file
from dialog_lsp.model.facts import Access, Definition, Facts, Reference
from dialog_lsp.model.findings import Finding, Rule
from dialog_lsp.model.flow import Action, Flow, Use, every_action
from dialog_lsp.model.memory import spell
from dialog_lsp.text.source import Span

_EXAMPLE = """
    //- main.dialog
    {"$kind": "Microsoft.AdaptiveDialog", "triggers": [{"$kind": "Microsoft.OnBeginDialog", "actions": [
      %s]}]}
    """
_QUESTION = """{"$kind": "Microsoft.SetProperty", "property": "SCOPE.price", "value": 5},
      {"$kind": "Microsoft.ConfirmInput", "property": "dialog.sure", "prompt": "Buy it?"},
      {"$kind": "Microsoft.SendActivity", "activity": "That is ${SCOPE.price}."}"""
_END, _BYE = '{"$kind": "Microsoft.EndDialog"}', '{"$kind": "Microsoft.SendActivity", "activity": "Bye!"}'

EXPIRED_VALUE = Rule(
    "expired-value",
    "warning",
    "A value that lasts one turn, written before a question and read after it.",
    """The answer comes in a new turn, which starts empty. It is not reported if another trigger, or a dialog
    called in between, writes the same key.""",
    bad=_EXAMPLE % _QUESTION.replace("SCOPE", "turn"),
    good=_EXAMPLE % _QUESTION.replace("SCOPE", "dialog"),
)
UNREACHABLE_ACTION = Rule(
    "unreachable-action",
    "warning",
    "An action after one that always leaves.",
    """It never runs.""",
    bad=_EXAMPLE % f"{_END},\n      {_BYE}",
    good=_EXAMPLE % f"{_BYE},\n      {_END}",
)
RULES = (EXPIRED_VALUE, UNREACHABLE_ACTION)

Key = tuple[str, ...]
Values = dict[Key, Span | None]
"""The one-turn keys written so far, each with the wait that wiped it out, if any has."""


def check(facts: Facts, analysis: Analysis) -> Iterator[Finding]:
    scopes = analysis.memory.scopes
    has_brief_values = any(
        use.access.mode == "write"
        for root, groups in uses_in_file(facts, analysis.memory).items()
        if root in scopes and scopes[root].per_turn
        for uses in groups.values()
        for use in uses
    )
    for flow in analysis.flows(facts):
        yield from _unreachable(flow.actions, facts)
        if has_brief_values:
            walk = _Walk(facts, analysis, flow)
            walk.actions(flow.actions, {})
            yield from walk.findings.values()


def _unreachable(actions: Sequence[Action], facts: Facts) -> Iterator[Finding]:
    left_at = None
    for action in actions:
        if left_at and not any(inner.is_jump_target for inner in every_action([action])):
            line = facts.source.position(left_at[0])[0] + 1
            yield UNREACHABLE_ACTION.at(
                action.span, f"this never runs, as the action on line {line} always leaves"
            )
            return
        left_at = action.span if action.never_continues else None
        for branch in action.branches:
            yield from _unreachable(branch, facts)


class _Walk:
    def __init__(self, facts: Facts, analysis: Analysis, flow: Flow) -> None:
        self.facts = facts
        self.analysis = analysis
        self.flow = flow
        self.findings: dict[Span, Finding] = {}
        self.called: set[Definition] = set()

    def actions(self, actions: Iterable[Action], values: Values, rounds: int = 2) -> Values | None:
        """What holds after them; None if they never end."""
        for action in actions:
            self.uses(action.before, values)
            if values and (action.waits or any(map(self.calls_a_question, action.before))):
                values = {key: lost or action.span for key, lost in values.items()}
            self.uses(action.after, values)
            if action.loops:
                # A second round shows what the first one's question wiped out.
                for _ in range(rounds):
                    values = _merged([values, self.actions(action.branches[0], dict(values), 1)])
            elif action.branches:
                values = _merged([self.actions(branch, dict(values), rounds) for branch in action.branches])
            if action.never_continues:
                return None
        return values

    def uses(self, uses: Iterable[Use], values: Values) -> None:
        memory = self.analysis.memory
        for use in uses:
            if isinstance(use, Reference):
                for read in self.reads_of_template(use) if any(values.values()) else ():
                    self.read(read, values, use)
            elif (scope := memory.scopes.get(memory.fold(use.path[0].name))) and scope.per_turn:
                key = memory.key(use.path[:2])
                if use.mode == "read":
                    self.read(use, values)
                elif use.mode == "delete":
                    values.pop(key, None)
                elif len(key) == 2 and memory.descend(use.path[:2])[0] < 2:
                    values[key] = None

    def read(self, access: Access, values: Values, call: Reference | None = None) -> None:
        key = self.analysis.memory.key(access.path[:2])
        wait = values.get(key)
        if (
            wait
            and access.confidence != "none"
            and not any(map(self.may_rewrite, self.analysis.usage.under(key)))
        ):
            path, source = spell(segment.name for segment in access.path[:2]), self.facts.source
            subject = f"`{call.name}` reads `{path}`, which" if call else f"`{path}`"
            line = source.position(wait[0])[0] + 1
            message = f"{subject} is gone here: the bot waits for the user on line {line}"
            span = call.span if call else access.span(0, 1)
            help = f"keep the value in `{self.analysis.memory.default_scope}`, which outlasts a turn"
            self.findings.setdefault(span, EXPIRED_VALUE.at(span, message, help, related=(source, wait)))

    def may_rewrite(self, use: KeyUse) -> bool:
        """Whether a write may run after the wait: in a dialog that was called, or in a trigger that
        interrupts."""
        if use.access.mode != "write":
            return False
        for flow in self.analysis.flows(use.facts):
            if any(use.access in (*action.before, *action.after) for action in every_action(flow.actions)):
                return flow is not self.flow and (not flow.at_start or flow.owner in self.called)
        return True

    def reads_of_template(self, call: Reference) -> Iterator[Access]:
        analysis = self.analysis
        reached = list(analysis.resolve(self.facts, call) or ()) if call.kind == "template" else []
        for template in reached:
            file = analysis.file_of(template)
            yield from (read for read in file.accesses if read.owner is template and read.mode == "read")
            for inner in file.references:
                if inner.owner is template:
                    reached += [
                        found for found in analysis.resolve(file, inner) or () if found not in reached
                    ]

    def calls_a_question(self, use: Use) -> bool:
        """Whether it starts a dialog that may wait for the user, itself or through others."""
        analysis, waits = self.analysis, False
        calls = [(self.facts, use)]
        seen: set[Definition] = set()
        for facts, call in calls:
            targets = (
                analysis.resolve(facts, call)
                if isinstance(call, Reference) and call.kind == "dialog"
                else None
            )
            for dialog in set(targets or ()) - seen:
                seen.add(dialog)
                file = analysis.file_of(dialog)
                for flow in analysis.flows(file):
                    for action in (
                        every_action(flow.actions) if flow.owner is dialog and flow.at_start else ()
                    ):
                        waits = waits or action.waits
                        calls += [(file, inner) for inner in action.before if isinstance(inner, Reference)]
        self.called |= seen
        return waits


def _merged(outcomes: Iterable[Values | None]) -> Values:
    """A key that is lost on any way here counts as lost."""
    merged: Values = {}
    for values in outcomes:
        for key, lost in (values or {}).items():
            merged[key] = merged.get(key) or lost
    return merged
