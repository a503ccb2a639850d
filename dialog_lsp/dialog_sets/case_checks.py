"""Finds the steps that will not meet the bot in the conversation that their author has in mind."""

from __future__ import annotations

from collections.abc import Iterator

from dialog_lsp.dialog_sets.rules import NAMELESS_STEP, RELIES_ON_SKIPPED_STEP
from dialog_lsp.dialog_sets.sets import DialogSet, Row, named
from dialog_lsp.model.findings import Finding


def check_cases(dialog_set: DialogSet) -> Iterator[Finding]:
    groups = dialog_set.groups
    for number, rows in enumerate(groups):
        if len(rows) == 1 and rows[0].case and (nameless := _nameless_after(groups, number)):
            yield _merged_cells(rows[0], nameless)
    if any(row.skip for row in dialog_set.rows):
        for rows in groups:
            yield from _after_skipped(rows)


def _stands_alone(row: Row) -> bool:
    return row.request == "/start" or bool(row.pre_actions)


def _nameless_after(groups: list[list[Row]], number: int) -> list[Row]:
    run = groups[number][:1]
    for following in range(number + 1, len(groups)):
        row, last = groups[following][0], run[-1]
        if row.case or row.damaged or last.damaged or _stands_alone(row):
            break
        if (row.table, row.index) != (last.table, last.index + 1):
            break
        run.append(row)
    return run[1:]


def _merged_cells(first: Row, nameless: list[Row]) -> Finding:
    more = len(nameless) - 1
    message = (
        f"this row and the next {more} have no `testCase`, so each starts a new conversation"
        if more
        else "this row has no `testCase`, so it starts a new conversation"
    )
    help = f"to continue `{first.case}`, repeat that name on every row"
    span = first.table.row_span(nameless[0].index)
    return NAMELESS_STEP.at(span, message, help, named(nameless, first.case))


def _after_skipped(rows: list[Row]) -> Iterator[Finding]:
    skipped: list[Row] = []
    reached = ""
    for row in rows:
        if row.skipped and not row.damaged:
            skipped.append(row)
            continue
        if skipped and not row.damaged and not _stands_alone(row):
            yield _relies_on(row, skipped, reached)
        skipped, reached = [], row.state


def _relies_on(row: Row, skipped: list[Row], reached: str) -> Finding:
    """`reached` is the state of the last step that is played, which may do the skipped one's work."""
    parents = [
        each
        for each in skipped
        if each.state
        and row.state.startswith(f"{each.state}/")
        and not f"{reached}/".startswith(f"{each.state}/")
    ]
    cause = (parents or skipped)[-1]
    step = f"the step on line {cause.table.line(cause.index)}"
    help = "skip this step too, or give it `preActions`"
    related = row.table.source, cause.cell("skip").whole
    if parents:
        message = f"`{row.state}` lies under `{cause.state}`, but {step}, which enters that, is skipped"
        finding = RELIES_ON_SKIPPED_STEP.at(row.cell("expectedState").whole, message, help, related=related)
        return finding._replace(severity="warning")
    message = f"{step} is skipped and never sent, so this one runs without its effect"
    return RELIES_ON_SKIPPED_STEP.at(row.cell("request").whole, message, help, related=related)
