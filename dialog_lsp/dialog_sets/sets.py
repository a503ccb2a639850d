"""A dialog set as every reader delivers it: rows, grouped into test cases."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import itemgetter

from dialog_lsp.dialog_sets.columns import EXTRA, STANDARD
from dialog_lsp.dialog_sets.expectations import ExpectedResponse, ExpectedState
from dialog_lsp.model.cases import Step, TestCase, Title
from dialog_lsp.model.facts import Definition, Name, Reference, TestFacts
from dialog_lsp.model.findings import Finding
from dialog_lsp.text.edits import joined
from dialog_lsp.text.source import Edit, Source, Span
from dialog_lsp.text.tables import Cell, Table

Columns = dict[str, int]


class Row:
    __slots__ = (
        "cannot_check", "cannot_send", "case", "columns", "comment", "damaged", "index", "pre_actions",
        "pre_case", "request", "response", "skip", "state", "table",
    )  # fmt: skip

    def __init__(self, table: Table, index: int, columns: Columns, values: tuple[str, ...]) -> None:
        self.table = table
        self.index = index
        self.columns = columns
        self.case, self.comment, self.request, self.response, self.state, self.skip, self.pre_actions = values
        self.damaged = False
        """Whether its cells may not be under their headers, so that nothing in them can be judged."""
        self.pre_case: int | None = None
        self.cannot_send: str | None = None
        self.cannot_check: str | None = None

    def cell(self, name: str) -> Cell:
        column, cells = self.columns.get(name, -1), self.table.rows[self.index]
        return Cell(self.table, self.index, column, cells[column] if 0 <= column < len(cells) else "")

    @property
    def skipped(self) -> bool:
        return self.skip.upper() == "TRUE"

    @property
    def extras(self) -> list[str]:
        """The extra columns that are filled."""
        return [name for name in EXTRA if name in self.columns and self.cell(name).text]


def named(rows: Sequence[Row], name: str) -> Edit | None:
    """The edit that writes a name into the `testCase` of each row."""
    edits = [edit for row in rows if (edit := row.cell("testCase").replaced(name))]
    return joined(rows[0].table.source.text, sorted(set(edits))) if len(edits) == len(rows) else None


class DialogSet(TestFacts):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.rows: list[Row] = []
        self.groups: list[list[Row]] = []
        """The rows of each test case."""
        self.layouts: list[tuple[Table, Columns]] = []
        self.case_numbers: dict[str, dict[Table, int]] = {}
        """The index in `groups` of each case. Two sheets may each have a case of one name."""

    def refuse(self, finding: Finding) -> DialogSet:
        """Report a fault that leaves the set unfit to run."""
        self.findings.append(finding)
        self.incomplete = True
        return self

    def add_rows(self, table: Table, columns: Columns, first: int) -> list[Row]:
        padding = [""] * (max(columns.values()) + 2)
        pick = itemgetter(*[columns.get(name, -1) for name in STANDARD])
        header = table.rows[first - 1] if first else None
        rows = [
            Row(table, index, columns, pick(cells + padding))
            for index, cells in enumerate(table.rows[first:], first)
            if any(cells) and cells != header
        ]
        self.rows += rows
        for row in rows:
            group = len(self.groups)
            if row.case:
                group = self.case_numbers.setdefault(row.case, {}).setdefault(table, group)
            if group == len(self.groups):
                self.groups.append([row])
            else:
                self.groups[group].append(row)
        return rows

    def notes(self) -> Iterator[tuple[Cell, Span]]:
        for row in self.rows:
            if row.comment:
                yield row.cell("comment"), (row.table.row_span(row.index)[0], row.table.row_end(row.index))

    def names(self, near: int | None = None) -> Iterator[Name]:
        rows = self.rows
        if near is not None:
            at = bisect_right(rows, near, key=lambda row: row.table.row_span(row.index)[0])
            rows = rows[max(at - 1, 0) : at]
        for row in rows:
            if not row.damaged:
                if row.case:
                    yield Definition("case", row.case, row.cell("testCase"), 0, len(row.case))
                if row.pre_actions:
                    yield Reference("case", row.pre_actions, row.cell("preActions"), 0, len(row.pre_actions))
                if row.state.startswith("/"):
                    yield Reference("state", row.state, row.cell("expectedState"), 0, len(row.state))

    def steps(self, case: int) -> list[Step]:
        return [_step(row) for row in self.groups[case]]

    def titles(self) -> list[Title]:
        firsts = [(rows[0], rows[0].table.line(rows[0].index)) for rows in self.groups]
        return [Title(row.case or f"(line {line})", line, row.table.sheet) for row, line in firsts]

    def cases(self) -> list[TestCase]:
        return [TestCase(title, self.steps(case)) for case, title in enumerate(self.titles())]


def _step(row: Row) -> Step:
    checks: list[ExpectedResponse | ExpectedState] = []
    if row.state:
        checks.append(ExpectedState(row.cell("expectedState")))
    if row.response:
        checks.append(ExpectedResponse(row.cell("expectedResponse")))
    cannot_send, cannot_check = row.cannot_send, row.cannot_check
    for name in row.extras:
        reason = (
            f"the runner does not support the column `{name}`; empty the cell to run this step without it"
        )
        if name.startswith("given"):
            cannot_send = cannot_send or reason
        else:
            cannot_check = cannot_check or reason
    line, skip = row.table.line(row.index), row.skipped and not row.damaged
    return Step(line, row.request, row.cell("request"), checks, skip, row.pre_case, cannot_send, cannot_check)
