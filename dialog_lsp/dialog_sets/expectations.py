"""The two checks that a row can ask for."""

from __future__ import annotations

from dialog_lsp.language.spelling import describe_character
from dialog_lsp.model.cases import Mismatch
from dialog_lsp.model.turns import Turn
from dialog_lsp.text.tables import Cell


class ExpectedState:
    excuses_error = False

    def __init__(self, cell: Cell) -> None:
        self.cell = cell

    def mismatch(self, turn: Turn) -> Mismatch | None:
        expected, actual = self.cell.text, turn.state or ""
        if expected == actual:
            return None
        return Mismatch("state", expected, actual, self.cell.whole, _hidden_difference(expected, actual))


class ExpectedResponse:
    excuses_error = True

    def __init__(self, cell: Cell) -> None:
        self.cell = cell

    def mismatch(self, turn: Turn) -> Mismatch | None:
        expected, actual = " ".join(self.cell.text.split()), " ".join(turn.text.split())
        if expected == actual:
            return None
        return Mismatch("response", expected, actual, self.cell.whole, _hidden_difference(expected, actual))


def _hidden_difference(expected: str, actual: str) -> str:
    """Names the first character that differs, if the texts are so alike that the eye would miss it."""
    at = next((at for at, pair in enumerate(zip(expected, actual, strict=False)) if pair[0] != pair[1]), None)
    if at is None:
        return ""
    ours, theirs = expected[at : at + 1], actual[at : at + 1]
    alike = expected[at + 1 : at + 4] == actual[at + 1 : at + 4] and abs(len(expected) - len(actual)) < 3
    if not alike and (ours + theirs).isprintable():
        return ""
    ours, theirs = describe_character(ours), describe_character(theirs)
    return f"character {at + 1} is {ours} in the test, but {theirs} in the bot"
