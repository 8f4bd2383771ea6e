import math
from collections import Counter

import pytest
from samples import Forgetful

import unriddle as u
from unriddle.fuzzing import fuzz
from unriddle.fuzzing.planners import plan_faults
from unriddle.fuzzing.plans import ShortestPaths
from unriddle.fuzzing.spaces import SpaceCase
from unriddle.solvers.explore import Explore
from unriddle.testing import Conformance


@pytest.fixture(scope="module")
def cases():
    return [SpaceCase(seed) for seed in range(60)]


def test_the_oracle_counts_the_paths_across_a_lattice():
    def successors(state):
        x, y = state
        steps = [(0, 1, (x + 1, y)), (1, 2, (x, y + 1)), (2, 4, (x + 1, y + 1))]
        return [step for step in steps if max(step[2]) <= 3]

    paths = ShortestPaths([(0, 0)], successors, 16)
    assert paths.costs == {(x, y): x + 2 * y for x in range(4) for y in range(4)}
    assert len(set(paths.plans(lambda state: state == (3, 3)))) == math.comb(6, 3)


@pytest.mark.slow
def test_the_spaces_are_varied_and_many_have_several_long_plans(cases):
    assert sum(len(x.plans) > 1 and min(len(m) for _, m in x.plans) > 2 for x in cases) >= 20
    assert any(x.costs and not x.plans for x in cases)
    assert any(len({cost for _, cost in x.moves}) > 1 for x in cases)
    assert any(math.prod(v.domain.size for v in x.space.variables) > 2**64 for x in cases)
    assert str(SpaceCase(7).space) == str(cases[7].space)


@pytest.mark.slow
def test_the_symmetries_are_true(cases):
    triples = [(x, view, state) for x in cases for view in x.board.views[1:] for state in x.costs]
    assert any(case.board.moves_values for case, _, _ in triples)
    for case, view, state in triples:
        images = [(cost, case.board.image(x, view)) for _, cost, x in case.successors(state)]
        steps = [(cost, x) for _, cost, x in case.successors(case.board.image(state, view))]
        assert Counter(images) == Counter(steps)


@pytest.mark.slow
@pytest.mark.parametrize("search", ["auto", "forward", "both-ends", "patterns"])
def test_explore_agrees_with_plain_python(cases, search):
    backend, answered = Explore(search=search).self_checking(), Counter()
    assert [fault for x in cases[:40] for fault in plan_faults(backend, x, answered)] == []
    assert answered["count"] >= 30


class Careless(Explore):
    def self_checking(self):
        return self

    def improve(self, job):
        return iter(())

    def count(self, job):
        return super().count(job) + 1

    def solutions(self, job):
        return iter([*super().solutions(job)] * 2)

    def sample(self, job, k):
        return super().sample(job, k - 1)

    def survey(self, job, census):
        super().survey(job, census)
        census.farthest = next(super().improve(job))[: len(job.model.variables)]


def test_each_kind_of_wrong_answer_is_found():
    found = plan_faults(Careless(), SpaceCase(1))
    tasks = [fault.partition(":")[0] for fault in found]
    assert tasks == ["list", "reachable", "solve", "count", "sample"]
    assert "not a farthest state" in found[1]


@pytest.mark.slow
def test_only_spaces_can_be_asked_for(cli):
    arguments = "--solver", "explore", "--solver", "backtrack", "--models", 2, "--json"
    (findings,) = cli("fuzz", "--spaces", *arguments).records
    assert (findings["answered"], findings["faults"]) == ({"explore": 2, "backtrack": 2}, [])
    with pytest.raises(u.ModelError, match="only one"):
        fuzz(spaces=True, presolve=True)


def test_a_campaign_and_the_suite_try_a_plug_in_on_spaces():
    found = fuzz([Forgetful()], models=1, seed=13).faults
    assert any(fault.startswith("seed 13: forgetful: a tiny space: ") for fault in found)
    suite = Conformance()
    suite.backend = Forgetful()
    with pytest.raises(AssertionError, match="case 0"):
        suite.test_random_spaces()
