"""The parts of a space that a pattern database may keep, and the order in which to take them.

A *part* is a variable; or a *token*, which is a value that moves from one variable to another, as a
tile does. A part that every move consults and many change, such as the gap, is a *hub*, and goes in
every pattern. Each other part goes in one. A move's cost is charged to the pattern with the part
that it moves, so the patterns' estimates can be added (Felner, Korf and Hanan). A pattern grows
from a part that the goal names, by those that its moves most depend on (Haslum and others).
"""

from __future__ import annotations

import math
from typing import Final, final

from .layout import Field
from .operators import Operator, computed_by

_MOST_CODES: Final = 256


@final
class Part:
    """`facts` has the codes that it tells apart, of each variable. A token has one of each."""

    def __init__(self, facts: dict[int, int], pool: list[int]) -> None:
        self.facts = facts
        #: For a token, the variables that it moves among, and how many of them it fills at a start.
        self.pool, self.copies = pool, 0
        #: Where it is, or where the goal wants it.
        self.homes: list[int] = [] if pool else list(facts)
        self.is_in_goal = False

    def is_at(self, variable: int, codes: int) -> bool:
        """Whether a test is about this variable, or says that this token is there."""
        return variable in self.facts and (not self.pool or self.facts[variable] == codes)

    def growth(self, pattern: list[Part]) -> int:
        """At most so many times as many states has the pattern with it, if no token is made."""
        if not self.pool:
            return max([codes.bit_count() for codes in self.facts.values()])
        free = len(self.pool) - sum([x.copies for x in pattern if x.pool is self.pool])
        return math.comb(max(free, 1), min(max(self.copies, 1), max(free, 1)))


@final
class Parts:
    """`samples` are the codes of some states that can be reached. They only guide its choices."""

    def __init__(
        self,
        fields: list[Field],
        operators: list[Operator],
        goals: list[Operator],
        samples: list[list[int]],
    ) -> None:
        self.fields, self.operators = fields, operators
        self.usual = {operator: _usual_codes(operator, samples) for operator in operators}
        #: For each variable, the least that it costs to change it.
        self.prices: dict[int, int] = {}
        for operator in operators:
            for variable in operator.changed:
                self.prices[variable] = min(self.prices.get(variable, operator.cost), operator.cost)
        parts = self._parts(samples[0])
        for part in parts:
            wanted = [
                x for goal in goals for x, codes in goal.tests.items() if part.is_at(x, codes)
            ]
            part.is_in_goal, part.homes = bool(wanted), part.homes or sorted(set(wanted))
        self.hubs = [part for part in parts if self._is_hub(part)]
        self.others = [part for part in parts if part not in self.hubs]
        self.others.sort(key=lambda part: -max([self.prices.get(x, 0) for x in part.facts]))
        movers = [self._movers(operator) for operator in operators]
        #: For each operator, the variable whose old code says who is charged; or -1 for nobody.
        self.references = [each[0] if each else -1 for each in movers]
        #: Whether a move moves several parts, so that a pattern's full costs may beat the sum.
        self.overlap = any(len(each) > 1 for each in movers)
        self.ties = self._ties()

    def next_for(self, pattern: list[Part], left: list[Part]) -> Part | None:
        """The part that would best be added, if any would help."""
        homes = [home for part in pattern if part not in self.hubs for home in part.homes]
        near = {other for home in homes for other in self.ties.get(home, {})}
        best, most = None, (0, 0, 0)
        for part in [each for each in left if each not in pattern]:
            ties = sum(
                [self.ties.get(home, {}).get(own, 0) for home in homes for own in part.homes]
            )
            # Of those that are as closely tied, one that keeps the pattern compact.
            shared = sum([len(near.intersection(self.ties.get(own, {}))) for own in part.homes])
            if (ties or part.is_in_goal) and (merit := (ties, int(part.is_in_goal), shared)) > most:
                best, most = part, merit
        return best

    def _parts(self, sample: list[int]) -> list[Part]:
        fields = self.fields
        computed = computed_by(self.operators)
        whole = {
            variable: Part({variable: field.everything}, [])
            for variable, field in enumerate(fields)
            if 1 < len(field.values) <= _MOST_CODES and variable not in computed
        }
        tokens: list[Part] = []
        for pool in self._pools([x for x, part in whole.items() if not self._is_hub(part)]):
            values = sorted({value for x in pool for value in fields[x].values})
            for value in values if len(pool) > 2 and len(values) > 2 else []:
                ranks = {x: fields[x].ranks[value] for x in pool if value in fields[x].ranks}
                tokens.append(token := Part({x: 1 << rank for x, rank in ranks.items()}, pool))
                token.copies = sum([sample[x] == rank for x, rank in ranks.items()])
        pooled = {variable for token in tokens for variable in token.pool}
        return [part for variable, part in whole.items() if variable not in pooled] + tokens

    def _pools(self, variables: list[int]) -> list[list[int]]:
        """The variables, in groups among which the operators pass values on."""
        pools = {x: [x] for x in variables}
        for source, target in {pair for operator in self.operators for pair in operator.passes()}:
            if source in pools and target in pools and pools[source] is not pools[target]:
                merged = sorted(pools[source] + pools[target])
                pools.update(dict.fromkeys(merged, merged))
        return [pool for variable, pool in pools.items() if pool[0] == variable]

    def _is_hub(self, part: Part) -> bool:
        changes = 0
        for operator in self.operators:
            tests = self.usual[operator] if part.pool else operator.tests
            if (tests or not part.pool) and not any(
                part.is_at(x, codes) for x, codes in tests.items()
            ):
                return False
            changes += any(x in part.facts for x in operator.changed) and bool(tests)
        return changes > 0 and (bool(part.pool) or 3 * changes >= len(self.operators))

    def _movers(self, operator: Operator) -> list[int]:
        """What it changes, but for hubs. Any that it reads comes first, and then the dearest."""
        usual, sources = self.usual[operator] or operator.tests, operator.sources
        movers = [
            x
            for x in operator.changed
            if not any(hub.is_at(x, usual.get(x, 0)) for hub in self.hubs)
        ]
        return sorted(movers, key=lambda x: (x not in sources, -self.prices[x]))

    def _ties(self) -> dict[int, dict[int, int]]:
        """For two variables, how many operators change the first and involve the second."""
        ties: dict[int, dict[int, int]] = {}
        for operator in self.operators:
            changed = operator.changed
            tested = [
                x for x, codes in operator.tests.items() if not _says_little(codes, self.fields[x])
            ]
            for one in changed:
                row = ties.setdefault(one, {})
                for other in {*changed, *tested, *operator.sources}:
                    row[other] = row.get(other, 0) + 1
        return ties


def _usual_codes(operator: Operator, samples: list[list[int]]) -> dict[int, int]:
    """Those of the variables that it changes, in the samples that pass its tests, if any do."""
    usual, tests = dict[int, int](), list(operator.tests.items())
    changed = [x for x in operator.changed if operator.fields[x].is_small]
    for sample in samples:
        if all(codes >> sample[variable] & 1 for variable, codes in tests):
            for variable in changed:
                usual[variable] = usual.get(variable, 0) | 1 << sample[variable]
    return usual


def _says_little(codes: int, field: Field) -> bool:
    return 8 * codes.bit_count() > 7 * field.size
