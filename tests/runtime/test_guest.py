"""A call leaves the host program's signals and collector alone, and works under its alarm."""

import contextlib
import gc
import re
import signal
import socket
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

import unriddle as u
from unriddle.models.queens import queens
from unriddle.runtime import alarms, processes, timer
from unriddle.runtime.clock import Clock
from unriddle.search.verified import VerifiedSearch
from unriddle.solvers import registry

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a timer to spare")

SIGNALS = signal.SIGINT, signal.SIGALRM, signal.SIGTERM, signal.SIGCHLD
SOLVERS = ["auto", "backtrack", "learn", "frontier", "exhaustive", "python-constraint"]
SOLVERS += ["cpsat", "sat", "sat:engine=cadical", "sat:engine=maplechrono", "gecode", "cpmpy"]


class Host:
    """A program with handlers of its own. Its alarm raises an error that we catch elsewhere."""

    def __init__(self):
        self.heard, self.error, self.rang = [], TimeoutError("the host's"), None

    def hear(self, number, _):
        self.heard.append(number)

    def ring(self, *_):
        self.rang = time.monotonic()
        raise self.error

    def alarm(self, seconds):
        signal.signal(signal.SIGALRM, self.ring)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        self.due = time.monotonic() + seconds

    @contextlib.contextmanager
    def expecting_its_alarm(self):
        before = company()
        with pytest.raises(TimeoutError) as raised:
            yield
        assert raised.value is self.error
        assert self.due - 0.01 < self.rang <= time.monotonic() < self.due + 3
        assert company() == before

    def hears_everything(self):
        """A library's handler in C is one that `getsignal` knows nothing of."""
        self.heard.clear()
        for number in SIGNALS:
            signal.raise_signal(number)
        return set(self.heard) == set(SIGNALS)


@pytest.fixture
def host():
    host, (one, other), threshold = Host(), socket.socketpair(), gc.get_threshold()
    one.setblocking(False)
    handlers = {number: signal.signal(number, host.hear) for number in SIGNALS}
    wakeup = signal.set_wakeup_fd(one.fileno(), warn_on_full_buffer=False)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR2])
    gc.set_threshold(701, 11, 12)
    with one, other:
        yield host
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.set_wakeup_fd(wakeup)
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    gc.set_threshold(*threshold)
    gc.enable()


@pytest.fixture(params=SOLVERS)
def solver(request):
    if reason := registry.backend(request.param).unavailable():
        pytest.skip(reason)
    return request.param


