import pytest

import unriddle as u
from unriddle.models.queens import queens

SEARCHERS = ["backtrack", "cpsat", "sat", "python-constraint"]


@pytest.mark.parametrize("solver", [*SEARCHERS, "exhaustive", "frontier", "auto"])
def test_a_run_cut_short_never_looks_finished(solver):
    pytest.importorskip("pysat" if solver == "sat" else "os")
    with pytest.raises(u.LimitReached):
        u.count(queens(20), solver=solver, time_limit=0.2)
    assert u.solve(queens(20), solver=solver, time_limit=0).status == "stopped"
    assert u.unique(queens(20), solver=solver, time_limit=0).status == "stopped"


def test_a_stopped_listing_carries_what_it_found():
    seen = []
    with pytest.raises(u.LimitReached) as stop:
        seen.extend(u.solutions(queens(16), time_limit=0.5))
    assert stop.value.found == len(seen) > 0
    assert stop.value.solutions == seen[:1000]
