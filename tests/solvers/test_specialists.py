import dataclasses

import networkx as nx
import numpy as np
import pytest

import unriddle as u
from unriddle.models import factor, primes, sort


def test_a_specialist_declines_an_altered_model():
    model = primes.primes(50)
    assert u.solve(model).solver == "sieve"
    model.add(model["p"] > 40)
    assert (u.count(model), u.solve(model).solver) == (3, "backtrack")
    with pytest.raises(u.Declined, match="altered"):
        u.count(model, solver="sieve")


def test_a_listing_specialist_also_counts_and_optimises():
    assert u.count(factor.factor(12)) == u.count(factor.factor(12), workers=2) == 2

    @u.puzzle
    def residues(n: int):
        model = u.Model()
        model.maximize(model.int_var("x", 0, n) % 3)
        return model

    @u.specialist(residues)
    def every(n):
        return ({"x": x} for x in range(n + 1))

    best = u.solve(residues(6))
    assert (best.status, best.objective, best.solver) == ("optimal", 2, "every")
    assert [s["x"] for s in u.solutions(residues(6), solver="every")] == [2, 5]
    assert u.count(residues(6)) == u.check(residues(6), ["every", "exhaustive"]).count == 2


def test_a_specialist_is_held_to_the_time_limit():
    hard = (2**89 - 1) * (2**107 - 1)
    assert u.solve(factor.factor(hard), time_limit=0.2).status == "stopped"


@dataclasses.dataclass
class Record:
    values: list


class Plain:
    def __init__(self, values):
        self.values = values


@pytest.mark.parametrize(
    ("wrap", "unwrap", "grow"),
    [
        (list, list, lambda held: held.append(9)),
        (set, list, lambda held: held.add(9)),
        (lambda v: ({"k": v},), lambda held: held[0]["k"], lambda held: held[0]["k"].append(9)),
        (np.array, list, lambda held: held.fill(0)),
        (nx.empty_graph, list, lambda held: held.add_node(9)),
        (Record, lambda held: held.values, lambda held: held.values.append(9)),
        (Plain, lambda held: held.values, lambda held: held.values.append(9)),
        (iter, list, lambda held: None),
    ],
)
def test_a_specialist_answers_for_the_arguments_that_made_the_model(wrap, unwrap, grow):
    @u.puzzle
    def pick(choices):
        model = u.Model()
        model.int_var("v", values=unwrap(choices))
        return model

    @u.specialist(pick, task="count")
    def by_length(choices):
        return len(set(unwrap(choices)))

    model = pick(held := wrap([1, 2, 3]))
    grow(held)
    assert u.count(model) == 3


def test_an_argument_known_by_its_identity_reaches_a_specialist_as_itself():
    board = Plain([nx.path_graph(2), np.arange(3)])

    @u.puzzle
    def anything(given):
        return u.Model()

    @u.specialist(anything, task="count", name="same")
    def same(given):
        return int(given is board)

    assert u.count(anything(board), solver="same") == 1


def test_sort_answers_for_its_own_list():
    model = sort.sort(values := [3, 1, 2])
    values.append(0)
    result = u.solve(model)
    assert (result.solver, result.solution["sorted"]) == ("bucket-sort", [1, 2, 3])
