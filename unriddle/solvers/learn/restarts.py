"""When search begins again from the root, keeping what it has learnt."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

_CONFLICTS_IN_A_TURN: Final = 100
_FEWEST_CONFLICTS: Final = 20
_RECENT: Final = 32
_LONG_RUN: Final = 4096
_WORSE: Final = 1.15


@final
class Restarts:
    """Each *turn* ends with a restart, and their lengths follow Luby's sequence.

    Within a turn, one is advised if the latest clauses have had more glue than usual.
    """

    def __init__(self) -> None:
        self.conflicts: i64 = 0
        # Knuth's "reluctant doubling" makes `length` run through 1, 1, 2, 1, 1, 2, 4, ...
        self.run: i64 = 1
        self.length: i64 = 1
        self.turn_ends: i64 = _CONFLICTS_IN_A_TURN
        self.last: i64 = 0
        self.recent_glue = 0.0
        self.usual_glue = 0.0

    def note_conflict(self, glue: i64) -> None:
        self.conflicts += 1
        self.recent_glue += (float(glue) - self.recent_glue) / _RECENT
        self.usual_glue += (float(glue) - self.usual_glue) / float(min(self.conflicts, _LONG_RUN))

    def turn_is_over(self) -> bool:
        return self.conflicts >= self.turn_ends

    def are_advised(self) -> bool:
        enough = self.conflicts > self.last + _FEWEST_CONFLICTS
        return enough and self.recent_glue > _WORSE * self.usual_glue

    def note_restart(self) -> None:
        self.last = self.conflicts
        if self.turn_is_over():
            if self.run & -self.run == self.length:
                self.run, self.length = self.run + 1, 1
            else:
                self.length *= 2
            self.turn_ends = self.conflicts + _CONFLICTS_IN_A_TURN * self.length
