"""The process in which bots run. It announces each turn, so that its supervisor can end one that hangs."""

from __future__ import annotations

import faulthandler
import gc
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from dialog_lsp.engine.dice import ReplayedDice
from dialog_lsp.engine.runner import run_case
from dialog_lsp.engine.world import Conditions
from dialog_lsp.model.cases import TestCase
from dialog_lsp.model.turns import Request, Runtime, Session, Turn, Unavailable, World
from dialog_lsp.workspace.bots import BotFiles
from dialog_lsp.workspace.workspace import Workspace

NO_BOT = "no bot was found around this file; name one with `--bot PATH`, or with `bot:` in dialog-lint.yaml"
LOADING = 0
"""The key announced while a bot is loaded. A turn's key stands for its whole conversation so far."""
ORPHAN_SECONDS = 120


class Job(NamedTuple):
    named_bot: str | None
    buffers: dict[str, str]
    allow_http: bool
    path: str
    cases: list[TestCase]
    selected: list[int]
    lost: dict[int, Turn]
    """What to answer, by key, for the turns that cost an earlier worker its life."""


class _Watched:
    """A runtime whose loading and turns are announced."""

    def __init__(self, bot: BotFiles, announce: Callable[[int], None]) -> None:
        self.bot = bot
        self.announce = announce
        self.lost: dict[int, Turn] = {}
        self._runtime: Runtime | None = None

    def runtime(self) -> Runtime:
        if self._runtime is None:
            self.announce(LOADING)
            self._runtime = self.bot.platform.load(self.bot)
        return self._runtime

    def start(self, world: World) -> Session:
        return _WatchedSession(self, world)

    def why_never_first(self, state: str) -> str | None:
        return self._runtime.why_never_first(state) if self._runtime else None


class _WatchedSession:
    def __init__(self, watched: _Watched, world: World) -> None:
        self.watched = watched
        self.world = world
        self.session: Session | None = None
        self.key = LOADING

    def send(self, request: Request) -> Turn:
        watched = self.watched
        picks = tuple(self.world.picks) if isinstance(self.world, ReplayedDice) else ()
        self.key = hash((self.key, repr(request), picks))
        if lost := watched.lost.get(LOADING) or watched.lost.get(self.key):
            return lost
        try:
            runtime = watched.runtime()
            watched.announce(self.key)
            self.session = self.session or runtime.start(self.world)
            return self.session.send(request)
        except Exception as error:
            return Turn(undecided=f"the runner itself failed ({error!r}); please report this")


def main() -> None:
    jobs, out = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    armed_at = 0.0

    def send(message: object) -> None:
        out.write(pickle.dumps(message))
        out.flush()

    def announce(key: int) -> None:
        nonlocal armed_at
        send(key)
        # If the supervisor is killed, only this watchdog, which needs no interpreter, ends a hung script.
        if time.monotonic() > armed_at + 1:
            armed_at = time.monotonic()
            faulthandler.dump_traceback_later(ORPHAN_SECONDS, exit=True)

    # At the default pace the collector keeps walking the loaded bot and the cases, which never die.
    gc.set_threshold(20_000)
    workspace = Workspace()
    runtimes: dict[BotFiles, _Watched] = {}
    while True:
        try:
            job: Job = pickle.load(jobs)
        except EOFError:
            return
        workspace.named_bot, workspace.files.buffers = job.named_bot, job.buffers
        runtime: Runtime = Unavailable(NO_BOT)
        if bot := workspace.bot_for_tests(job.path):
            runtime = watched = runtimes.setdefault(bot, _Watched(bot, announce))
            watched.lost = job.lost
            if not job.selected:
                # The first turn meets any failure again, and reports it.
                with suppress(Exception):
                    watched.runtime()
        conditions = Conditions(workspace.settings(os.path.dirname(job.path)), job.allow_http)
        for index in job.selected:
            send(run_case(job.path, job.cases[index], job.cases, runtime, conditions))
