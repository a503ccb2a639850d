"""Random choices that can be replayed, and the search through their outcomes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

_FRACTION_BITS = 7


class Draw(NamedTuple):
    pick: int
    sides: int
    lasting: bool
    turn: int


class ReplayedDice:
    """Makes the given picks, then the first pick of every further choice, and records them all."""

    def __init__(self, picks: Sequence[int] = ()) -> None:
        self.draws: list[Draw] = []
        self.sampled = False
        """Whether some choice had more outcomes than can be listed."""
        self.picks = picks
        self._turn = 0
        self._earlier_in_turn = 0

    def next_turn(self) -> None:
        self._turn += 1
        self._earlier_in_turn = 0

    def roll(self, sides: int, *, lasting: bool = True) -> int:
        if sides < 2:
            return 0
        position = len(self.draws)
        pick = self.picks[position] % sides if position < len(self.picks) else 0
        self.draws.append(Draw(pick, sides, lasting, self._turn))
        if not lasting:
            return pick
        # A script may roll until it gets a new number, so first picks must not all be the same.
        self._earlier_in_turn += 1
        return (pick + self._earlier_in_turn - 1) % sides

    def fraction(self) -> float:
        """Successive picks halve the gaps: 0, 1/2, 1/4, 3/4, and so on."""
        self.sampled = True
        bits = f"{self.roll(1 << _FRACTION_BITS):0{_FRACTION_BITS}b}"
        return int(bits[::-1], 2) / (1 << _FRACTION_BITS)

    def open_positions(self) -> list[int]:
        """The draws that could have changed the last turn."""
        return [at for at, draw in enumerate(self.draws) if draw.lasting or draw.turn == self._turn]

    def drew_in_turn(self) -> bool:
        return bool(self.draws) and self.draws[-1].turn == self._turn

    def next_picks(self) -> list[int] | None:
        """The picks to try next, counting like an odometer; None after the last combination."""
        for at in reversed(self.open_positions()):
            if self.draws[at].pick + 1 < self.draws[at].sides:
                return [*[draw.pick for draw in self.draws[:at]], self.draws[at].pick + 1]
        return None
