import contextlib
import gc
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens
from unriddle.runtime.clock import Clock
from unriddle.solvers.frontier import ordering

SEARCHERS = ["backtrack", "learn", "cpsat", "sat", "python-constraint"]
WAKING = threading.Event()


@pytest.mark.slow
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


# What follows would never end, or only after minutes, if the limit were not kept. How closely it
# is kept is measured in `benchmarks/`.


def spin():
    while True:
        with contextlib.suppress(Exception):
            sum(range(1000))


def sleep():
    WAKING.wait(3600)


@pytest.fixture(autouse=True)
def waking_the_sleepers():
    """Beside a thread that was left asleep, no later test could fork."""
    WAKING.clear()
    yield
    WAKING.set()


def from_a_thread(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(work).result()


def directly(work):
    return work()


@u.puzzle
def digit():
    model = u.Model()
    model.int_var("x", 0, 9)
    return model


@pytest.mark.slow
@pytest.mark.parametrize("call", [directly, from_a_thread])
@pytest.mark.parametrize("hang", [spin, sleep])
@pytest.mark.parametrize("task", ["list", "solve", "count"])
def test_a_specialist_that_never_ends(monkeypatch, call, hang, task):
    monkeypatch.setattr(digit, "specialists", [])
    u.specialist(digit, task, name="endless")(hang)
    ask = u.count if task == "count" else lambda *a, **k: u.solve(*a, **k).reason
    with pytest.raises(u.LimitReached) if task == "count" else contextlib.nullcontext():
        assert "time limit" in call(lambda: ask(digit(), solver="endless", time_limit=0.1))


@pytest.mark.slow
@pytest.mark.parametrize(("call", "hang"), [(directly, sleep), (from_a_thread, spin)])
@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "frontier", "python-constraint"])
def test_a_predicate_that_never_ends(call, hang, solver):
    model = digit()
    model.add(u.predicate(lambda x: hang(), model["x"]), label="endless")
    options = {"solver": solver, "time_limit": 0.1}
    for verb in u.solve, u.unique, u.explain:
        assert call(partial(verb, model, **options)).status == "stopped"
    for verb in u.count, u.sample, lambda *a, **k: list(u.solutions(*a, **k)):
        with pytest.raises(u.LimitReached):
            call(partial(verb, model, **options))


@pytest.mark.slow
@pytest.mark.parametrize("call", [directly, from_a_thread])
def test_the_callers_own_code_is_not_interrupted_between_solutions(call):
    def dawdle():
        listing = u.solutions(queens(8), solver="backtrack", time_limit=0.5)
        next(listing)
        for _ in range(20):
            time.sleep(0.05)
        with pytest.raises(u.LimitReached) as stop:
            next(listing)
        return stop.value.found

    assert call(dawdle) == 1
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def drop_a_generator(clean_up):
    def items():
        try:
            yield
        finally:
            clean_up()

    next(items())


def drop_an_object(clean_up):
    class Dropped:
        def __del__(self):
            clean_up()

    Dropped()


@pytest.mark.parametrize("call", [directly, from_a_thread])
@pytest.mark.parametrize("drop", [drop_a_generator, drop_an_object])
def test_a_finalizer_is_not_interrupted(call, drop):
    """Python would print the interruption, with a traceback, and go on."""
    finished = []

    def clean_up():
        for _ in range(15):
            time.sleep(0.01)
        finished.append(True)

    def work():
        with Clock(0.02).interrupting():
            drop(clean_up)
            spin()

    with pytest.raises(u.LimitReached):
        call(work)
    assert finished


@pytest.mark.parametrize("call", [directly, from_a_thread])
@pytest.mark.parametrize("drop", [drop_a_generator, drop_an_object])
def test_a_limit_that_a_finalizer_sets_is_kept(call, drop):
    stops = []

    def clean_up():
        with pytest.raises(u.LimitReached) as stop, Clock(0.02).interrupting():
            spin()
        stops.append(stop.type)

    call(partial(drop, clean_up))
    assert stops == [u.LimitReached]


