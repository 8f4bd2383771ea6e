import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.search import splitting
from unriddle.solvers import registry


def queens_that_kill_a_worker(n):
    """The first worker to reach a certain corner of the search dies there."""
    marker, parent = Path("died").resolve(), os.getpid()

    def fatal(first, second):
        if (first, second) == (n // 2, 0) and os.getpid() != parent and not marker.exists():
            marker.touch()
            os._exit(1)
        return True

    model = queens(n)
    model.add(u.predicate(fatal, *model["q"][:2]))
    return model


@pytest.mark.slow
def test_pieces_neither_drop_nor_repeat():
    assert u.count(queens(9), workers=2) == 352
    assert u.count(golomb(6), workers=2) == 8
    model = queens(8)
    expected = {tuple(solution["q"][3:6]) for solution in u.solutions(model)}
    with ThreadPoolExecutor(2) as threads:
        assert u.count(model, over=model["q"][3:6], executor=threads) == len(expected)


@pytest.mark.slow
def test_a_piece_with_too_many_solutions_is_split_again(monkeypatch):
    monkeypatch.setattr(splitting, "_MOST_VALUES_IN_A_PIECE", 10)
    found = [tuple(solution["q"]) for solution in u.solutions(queens(9), workers=2)]
    assert len(found) == len(set(found)) == 352


@pytest.mark.slow
def test_a_local_worker_that_dies_is_replaced():
    assert u.count(queens_that_kill_a_worker(9), solver="backtrack", workers=2) == 352
    assert Path("died").exists()


@pytest.mark.slow
def test_a_dask_cluster_with_a_worker_killed_midway(cli, distributed):
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, **settings) as cluster,
        cluster.get_client() as client,
    ):
        model = queens_that_kill_a_worker(9)
        assert u.count(model, solver="backtrack", executor=client.get_executor(pure=False)) == 352
        assert Path("died").exists()
        address = "--cluster", cluster.scheduler_address
        assert cli("count", "queens", 10, *address).stdout == "724\n"
        (compared,) = cli(
            "compare", "queens", 6, "--solver", "backtrack", *address, "--json"
        ).records
        assert compared["rows"][0]["count"] == "4"


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "sat", "gecode"])
def test_a_worker_lowers_the_model_once(solver):
    class Counted(u.Constraint):
        def meaning(self, values):
            return values[0] != 1

        def decompose(self):
            with Path("lowered").open("a") as log:
                log.write("once\n")
            return self.args[0] != 1

    if reason := registry.backend(solver).unavailable():
        pytest.skip(reason)
    model = queens(6)
    model.add(Counted([model["q"][0]]))
    assert u.count(model, solver=solver, workers=2) == 3
    assert len(Path("lowered").read_text().split()) <= 1 + 2  # It is tested first.
