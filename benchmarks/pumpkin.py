"""Pumpkin as a peer: a back end that posts the shared lowering through its Python interface.

That interface has no choice of search or of propagation, and no no-overlap, regular or circuit.
"""

import math
from itertools import combinations

import pumpkin_solver
from pumpkin_solver import Comparator, Predicate, SatisfactionResult, constraints
from pumpkin_solver.optimisation import Direction, OptimisationResult, Optimiser

from unriddle import Backend, LimitReached
from unriddle.constraints.automata import Regular
from unriddle.constraints.difference import AllDifferent
from unriddle.constraints.permutations import Circuit
from unriddle.constraints.scheduling import Cumulative, NoOverlap
from unriddle.constraints.tables import Table
from unriddle.core.domain import Domain
from unriddle.lowering import lower
from unriddle.lowering.flat import Clause, Extreme, Linear, Lookup, Member, Times, kind
from unriddle.lowering.posters import Poster
from unriddle.solvers.protocol import version_of

LARGEST = 2**31 - 1


class Pumpkin(Backend):
    name = "pumpkin"
    tasks = frozenset({"solve", "optimise"})

    def version(self):
        return version_of("pumpkin-solver")

    def solve(self, job):
        if not (posted := translated(job)):
            return None
        match posted.model.satisfy(timeout=seconds_left(job)):
            case SatisfactionResult.Satisfiable(solution):
                return posted.values(solution, job)
            case SatisfactionResult.Unsatisfiable():
                return None
        raise LimitReached

    def improve(self, job):
        if not (posted := translated(job)):
            return
        match posted.model.optimise(
            posted.cost, Optimiser.LinearSatUnsat, Direction.Minimise, seconds_left(job)
        ):
            case OptimisationResult.Optimal(solution):
                yield posted.values(solution, job)
                return
            case OptimisationResult.Unsatisfiable():
                return
            case OptimisationResult.Satisfiable(solution):
                yield posted.values(solution, job)
        raise LimitReached


def seconds_left(job):
    """It stops a little early, so that its best solution can still be verified."""
    return None if job.clock.remaining == math.inf else max(job.clock.remaining - 0.1, 0)


def translated(job):
    """None if that shows there to be no solution."""
    flat = lower(job.model, POSTERS, job.clock, LARGEST)
    try:
        return None if flat.infeasible else Translation(flat, job.clock)
    except Inconsistent:
        return None
    finally:
        job.translated()


class Inconsistent(Exception):
    """Pumpkin propagates as it is posted to, and takes nothing more after a conflict."""


