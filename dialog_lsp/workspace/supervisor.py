"""Runs test cases in a worker process, which is killed at a turn's deadline and started again."""

from __future__ import annotations

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress

import dialog_lsp
from dialog_lsp.engine.runner import run_case
from dialog_lsp.model.cases import CaseResult, TestCase
from dialog_lsp.model.turns import Turn, Unavailable
from dialog_lsp.workspace.worker import LOADING, Job
from dialog_lsp.workspace.workspace import Workspace

TURN_SECONDS = 5.0
LOAD_SECONDS = 60.0

_ENDED = None
_START = "import sys; sys.path.append(sys.argv[1]); from dialog_lsp.workspace.worker import main; main()"


class _Process:
    def __init__(self) -> None:
        self.messages: queue.SimpleQueue[int | CaseResult | None] = queue.SimpleQueue()
        self.child = subprocess.Popen(
            # `-P` keeps the current folder, which may be a stranger's bot, off the import path.
            [sys.executable, "-P", "-c", _START, os.path.dirname(dialog_lsp.__path__[0])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Turn keys are hashes, and must mean the same to the next worker.
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
        self._jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        for task in (self._listen, self._write):
            threading.Thread(target=task, daemon=True).start()

    def _listen(self) -> None:
        assert self.child.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.child.stdout as pipe:
            while True:
                self.messages.put(pickle.load(pipe))
        self.messages.put(_ENDED)

    def send(self, job: Job) -> None:
        self._jobs.put(pickle.dumps(job))

    def _write(self) -> None:
        """On a thread, since a worker that hangs while it loads a bot would block the writer."""
        assert self.child.stdin
        with suppress(OSError, ValueError):
            while data := self._jobs.get():
                self.child.stdin.write(data)
                self.child.stdin.flush()

    def kill(self) -> None:
        assert self.child.stdin
        self._jobs.put(b"")
        self.child.kill()
        self.child.wait()
        with suppress(OSError):
            self.child.stdin.close()


class Supervisor:
    """One run, over the workspace's buffers as they are now. Close it to end the worker."""

    def __init__(self, workspace: Workspace, turn_seconds: float = TURN_SECONDS) -> None:
        self._named_bot = workspace.named_bot
        self._buffers = dict(workspace.files.buffers)
        self._allow_http = workspace.allow_http
        self._turn_seconds = turn_seconds
        self._lock = threading.Lock()
        self._closed = False
        self._process = _Process()

    def close(self) -> None:
        """Safe from any thread: a run in progress then ends without further results."""
        with self._lock:
            self._closed = True
            self._process.kill()

    def prepare(self, path: str) -> None:
        """Has the worker load the bot of a test file, while the caller still reads the tests."""
        self._process.send(Job(self._named_bot, self._buffers, self._allow_http, path, [], [], {}))

    def run(self, path: str, cases: list[TestCase], selected: Sequence[int]) -> Iterator[CaseResult]:
        remaining = list(reversed(selected))
        lost: dict[int, Turn] = {}
        while remaining and not self._closed:
            self._process.send(
                Job(self._named_bot, self._buffers, self._allow_http, path, cases, remaining[::-1], lost)
            )
            key: int | None = None
            while remaining:
                seconds = self._turn_seconds if key else LOAD_SECONDS
                try:
                    message = self._process.messages.get(timeout=seconds)
                except queue.Empty:
                    turn = _timed_out(key, seconds)
                    break
                if message is _ENDED:
                    turn = Turn(undecided="the process that ran the bot crashed, perhaps for lack of memory")
                    break
                if isinstance(message, int):
                    key = message
                else:
                    key = None
                    remaining.pop()
                    yield message
            else:
                return
            if not self._restart():
                return
            # The next worker plays the case again up to the lost turn, so the engine gives the verdict.
            if key is None or key in lost:
                yield run_case(
                    path, cases[remaining.pop()], cases, Unavailable(turn.undecided or turn.error or "")
                )
            else:
                lost[key] = turn

    def _restart(self) -> bool:
        with self._lock:
            self._process.kill()
            if not self._closed:
                self._process = _Process()
            return not self._closed


def _timed_out(key: int | None, seconds: float) -> Turn:
    if key is None or key == LOADING:
        return Turn(undecided=f"the bot did not load within {seconds:g} seconds")
    return Turn(
        error=f"the bot timed out: no answer within {seconds:g} seconds; look for an endless loop", fatal=True
    )
