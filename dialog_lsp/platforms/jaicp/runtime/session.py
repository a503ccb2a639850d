"""A loaded JAICP bot, and the cycle that each request of a conversation goes through."""

from __future__ import annotations

from typing import Any

from dialog_lsp.analysis.bot import Bot
from dialog_lsp.model.turns import Reply, Request, Turn, World
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.project import Project
from dialog_lsp.platforms.jaicp.runtime.grammar import Grammar
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, BotError, Undecided
from dialog_lsp.platforms.jaicp.runtime.program import Program
from dialog_lsp.platforms.jaicp.runtime.reactions import Jump, Reactions
from dialog_lsp.platforms.jaicp.runtime.routes import Route, plain_tree
from dialog_lsp.platforms.jaicp.runtime.routing import Router
from dialog_lsp.platforms.jaicp.runtime.sandbox import Ledger, Sandbox
from dialog_lsp.platforms.jaicp.states import States

MAX_POST_PROCESS_TRANSITIONS = 5


class JaicpRuntime:
    def __init__(self, bot: Bot) -> None:
        self.project = project = Project(bot)
        self.states = States(project)
        self.program = Program(project, self.states.setup)
        self.grammar = Grammar(project, self.states.patterns)
        tree_is_read = project.mentions("parseTree|converter")
        self.router = Router(self.states, self.grammar, tree_is_read=tree_is_read)
        self.assumptions = [
            f"{absent.reason}, binds no handler" for absent in project.absent if not absent.contents.known
        ]
        self.refusal = self._refusal()
        """The answer to every request, if the bot cannot be run at all."""

    def _refusal(self) -> Turn | None:
        project = self.project
        if project.faults:
            return Turn(error=project.faults[0], fatal=True)
        reasons = [
            f"any request may be taken by {absent.reason}; {absent.way_out}"
            for absent in project.absent
            if absent.contents.steers
        ]
        for script, node, _ in self.states.strays:
            where = project.where(script.facts.source, node.start)
            reasons.append(f"`{node.name}` at {where} is not a known tag; correct or remove it")
        reasons += self.program.blockers
        return Turn(undecided=reasons[0]) if reasons else None

    def start(self, world: World) -> JaicpSession:
        return JaicpSession(self, world)

    def why_never_first(self, state: str) -> str | None:
        return self.states.why_never_first(state)