@pytest.fixture
def no_old_garbage():
    """Python drops an error that is raised in a finaliser, such as those of earlier tests."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture
def vast_heap(monkeypatch):
    """So that full collections are put off as a deadline nears."""
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 10**9)


def settings():
    signal.set_wakeup_fd(wakeup := signal.set_wakeup_fd(-1), warn_on_full_buffer=False)
    timers = signal.ITIMER_REAL, signal.ITIMER_VIRTUAL, signal.ITIMER_PROF
    return {
        "handlers": [signal.getsignal(number) for number in signal.Signals],
        "timers": [signal.getitimer(each)[0] > 0 for each in timers],
        "mask": signal.pthread_sigmask(signal.SIG_BLOCK, []),
        "wakeup": wakeup,
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count() > 1000),
    }


def company():
    return set(threading.enumerate()), set(psutil.Process().children(recursive=True))


def with_predicate(test):
    model = u.Model()
    model.add(u.predicate(test, model.int_var("x", 0, 9)))
    return model


def large_model():
    model = u.Model()
    x = model.int_array("x", 8000, 0, 9)
    model.add(x[i] <= x[i + 1] + 1 for i in range(7999))
    return model


def sleep(_):
    time.sleep(10)


def backtrack_for_ever(_):
    """The match lets no other thread run."""
    return bool(re.fullmatch("(a+)+b", "a" * 29))


def test_every_ending_leaves_the_settings_alone(host, solver):
    before = settings(), company()
    assert u.solve(queens(5), solver=solver, time_limit=60).status == "solved"
    with pytest.raises(u.LimitReached):
        u.count(queens(20), solver=solver, time_limit=0.1)
    with pytest.raises(u.UnriddleError, match="KeyError"):
        u.solve(with_predicate(lambda x: {}[x]), solver=solver, time_limit=60)
    assert (settings(), company()) == before
    assert host.hears_everything()


def test_a_suspended_or_abandoned_listing_leaves_them_alone(host, solver):
    before = settings(), company()
    listing = u.solutions(queens(6), solver=solver, time_limit=60)
    next(listing)
    assert settings() == before[0]
    assert host.hears_everything()
    del listing
    assert (settings(), company()) == before


def test_what_the_host_changes_between_solutions_is_kept(host, vast_heap):
    listing = u.solutions(with_predicate(lambda x: True), solver="exhaustive", time_limit=0.3)
    next(listing)
    time.sleep(0.2)
    gc.set_threshold(500, 5, 5)
    gc.disable()
    host.alarm(60)
    changed = settings()
    with contextlib.suppress(u.LimitReached):
        list(listing)
    assert settings() == changed


@pytest.mark.parametrize("change", [gc.disable, partial(gc.set_threshold, 123)])
def test_what_the_host_changes_in_a_callback_is_kept(host, change):
    u.Model().add(change() is None for _ in range(1))
    after = settings()
    change()
    assert after == settings()


def test_calls_that_overlap_in_threads(host, vast_heap):
    def work(limit):
        with contextlib.suppress(u.LimitReached):
            u.count(queens(16), solver="backtrack", time_limit=limit)
        return u.solve(large_model(), solver="backtrack", time_limit=60).status

    before = settings(), company()
    with ThreadPoolExecutor(3) as threads:
        others = threads.map(work, [0.05, 0.1, 0.2])
        assert {work(0.15), *others} == {"solved"}
    assert (settings(), company()) == before


def test_what_the_host_froze_stays_frozen_and_its_garbage_is_collected(host):
    litter = Host()
    gc.freeze()
    try:
        litter.cycle = young = Host()
        young.cycle, seen = young, weakref.ref(young)
        del young, litter.cycle
        assert u.solve(large_model(), solver="backtrack")
        gc.collect()
        assert seen() is None
        assert not any(each is litter for each in gc.get_objects())
    finally:
        gc.unfreeze()


@pytest.mark.slow
@pytest.mark.parametrize("time_limit", [None, 5])
def test_the_hosts_alarm_ends_any_search(host, no_old_garbage, solver, time_limit):
    model, before = queens(16), settings()
    u.solve(queens(4), solver=solver)  # An import that is cut short would spoil later tests.
    with host.expecting_its_alarm():
        host.alarm(0.15)
        u.count(model, solver=solver, time_limit=time_limit)
    signal.signal(signal.SIGALRM, host.hear)
    assert settings() == before


@pytest.mark.parametrize("verb", [u.count, u.marginals, u.unique])
def test_an_error_between_two_solutions_leaves_no_alarm(monkeypatch, verb):
    """While it is held, its traceback keeps the listing from being freed."""
    listing = VerifiedSearch.listing

    def spoilt(search):
        (spoiler := Spoiler()).listing = listing(search)
        return spoiler

    class Spoiler:
        def __iter__(self):
            return self

        def __next__(self):
            next(self.listing)
            del self  # As when the error comes in the consumer's own frame.
            raise KeyboardInterrupt

        def close(self):
            self.listing.close()

    monkeypatch.setattr(VerifiedSearch, "listing", spoilt)
    before = settings()
    with pytest.raises(KeyboardInterrupt) as raised:
        verb(queens(6), solver="learn", time_limit=60)
    assert raised.tb and settings() == before


@pytest.mark.slow
def test_ctrl_c_leaves_the_settings_alone(host, no_old_garbage, solver):
    u.solve(queens(4), solver=solver)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGALRM, lambda *_: signal.raise_signal(signal.SIGINT))
    model, before = queens(16), (settings(), company())
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        u.count(model, solver=solver, time_limit=5)
    assert (settings(), company()) == before


@pytest.mark.parametrize("verb", [u.solve, u.count, u.unique, u.explain, u.sample, u.marginals])
@pytest.mark.parametrize("set_in_a_callback", [False, True])
def test_the_hosts_alarm_in_a_predicate(host, verb, set_in_a_callback):
    def test(x):
        if set_in_a_callback:
            host.alarm(0.05)
        return sleep(x)

    with host.expecting_its_alarm():
        host.alarm(20 if set_in_a_callback else 0.05)
        verb(with_predicate(test), time_limit=5)


@pytest.mark.parametrize("verb", [u.check, u.compare])
def test_the_hosts_alarm_is_not_a_failed_back_end(host, no_old_garbage, verb):
    for seconds in 0.02, 0.3:
        with host.expecting_its_alarm():
            host.alarm(seconds)
            verb(queens(16), solvers=["backtrack", "learn"], time_limit=5)


def test_the_hosts_alarm_as_a_model_is_lowered(host, no_old_garbage):
    model = large_model()
    for thousandths in range(1, 30, 2):
        with host.expecting_its_alarm():
            host.alarm(thousandths / 1000)
            try:
                while time.monotonic() < host.due + 1:
                    u.solve(model, solver="backtrack")
            finally:
                assert (gc.isenabled(), gc.get_threshold()) == (True, (701, 11, 12))


def test_the_hosts_alarm_as_a_process_starts(host, monkeypatch):
    start = processes.start

    def ring_as_it_starts(main):
        process = start(main)
        with ThreadPoolExecutor(1) as other:  # The system may give a signal to any thread.
            other.submit(signal.raise_signal, signal.SIGALRM).result()
        return process

    monkeypatch.setattr(processes, "start", ring_as_it_starts)
    with host.expecting_its_alarm():
        host.alarm(0)
        u.count(queens(16), solver="backtrack", workers=2)


@pytest.mark.slow
@pytest.mark.parametrize("hang", [sleep, backtrack_for_ever])
@pytest.mark.parametrize("set_in_a_callback", [False, True])
def test_our_limit_holds_under_the_hosts_alarm(host, hang, set_in_a_callback):
    def test(x):
        if set_in_a_callback:
            host.alarm(20)
        return hang(x)

    if not set_in_a_callback:
        host.alarm(20)
    assert u.solve(with_predicate(test), solver="backtrack", time_limit=0.05).status == "stopped"
    left = signal.getitimer(signal.ITIMER_REAL)[0]
    assert left == pytest.approx(host.due - time.monotonic(), abs=0.5)
    assert signal.getsignal(signal.SIGALRM) == host.ring
    assert not host.heard


def test_our_limit_holds_after_the_host_has_had_its_turn(host):
    model = with_predicate(lambda x: x == 0 or sleep(x))
    listing = u.solutions(model, solver="exhaustive", time_limit=0.5)
    next(listing)
    host.alarm(20)
    time.sleep(0.3)
    with pytest.raises(u.LimitReached):
        next(listing)


def test_the_hosts_alarm_rings_between_solutions(host):
    listing = u.solutions(queens(8), solver="backtrack", time_limit=60)
    next(listing)
    with host.expecting_its_alarm():
        host.alarm(0.05)
        next(listing)
        sleep(None)
    assert len(list(listing)) == 92 - 2


@pytest.mark.parametrize("kind", ["method", "partial", "unnamed", "removed"])
def test_the_hosts_error_is_not_taken_for_our_limit(host, kind):
    def unnamed(number, frame):
        del number, frame
        host.ring()

    def removed(number, frame):
        signal.signal(number, signal.SIG_IGN)
        host.ring()

    handlers = {"method": host.ring, "partial": partial(Host.ring, host)}
    with host.expecting_its_alarm(), Clock(0).interrupting():
        with contextlib.suppress(BaseException):
            sleep(None)
        host.alarm(0)
        signal.signal(signal.SIGALRM, (handlers | {"unnamed": unnamed, "removed": removed})[kind])
        signal.raise_signal(signal.SIGALRM)


def test_an_alarm_whose_exit_was_cut_off_goes_away(host):
    before = settings()
    (lambda: Clock(0.01).interrupting().__enter__())()
    time.sleep(0.1)
    assert settings() == before


def test_a_thread_that_sleeps_past_its_limit_lets_the_collector_go(host, vast_heap, monkeypatch):
    def oversleep():
        with Clock(0.05).interrupting():
            waking.wait()

    monkeypatch.setattr(alarms, "_SECONDS_UNTIL_ABANDONED", 0.1)
    before, waking, patience = settings(), threading.Event(), Clock(20)
    with ThreadPoolExecutor(1) as other:
        other.submit(oversleep)
        time.sleep(0.3)
        while (after := settings()) != before and patience.remaining:
            time.sleep(0.05)
        waking.set()
    assert after == before


def test_a_host_that_uses_our_signal_keeps_it(host):
    usual = signal.signal(signal.SIGURG, host.hear)
    try:
        with pytest.raises(u.LimitReached), Clock(0.05).interrupting():
            while True:
                time.sleep(0.01)
        assert (signal.getsignal(signal.SIGURG), host.heard) == (host.hear, [])
    finally:
        signal.signal(signal.SIGURG, usual)


def test_alarms_leave_no_trace_between_items(host, vast_heap):
    def work():
        with Clock(0.2).interrupting(), Clock(60).interrupting():
            time.sleep(0.1)
            yield
            sleep(None)

    before, items = settings(), alarms.silent_between(work())
    next(items)
    assert settings() == before
    time.sleep(0.2)
    with pytest.raises(u.LimitReached):
        next(items)
    assert settings() == before


def test_another_unix_lends_its_timer_only_if_it_is_idle(host, monkeypatch):
    def work():
        with Clock(0.1).interrupting():
            yield
            while True:
                time.sleep(60 if signal.getsignal(signal.SIGALRM) != host.ring else 0.01)

    monkeypatch.setattr(timer, "_posix_timer", lambda _: None)
    monkeypatch.setattr(alarms._here, "timer", None)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    for between in lambda: None, partial(host.alarm, 20):
        before, items = settings(), alarms.silent_between(work())
        next(items)
        assert settings() == before
        between()
        before = settings()
        with pytest.raises(u.LimitReached):
            next(items)
        assert settings() == before
