"""Gives turns to methods, the more to those that have gained of late.

See Laborie and Godard, "Self-adapting large neighborhood search". Turns are measured in work, and
never in seconds, so a seed gives the same solutions in the same order.
"""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from .methods import Method
from .repairs import TICK

_SHARE_FOR_GAINS: Final = 3.0  # Beside that for promise.
_MEMORY: Final = 0.15  # Gains fade over this part of the work so far.
_LEAST_MEMORY: Final = 500_000.0
_MOST_REWARD: Final = 20.0


@final
class Turns:
    """Stride scheduling, as in the portfolio. The last method runs if no other is ready."""

    def __init__(self, methods: list[Method]) -> None:
        self.methods, self.ready = methods, methods
        self.usual_gain = 0.0
        promises = sum([each.promise for each in methods])
        for method in methods:
            method.due = TICK * promises * method.start_up / (method.promise or 1.0)

    def next_method(self) -> Method:
        ready = [each for each in self.methods if each.promise and each.is_ready()]
        self.ready = ready or self.methods[-1:]
        return min(self.ready, key=lambda each: (each.due, -each.promise))

    def note(self, method: Method, gain: int, work: int, all_work: int) -> None:
        memory = max(_MEMORY * all_work, _LEAST_MEMORY)
        for each in self.methods:
            each.gain *= memory / (memory + work)
            each.work *= memory / (memory + work)
        method.work += work
        if gain:  # Early gains are far the largest, and would outweigh the rest for too long.
            self.usual_gain = sqrt(gain * (self.usual_gain or float(gain)))
            method.gain += min(gain / self.usual_gain, _MOST_REWARD)
        now, method.due = method.due, method.due + work / (self._share(method, memory) + 1e-6)
        for each in self.methods:
            each.due = max(each.due, now)

    def _share(self, method: Method, memory: float) -> float:
        ready = self.ready
        rates = {each: each.gain / (each.work + memory / 50) for each in ready}
        fresh = min(sum([each.gain for each in ready]), 1.0)  # Or old gains would rule for ever.
        for_promise = method.promise / (sum([each.promise for each in ready]) or 1.0)
        for_gains = _SHARE_FOR_GAINS * fresh * rates[method] / (sum(rates.values()) + 1e-12)
        return for_promise + for_gains
