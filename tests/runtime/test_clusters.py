import time

import pytest

import unriddle as u
from unriddle.models.queens import queens

pytestmark = pytest.mark.slow

SETTINGS = {"host": "127.0.0.1", "dashboard_address": None}


def test_workers_with_several_threads(distributed):
    with (
        distributed.LocalCluster(n_workers=1, threads_per_worker=3, **SETTINGS) as cluster,
        cluster.get_client() as client,
    ):
        executor = client.get_executor(pure=False)
        assert u.count(queens(9), executor=executor) == 352
        solvers = ["backtrack", "frontier", "python-constraint"]
        compared = u.compare(queens(6), solvers, repeats=1, executor=executor)
        assert [row.count for row in compared.rows] == [4, 4, 4]


def test_a_cluster_with_no_workers_gets_one_message(cli, distributed):
    with distributed.LocalCluster(n_workers=0, **SETTINGS) as cluster:
        address = cluster.scheduler_address
        done = cli("count", "queens", 8, "--cluster", address, "--time-limit", 2, code=2)
        assert done.stderr.count("\n") == 1
        assert "has no workers" in done.stderr
        with (
            cluster.get_client() as client,
            pytest.warns(UserWarning, match="has no workers") as warned,
            pytest.raises(u.LimitReached),
        ):
            u.count(queens(8), executor=client.get_executor(pure=False), time_limit=4)
        assert len(warned) == 1


def test_a_scheduler_that_stops_gets_one_message(start, distributed):
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **SETTINGS) as cluster:
        process = start("count", "queens", "15", "--cluster", cluster.scheduler_address)
        while process.poll() is None and not cluster.scheduler.tasks:
            time.sleep(0.05)
    message = process.communicate(timeout=100)[1]
    assert (process.returncode, message.count("\n")) == (3, 1), message
    assert "the Dask scheduler has stopped" in message
