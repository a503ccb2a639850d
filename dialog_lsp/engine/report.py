"""Results as the JSON of `dialog-test`, which a code lens returns too, and as a summary line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from dialog_lsp.model.cases import CaseResult, StepResult


def as_json(results: Iterable[CaseResult], show_path: Callable[[str], str] = str) -> dict[str, object]:
    return {"cases": [case_json(case, show_path) for case in results]}


def case_json(case: CaseResult, show_path: Callable[[str], str] = str) -> dict[str, object]:
    return {
        "id": case.title.id,
        "name": case.title.name,
        "path": show_path(case.path),
        "line": case.title.line,
        **({"sheet": case.title.sheet} if case.title.sheet else {}),
        "status": case.status,
        "steps": [_step(step) for step in case.steps],
        "transcript": [
            {"request": request, "replies": [reply.text for reply in turn.replies], "state": turn.state}
            for request, turn in case.transcript
        ],
    }


def _step(step: StepResult) -> dict[str, object]:
    return {
        "line": step.line,
        "request": step.request,
        "status": step.status,
        "response": step.turn.text if step.turn else None,
        "state": step.turn.state if step.turn else None,
        "message": step.message,
        "assumptions": list(step.assumptions),
        "mismatches": [
            {"subject": mismatch.subject, "expected": mismatch.expected, "actual": mismatch.actual}
            for mismatch in step.mismatches
        ],
    }


def summary(results: Iterable[CaseResult]) -> str:
    counts = Counter(case.status for case in results)
    return ", ".join(
        f"{counts[status]} {status}"
        for status in ("passed", "failed", "undecided", "skipped")
        if counts[status]
    )
