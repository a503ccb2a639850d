"""How `dialog-test` prints a case."""

from __future__ import annotations

from collections.abc import Iterator

from dialog_lsp.cli.terminal import DIM, GREEN, RED, YELLOW, paint, printable, show_path
from dialog_lsp.model.cases import CaseResult, StepResult

_COLOURS = {"passed": GREEN, "failed": RED, "undecided": YELLOW, "skipped": DIM}
_TURNS_SHOWN = 30


def case_text(case: CaseResult) -> str:
    sheet = f" (sheet {case.title.sheet})" if case.title.sheet else ""
    place = printable(f"{show_path(case.path)}:{case.title.line}{sheet}")
    status = paint(f"{case.status:9}", _COLOURS[case.status])
    lines = [f"{status} {printable(case.title.name)}  {paint(place, DIM)}"]
    details = [f"line {step.line} assumes: {text}" for step in case.steps for text in step.assumptions]
    if stop := next((step for step in case.steps if step.span), None):
        details = [*_conversation(case), *_verdict(case, stop), *details, ""]
    lines += [f"    {printable(line)}".rstrip() for line in details]
    return "\n".join(lines)


def _conversation(case: CaseResult) -> Iterator[str]:
    if len(case.transcript) > _TURNS_SHOWN:
        yield "(earlier turns are left out)"
    for request, turn in case.transcript[-_TURNS_SHOWN:]:
        yield f"user: {request}"
        if not turn.undecided:
            said = [line for reply in turn.replies for line in reply.text.splitlines()]
            said += [" ".join(f"[{label}]" for label in turn.buttons)] if turn.buttons else []
            first, *rest = said or ["(no reply)"]
            yield f"bot:  {first}" + (f"  ({turn.state})" if turn.state else "")
            yield from (f"      {line}" for line in rest)


def _verdict(case: CaseResult, stop: StepResult) -> Iterator[str]:
    yield f"--> {show_path(case.path)}:{stop.line}" + ("" if stop.mismatches else f": {stop.message}")
    if stop.mismatches and stop.status == "undecided":
        yield stop.message.rpartition("; but ")[2]
    for mismatch in stop.mismatches:
        yield f"expected {mismatch.subject}: {mismatch.expected}"
        yield f"  actual {mismatch.subject}: {mismatch.actual or '(none)'}"
        if mismatch.note:
            yield f"note: {mismatch.note}"
    if later := sum(step.status == stop.status for step in case.steps) - 1:
        yield f"{later} later step{'s were' if later > 1 else ' was'} not performed"