class Translation:
    def __init__(self, flat, clock):
        self.model = pumpkin_solver.Model()
        self.tag = self.model.new_constraint_tag()
        self.domains, self.booleans, self.atoms = flat.domains, {}, {}
        self.variables = [self.declare(*each) for each in enumerate(flat.domains)]
        self.cost = None if flat.cost is None else self.variables[flat.cost]
        for primitive in clock.ticking(flat.primitives):
            POSTERS[kind(primitive)](self, primitive)

    def values(self, solution, job):
        return [solution.int_value(x) for x in self.variables[: len(job.model.variables)]]

    def declare(self, number, domain):
        if (domain.lo, domain.hi) != (0, 1):
            return self.integer(domain)
        self.booleans[number] = self.model.new_boolean_variable()
        return self.booleans[number].as_integer()

    def integer(self, domain):
        x = self.model.new_integer_variable(domain.lo, domain.hi)
        if domain.size <= domain.hi - domain.lo:
            for hole in range(domain.lo, domain.hi):
                if hole not in domain:
                    self.post(constraints.NotEquals, [x], hole)
        return x

    def post(self, constraint, *operands, given=None):
        try:
            if given is None:
                self.model.add_constraint(constraint(*operands, self.tag))
            else:
                self.model.add_implication(constraint(*operands, self.tag), given)
        except RuntimeError:
            if not self.model.is_inconsistent():
                raise
        if self.model.is_inconsistent():
            raise Inconsistent

    def terms(self, variables):
        return [self.variables[variable] for variable in variables]

    def atom(self, variable, comparator, value):
        if (key := (variable, str(comparator), value)) not in self.atoms:
            predicate = Predicate(self.variables[variable], comparator, value)
            self.atoms[key] = self.model.predicate_as_boolean(predicate, self.tag)
        return self.atoms[key]

    def literal(self, literal):
        if literal < 0:
            return self.literal(~literal).negate()
        if literal not in self.booleans:
            return self.atom(literal, Comparator.Equal, 1)
        return self.booleans[literal]

    def compare(self, terms, relation, bound, given):
        """Pumpkin has stronger and quicker propagators for two terms."""
        if len(terms) == 2 and relation != "<=":
            binary = constraints.BinaryEquals if relation == "==" else constraints.BinaryNotEquals
            self.post(binary, terms[0], terms[1].scaled(-1).offset(bound), given=given)
        else:
            self.post(RELATIONS[relation], terms, bound, given=given)

    def linear(self, linear):
        pairs = zip(self.terms(linear.variables), linear.weights, strict=True)
        terms = [x.scaled(weight) for x, weight in pairs]
        holds = None if linear.literal is None else self.literal(linear.literal)
        self.compare(terms, linear.relation, linear.bound, holds)
        if holds is None:
            return
        if linear.relation == "<=":
            self.compare([x.scaled(-1) for x in terms], "<=", -linear.bound - 1, holds.negate())
        else:
            opposite = "!=" if linear.relation == "==" else "=="
            self.compare(terms, opposite, linear.bound, holds.negate())

    def member(self, member):
        domain, holds = self.domains[member.variable], self.literal(member.literal)
        inside = domain & member.values
        if inside.size == 1:
            atom = self.atom(member.variable, Comparator.Equal, inside.lo)
            self.post(constraints.Clause, [holds.negate(), atom])
            self.post(constraints.Clause, [holds, atom.negate()])
            return
        for values, otherwise in (inside, holds), (domain - inside, holds.negate()):
            for lo, hi in values.intervals:
                self.post(constraints.Clause, [otherwise, *self.outside(member.variable, lo, hi)])

    def outside(self, variable, lo, hi):
        """Literals, one of which holds unless the variable lies in the range."""
        if lo == hi:
            return [self.atom(variable, Comparator.Equal, lo).negate()]
        domain, at_most = self.domains[variable], Comparator.LessThanOrEqual
        below = [self.atom(variable, at_most, lo - 1)] if lo > domain.lo else []
        return below + ([self.atom(variable, at_most, hi).negate()] if hi < domain.hi else [])

    def clause(self, clause):
        self.post(constraints.Clause, [self.literal(literal) for literal in clause.literals])

    def times(self, times):
        self.post(constraints.Times, *self.terms([times.left, times.right, times.result]))

    def lookup(self, lookup):
        index, result = self.terms([lookup.index, lookup.result])
        self.post(constraints.Element, index, self.terms(lookup.options), result)

    def extreme(self, extreme):
        constraint = constraints.Minimum if extreme.least else constraints.Maximum
        self.post(constraint, self.terms(extreme.variables), self.variables[extreme.result])

    def all_different(self, native):
        shifted = zip(self.terms(native.variables), native.offsets, strict=True)
        self.post(constraints.AllDifferent, [x.offset(offset) for x, offset in shifted])

    def table(self, native):
        domains = [self.domains[variable] for variable in native.variables]
        rows = native.node.rows.ordered
        rows = [list(row) for row in rows if all(map(Domain.__contains__, domains, row))]
        self.post(constraints.Table, self.terms(native.variables), rows)

    def regular(self, native):
        """A table for each step, of the moves that lie on some accepting path."""
        layers, states, transitions = [], {0}, native.node.transitions
        for variable in native.variables:
            domain = self.domains[variable]
            layers.append([m for m in transitions if m[0] in states and m[1] in domain])
            states = {to for _, _, to in layers[-1]}
        states &= native.node.accepting
        if not states:
            raise Inconsistent
        after = self.integer(Domain.of(states))
        for x, layer in zip(self.terms(native.variables)[::-1], layers[::-1], strict=True):
            moves = [list(move) for move in layer if move[2] in states]
            states = {state for state, _, _ in moves}
            before = self.integer(Domain.of(states))
            self.post(constraints.Table, [before, x, after], moves)
            after = before

    def circuit(self, native):
        """Each node but the first comes one place after its predecessor."""
        n = len(native.variables)
        place = [self.integer(Domain.between(min(i, 1), n - 1 if i else 0)) for i in range(n)]
        self.post(constraints.AllDifferent, self.terms(native.variables))
        for i, variable in enumerate(native.variables):
            for j in self.domains[variable]:
                arc = self.atom(variable, Comparator.Equal, j)
                if not 0 <= j < n or (i == j and n > 1):
                    self.post(constraints.Clause, [arc.negate()])
                else:
                    following = place[j] if j else place[0].offset(n)
                    self.post(constraints.BinaryEquals, place[i].offset(1), following, given=arc)

    def no_overlap(self, native):
        """A Boolean for the order of each pair, which is quicker than a cumulative of 1."""
        tasks = zip(*native.groups(), strict=True)
        for pair in combinations(tasks, 2):
            first = self.model.new_boolean_variable()
            for given, ((start, length), (later, _)) in (first, pair), (first.negate(), pair[::-1]):
                end = self.variables[start].offset(self.domains[length].lo)
                self.post(constraints.BinaryLessThanEqual, end, self.variables[later], given=given)

    def cumulative(self, native):
        starts, *amounts, capacity = native.groups()
        durations, demands = ([self.domains[v].lo for v in group] for group in amounts)
        most = self.domains[capacity].lo
        self.post(constraints.Cumulative, self.terms(starts), durations, demands, most)


def only_starts_vary(node):
    tasks = len(node.grouped(node.args)[0])
    return all(amount.lo == amount.hi for amount in node.args[tasks:])


RELATIONS = {
    "<=": constraints.LessThanOrEquals,
    "==": constraints.Equals,
    "!=": constraints.NotEquals,
}
POSTERS = {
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
    NoOverlap: Poster(Translation.no_overlap, when=only_starts_vary),
    Cumulative: Poster(Translation.cumulative, when=only_starts_vary),
}
