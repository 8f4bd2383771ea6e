"""Seeded random state spaces, with their cheapest plans and distances by plain Python."""

from __future__ import annotations

import contextlib
import itertools
import operator
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import unriddle as u

from .boards import Board
from .moves import PlainMove, RandomMoves
from .paired import Paired, apply, call, fixed, listed
from .plans import ShortestPaths, State, TooManyStates

_MOST_STATES, _MOST_PLANS, _MOST_MOVES_IF_TINY = 150, 60, 4
_COSTS = [[1]] * 8 + [[3], [2**70], [1, 2], [1, 2, 3], [1, 1, 5], [4, 6, 10], [1, 2**40, 10**20]]
_COSTS += [[2**28 + 1, 2**29]]  # A few of these come to 31 bits.


class SpaceCase:
    """A random space. `plans` are the cheapest, of `cost`, and `costs` has each state's least.

    A `tiny` one is for any back end, however slow: it has three variables, and plans of two moves.
    """

    def __init__(self, seed: int, tiny: bool = False) -> None:
        self.rng, self.tiny = random.Random(seed), tiny
        fewest_states = self.rng.choice([0, 3, 3] if tiny else [0, 8, 8, 20])
        lengths = range(self.rng.choice([0, 2] if tiny else [0, 0, 2, 3, 3, 4]), 3 if tiny else 7)
        while not self._made(fewest_states, lengths):
            pass
        self.cost = min((cost for x, cost in self.costs.items() if self.is_goal(x)), default=None)

    def successors(self, state: State) -> Iterator[tuple[int, int, State]]:
        for index, (move, cost) in enumerate(self.moves):
            if all(test.plain(state) for test in move.when):
                with contextlib.suppress(ArithmeticError):
                    new = {at: x for each in move.changes for at, x in each.plain(state).items()}
                    after = tuple(new.get(at, old) for at, old in enumerate(state))
                    if self._is_a_state(after):
                        yield index, cost, after

    def _is_a_state(self, state: State) -> bool:
        is_in_range = all(map(operator.contains, self.board.domains, state))
        return is_in_range and all(rule.plain(state) for rule in self.rules)

    def _made(self, fewest_states: int, lengths: range) -> bool:
        """Most tries give a space that is too large, or that goes nowhere.

        Its plans must have one of the `lengths`. If 0 is among those, it need have no plan.
        """
        rng, self.space = self.rng, u.StateSpace()
        self.board = Board(rng, self.space, self.tiny)
        base = self._any_state()
        self.rules = [x for _ in range(rng.choice([0, 0, 1, 1, 2])) for x in self._rule(base)]
        self.space.add(listed(self.rules).expr)
        self.moves: list[tuple[PlainMove, int]] = []
        self._declare_moves()
        if self.tiny and len(self.moves) > _MOST_MOVES_IF_TINY:
            return False
        try:
            paths = ShortestPaths(self._declare_starts(base), self.successors, _MOST_STATES)
        except TooManyStates:
            return False
        self.costs = paths.costs
        if len(self.costs) < fewest_states:
            return False
        for _ in range(4):
            goal = self._goal()
            self.is_goal = goal.plain
            self.plans = set(itertools.islice(paths.plans(self.is_goal), _MOST_PLANS + 1))
            if len(self.plans) <= _MOST_PLANS and all(len(x) in lengths for _, x in self.plans):
                if self.plans or 0 in lengths:
                    self.space.goal(goal.expr)
                    return True
        return False

    def _images(self, make: Callable[[RandomMoves], Any], signs: Sequence[int] = (1,)) -> list[Any]:
        """One random thing, under each symmetry."""
        seed, board = self.rng.getrandbits(32), self.board
        return [make(RandomMoves(board, seed, view, x)) for view in board.views for x in signs]

    def _any_state(self) -> State:
        rng, board = self.rng, self.board
        cells = rng.choices(board.values, k=board.size)
        if rng.random() < 0.6:  # As unlike as they can be.
            cells = rng.sample([*board.values] * board.size, board.size * len(board.values))
            cells = [*dict.fromkeys(cells), *cells][: board.size]
        ends = (domain[:: rng.choice([1, 1, -1])][:6] for domain in board.domains[board.size :])
        return (*cells, *map(rng.choice, ends))

    def _rule(self, base: State) -> list[Paired]:
        """It mostly holds in `base`. The moves may or may not preserve it."""

        def make(source: RandomMoves) -> Paired:
            roll, cells = source.rng.random(), listed(source.cells)
            if roll < 0.25:
                return call(u.all_different, cells)
            if roll < 0.5:
                total = apply(sum, sum, listed(source.numbers[: self.board.size] + source.flags))
                compare = source.rng.choice([operator.eq, operator.le, operator.ge])
                return apply(compare, compare, total, fixed(total.plain(source.image(base))))
            return source.test()

        for _ in range(3):
            rules = self._images(make)
            if all(each.plain(base) for each in rules):
                break
        return rules

    def _declare_moves(self) -> None:
        rng, reversible = self.rng, self.rng.random() < 0.4
        costs, signs = rng.choice(_COSTS), (1, -1)[: 1 + (reversible and rng.random() < 0.8)]
        wanted = rng.randint(2, 3) if self.tiny else rng.choice([0, 1, *range(3, 10), *range(4, 8)])
        while len(self.moves) < wanted:
            moves, cost = self._images(lambda x: x.move(reversible), signs), rng.choice(costs)
            self.moves += [(move, cost) for move in moves * (1 + (rng.random() < 0.05))]
        for move, cost in self.moves:
            changes, when = listed(move.changes).expr, listed(move.when).expr
            self.space.move(rng.choice("abcdefgh"), changes, when=when, cost=cost)

    def _declare_starts(self, base: State) -> list[State]:
        rng, board = self.rng, self.board
        small = [at for at, domain in enumerate(board.domains) if not domain[4:]]
        free = rng.sample(small, min(len(small), rng.choice([0, 0, 0, 0, 1, 2])))
        bases = [base, self._any_state()][: 1 + (rng.random() < 0.1)]
        start = self._like(bases, [at for at in range(len(base)) if at not in free])
        tests = [start, *self._images(RandomMoves.test)[: bool(free) and rng.random() < 0.4]]
        self.space.start(*listed(tests).expr)
        candidates = dict.fromkeys(
            board.image(state, view)
            for each in bases
            for state in itertools.product(
                *(board.domains[at] if at in free else [x] for at, x in enumerate(each))
            )
            for view in board.views
        )
        return [x for x in candidates if self._is_a_state(x) and all(listed(tests).plain(x))]

    def _goal(self) -> Paired:
        """Mostly, to be like one of the states that are far away."""
        rng, roll, reached = self.rng, self.rng.random(), list(self.costs)
        if roll < 0.1:
            return self._images(RandomMoves.test)[0]  # type: ignore[no-any-return]
        far = reached[len(reached) // 2 :] if roll > 0.17 else []
        states = [rng.choice(far or [self._any_state()]) for _ in range(rng.choice([1, 1, 1, 2]))]
        share = rng.choice([1, 1, 0.6])
        goal = self._like(states, [at for at in range(len(states[0])) if rng.random() < share])
        if rng.random() < 0.2:
            return apply(u.all_of, all, listed([goal, self._images(RandomMoves.test)[0]]))
        return goal

    def _like(self, states: list[State], places: list[int]) -> Paired:
        """To match one of them in these places; or, half of the time, any image of one."""
        count = self.rng.choice([1, None])
        images = (self._images(operator.methodcaller("matches", x, places)) for x in states)
        options = [each for group in images for each in group[:count]]
        return apply(u.any_of, any, listed(options)) if options[1:] else options[0]