class JaicpSession:
    def __init__(self, runtime: JaicpRuntime, world: World) -> None:
        self.runtime = runtime
        self.sandbox = Sandbox(runtime.program, world)
        self.reactions = Reactions(runtime.states, self.sandbox, world)
        self.routing = runtime.router.start(world)
        self.context = "/"
        self.buttons: list[tuple[str, str]] = []
        """The labels and targets of the last turn's buttons."""
        self.inherited: list[str] = []
        """What the last turn assumed that shows only in this one."""
        self.loaded = False
        self.refusal = runtime.refusal

    def send(self, request: Request) -> Turn:
        if self.refusal:
            return self.refusal
        try:
            return self._turn(request.text)
        except BotError as error:
            self.refusal = Turn(error=str(error), fatal=True)
        except Undecided as gap:
            self.refusal = Turn(undecided=str(gap))
        except RecursionError:
            self.refusal = Turn(undecided=f"the bot's patterns or data nest too deeply to follow; {SKIP_IT}")
        return self.refusal

    def _turn(self, request: str) -> Turn:
        if not self.loaded:
            self.loaded = True
            self.sandbox.turn.assumptions = self.inherited
            self.sandbox.load()
        turn = self.sandbox.turn = Ledger(request, self.context)
        turn.assumptions = [*self.runtime.assumptions, *self.inherited]
        self.inherited = []
        error = None
        try:
            self._respond(turn)
            self._post_process(turn)
        except BotError as fault:
            error = str(fault)
            self._recover(turn, fault)
        return self._finish(turn, error)

    def _handle(self, kind: str, path: str, error: str | None = None) -> dict[str, Any]:
        if kind not in self.sandbox.handlers:
            return {}
        return dict(self.sandbox.call("handle", {"type": kind, "path": path, "error": error}))

    def _redirect(self, kind: str, turn: Ledger, outcome: dict[str, Any]) -> Jump | None:
        jump = self.reactions.requested()
        if target := outcome.get("target"):
            return Jump(paths.resolve(turn.state, target), f"a `{kind}` handler")
        return jump

    def _respond(self, turn: Ledger) -> None:
        before = self._handle("preMatch", turn.context)
        request = turn.request
        if before and self.runtime.project.setting("nlp", "modifyRequestInPreMatch") == "true":
            request = before["query"]
        if jump := self._redirect("preMatch", turn, before):
            route = Route(*jump, plain_tree(request))
        elif "selectNLUResult" in self.sandbox.handlers:
            raise Undecided(f"the bot's `selectNLUResult` handler is not run locally; {SKIP_IT}")
        else:
            route = self._pressed(request) or self.routing.route(turn.context, Request(request))
        turn.assumptions += route.assumptions
        converts = self._bind_converters(route.tree)
        turn.state = route.target
        turn.news["tree"] = route.tree
        if converts:
            self.sandbox.call("convert")
        if redirect := self._redirect("preProcess", turn, self._handle("preProcess", route.target)):
            turn.assumptions.append(f"after a `preProcess` redirect, the first state is `{redirect.target}`")
        self.reactions.follow(redirect or Jump(route.target, route.where))

    def _pressed(self, request: str) -> Route | None:
        for label, target in self.buttons:
            if label.strip().lower() == request.strip().lower():
                assumed = (
                    []
                    if label.strip() == request.strip()
                    else ["a button's label matches in any letter case"]
                )
                return Route(target, f"the button `{label}`", plain_tree(request), assumed)
        return None

    def _bind_converters(self, tree: dict[str, Any]) -> bool:
        nodes, bound = list(tree["children"]), False
        for node in nodes:
            nodes += node["children"]
            if converter := self.runtime.grammar.converter(node["pattern"]):
                self.sandbox.run("converter", *converter, "expression", node["pattern"])
                bound = True
        return bound

    def _post_process(self, turn: Ledger) -> None:
        for _ in range(MAX_POST_PROCESS_TRANSITIONS + 1):
            self._handle("postProcess", turn.state)
            if (jump := self.reactions.requested()) is None:
                return
            self.reactions.follow(jump)
        raise BotError(jump.where if jump else "", "a `postProcess` handler makes transitions without end")

    def _recover(self, turn: Ledger, fault: BotError) -> None:
        """Lets the bot answer its own fault, as it would on the platform."""
        turn.transition = None
        for kind in ("onScriptError" if fault.in_script else "onDialogError", "onAnyError"):
            try:
                if self._handle(kind, turn.state, fault.message).get("ran"):
                    self.reactions.follow(self.reactions.requested())
                    if kind == "onScriptError":
                        self._post_process(turn)
                    return
            except BotError:
                # The first fault is the one to report.
                break
        project = self.runtime.project
        local = project.setting("messages", "onError", "locales", project.setting("language") or "")
        if text := local or project.setting("messages", "onError", "defaultMessage"):
            turn.replies.append({"type": "text", "text": text})

    def _finish(self, turn: Ledger, error: str | None) -> Turn:
        end = self.sandbox.call("finish") if turn.scripted else {"replies": turn.replies}
        replies, labels, self.buttons = [], [], []
        for reply in _objects(end.get("replies")):
            state = str(reply.get("state") or turn.state)
            if reply.get("type") == "text":
                replies.append(Reply(str(reply.get("text", "")), state))
            for button in _objects(reply.get("buttons")):
                labels.append(str(button.get("text", "")))
                if target := button.get("transition"):
                    self.buttons.append((labels[-1], paths.resolve(state, str(target))))
        self.context = turn.context
        if end.get("stopped"):
            self.context, self.buttons = "/", []
            self.inherited.append("after `$jsapi.stopSession()`, the context is `/` and no button is live")
        elif moved := end.get("moved"):
            self.context = paths.resolve("/", str(moved))
            self.inherited.append("writing `$session.contextPath` moves the context")
        assumptions = list(dict.fromkeys(turn.assumptions))
        return Turn(replies, turn.first_state, labels, assumptions, error)


def _objects(value: Any) -> list[dict[str, Any]]:
    """Scripts may leave anything in `$response`."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
