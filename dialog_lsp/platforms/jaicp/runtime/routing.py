"""Chooses the state that a request leads to: patterns by score, then the classifier, then `noMatch`."""

from __future__ import annotations

from dialog_lsp.model.turns import Request, World
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.runtime.grammar import Grammar
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, BotError, Undecided, not_built
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase
from dialog_lsp.platforms.jaicp.runtime.ranking import Ranking
from dialog_lsp.platforms.jaicp.runtime.routes import Route, plain_tree
from dialog_lsp.platforms.jaicp.states import Rule, States

DEFAULT_LENGTH_LIMIT = 400


class Router:
    def __init__(self, states: States, grammar: Grammar, *, tree_is_read: bool) -> None:
        self.states = states
        self.ranking = Ranking(states, grammar, tree_is_read=tree_is_read)

    def start(self, world: World) -> Routing:
        return Routing(self, world)

    def route(self, world: World, context: str, request: str) -> Route:
        reach = self.states.in_reach(context)
        phrase = Phrase(request)
        if self._too_long(phrase):
            route = self._by_event("lengthLimit", reach, request)
            if route is None:
                raise Undecided(f"the request is too long, and no `lengthLimit` event is in reach; {SKIP_IT}")
            assumed = "the request is over the platform's length limit"
            return route._replace(assumptions=[assumed])
        route = self.ranking.best(world, phrase, reach)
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


class Routing:
    """The router within one conversation."""

    def __init__(self, router: Router, world: World) -> None:
        self.router = router
        self.world = world

    def route(self, context: str, request: Request) -> Route:
        return self.router.route(self.world, context, request.text)

    def event(self, context: str, name: str) -> Route | None:
        return self.router._by_event(name, self.router.states.in_reach(context), "")
