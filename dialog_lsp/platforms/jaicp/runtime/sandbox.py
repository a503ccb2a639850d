"""One conversation's JavaScript engine, and the turn's data as it passes in and out of it."""

from __future__ import annotations

import json
import re
from typing import Any

from dialog_lsp.model.turns import World
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.platforms.jaicp.javascript.engine import new_context
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, BotError, Undecided
from dialog_lsp.platforms.jaicp.runtime.program import Form, Program, glue
from dialog_lsp.platforms.jaicp.syntax.tree import Text
from dialog_lsp.text.source import Source

_UNDEFINED = re.compile(r"ReferenceError: (\S+) is not defined")


class Ledger:
    """What one turn has come to so far."""

    def __init__(self, request: str, context: str) -> None:
        self.request = request
        self.context = context
        self.state = context
        self.first_state: str | None = None
        self.replies: list[dict[str, Any]] = []
        """In the platform's own shape. Once a script has run, only those that it has not yet seen."""
        self.transition: dict[str, Any] | None = None
        """The one that a script has asked for."""
        self.assumptions: list[str] = []
        self.news: dict[str, Any] = {"request": request}
        """What the JavaScript side has yet to hear."""

    @property
    def scripted(self) -> bool:
        return "request" not in self.news


class _Host:
    """Answers the calls of `platform.js`. It must never raise, nor hold the engine that holds it."""

    def __init__(self, program: Program, world: World) -> None:
        self.program = program
        self.world = world
        self.where = ""
        self.assumptions: list[str] = []
        self.stopped: Undecided | BotError | None = None
        """Kept here so that the bot's own `catch` cannot hide it."""

    def __call__(self, service: str, first: Any = None, second: Any = None) -> Any:
        if service == "roll":
            return self.world.roll(int(first))
        if service == "fraction":
            return self.world.fraction()
        if service == "resolve":
            return paths.resolve(first, second)
        if service == "assume":
            self.assumptions.append(first)
        elif service == "gap":
            name, why = json.loads(first)
            where = self.program.locate(second) or self.where
            reason = f"{name} at {where} {why or f'is not run locally; {SKIP_IT}'}"
            self.stopped = self.stopped or Undecided(reason)
        elif service == "data":
            try:
                return self.program.data(first)
            except BotError as error:
                self.stopped = self.stopped or error
                return "null"
        return None


class Sandbox:
    """The engine is created when the first script runs, so a bot without JavaScript never pays for it."""

    def __init__(self, program: Program, world: World) -> None:
        self.program = program
        self.turn = Ledger("", "/")
        self.handlers: list[str] = []
        """The types of the handlers that are bound."""
        self._host = _Host(program, world)
        self._context: Any = None
        self._api: Any = None

    def load(self) -> None:
        for script, node, file in self.program.steps:
            if file:
                self.run("file", file, Text(file.text, 0), "file")
            elif node.name == "init":
                self.run("init", script.facts.source, node.value, "body")
            else:
                self.run("inject", script.facts.source, node.parameters["injector"].value, "expression")

    def run(self, operation: str, source: Source, code: Text, form: Form, argument: Any = None) -> Any:
        """Applies an operation of `platform.js` to a piece of the bot's code."""
        self._host.where = self.program.project.where(source, code.start)
        return self.call(operation, argument, self.program.bytecode(source, code, form))

    def call(self, operation: str, argument: Any = None, bytecode: bytes | None = None) -> Any:
        import _quickjs

        turn, host = self.turn, self._host
        if self._api is None:
            self._context = new_context()
            self._context.add_callable("host", host)
            self._api = self._context.eval_bytecode(glue()[0])(self.program.settings)
        news = turn.news | {"state": turn.state, "context": turn.context, "replies": turn.replies}
        turn.news, turn.replies, host.assumptions = {}, [], turn.assumptions
        try:
            code = self._context.eval_bytecode(bytecode) if bytecode else None
            answer = self._api(operation, json.dumps([news, argument]), None if operation == "file" else code)
        except _quickjs.JSException as error:
            raise self._stop() or self._failure(str(error)) from None
        if stopped := self._stop():
            raise stopped
        value, turn.transition, self.handlers = json.loads(answer)
        if turn.transition:
            turn.transition["where"] = self.program.locate(turn.transition.get("stack", "")) or host.where
        return value

    def _stop(self) -> Undecided | BotError | None:
        stopped, self._host.stopped = self._host.stopped, None
        return stopped

    def _failure(self, report: str) -> Undecided | BotError:
        message = report.partition("\n")[0]
        where = self.program.locate(report) or self._host.where
        if message == "null" or "out of memory" in message:
            return BotError(where, "the script ran out of memory, or threw null")
        if (undefined := _UNDEFINED.match(message)) and self._declared_in_a_tag(undefined[1]):
            return Undecided(
                f"`{undefined[1]}` at {where} is declared in another tag, and whether the platform shares it "
                "is not known; keep it in `$temp` or `$global`"
            )
        return BotError(where, message, in_script=True)

    def _declared_in_a_tag(self, name: str) -> bool:
        declaration = re.compile(rf"\b(?:var|function)\s+{re.escape(name)}(?![\w$])")
        nodes = [step.node for step in self.program.steps if step.node.name == "init"]
        for script in self.program.project.scripts:
            for state in script.facts.paths:
                if script.path_of(state) == self.turn.state:
                    nodes += [
                        node for child in state.children if child.name != "state" for node in child.walk()
                    ]
        return any(declaration.search(node.value.text) for node in nodes)
