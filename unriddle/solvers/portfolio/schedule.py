"""Says which contenders are to run at each moment."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..protocol import Backend

_SHORTEST_TURN = 0.05
_LONGEST_TURN = 1.0
_TURN_FOR_EACH_SECOND_GONE = 0.1
_PATIENCE = 1.5


@dataclass(frozen=True, eq=False)
class Contender:
    """It joins after `delay` seconds, or once a core is idle. Only the ratios of shares matter.

    A share may be a function, which is asked before each turn. At 0 the contender rests, and at
    infinity all the others do. An improver has a larger share while it is `gaining`: from when it
    finds the best solution, until it has run for half as long again without another. It
    also has that share for its first `grace` seconds, while there is no solution.
    """

    backend: Backend
    share: float | Callable[[], float] = 1.0
    delay: float = 0.0
    gaining: float = 0.0
    grace: float = 0.0


class Schedule:
    """Stride scheduling: each turn goes to those that have had the least for their share."""

    def __init__(
        self, contenders: Iterable[Contender], cores: int, now: float, most_cores: int = 0
    ) -> None:
        """So many start at once. Those that join later may use `most_cores` between them."""
        self.field, self.at_once, self.cores = list(contenders), cores, max(cores, most_cores)
        #: The seconds that each has run for, now and at its last gain.
        self.spent: dict[Contender, float] = defaultdict(float)
        self.gained: dict[Contender, float] = {}
        self.began = self.turn_began = self.turn_ends = now
        self.used: dict[Contender, float] = {}
        self.shares: dict[Contender, float] = {}
        self.turn: list[Contender] = []
        self.running(now)

    def threads(self, for_the_lead: bool) -> int:
        """For a contender that can use the cores that are left over."""
        return 1 + max((self.at_once if for_the_lead else self.cores) - len(self.field), 0)

    def note_gain(self, contender: Contender, now: float) -> None:
        self.gained[contender] = self.spent[contender] + now - self.turn_began

    def _share(self, contender: Contender) -> float:
        until = 0.0 if self.gained else contender.grace
        if contender in self.gained:
            until = _PATIENCE * self.gained[contender] + _SHORTEST_TURN
        if contender.gaining and self.spent[contender] < until:
            return contender.gaining
        return contender.share() if callable(contender.share) else contender.share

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
            self.spent[contender] += now - self.turn_began
        length = max((now - self.began) * _TURN_FOR_EACH_SECOND_GONE, _SHORTEST_TURN)
        self.turn_began, self.turn_ends = now, now + min(length, _LONGEST_TURN)
        # A newcomer is owed nothing for the time before it joined, but it wins the tie.
        level = min(self.used.values(), default=0.0)
        for place, contender in enumerate(self.field):
            if place < self.at_once or now >= self.began + contender.delay:
                self.shares[contender] = self._share(contender)
                self.used.setdefault(contender, level)
                if not self.shares[contender]:
                    del self.used[contender]
            else:
                self.turn_ends = min(self.turn_ends, self.began + contender.delay)
        newest_first = reversed(self.used)
        self.turn = sorted(newest_first, key=self.used.__getitem__)[: self.cores]
