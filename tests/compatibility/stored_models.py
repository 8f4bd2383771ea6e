"""Models as users write them. Stored checkpoints depend on their code, so add but never edit."""

from itertools import pairwise
from pathlib import Path

import networkx as nx

import unriddle as u
from unriddle import Constraint, Model, count, maximum, predicate, table

MOST = 4


class Smooth(Constraint):
    def __init__(self, xs, step):
        super().__init__(xs)
        self.step, self.first = step, xs[:1]

    def meaning(self, values):
        return all(abs(a - b) <= self.step for a, b in pairwise(values))

    def decompose(self):
        return [abs(a - b) <= self.step for a, b in pairwise(self.args)]


class SmoothAndEven(Smooth):
    def meaning(self, values):
        return super().meaning(values) and sum(values) % 2 == 0

    def decompose(self):
        return None


class Listed(Constraint):
    """Its attributes have the names of imported functions, which the fingerprint then takes in."""

    def __init__(self, xs):
        super().__init__(xs)
        self.table, self.maximum = {0, 2}, 2

    def meaning(self, values):
        return values[0] in self.table and values.count(0) <= self.maximum


def three_in_a_row(*rules):
    model = Model()
    x = model.int_array("x", 3, 0, 3)
    model.add(rule(x) for rule in rules)
    return model


def with_a_predicate(least=2):
    return three_in_a_row(lambda x: predicate(lambda v: least <= sum(v) <= MOST, x))


def with_a_predicate_that_counts():
    return three_in_a_row(lambda x: predicate(lambda v: v.count(1) == 1, x))


def with_a_constraint():
    return three_in_a_row(lambda x: Smooth(x, 1))


def with_a_subclass_of_a_constraint():
    return three_in_a_row(lambda x: ~SmoothAndEven(x, 1))


def with_a_constraint_that_counts():
    return three_in_a_row(Listed)


def with_every_public_name():
    # The address of an object that `check` uses entered its description, so none ever resumed.
    everything = [getattr(u, name) for name in RELEASED_NAMES if name != "check"]
    return three_in_a_row(lambda x: predicate(lambda v: bool(everything) and v < 2, x[0]))


def with_every_built_in():
    """Every kind of expression, in conditions that are always true."""
    model = Model()
    x, b = model.int_array("x", 3, values=[0, 1, 3]), model.bool_var("b")
    p, q, r = x
    terms = [
        *(p + 2 * q - 1, sum([p, q, r] * 4), p * q, p // q, p % q, p**q, abs(p - q), -p, x[p]),
        *(u.if_then_else(b, p, -5), u.minimum(x), maximum(x), u.count_of(x, 1), u.number(x)),
    ]
    conditions = [
        *(p < q, p >= q, p != q, ~b, b & True, b | False, b ^ (p > 0), u.implies(b, p == 1)),
        *(u.all_different(x), u.all_equal(x), u.increasing(x), u.lex_leq(x[:2], x[1:])),
        *(table(x[:2], [(1, 0), (0, 3)]), u.one_of(p, [0, 3]), u.one_of(p, [q, *range(20)])),
        *(u.regular(x, {(0, 1): 1, (1, 0): 0}, 0, [1]), u.inverse(x[:1], x[1:2]), u.circuit(x)),
        *(u.cardinality(x, {0: 1, 1: r}), u.no_overlap(x, [1, 2, 1]), u.cumulative(x, x, x, 3)),
    ]
    model.add(u.any_of([True, *conditions, *(term == 0 for term in terms)]))
    return model


def with_every_route():
    model = Model()
    cycle = u.hamiltonian_cycle(model, nx.complete_graph(4), name="cycle")
    path = u.hamiltonian_path(model, nx.path_graph(2), name="path")
    steps = u.walk(model, nx.path_graph(2), 2, name="steps")
    model.add(cycle.uses(0, 1), path.at(0, 0) | steps.uses(0, 1))
    return model


def with_a_predicate_that_reads_a_file():
    return three_in_a_row(
        lambda x: predicate(lambda v: sum(v) <= int(Path("most.txt").read_text()), x)
    )


def with_names_and_sets():
    model = Model()
    pet = model.enum_dict("pet", ["Ann", "Bo"], {"cat", "dog", "eel"})
    height = model.int_dict("height", {(9, 0), (0, 9), (4, 4)}, 0, 2)
    model.add(pet["Ann"] != pet["Bo"], height[9, 0] < height[0, 9])
    return model


def with_a_predicate_on_names():
    model = with_names_and_sets()
    model.add(predicate(lambda pet: "e" in pet, model["pet"]["Ann"]))
    return model


RELEASED_NAMES = """
    Backend Constraint Declined Dialogue Job LimitReached Model ModelError Solution UnriddleError
    WrongAnswer all_different all_equal all_of any_of cardinality check check_size circuit compare
    count count_of cumulative element evaluator explain export generate hamiltonian_cycle
    hamiltonian_path if_then_else implies increasing inverse lex_leq map_graph map_report maximum
    minimum no_overlap number one_of predicate puzzle regular sample solutions solve specialist
    table trials unique variables_in walk
""".split()  # noqa: SIM905

if __name__ == "__main__":
    print(count(with_a_constraint()))
