"""Each family of propagators, in checking mode, on random models that need search."""

import itertools

import pytest
from families import (
    AT_WORK,
    AT_WORK_WITHOUT_A_PROOF,
    FAMILIES,
    automata,
    instance,
    solutions_of,
    tables,
)

import unriddle as u
from unriddle.lowering import lower
from unriddle.lowering.views import FALSE
from unriddle.runtime.clock import Clock
from unriddle.solvers.learn import WITHOUT_A_PROOF, Learn
from unriddle.solvers.learn.checking import checked_network
from unriddle.solvers.learn.engine import Engine
from unriddle.solvers.learn.on_subgraphs import OnPieces, OnSubgraph
from unriddle.solvers.learn.redundant import Redundant
from unriddle.solvers.learn.store import Propagator

CHECKED = Learn(checking=True)
SEEDS = range(8)
PROPAGATORS = AT_WORK | AT_WORK_WITHOUT_A_PROOF


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_reasons_hold_and_the_solutions_are_those_of_brute_force(family):
    total = 0
    for seed in SEEDS:
        model, holds = instance(family, seed)
        expected = solutions_of(model, holds)
        assert sorted(map(tuple, CHECKED.solutions(u.Job(model)))) == expected
        total += len(expected)
    assert total > len(SEEDS)


def solve_with_a_fault(model, in_reasons=None, in_clauses=None):
    """In checking mode, with a fault planted in what the checker is shown."""

    def make(domains):
        network = checked_network(domains, lambda: None)
        reasons, clauses = network.store.check, network.check
        if in_reasons:
            network.store.check = lambda *inference: reasons(*in_reasons(*inference))
            network.check = lambda sources, nogoods: None
        else:
            network.check = lambda sources, nogoods: clauses(sources, in_clauses(nogoods))
        return network

    engine = Engine(u.Job(model), lower(model, WITHOUT_A_PROOF, Clock()), make, True)
    list(itertools.islice(engine.solutions(), 30))


def test_every_propagator_that_gives_reasons_is_listed():
    bases = [Propagator, Redundant, OnSubgraph, OnPieces]
    kinds = {each.__name__ for base in bases for each in base.__subclasses__() if each not in bases}
    others = {"AllRegions", "Brancher", "Completion", "Lemma", "Relaxation", "_Variable"}
    others |= {"Channel", "Clauses"}
    # Its reasons are on Booleans of the engine's own, which have no meaning to check them against.
    assert kinds - others - {"Radius"} == set(PROPAGATORS)


@pytest.mark.parametrize("kind", PROPAGATORS)
@pytest.mark.parametrize("fault", ["half is left out", "the bound is too strong"])
def test_a_planted_wrong_reason_is_caught(kind, fault):
    def plant(cause, reason, view, bound):
        if type(cause).__name__ != kind:
            return cause, reason, view, bound
        if fault == "half is left out" or view == FALSE:
            return cause, reason[: len(reason) // 2], view, bound
        return cause, reason, view, bound + 1

    with pytest.raises(u.WrongAnswer, match=f"false reason in {kind}"):
        for seed in range(40):
            solve_with_a_fault(instance(PROPAGATORS[kind], seed)[0], in_reasons=plant)


@pytest.mark.parametrize("family", [tables, automata], ids=lambda family: family.__name__)
def test_a_planted_wrong_clause_is_caught(family):
    with pytest.raises(u.WrongAnswer, match="false clause"):
        for seed in SEEDS:
            model, _ = instance(family, seed)
            solve_with_a_fault(model, in_clauses=lambda nogoods: [each[:2] for each in nogoods])
