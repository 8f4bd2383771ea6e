"""A lowered model as a CP-SAT model.

Only linear constraints are ever given an enforcement literal, and division is never used: CP-SAT
miscounts, hangs or aborts on the others.

Its division rounds towards zero too, so ours is a product with a remainder. A non-linear result is
computed unconditionally, and only comparisons are made conditional.

Large coefficients wrap around silently, so all bounds are worked out in Python first. Above 31 bits
its tables, automata and `cumulative` overflow, so each value is replaced by its position in sorted
order, and `cumulative` is decomposed. A variable's bounds can shrink through a huge range one value
at a time, so an expression's values are listed if they are few.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ortools.sat.python import cp_model

from ...constraints.automata import Regular
from ...constraints.difference import AllDifferent
from ...constraints.graphs.cycles import Cycle
from ...constraints.packing import NoOverlap2d, OptionalNoOverlap2d
from ...constraints.permutations import Circuit, Inverse
from ...constraints.scheduling import (
    Cumulative,
    NoOverlap,
    OptionalCumulative,
    OptionalNoOverlap,
    WithPresence,
)
from ...constraints.tables import Table, rows_within
from ...core.domain import Domain
from ...lowering.flat import Clause, Extreme, Flat, Linear, Lookup, Member, Native, Times, kind
from ...lowering.posters import Poster, adds_up_below
from ...runtime.clock import Clock

LARGEST = 2**61
_VAST, _FEW_VALUES = 2**20, 16


# CP-SAT's cumulative multiplies times by demands, and its rectangles' sides by each other.
_cannot_overflow = partial(adds_up_below, 2**30)


def _has_no_self_loop(node: Cycle) -> bool:
    return all(u != v for u, v in node.ends)


def _domain(domain: Domain) -> Any:
    return cp_model.Domain.from_flat_intervals([end for span in domain.intervals for end in span])


def _ranks(values: Iterable[int]) -> dict[int, int]:
    return {value: rank for rank, value in enumerate(sorted(set(values)))}


def _is_wide(domain: Domain) -> bool:
    """Past 31 bits, parts of CP-SAT overflow without a word."""
    return max(-domain.lo, domain.hi) >= 2**31


class Translation:
    def __init__(self, flat: Flat, clock: Clock) -> None:
        self.model: Any = cp_model.CpModel()
        self.domains, self.clock = flat.domains, clock
        self.variables = [
            self.model.new_int_var_from_domain(_domain(domain), "")
            for domain in clock.ticking(flat.domains)
        ]
        wide = {variable for variable, domain in enumerate(flat.domains) if _is_wide(domain)}
        mentions = (primitive.mentions() for primitive in flat.primitives if wide)
        # A wide variable does no harm unless a constraint mentions it.
        self.wide = flat.cost in wide or not all(map(wide.isdisjoint, mentions))
        kinds = set(map(kind, flat.primitives))
        self.has_a_tour = not kinds.isdisjoint([Circuit, Cycle])
        self.has_optional_tasks = any(issubclass(each, WithPresence) for each in kinds)
        self.literals: dict[tuple[int, ...], list[Any]] = {}
        for primitive in clock.ticking(flat.primitives):
            POSTERS[kind(primitive)](self, primitive)

    def forbid(self, variables: list[int], rows: Iterable[tuple[int, ...]]) -> None:
        self.wide |= any(_is_wide(self.domains[variable]) for variable in variables)
        self.model.add_forbidden_assignments(self.each(variables), rows)

    def literal(self, literal: int) -> Any:
        return self.variables[literal] if literal >= 0 else ~self.variables[~literal]

    def each(self, variables: list[int]) -> list[Any]:
        return [self.variables[variable] for variable in variables]

    def terms(self, variables: list[int]) -> list[Any]:
        domains = self.domains
        return [self.variables[v] if domains[v].size > 1 else domains[v].lo for v in variables]

    def within(self, term: Any, values: Any, literal: int | None) -> None:
        inside = self.model.add_linear_expression_in_domain(term, values)
        if literal is not None:
            inside.only_enforce_if(self.literal(literal))
            outside = self.model.add_linear_expression_in_domain(term, values.complement())
            outside.only_enforce_if(self.literal(~literal))

    def linear(self, linear: Linear) -> None:
        total = cp_model.LinearExpr.weighted_sum(self.each(linear.variables), linear.weights)
        lo = cp_model.INT_MIN if linear.relation == "<=" else linear.bound
        values = cp_model.Domain(lo, linear.bound)
        self.within(
            total, values.complement() if linear.relation == "!=" else values, linear.literal
        )

    def member(self, member: Member) -> None:
        self.within(self.variables[member.variable], _domain(member.values), member.literal)

    def clause(self, clause: Clause) -> None:
        self.model.add_bool_or([self.literal(literal) for literal in clause.literals])

    def times(self, times: Times) -> None:
        result = self.variables[times.result]
        few, other = sorted((times.left, times.right), key=lambda v: self.domains[v].size)
        if self.domains[times.result].size < _VAST or self.domains[few].size > _FEW_VALUES:
            self.model.add_multiplication_equality(result, self.each([few, other]))
            return
        # Its own product creeps through a vast range, a step at a time.
        values = list(self.domains[few])
        for value, chosen in zip(values, self.one_hot(few, values), strict=True):
            self.model.add(result == value * self.variables[other]).only_enforce_if(chosen)

    def lookup(self, lookup: Lookup) -> None:
        index, result = self.each([lookup.index, lookup.result])
        options, places = self.terms(lookup.options), list(self.domains[lookup.index])
        if all(isinstance(option, int) for option in options):
            self.model.add_element(index, options, result)
            return
        # CP-SAT's own element can abort the process when its index and options are related.
        for place, chosen in zip(places, self.one_hot(lookup.index, places), strict=True):
            self.model.add(result == options[place]).only_enforce_if(chosen)

    def one_hot(self, variable: int, values: list[int]) -> list[Any]:
        """A literal for each value, which are all that the variable may take."""
        if (key := (variable, *values)) not in self.literals:
            self.literals[key] = taken = [self.model.new_bool_var("") for _ in values]
            self.model.add_exactly_one(taken)
            for value, literal in zip(values, taken, strict=True):
                self.model.add(self.variables[variable] == value).only_enforce_if(literal)
                self.model.add(self.variables[variable] != value).only_enforce_if(~literal)
        return self.literals[key]

    def extreme(self, extreme: Extreme) -> None:
        add = self.model.add_min_equality if extreme.least else self.model.add_max_equality
        add(self.variables[extreme.result], self.terms(extreme.variables))

    def all_different(self, native: Native) -> None:
        shifted = zip(self.terms(native.variables), native.offsets, strict=True)
        self.model.add_all_different(
            [term + offset if offset else term for term, offset in shifted]
        )

    def table(self, native: Native) -> None:
        domains = [self.domains[variable] for variable in native.variables]
        rows = rows_within(self.clock.ticking(native.node.rows.ordered), domains)
        variables = self.each(native.variables)
        if rows and any(map(_is_wide, domains)):
            ranks = [_ranks(column) for column in zip(*rows, strict=True)]
            variables = list(map(self.ranked, native.variables, ranks))
            rows = [tuple(map(dict.__getitem__, ranks, row)) for row in rows]
        self.model.add_allowed_assignments(variables, rows)

    def ranked(self, variable: int, ranks: dict[int, int]) -> Any:
        """A narrow stand-in for a wide variable, which may take only these values."""
        rank = self.model.new_int_var(0, len(ranks) - 1, "")
        taken = self.one_hot(variable, list(ranks))
        self.model.add(rank == cp_model.LinearExpr.weighted_sum(taken, list(ranks.values())))
        return rank

    def regular(self, native: Native) -> None:
        moves = [move for move in native.node.transitions if abs(move[1]) <= LARGEST]
        if not moves:
            self.model.add_bool_or([])
            return
        variables = self.each(native.variables)
        if _is_wide(Domain.of(value for _, value, _ in moves)):
            ranks = _ranks(value for _, value, _ in moves)
            variables = [self.ranked(variable, ranks) for variable in native.variables]
            moves = [(state, ranks[value], after) for state, value, after in moves]
        self.model.add_automaton(variables, 0, sorted(native.node.accepting), moves)

    def circuit(self, native: Native) -> None:
        nodes, arcs = Domain.between(0, len(native.variables) - 1), []
        for node, variable in enumerate(self.clock.ticking(native.variables)):
            # A self-loop would let CP-SAT skip the node.
            heads = [head for head in self.domains[variable] & nodes if head != node]
            taken = self.one_hot(variable, heads)
            arcs += [(node, head, arc) for head, arc in zip(heads, taken, strict=True)]
        if arcs:
            self.model.add_circuit(arcs)

    def cycle(self, native: Native) -> None:
        """A self-loop lets CP-SAT's circuit skip a node."""
        nodes, edges = ([self.literal(each) for each in group] for group in native.groups())
        self.model.add_bool_or(nodes)
        arcs = [(node, node, ~chosen) for node, chosen in enumerate(nodes)]
        listed = [(u, v, edge) for (u, v), edge in zip(native.node.ends, edges, strict=True)]
        self.model.add_circuit(arcs + (listed if native.node.directed else self.oriented(listed)))

    def oriented(self, edges: list[tuple[int, int, Any]]) -> list[tuple[int, int, Any]]:
        """Two arcs for each edge. The last edge taken runs forwards, so a cycle counts once."""
        arcs, later = [], self.model.new_constant(0)
        for u, v, edge in self.clock.ticking(edges[::-1]):
            forth, back, any_so_far = (self.model.new_bool_var("") for _ in range(3))
            self.model.add_exactly_one(forth, back, ~edge)
            self.model.add_implication(back, later)
            self.model.add_max_equality(any_so_far, [later, edge])
            arcs += [(u, v, forth), (v, u, back)]
            later = any_so_far
        return arcs

    def inverse(self, native: Native) -> None:
        """CP-SAT's own can abort the process when some of the variables are equal."""
        forward, backward = native.groups()
        places = Domain.between(0, len(forward) - 1)
        arrivals: list[list[Any]] = [[] for _ in places]
        for i, variable in enumerate(self.clock.ticking(forward)):
            heads = [j for j in self.domains[variable] & places if i in self.domains[backward[j]]]
            for j, chosen in zip(heads, self.one_hot(variable, heads), strict=True):
                self.model.add(self.variables[backward[j]] == i).only_enforce_if(chosen)
                arrivals[j].append(chosen)
        for literals in arrivals:
            self.model.add_exactly_one(literals)

    def no_overlap(self, native: Native) -> None:
        self.model.add_no_overlap(self.intervals(*native.groups()))

    def cumulative(self, native: Native) -> None:
        starts, durations, demands, capacity, *present = native.groups()
        tasks = self.intervals(starts, durations, *present)
        self.model.add_cumulative(tasks, self.terms(demands), self.variables[capacity])

    def no_overlap_2d(self, native: Native) -> None:
        xs, ys, widths, heights, *present = native.groups()
        across, up = self.intervals(xs, widths, *present), self.intervals(ys, heights, *present)
        self.model.add_no_overlap_2d(across, up)

    def intervals(self, starts: Any, durations: Any, present: Any = None) -> list[Any]:
        tasks, model = [], self.model
        for place, (start, duration) in enumerate(zip(starts, durations, strict=True)):
            begins, lasts = self.domains[start], self.domains[duration]
            if lasts.size == 1:
                parts: Any = self.variables[start], lasts.lo, self.variables[start] + lasts.lo
            else:
                end = model.new_int_var(begins.lo + lasts.lo, begins.hi + lasts.hi, "")
                model.add(end == self.variables[start] + self.variables[duration])
                parts = self.variables[start], self.variables[duration], end
            if present is None:
                tasks.append(model.new_interval_var(*parts, ""))
            else:
                tasks.append(
                    model.new_optional_interval_var(*parts, self.literal(present[place]), "")
                )
        return tasks


POSTERS: dict[type, Callable[[Translation, Any], None]] = {
    Linear: Translation.linear,
    Member: Translation.member,
    Clause: Translation.clause,
    Times: Translation.times,
    Lookup: Translation.lookup,
    Extreme: Translation.extreme,
    AllDifferent: Poster(Translation.all_different, offsets=True),
    Table: Translation.table,
    Regular: Translation.regular,
    Circuit: Translation.circuit,
    Cycle: Poster(Translation.cycle, when=_has_no_self_loop, literals=True),
    Inverse: Translation.inverse,
    NoOverlap: Translation.no_overlap,
    OptionalNoOverlap: Translation.no_overlap,
    Cumulative: Poster(Translation.cumulative, when=_cannot_overflow),
    OptionalCumulative: Poster(Translation.cumulative, when=_cannot_overflow),
    **dict.fromkeys(
        [NoOverlap2d, OptionalNoOverlap2d],
        Poster(Translation.no_overlap_2d, when=_cannot_overflow, implied=NoOverlap2d.projections),
    ),
}
