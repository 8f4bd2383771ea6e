"""One pass over an ordinary model: variables are placed one by one, and never moved."""

from __future__ import annotations

import operator
import random
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, reduce

from ...constraints.difference import AllDifferent
from ...core.evaluator import Program
from ...core.expressions import Expr, Variable
from ...core.walks import conjuncts, scope
from ...runtime.clock import Clock
from ...runtime.errors import Declined
from ..intervals import Intervals

MAX_OPTIONS = 50_000


class Placer:
    """An option is a value for a variable. Sets of options are the bits of an integer."""

    def __init__(self, variables: list[Variable], conditions: list[Expr], clock: Clock) -> None:
        if sum(variable.domain.size for variable in variables) > MAX_OPTIONS:
            raise Declined(
                f"it weighs every value of every variable, and takes at most {MAX_OPTIONS:,}"
            )
        self.clock = clock
        self.options = [(v.index, value) for v in variables for value in v.domain]
        self.of_variable: dict[int, int] = defaultdict(int)
        for option, (index, _) in enumerate(self.options):
            self.of_variable[index] |= 1 << option
        # Options that give two terms of an all-different the same value always exclude each other.
        self.rivals: list[list[int]] = [[] for _ in self.options]
        self.checks: dict[int, list[tuple[Intervals, int]]] = defaultdict(list)
        for condition in clock.ticking(conjuncts(conditions)):
            if not self._note_rivals(condition):
                indices = [v.index for v in scope(condition) if v.index in self.of_variable]
                check = Intervals(condition), sum(self.of_variable[index] for index in indices)
                for index in indices:
                    self.checks[index].append(check)
        self.excluded_by = cache(self._excluded_by)

    def opening(self, placed: Mapping[int, int]) -> int:
        """The options that are legal before any is taken."""
        alive = (1 << len(self.options)) - 1
        for index, checks in self.checks.items():
            for check, _ in checks:
                alive &= ~self._illegal(check, alive & self.of_variable[index], dict(placed))
        return alive

    def place(
        self, placed: dict[int, int], alive: int, rng: random.Random | None, recount: bool = True
    ) -> None:
        """Take options until none is left: at random, or else those that eliminate the fewest."""
        first_scores = {} if rng or recount else self.eliminations(placed, alive)
        while alive:
            self.clock.tick()
            if rng:
                option = rng.choice(list(members(alive)))
            else:
                scores = first_scores or self.eliminations(placed, alive)
                option = min(members(alive), key=scores.__getitem__)
            alive &= ~self._eliminated(option, placed, alive)
            placed[self.options[option][0]] = self.options[option][1]

    def eliminations(self, placed: dict[int, int], alive: int) -> dict[int, int]:
        """How many options each would remove, itself included."""
        candidates = self.clock.ticking(members(alive))
        return {
            option: self._eliminated(option, placed, alive).bit_count() for option in candidates
        }

    def _eliminated(self, option: int, placed: dict[int, int], alive: int) -> int:
        index, value = self.options[option]
        gone = self.excluded_by(option) & alive
        for check, involved in self.checks.get(index, ()):
            gone |= self._illegal(check, alive & involved & ~gone, placed | {index: value})
        return gone

    def _excluded_by(self, option: int) -> int:
        return reduce(operator.or_, self.rivals[option], self.of_variable[self.options[option][0]])

    def _illegal(self, check: Intervals, candidates: int, placed: dict[int, int]) -> int:
        illegal = 0
        for option in self.clock.ticking(members(candidates)):
            index, value = self.options[option]
            placed[index] = value
            illegal |= (not check.of(placed)[1]) << option
            del placed[index]
        return illegal

    def _note_rivals(self, condition: Expr) -> bool:
        if not isinstance(condition, AllDifferent):
            return False
        scopes = [scope(arg) for arg in condition.args]
        owners = {each[0].index for each in scopes if len(each) == 1} & self.of_variable.keys()
        if len(owners) < len(scopes) or not all(arg.total for arg in condition.args):
            return False
        by_value: dict[int | None, int] = defaultdict(int)
        for arg, variables in zip(condition.args, scopes, strict=True):
            term = Program([arg], variables)
            for option in self.clock.ticking(members(self.of_variable[variables[0].index])):
                by_value[term.evaluate([self.options[option][1]])[0]] |= 1 << option
        for rivals in by_value.values():
            for option in members(rivals):
                self.rivals[option].append(rivals)
        return True


def members(bits: int) -> Iterator[int]:
    digits, place = f"{bits:b}"[::-1], -1
    while (place := digits.find("1", place + 1)) >= 0:
        yield place
