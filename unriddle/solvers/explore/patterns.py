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

from .layout import Field, is_single, members
from .operators import Operator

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

    def growth(self, pattern: list[Part]) -> int:
        """At most so many times as many states has the pattern with it, if no token is made."""
        if not self.pool:
            return max([codes.bit_count() for codes in self.facts.values()])
        free = len(self.pool) - sum([x.copies for x in pattern if x.pool is self.pool])
        return math.comb(max(free, 1), min(max(self.copies, 1), max(free, 1)))


@final
class Parts:
    def __init__(
        self,
        fields: list[Field],
        operators: list[Operator],
        goals: list[Operator],
        start: list[int],
    ) -> None:
        self.fields, self.operators = fields, operators
        computed = {target for operator in operators for target in operator.formulas}
        usable = [
            x
            for x, field in enumerate(fields)
            if 1 < len(field.values) <= _MOST_CODES and x not in computed
        ]
        hubs = [x for x in usable if self._is_hub(Part({x: fields[x].everything}, []))]
        parts: list[Part] = []
        for pool in self._pools(usable):
            values = sorted({value for x in pool for value in fields[x].values})
            if len(pool) < 3 or len(values) < 3 or any(x in hubs for x in pool):
                parts += [Part({x: fields[x].everything}, []) for x in pool]
                continue
            for value in values:
                facts = {x: 1 << fields[x].ranks[value] for x in pool if value in fields[x].ranks}
                parts.append(token := Part(facts, pool))
                token.copies = sum([start[x] == value for x in pool])
        for part in parts:
            part.is_in_goal = any(_is_named(part, goal) for goal in goals)
            if part.pool and goals:
                part.homes = [
                    x for x, codes in part.facts.items() if goals[0].tests.get(x) == codes
                ]
        self.hubs = [part for part in parts if self._is_hub(part)]
        self.others = [part for part in parts if part not in self.hubs]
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
        for part in left:
            ties = sum(
                [self.ties.get(home, {}).get(own, 0) for home in homes for own in part.homes]
            )
            # Of those that are as closely tied, one that keeps the pattern compact.
            shared = sum([len(near.intersection(self.ties.get(own, {}))) for own in part.homes])
            if (ties or part.is_in_goal) and (merit := (ties, int(part.is_in_goal), shared)) > most:
                best, most = part, merit
        return best

    def _pools(self, usable: list[int]) -> list[list[int]]:
        """The variables, in groups among which the operators pass values on unchanged."""
        pools, fields = {x: [x] for x in usable}, self.fields
        for operator in self.operators:
            changed, passes = operator.changed, list[tuple[int, int]]()
            for target, (source, table) in operator.lookups.items():
                codes = members(operator.allowed(source))
                if all(fields[target].values[table[x]] == fields[source].values[x] for x in codes):
                    passes.append((source, target))
            for target, code in operator.writes.items():
                for source in changed if target in pools else []:
                    rank = fields[source].ranks.get(fields[target].values[code])
                    if rank is not None and operator.tests.get(source) == 1 << rank:
                        passes += [(source, target)] * (
                            fields[source].domain == fields[target].domain
                        )
            for source, target in passes:
                if source in changed and source in pools and target in pools:
                    if pools[source] is not pools[target]:
                        merged = sorted(pools[source] + pools[target])
                        pools.update(dict.fromkeys(merged, merged))
        return [pool for variable, pool in pools.items() if pool[0] == variable]

    def _is_hub(self, part: Part) -> bool:
        changes = 0
        for operator in self.operators:
            if not _is_named(part, operator):
                return False
            changes += any(x in part.facts for x in operator.changed)
        return 3 * changes >= len(self.operators)

    def _movers(self, operator: Operator) -> list[int]:
        """The variables that it changes and that have no hub, with any that it reads first."""
        movers = [
            x
            for x in operator.changed
            if not any(
                x in hub.facts and not operator.allowed(x) & ~hub.facts[x] for hub in self.hubs
            )
        ]
        sources = operator.sources
        return [x for x in movers if x in sources] + [x for x in movers if x not in sources]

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


def _is_named(part: Part, operator: Operator) -> bool:
    """Whether its tests are about the variable, or say where the token is."""
    if not part.pool:
        return any(x in operator.tests for x in part.facts)
    return any(
        is_single(codes) and part.facts.get(x) == codes for x, codes in operator.tests.items()
    )


def _says_little(codes: int, field: Field) -> bool:
    return 8 * codes.bit_count() > 7 * field.size
