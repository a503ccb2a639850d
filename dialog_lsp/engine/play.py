"""Plays one test case once, with one set of random choices, up to the first step that does not pass."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from dialog_lsp.engine.dice import ReplayedDice
from dialog_lsp.model.cases import Exchange, Mismatch, Status, Step, StepResult, TestCase, played_before
from dialog_lsp.model.turns import Runtime, Turn

MAX_TURNS = 100_000
"""Cases that each play the one before twice double the conversation with every link."""

RANDOM_ASSUMPTION = "the bot chooses at random here, and one of its choices gives this result"


class Play:
    def __init__(
        self, case: TestCase, cases: Sequence[TestCase], runtime: Runtime, picks: Sequence[int]
    ) -> None:
        self.dice = ReplayedDice(picks)
        self.results: list[StepResult] = []
        self.transcript: list[Exchange] = []
        self.stop: StepResult | None = None
        """The step that failed or is undecided."""
        self._cases = cases
        self._runtime = runtime
        self._session = runtime.start(self.dice)
        for step in case.steps:
            result = StepResult(step.line, step.request, "skipped") if step.skip else self._step(step)
            self.results.append(result)
            if result.status in ("failed", "undecided"):
                self.stop = result
                break

    def _send(self, request: str) -> Turn:
        self.dice.next_turn()
        turn = self._session.send(request)
        self.transcript.append(Exchange(request, turn))
        return turn

    def _step(self, step: Step) -> StepResult:
        if obstacle := step.cannot_send or step.cannot_check:
            return _stopped(step, "undecided", obstacle)
        assumptions: list[str] = []
        before = list(islice(played_before(step, lambda case: self._cases[case].steps), MAX_TURNS + 1))
        if len(before) > MAX_TURNS:
            return _stopped(step, "undecided", f"its `preActions` expand to more than {MAX_TURNS:,} steps")
        for earlier in before:
            turn = Turn(undecided=earlier.cannot_send) if earlier.cannot_send else self._send(earlier.request)
            if obstacle := turn.undecided or (turn.error if turn.fatal else None):
                return _stopped(
                    step, "undecided", f"its `preActions` stop at line {earlier.line}: {obstacle}"
                )
            assumptions += turn.assumptions
        turn = self._send(step.request)
        result = self._judge(step, turn)
        assumptions += turn.assumptions
        by_chance = self.dice.drew_in_turn() or any(draw.lasting and draw.pick for draw in self.dice.draws)
        if by_chance and result.status == "passed":
            assumptions.append(RANDOM_ASSUMPTION)
        return result._replace(assumptions=list(dict.fromkeys(assumptions))) if assumptions else result

    def _judge(self, step: Step, turn: Turn) -> StepResult:
        if turn.undecided:
            return _stopped(step, "undecided", turn.undecided)
        outcomes = [(check, check.mismatch(turn)) for check in step.checks]
        mismatches = [self._explained(mismatch) for _, mismatch in outcomes if mismatch]
        if turn.error and (
            turn.fatal or not any(check.excuses_error and not miss for check, miss in outcomes)
        ):
            return _stopped(step, "failed", turn.error)._replace(turn=turn)
        if mismatches:
            message = "; ".join(map(_described, mismatches))
            return StepResult(
                step.line, step.request, "failed", message, mismatches[0].span, turn, mismatches
            )
        return StepResult(step.line, step.request, "passed", turn=turn)

    def _explained(self, mismatch: Mismatch) -> Mismatch:
        if mismatch.subject == "state" and (reason := self._runtime.why_never_first(mismatch.expected)):
            return mismatch._replace(note=reason)
        return mismatch


def _stopped(step: Step, status: Status, message: str) -> StepResult:
    return StepResult(step.line, step.request, status, message, step.place.span(0, len(step.place.text)))


def _described(mismatch: Mismatch) -> str:
    actual = f"`{mismatch.actual}`" if mismatch.actual else f"no {mismatch.subject}"
    note = f" ({mismatch.note})" if mismatch.note else ""
    return f"expected the {mismatch.subject} `{mismatch.expected}`, but got {actual}{note}"
