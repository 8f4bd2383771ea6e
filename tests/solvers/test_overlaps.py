"""`backtrack` reasons on overlapping all-differents only once a search has met many nodes."""

import itertools
import random
from collections import Counter

import pytest

import unriddle as u
from unriddle.lowering import lower
from unriddle.runtime.clock import Clock
from unriddle.solvers.backtrack import Backtrack
from unriddle.solvers.backtrack.network import Network
from unriddle.solvers.backtrack.posting import POSTERS, post
from unriddle.solvers.backtrack.store import Store

MANY_NODES = 10**6


@pytest.fixture
def _as_if_hard(monkeypatch):
    def engine(*arguments, plain=Backtrack._engine):
        made = plain(*arguments)
        made.store.nodes = MANY_NODES
        return made

    monkeypatch.setattr(Backtrack, "_engine", engine)


def chain_of_regions(rng):
    """Each region shares two or three variables with an earlier one, not always at one offset."""
    regions, planted, domains = [], [], []
    for _ in range(4):
        earlier = rng.choice(regions) if regions else []
        region = rng.sample(earlier, rng.choice([2, 3])) if earlier else []
        region = [(x, offset + (rng.random() < 0.1)) for x, offset in region]
        free = sorted(set(range(5)) - {planted[x] + offset for x, offset in region})
        for value in rng.sample(free, 5 - len(region)):
            offset = rng.choice([0, 0, 0, -2, 1])
            region.append((len(planted), offset))
            planted.append(value - offset)
            kept = [v for v in range(5) if v == value or rng.random() < 0.85]
            domains.append([v - offset for v in kept])
        regions.append(region)
    return domains, regions


def brute_force(domains, regions):
    found = [()]
    for region in regions:
        new = domains[len(found[0]) : max(region)[0] + 1] if found else []
        rows = (row + more for row in found for more in itertools.product(*new))
        found = [row for row in rows if len({row[x] + offset for x, offset in region}) == 5]
    return found


@pytest.mark.usefixtures("_as_if_hard")
@pytest.mark.parametrize("seed", range(20))
def test_no_solution_is_lost(m, seed):
    domains, regions = chain_of_regions(random.Random(seed))
    xs = [m.int_var(f"x{i}", values=values) for i, values in enumerate(domains)]
    m.add(u.all_different(xs[x] + offset for x, offset in region) for region in regions)
    expected, solver = brute_force(domains, regions), "backtrack"
    assert sorted(tuple(s[x] for x in xs) for s in u.solutions(m, solver=solver)) == expected
    assert u.count(m, solver=solver) == len(expected)
    assert u.count(m, solver=solver, over=xs[::2]) == len({row[::2] for row in expected})
    assert u.distribution(m, xs[-1], solver=solver) == Counter(row[-1] for row in expected)


def test_a_value_that_is_confined_to_the_overlap_leaves_the_other_region(m):
    own, shared = m.int_array("own", 2, 2, 4), m.int_array("shared", 2, 1, 4)
    other = m.int_array("other", 2, 1, 4)
    m.add(u.all_different([*own, *shared]), u.all_different([*shared, *other]))
    flat, store = lower(m, POSTERS, Clock()), Store(lambda: None, 0)
    store.nodes = MANY_NODES
    assert post(Network(flat, store), flat)
    assert [store.vars[x.index].values() for x in other] == [[2, 3, 4], [2, 3, 4]]