def test_a_programs_own_timer_is_left_running():
    model = digit()
    model.add(u.predicate(lambda x: spin(), model["x"]))
    signal.setitimer(signal.ITIMER_REAL, 600)
    try:
        assert u.solve(model, solver="backtrack", time_limit=0.1).status == "stopped"
    finally:
        assert signal.setitimer(signal.ITIMER_REAL, 0)[0] > 500


@pytest.mark.slow
@pytest.mark.parametrize("solver", ["auto", "sat", "frontier"])
def test_thousands_of_tasks_are_not_all_paired_up_first(solver):
    pytest.importorskip("pysat" if solver == "sat" else "os")
    model = u.Model()
    model.add(u.no_overlap(model.int_array("start", 30_000, 0, 10**5), [3] * 30_000))
    assert u.solve(model, solver=solver, time_limit=0.5).status == "stopped"


@pytest.mark.slow
def test_frontier_is_not_held_up_by_numpy(monkeypatch):
    monkeypatch.setattr(np.linalg, "eigh", lambda _: threading.Event().wait())
    monkeypatch.setattr(ordering, "_MOST_VARIABLES_IN_A_MOMENT", 0)
    threads = threading.enumerate()
    with pytest.raises(u.LimitReached):
        u.count(knight_tour(8, closed=True), solver="frontier", time_limit=2)
    assert threading.enumerate() == threads


@pytest.mark.slow
def test_a_limit_met_while_a_graph_is_being_built(cli):
    Path("slow.py").write_text(
        "import itertools, time, networkx as nx\n"
        "from unriddle import Model, hamiltonian_path, puzzle\n"
        "@puzzle\n"
        "def endless():\n"
        "    graph = nx.Graph(time.sleep(0.01) or (n, n + 1) for n in itertools.count())\n"
        "    hamiltonian_path(model := Model(), graph)\n"
        "    return model\n"
    )
    (record,) = cli("solve", "slow.py", "--time-limit", 0.2, "--json", code=3).records
    assert (record["status"], record["reason"]) == ("stopped", "the time limit was reached")


def test_a_stop_for_another_cause_gives_that_cause():
    result = u.solve(golomb(12), solver="cpsat:max_number_of_conflicts=5", time_limit=100)
    assert (result.status, result.reason) == (
        "stopped",
        "CP-SAT stopped at its option max_number_of_conflicts",
    )


@pytest.mark.slow
def test_time_is_left_to_free_what_was_built(monkeypatch):
    built = []
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 10**12 * len(built))
    clock, threshold = Clock(1), gc.get_threshold()
    with pytest.raises(u.LimitReached), clock.interrupting(grace=4):
        built.append("a vast model")
        while clock.elapsed < 4.9:
            time.sleep(0.01)
    assert gc.get_threshold() == threshold


@pytest.mark.slow
def test_check_does_not_spend_its_time_choosing_back_ends():
    model = u.Model()
    model.add(u.no_overlap(model.int_array("start", 3900, 0, 10**5), [3] * 3900))
    assert u.check(model, time_limit=0.5).verdict == "inconclusive"


@pytest.mark.slow
def test_an_alarm_that_is_already_due_rings_only_inside_its_block():
    def ring_many_times():
        for _ in range(30):
            with pytest.raises(u.LimitReached), Clock(0).interrupting():
                spin()

    from_a_thread(ring_many_times)


def test_a_ring_as_the_timer_is_stopped_does_not_start_it_again(monkeypatch):
    """With no handler left, the next ring would end the process."""
    set_timer = signal.setitimer

    def ring_as_it_stops(which, seconds):
        set_timer(which, seconds)
        if not seconds:
            signal.raise_signal(signal.SIGALRM)

    with Clock(600).interrupting():
        monkeypatch.setattr(signal, "setitimer", ring_as_it_stops)
    assert set_timer(signal.ITIMER_REAL, 0) == (0, 0)
