"""Says which contenders are to run at each moment."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..protocol import Backend

_SHORTEST_TURN = 0.05
_LONGEST_TURN = 1.0
_TURN_FOR_EACH_SECOND_GONE = 0.1


@dataclass(frozen=True, eq=False)
class Contender:
    """It joins after `delay` seconds, or once a core is idle. Only the ratios of shares matter.

    A share may be a function, which is asked before each turn. At 0 the contender rests, and at
    infinity all the others do.
    """

    backend: Backend
    share: float | Callable[[], float] = 1.0
    delay: float = 0.0


class Schedule:
    """Stride scheduling: each turn goes to those that have had the least for their share."""

    def __init__(self, contenders: Iterable[Contender], cores: int, now: float) -> None:
        self.field, self.cores = list(contenders), cores
        self.began = self.turn_began = self.turn_ends = now
        self.used: dict[Contender, float] = {}
        self.shares: dict[Contender, float] = {}
        self.turn: list[Contender] = []
        self.running(now)

    @property
    def threads(self) -> int:
        """For a contender that can use the cores that are left over."""
        return 1 + max(self.cores - len(self.field), 0)

    def running(self, now: float) -> list[Contender]:
        if now >= self.turn_ends:
            self._next_turn(now)
        return self.turn

    def hand_over(self, lead: Contender) -> bool:
        """If another is to have all the time, it becomes the only one left once the lead drops."""
        if heirs := [x for x in self.field if x is not lead and self.shares.get(x) == math.inf]:
            for contender in [each for each in self.field if each not in (lead, heirs[0])]:
                self.drop(contender)
        return bool(heirs)

    def drop(self, contender: Contender) -> None:
        self.field.remove(contender)
        self.used.pop(contender, None)
        self.turn = [each for each in self.turn if each is not contender]
        self.turn_ends = self.turn_began

    def _next_turn(self, now: float) -> None:
        for contender in self.turn:
            self.used[contender] += (now - self.turn_began) / self.shares[contender]
        length = max((now - self.began) * _TURN_FOR_EACH_SECOND_GONE, _SHORTEST_TURN)
        self.turn_began, self.turn_ends = now, now + min(length, _LONGEST_TURN)
        # A newcomer is owed nothing for the time before it joined, but it wins the tie.
        level = min(self.used.values(), default=0.0)
        for place, contender in enumerate(self.field):
            if place < self.cores or now >= self.began + contender.delay:
                share = contender.share
                self.shares[contender] = share() if callable(share) else share
                self.used.setdefault(contender, level)
                if not self.shares[contender]:
                    del self.used[contender]
            else:
                self.turn_ends = min(self.turn_ends, self.began + contender.delay)
        newest_first = reversed(self.used)
        self.turn = sorted(newest_first, key=self.used.__getitem__)[: self.cores]
