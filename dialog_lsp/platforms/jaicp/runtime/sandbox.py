"""One conversation's JavaScript engine, and the turn's data as it passes in and out of it."""

from __future__ import annotations

import json
import re
import weakref
from typing import Any

from dialog_lsp.platforms.jaicp.javascript.engine import new_context
from dialog_lsp.platforms.jaicp.runtime.host import Host
from dialog_lsp.platforms.jaicp.runtime.language import Language
from dialog_lsp.platforms.jaicp.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.jaicp.runtime.outside import Outside
from dialog_lsp.platforms.jaicp.runtime.program import Form, Program, part
from dialog_lsp.platforms.jaicp.syntax.tree import Text
from dialog_lsp.text.source import Source

_UNDEFINED = re.compile(r"ReferenceError: (\S+) is not defined")


class Sandbox:
    """The engine is created when the first script runs, so a bot without JavaScript never pays for it."""

    def __init__(self, program: Program, outside: Outside, language: Language) -> None:
        self.program = program
        self.outside = outside
        self.handlers: list[str] = []
        """The types of the handlers that are bound."""
        this = weakref.proxy(self)
        self._host = Host(program, outside, language, lambda code: this._context.eval_bytecode(code))
        self.secrets = self._host.secrets
        self._context: Any = None
        self._api: Any = None

    def load(self) -> None:
        for script, node, file in self.program.steps:
            if file and file.path in self.program.module_files:
                self._host.where = self.program.project.where(file, 0)
                self.call("module", file.path)
            elif file:
                self.run("file", file, Text(file.text, 0), "file")
            elif node.name == "init":
                self.run("init", script.facts.source, node.value, "body")
            else:
                self.run("inject", script.facts.source, node.parameters["injector"].value, "expression")

    def run(self, operation: str, source: Source, code: Text, form: Form) -> Any:
        """Applies an operation of `operations.js` to a piece of the bot's code."""
        bytecode, self._host.where = self.program.compiled(source, code, form)
        return self.call(operation, None, bytecode)

    def call_at(self, where: str, operation: str, argument: Any = None) -> Any:
        self._host.where = where
        return self.call(operation, argument)

    def call(self, operation: str, argument: Any = None, bytecode: bytes | None = None) -> Any:
        import _quickjs

        turn, host = self.outside.turn, self._host
        if self._api is None:
            self._context = new_context()
            self._context.add_callable("host", host)
            self._api = self._context.eval_bytecode(part("bridge"))(self.program.settings)
        news = turn.news | {"state": turn.state, "context": turn.context, "replies": turn.replies}
        turn.news, turn.replies, turn.scripted = {}, [], True
        try:
            code = self._context.eval_bytecode(bytecode) if bytecode else None
            message = json.dumps([news, argument], default=str)
            answer = self._api(operation, message, None if operation == "file" else code)
            while not host.stopped and self._context.execute_pending_job():
                pass
        except _quickjs.JSException as error:
            raise self._stop() or self._failure(str(error)) from None
        if stopped := self._stop():
            raise stopped
        value, transition, self.handlers, is_waiting = json.loads(answer)
        if transition:
            turn.transition = transition
            transition["where"] = self.program.locate(str(transition.get("stack"))) or host.where
        if is_waiting:
            self.call("settle")
        return value

    def _stop(self) -> Exception | None:
        self._host.blame("")
        stopped, self._host.stopped = self._host.stopped, None
        return stopped

    def _failure(self, report: str) -> Undecided | BotError:
        message = self._host.masked(report.partition("\n")[0])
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
                if script.path_of(state) == self.outside.turn.state:
                    nodes += state.own_tags()
        return any(declaration.search(node.value.text) for node in nodes)
