"""Chooses the state that a request leads to: patterns by score, then the classifier, then `noMatch`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.runtime.grammar import Grammar, all_events, parse_tree
from dialog_lsp.platforms.jaicp.runtime.matching import Assumption, Capture, Event, Gap, Matcher, Run, Weight
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, BotError, Undecided, not_built
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase
from dialog_lsp.platforms.jaicp.states import Rule, States

NEAR_TIE = 0.02
DEFAULT_LENGTH_LIMIT = 400


class Route(NamedTuple):
    target: str
    where: str
    """The trigger or button that leads there."""
    tree: dict[str, Any]
    assumptions: Sequence[str] = ()


class _Candidate(NamedTuple):
    rule: Rule
    distance: int
    score: float
    events: tuple[Event, ...]

    @property
    def rank(self) -> tuple[float, int, int]:
        return -round(self.score, 9), self.distance, self.rule.order


def plain_tree(request: str, events: tuple[Event, ...] = ()) -> dict[str, Any]:
    phrase = Phrase(request)
    return parse_tree(phrase, Capture("root", "root", 0, phrase.size, events))


class Router:
    def __init__(self, states: States, grammar: Grammar, *, tree_is_read: bool) -> None:
        self.states = states
        self.grammar = grammar
        self.tree_is_read = tree_is_read
        self._matchers: dict[int, Matcher] = {}
        self._routes: dict[tuple[str, str], Route] = {}

    def route(self, context: str, request: str) -> Route:
        key = context, request
        if key not in self._routes:
            self._routes[key] = self._route(context, request)
        return self._routes[key]

    def _route(self, context: str, request: str) -> Route:
        reach = self.states.in_reach(context)
        phrase = Phrase(request)
        if self._too_long(phrase):
            route = self._by_event("lengthLimit", reach, request)
            if route is None:
                raise Undecided(f"the request is too long, and no `lengthLimit` event is in reach; {SKIP_IT}")
            assumed = "the request is over the platform's length limit"
            return route._replace(assumptions=[assumed])
        route = self._by_pattern(phrase, reach)
        if route is None:
            self._refuse_classifier(reach)
            route = self._by_event("noMatch", reach, request)
        modal = next((path for path in paths.lineage(context) if path in self.states.modal), None)
        if route is None:
            state = self.states.by_path.get(modal or context)
            cut_off = f"; the modal state `{modal}` turns global triggers off" if modal else ""
            raise BotError(
                self.states.where(state, state.node) if state else "",
                f"no state takes this request in the context `{context}`, "
                f"and no `event: noMatch` is in reach{cut_off}",
            )
        if modal and context[len(modal) :].count("/") > 1:
            return route._replace(
                assumptions=[*route.assumptions, f"`{modal}` is modal at any depth below it"]
            )
        return route

    def _too_long(self, phrase: Phrase) -> bool:
        def limit(key: str) -> int | None:
            text = self.states.project.setting("nlp", "lengthLimit", key) or ""
            return int(text) if text.isdecimal() else None

        if self.states.project.setting("nlp", "lengthLimit", "enabled") == "false":
            return False
        return len(phrase.text) > (limit("symbols") or DEFAULT_LENGTH_LIMIT) or phrase.size > (
            limit("words") or phrase.size
        )

    def _where(self, rule: Rule) -> str:
        return self.states.where(rule.state, rule.node)

    def _by_event(self, name: str, reach: list[tuple[Rule, int]], request: str) -> Route | None:
        for rule, _ in reach:
            if rule.kind == "event" and rule.node.value.text == name:
                return Route(rule.target, self._where(rule), plain_tree(request))
        return None

    def _refuse_classifier(self, reach: list[tuple[Rule, int]]) -> None:
        for rule, _ in reach:
            if rule.kind != "q" and (rule.kind != "event" or rule.node.value.text == "match"):
                trigger = f"{rule.node.name}: {rule.node.value.text}"
                what = f"no pattern matches, and the classifier behind `{trigger}`"
                way_out = f"add a `q:` pattern for this request, or {SKIP_IT}"
                raise Undecided(not_built(what, self._where(rule), way_out))

    def _by_pattern(self, phrase: Phrase, reach: list[tuple[Rule, int]]) -> Route | None:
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
