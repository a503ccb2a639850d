"""Ranks the patterns in reach against a request."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dialog_lsp.model.turns import World
from dialog_lsp.platforms.jaicp.runtime.grammar import Grammar, all_events
from dialog_lsp.platforms.jaicp.runtime.matching import Assumption, Event, Gap, Matcher, Run, Weight
from dialog_lsp.platforms.jaicp.runtime.outcomes import Undecided
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase
from dialog_lsp.platforms.jaicp.runtime.routes import Route, plain_tree
from dialog_lsp.platforms.jaicp.states import Rule, States

NEAR_TIE = 0.02


class _Candidate(NamedTuple):
    rule: Rule
    distance: int
    score: float
    events: tuple[Event, ...]

    @property
    def rank(self) -> tuple[float, int, int]:
        return -round(self.score, 9), self.distance, self.rule.order


class Ranking:
    def __init__(self, states: States, grammar: Grammar, *, tree_is_read: bool) -> None:
        self.states = states
        self.grammar = grammar
        self.tree_is_read = tree_is_read
        self._matchers: dict[int, Matcher] = {}

    def _where(self, rule: Rule) -> str:
        return self.states.where(rule.state, rule.node)

    def best(self, world: World, phrase: Phrase, reach: list[tuple[Rule, int]]) -> Route | None:
        run = Run(phrase, hopeful=False)
        candidates = sorted(self._candidates(run, reach), key=lambda candidate: candidate.rank)
        winner = candidates[0] if candidates else None
        if run.met_gap:
            self._refuse_gaps(self._candidates(Run(phrase, hopeful=True), reach), winner)
        if winner is None:
            return None
        assumptions = [event.text for event in all_events(winner.events) if isinstance(event, Assumption)]
        if phrase.has_symbols():
            assumptions.append("patterns pass over symbols and emoji, as they do over punctuation")
        for rival in candidates:
            if rival.rule.target != winner.rule.target and (doubt := _doubt(winner, rival)):
                assumptions.append(
                    f"`{winner.rule.target}` beats `{rival.rule.target}` ({self._where(rival.rule)}), {doubt}"
                )
                break
        return Route(
            winner.rule.target, self._where(winner.rule), plain_tree(phrase.text, winner.events), assumptions
        )

    def _refuse_gaps(self, hopefuls: Iterable[_Candidate], winner: _Candidate | None) -> None:
        """Gives up if an element that we cannot run could lead elsewhere, or to another `$parseTree`."""
        for hopeful in hopefuls:
            if winner is None or (
                hopeful.rank < winner.rank
                and (self.tree_is_read or hopeful.rule.target != winner.rule.target)
            ):
                for event in all_events(hopeful.events):
                    if isinstance(event, Gap):
                        raise Undecided(f"`{hopeful.rule.target}` may take this request, but {event.reason}")

    def _candidates(self, run: Run, reach: list[tuple[Rule, int]]) -> Iterator[_Candidate]:
        for rule, distance in reach:
            if rule.kind != "q":
                continue
            if rule.order not in self._matchers:
                self._matchers[rule.order] = self.grammar.compile(rule.state.source, rule.node.value)
            if parse := run.whole(self._matchers[rule.order]):
                cost, _, events = parse
                score = 1 - cost / max(run.phrase.letters, 1)
                for weight in _weights(events):
                    score = score * weight.factor + weight.shift
                # Each step up takes 0.2/n off the factor: 1, 0.8, 0.7, 0.63 and so on.
                penalty = min(sum(0.2 / step for step in range(1, distance + 1)), 0.9)
                yield _Candidate(rule, distance, score - abs(score) * penalty, events)


def _weights(events: tuple[Event, ...]) -> list[Weight]:
    return [event for event in all_events(events) if isinstance(event, Weight)]


def _doubt(winner: _Candidate, rival: _Candidate) -> str | None:
    if winner.score - rival.score < NEAR_TIE:
        return "though their patterns fit almost equally well"
    if rival.distance < winner.distance:
        return "which is nearer to the context but fits worse"
    if _weights(winner.events) or _weights(rival.events):
        return "if `$weight` multiplies by an unsigned number and adds a signed one"
    return None
