"""Races between small, scripted back ends."""

import os
import subprocess
import sys
import threading
import time
import warnings
from collections import Counter
from pathlib import Path

import psutil
import pytest

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.queens import queens
from unriddle.runtime import processes
from unriddle.runtime.cores import usable_cores
from unriddle.runtime.supervisor import Supervisor
from unriddle.solvers import registry
from unriddle.solvers.portfolio import Contender, Race, Turn
from unriddle.solvers.portfolio.schedule import Schedule


class Scripted(u.Backend):
    """Each step is a value to yield, an event to report, an error to raise, or a call to make."""

    def __init__(self, name, *steps):
        self.name, self.steps = name, steps

    def solutions(self, job):
        for step in self.steps:
            if isinstance(step, int):
                yield [step]
            elif isinstance(step, tuple):
                job.report(step)
            elif isinstance(step, BaseException):
                raise step
            else:
                step(job)

    improve = solutions


class Racing(u.Backend):
    name = "racing"
    projects = True

    def __init__(self, *field, turns=()):
        self.field = [each if isinstance(each, Contender) else Contender(each) for each in field]
        self.turns = turns

    def solve(self, job):
        return Race(job, self.turns, self.field).solve()

    def improve(self, job):
        return Race(job, self.turns, self.field).improve()

    def solutions(self, job):
        return Race(job, self.turns, self.field).solutions()


def until(condition):
    def wait(job):
        while not condition(job):
            job.clock.tick()
            time.sleep(0.001)

    return wait


for_ever = until(lambda job: False)


def told_of(cost):
    return until(lambda job: job.incumbent.cost == cost and job.incumbent.values == (cost,))


def note_process(job):
    job.report(u.Statistic("process", os.getpid()))


def race(model, *field, turns=(), time_limit=60, **options):
    options.setdefault("workers", 1)
    return u.solve(model, solver=Racing(*field, turns=turns), time_limit=time_limit, **options)


def children():
    return set(psutil.Process().children())


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = children()
    yield
    assert children() <= before


@pytest.fixture
def even(m):
    m.add(m.int_var("x", 0, 99) % 2 == 0)
    return m


@pytest.fixture
def least(even):
    even.minimize(even["x"])
    return even


@pytest.fixture
def beside_a_thread():
    (thread := threading.Thread(target=(done := threading.Event()).wait)).start()
    yield
    done.set()
    thread.join()


def time_given(contenders, cores, seconds, most_cores=0):
    schedule = Schedule(contenders, cores, 0, most_cores)
    given = Counter(each for now in range(100 * seconds) for each in schedule.running(now / 100))
    return [given[each] / 100 for each in contenders]


@pytest.mark.parametrize(
    ("cores", "seconds", "expected"),
    [(1, 10, [7.5, 2.5, 0]), (1, 90, [52.5, 17.5, 20]), (2, 10, [10, 10, 0]), (3, 9, [9, 9, 9])],
)
def test_each_gets_its_share_from_when_it_joins(cores, seconds, expected):
    field = [Contender(None, 3), Contender(None, 1), Contender(None, 2, delay=30)]
    assert time_given(field, cores, seconds) == pytest.approx(expected, rel=0.1)


def test_spare_cores_go_only_to_those_that_have_joined():
    field = [Contender(None), Contender(None, delay=4), Contender(None, delay=30)]
    assert time_given(field, 1, 10, most_cores=8) == pytest.approx([10, 6, 0], rel=0.1)


