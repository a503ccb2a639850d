"""Gives a test case its verdict, trying the bot's other random choices before it calls a step failed."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from dialog_lsp.engine.play import Play
from dialog_lsp.model.cases import CaseResult, Status, StepResult, TestCase
from dialog_lsp.model.turns import Runtime

PLAYS_IN_ORDER = 1024
PLAYS_SAMPLED = 128
TURNS_KEPT = 100
"""Of a long chain of preActions, a result keeps only the end."""

_WORST_FIRST: tuple[Status, ...] = ("failed", "undecided", "passed", "skipped")


def run_case(path: str, case: TestCase, cases: Sequence[TestCase], runtime: Runtime) -> CaseResult:
    """`cases` are those of the same file, which `preActions` may name."""
    play = Play(case, cases, runtime, ())
    if play.stop and play.dice.draws:
        play = _search(play, lambda picks: Play(case, cases, runtime, picks))
    results = play.results
    if play.stop:
        status, line = results[-1].status, results[-1].line
        reason = (
            f"not performed, as the step on line {line} {'failed' if status == 'failed' else 'is undecided'}"
        )
        for step in case.steps[len(results) :]:
            outcome: tuple[Status, str] = ("skipped", "") if step.skip else (status, reason)
            results.append(StepResult(step.line, step.request, *outcome))
    statuses = {result.status for result in results}
    verdict = next(status for status in _WORST_FIRST if status in statuses)
    transcript = play.transcript[-TURNS_KEPT - len(results) :]
    return CaseResult(case.title, path, verdict, results, transcript)


def _search(first: Play, replay: Callable[[Sequence[int]], Play]) -> Play:
    """A play that passes; else one that is undecided, since it might pass; else the one that got furthest."""
    import random

    generator = random.Random(0)
    best = play = first
    outcomes = {_outcome(first)}
    count = last_news = 1
    complete = False
    while (
        play.stop and count < PLAYS_IN_ORDER + PLAYS_SAMPLED and not (play.stop.turn and play.stop.turn.fatal)
    ):
        picks = play.dice.next_picks()
        if count >= PLAYS_IN_ORDER and (positions := best.dice.open_positions()):
            # The odometer may never reach the early choices, so they get a turn here.
            picks = [draw.pick for draw in best.dice.draws]
            picks[generator.choice(positions)] = generator.randrange(1 << 30)
        if picks is None:
            complete = True
            break
        play, count = replay(picks), count + 1
        best = max(best, play, key=_merit)
        if _outcome(play) not in outcomes:
            outcomes.add(_outcome(play))
            last_news = count
    if best.stop and best.stop.status == "failed" and len(outcomes) > 1:
        if (best.dice.sampled or not complete) and last_news > count // 2:
            message = (
                f"the bot's random choices have too many outcomes; none of the {len(outcomes)} tried matches"
            )
            help = "check only `expectedState` here"
            best.results[-1] = best.stop._replace(
                status="undecided", message=f"{message}; {help}", mismatches=()
            )
        else:
            message = f"{best.stop.message}; none of the bot's other random choices passes either"
            best.results[-1] = best.stop._replace(message=message)
    return best


def _merit(play: Play) -> tuple[bool, bool, int]:
    return play.stop is None, play.stop is not None and play.stop.status == "undecided", len(play.results)


def _outcome(play: Play) -> tuple[int, str]:
    return len(play.results), play.stop.message if play.stop else ""
