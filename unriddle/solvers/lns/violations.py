"""An assignment that may break rules, and by how much, kept up to date as its roots change."""

from __future__ import annotations

from typing import final

from librt.vecs import append, vec
from mypy_extensions import i64

from .rules import Distinct, Rule, Within, rule_for
from .space import Space


@final
class Violations:
    """`penalty` is the weighted sum of the violations. A result out of its range is one too."""

    def __init__(self, space: Space) -> None:
        definitions, domains = space.definitions, space.flat.domains
        self.lo = vec[i64]([space.lo(x) for x in range(len(domains))])
        self.hi = vec[i64]([space.hi(x) for x in range(len(domains))])
        self.values = vec[i64]([space.lo(x) for x in range(len(domains))])
        self.definers: list[Rule | None] = [None] * len(domains)
        self.rules: list[Rule] = []
        self.broken: list[Rule] = []
        self.penalty = 0.0
        self.work: i64 = 0
        #: For each variable, pairs of a rule's number and its place among that rule's inputs.
        self.readers = vec[vec[i64]]([vec[i64]() for _ in domains])
        defining = {definitions.of[x]: x for x in definitions.order}
        checks = [each for each in definitions.primitives if each not in defining]
        for primitive in [*defining, *checks]:
            space.spend(20)
            if (rule := rule_for(primitive, defining.get(primitive, -1), domains)) is not None:
                self._add(rule, defining.get(primitive, -1))
        for variable in definitions.order:
            if len(domains[variable].intervals) > 1:
                self._add(Within(variable, domains[variable]), -1)
        self.all = vec[Rule](self.rules)
        levels = 1 + max([0] + [int(rule.level) for rule in self.rules])
        self.queues = vec[vec[i64]]([vec[i64]() for _ in range(levels)])
        self.lengths = vec[i64]([0] * levels)
        self.lowest: i64 = 0
        self.queued: i64 = 0
        for number in range(len(self.rules)):
            self._queue(self.all[number], number)
        self.settle()

    def _add(self, rule: Rule, result: int) -> None:
        rule.result = result
        for place in range(len(rule.inputs)):
            variable = rule.inputs[place]
            rule.total += rule.factors[place] * self.values[variable]
            self.readers[variable] = append(append(self.readers[variable], len(self.rules)), place)
            if (definer := self.definers[variable]) is not None:
                rule.level = max(rule.level, definer.level + 1)
            if isinstance(rule, Distinct):
                rule.count(place, self.values[variable])
        if result >= 0:
            self.definers[result] = rule
        self.rules.append(rule)

    def _queue(self, rule: Rule, number: i64) -> None:
        level, rule.is_queued = rule.level, True
        if (length := self.lengths[level]) == len(self.queues[level]):
            self.queues[level] = append(self.queues[level], number)
        self.queues[level][length] = number
        self.lengths[level] = length + 1
        self.lowest, self.queued = min(self.lowest, level), self.queued + 1

    def assign(self, variable: i64, value: i64) -> None:
        """`settle` must follow."""
        old, readers = self.values[variable], self.readers[variable]
        if old == value:
            return
        self.values[variable] = value
        self.work += len(readers) >> 1
        for at in range(0, len(readers), 2):
            rule, place = self.all[readers[at]], readers[at + 1]
            rule.total += rule.factors[place] * (value - old)
            if rule.listens:
                rule.hear(place, old, value)
            if not rule.is_queued:
                self._queue(rule, readers[at])

    def settle(self) -> None:
        level = self.lowest
        while self.queued:
            while not self.lengths[level]:
                level += 1
            self.lengths[level] -= 1
            self.queued -= 1
            rule = self.all[self.queues[level][self.lengths[level]]]
            rule.is_queued = False
            self.work += rule.effort
            violation = rule.value(self.values)
            if (result := rule.result) >= 0:
                value = min(max(violation, self.lo[result]), self.hi[result])
                violation = max(violation - value, value - violation)
                self.assign(result, value)
            if violation != rule.violation:
                self._note(rule, violation)
        self.lowest = len(self.lengths)

    def _note(self, rule: Rule, violation: i64) -> None:
        self.penalty += rule.weight * float(violation - rule.violation)
        if not rule.violation:
            rule.place = len(self.broken)
            self.broken.append(rule)
        elif not violation and (last := self.broken.pop()) is not rule:
            self.broken[rule.place], last.place = last, rule.place
        rule.violation = violation