def test_an_improver_has_more_time_only_while_it_gains():
    prover, improver = Contender(None, 9), Contender(None, 1, gaining=81)
    schedule, given = Schedule([prover, improver], 1, now=0), Counter()
    for now in range(10_000):
        (running,) = schedule.running(now / 100)
        given[now // 2000, running] += 1
        if running is improver and now < 2000:
            schedule.note_gain(improver, now / 100)
    shares = [given[period, improver] / 2000 for period in (0, 4)]
    assert shares == pytest.approx([0.9, 0.1], abs=0.05)


@pytest.mark.parametrize(("workers", "threads"), [(None, 7), (1, 1), (3, 2)])
def test_a_hard_job_takes_the_usable_cores_unless_told(monkeypatch, even, workers, threads):
    monkeypatch.setattr("unriddle.solvers.portfolio.race.usable_cores", lambda: 8)
    lead = Scripted("lead", until(lambda job: False))
    rival = Scripted("rival", lambda job: Path("threads").write_text(str(job.workers)), 2)
    racing = Racing(lead, Contender(rival, delay=0.05))
    assert u.solve(even, solver=racing, workers=workers, time_limit=60).solver == "rival"
    assert Path("threads").read_text() == str(threads)


def test_one_of_our_workers_takes_no_more_cores():
    with Supervisor() as supervisor:
        child = supervisor.start(lambda: [usable_cores()])
        while child.running:
            supervisor.wait()
    assert child.latest == 1


def test_on_one_core_a_rival_is_suspended_between_turns_and_keeps_its_work(even):
    before, seen = children(), set()

    def has_been_suspended_thrice(job):
        log = Path("log")
        stopped = [child for child in children() - before if child.status() == "stopped"]
        if stopped and log.exists():
            seen.add((stopped[0].pid, log.read_text()))
        return len(seen) >= 3

    def log_progress(job):
        with Path("log").open("a") as log:
            log.write(".")

    lead = Scripted("lead", until(has_been_suspended_thrice), 2)
    assert race(even, lead, Scripted("rival", until(log_progress))).solver == "lead"
    assert len({pid for pid, _ in seen}) == 1


def test_with_workers_a_rival_starts_at_once_and_has_the_spare_cores(even):
    rival = Scripted("rival", lambda job: job.report(u.Statistic("threads", job.workers)), 4)
    lead = Scripted("lead", u.Statistic("nodes", 1), for_ever)
    result = race(even, lead, Contender(rival, delay=600), workers=4)
    assert (result.solution["x"], result.stats) == (4, {"solver": "rival", "threads": 3})


@pytest.mark.parametrize("workers", [1, 3])
def test_each_better_solution_reaches_everyone(least, workers):
    lead = Scripted("lead", 90, told_of(60), 50, for_ever)
    second = Scripted("second", told_of(90), 80, told_of(50), 40, for_ever)
    third = Scripted("third", told_of(80), 60, 70, told_of(40))
    result = race(least, lead, second, third, workers=workers)
    assert (result.status, result.objective, result.solver) == ("optimal", 40, "third")


def test_a_bound_that_meets_anothers_solution_ends_the_race(least):
    rival = Scripted("rival", until(lambda job: job.incumbent.bound == 4), u.Bound(8), for_ever)
    result = race(least, Scripted("lead", 8, u.Bound(4), for_ever), rival)
    assert (result.status, result.objective, result.solver) == ("optimal", 8, "rival")


@pytest.mark.slow
def test_a_stopped_run_keeps_a_rivals_best_and_names_it(least):
    lead = Scripted("lead", told_of(6), 8, u.LimitReached())
    result = race(least, lead, Scripted("rival", 6, lambda job: time.sleep(600)), time_limit=3)
    assert (result.status, result.objective, result.solver) == ("stopped", 6, "rival")


@pytest.mark.parametrize("end", [u.Declined("no"), ValueError(), lambda job: os._exit(3)])
def test_a_rival_that_declines_or_dies_drops_out(least, end):
    before = children()
    lead = Scripted("lead", told_of(6), until(lambda job: children() == before), 2)
    result = race(least, lead, Scripted("rival", 6, end))
    assert (result.status, result.objective, result.solver) == ("optimal", 2, "lead")


def test_when_the_lead_declines_the_next_takes_over_here(even):
    second = Contender(Scripted("second", note_process, 2), delay=600)
    result = race(even, Scripted("lead", u.Declined("no")), second)
    assert result.stats == {"solver": "second", "process": os.getpid()}


def test_a_rival_that_has_begun_goes_on_without_the_lead(least):
    lead = Scripted("lead", told_of(8), 6, u.Declined("no"))
    result = race(least, lead, Scripted("rival", note_process, 8, told_of(6), 2))
    assert result.objective == 2
    assert result.stats["process"] != os.getpid()


def test_if_all_decline_the_last_says_why(even):
    with pytest.raises(u.Declined, match="second declines: too big"):
        race(even, Scripted("lead", u.Declined("no")), Scripted("second", u.Declined("too big")))


@pytest.mark.parametrize(
    ("steps", "error", "message"),
    [
        ([3], u.WrongAnswer, "rival gave a false solution"),
        ([u.Bound(6), 4], u.WrongAnswer, "cannot pass"),
        ([u.ModelError("your function failed")], u.ModelError, "your function failed"),
    ],
)
def test_a_rivals_fault_is_not_hidden(least, steps, error, message):
    with pytest.raises(error, match=message):
        race(least, Scripted("lead", for_ever), Scripted("rival", *steps))


def test_a_rivals_warning_reaches_the_caller(even):
    rival = Scripted("rival", lambda job: warnings.warn("mind out", stacklevel=1), 2)
    with pytest.warns(UserWarning, match="mind out"):
        race(even, Scripted("lead", for_ever), rival)


def test_ctrl_c_ends_the_rivals(least):
    with pytest.raises(KeyboardInterrupt):
        race(least, Scripted("lead", told_of(6), KeyboardInterrupt()), Scripted("r", 6, for_ever))


def test_abandoning_the_search_ends_the_rivals(least):
    racing = Racing(Scripted("lead", told_of(6), 4, for_ever), Scripted("rival", 6, for_ever))
    before, improving = children(), racing.improve(u.Job(least))
    assert next(improving) == (4,)
    assert children() > before
    del improving
    assert children() == before


def test_a_race_beside_a_thread(beside_a_thread):
    result = race(golomb(6), Scripted("lead", for_ever), registry.backend("backtrack"))
    assert (result.status, result.objective, result.solver) == ("optimal", 17, "backtrack")


def test_a_race_inside_check():
    racing = Racing(Scripted("lead", for_ever), registry.backend("cpsat"))
    report = u.check(golomb(5), [racing, "backtrack"], time_limit=100)
    assert report.verdict == "agree"
    assert [each.status for each in report.solvers] == ["complete", "complete"]


def test_a_rival_that_cannot_be_started_drops_out(even, monkeypatch):
    tried = []

    def refuse(main):
        tried.append(main)
        raise RecursionError

    monkeypatch.setattr(processes, "start", refuse)
    lead = Scripted("lead", until(lambda job: tried), 2)
    assert race(even, lead, Scripted("rival", 4)).solver == "lead"


def test_one_that_is_not_installed_drops_out(even):
    missing = Scripted("missing", 4)
    missing.requires = "no_such_module", "a package"
    lead = Scripted("lead", until(lambda job: job.clock.elapsed > 0.3), 2)
    assert race(even, missing, lead, missing, turns=[Turn(missing)]).solver == "lead"


def test_a_turn_that_never_ticks_is_cut_short_and_its_solution_is_shared(least):
    def spin(job):
        while True:
            pass

    glance = Turn(Scripted("glance", 8, spin), 0.05)
    result = race(least, Scripted("lead", told_of(8)), turns=[glance])
    assert (result.status, result.objective, result.solver) == ("optimal", 8, "lead")


@pytest.mark.parametrize(("size", "columns", "count"), [(3, 3, 0), (6, 6, 4), (8, 1, 8)])
def test_a_rival_that_finds_the_first_lists_the_rest_without_it(size, columns, count):
    model, racing = queens(size), Racing(Scripted("lead", for_ever), registry.backend("backtrack"))
    over = model["q"][:columns]
    listed = [tuple(each[over]) for each in u.solutions(model, over=over, solver=racing)]
    assert len(listed) == len(set(listed)) == count


def test_once_the_lead_has_begun_to_list_it_has_no_rival(even):
    def linger(job):
        time.sleep(0.1)
        job.clock.tick()
        assert children() == before

    before, rival = children(), Contender(Scripted("rival", for_ever), delay=0.05)
    racing = Racing(Scripted("lead", 2, linger, 4), rival)
    assert [each["x"] for each in u.solutions(even, solver=racing)] == [2, 4]


def test_an_easy_job_does_not_load_the_supervisor():
    script = (
        "import sys, unriddle as u\n"
        "from unriddle.models.golomb import golomb\n"
        "from unriddle.solvers import auto\n"
        "auto._SOON = auto._LATER = 600\n"
        "print(u.solve(golomb(8)).objective)\n"
        "print({'psutil', 'unriddle.runtime.supervisor'} & set(sys.modules))\n"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "34\nset()\n"


def test_workers_must_be_at_least_one(even):
    with pytest.raises(u.ModelError, match="workers is 0"):
        u.solve(even, workers=0)


@pytest.mark.parametrize("verb", ["solve", "unique"])
def test_workers_on_the_command_line_let_the_rival_start_at_once(verb):
    script = (
        "from unriddle import cli\n"
        "from unriddle.solvers import auto, backtrack\n"
        "def stall(self, job):\n"
        "    while True:\n"
        "        job.clock.tick()\n"
        "auto._SOON = auto._LATER = 600\n"
        "backtrack.Backtrack.solve = backtrack.Backtrack.solutions = stall\n"
        "cli.main()\n"
    )
    command = [sys.executable, "-c", script, verb, "queens", "1", "--workers", "2", "--json"]
    assert '"solver": "learn"' in subprocess.check_output(command, text=True, timeout=100)
