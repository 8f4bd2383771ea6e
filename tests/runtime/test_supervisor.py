"""Processes start safely wherever they are asked for, and a death harms only its own work."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

import unriddle as u
from unriddle.models.queens import queens
from unriddle.runtime.supervisor import Supervisor

COLUMNS_ALLOWED = {"first": 8}


def output_of(script):
    Path("script.py").write_text(script)
    return subprocess.check_output([sys.executable, "script.py"], text=True, timeout=100)


@pytest.fixture
def held_lock():
    """Another thread holds it, so in a fork it would be held for ever."""
    lock, done = threading.Lock(), threading.Event()

    def hold():
        with lock:
            done.wait()

    (thread := threading.Thread(target=hold)).start()
    yield lock
    done.set()
    thread.join()


def test_check_beside_a_thread_that_holds_a_lock():
    printed = output_of(
        "import threading, time, unriddle as u\n"
        "from unriddle.models.queens import queens\n"
        "import importlib._bootstrap as imports\n"
        "held = threading.Event()\n"
        "def hold():\n"
        "    with imports._ModuleLockManager('unriddle.solvers.backtrack.engine'):\n"
        "        held.set()\n"
        "        time.sleep(600)\n"
        "threading.Thread(target=hold, daemon=True).start()\n"
        "held.wait()\n"
        "report = u.check(queens(6), ['backtrack', 'exhaustive'])\n"
        "print(report.verdict, report.count)\n"
    )
    assert printed == "agree 4\n"


def test_a_fresh_interpreter_sees_the_users_variables_as_they_are_now(held_lock, monkeypatch):
    monkeypatch.setitem(COLUMNS_ALLOWED, "first", 1)
    model = queens(8)
    model.add(u.predicate(in_an_allowed_column, model["q"][0]))
    assert u.count(model, workers=2) == u.check(model, ["backtrack", "frontier"]).count == 4


def in_an_allowed_column(column):
    return column < COLUMNS_ALLOWED["first"]


def test_work_that_cannot_be_pickled_still_runs_beside_a_thread(held_lock):
    model = queens(6)
    model.add(u.predicate(lambda column: held_lock.locked(), model["q"][0]))
    assert u.count(model, workers=2) == 4


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_inside_a_multiprocessing_pool(method):
    printed = output_of(
        "import multiprocessing, unriddle as u\n"
        "from unriddle.models.queens import queens\n"
        "def both(n):\n"
        "    report = u.check(queens(n), ['backtrack', 'frontier'])\n"
        "    return u.count(queens(n), workers=2), report.count\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method('{method}')\n"
        "    with multiprocessing.Pool(2) as pool:\n"
        "        print(*pool.map(both, [6, 7]), both(5))\n"
    )
    assert printed == "(4, 4) (40, 40) (10, 10)\n"


def test_a_script_with_no_main_guard_runs_once():
    printed = output_of(
        "import multiprocessing, threading, time, unriddle as u\n"
        "from unriddle.models.queens import queens\n"
        "multiprocessing.set_start_method('spawn')\n"
        "threading.Thread(target=time.sleep, args=[600], daemon=True).start()\n"
        "print('once', u.count(queens(7), workers=2))\n"
    )
    assert printed == "once 40\n"


def test_an_instance_that_kills_its_worker_fails_alone(cli):
    Path("fatal.py").write_text(
        "import os\n"
        "from unriddle import puzzle\n"
        "from unriddle.models.queens import queens\n"
        "@puzzle\n"
        "def fatal(n: int):\n"
        "    return os._exit(7) if n == 5 else queens(n)\n"
    )
    done = cli("count", "fatal.py", "n=4..7", "--workers", 2, "--json", code=2)
    assert [record.get("count") for record in done.records] == ["2", None, "4", "40"]
    assert done.records[1]["status"] == "error"
    assert done.stderr == "error: n=5: its process died: exit code 7\n"
    assert "total" not in cli("count", "fatal.py", "n=4..7", "--workers", 2, code=2).stdout


def after_one_message(then):
    yield "found"
    then()


def decline():
    raise u.Declined("not this")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("then", "limits", "status", "reason"),
    [
        (lambda: None, {}, "complete", None),
        (decline, {}, "declined", "not this"),
        (lambda: 1 / 0, {}, "failed", "ZeroDivisionError"),
        (lambda: os._exit(3), {}, "failed", "exit code 3"),
        (lambda: time.sleep(600), {"seconds": 2}, "stopped", "time limit"),
        (lambda: (b"x" * 2**30, time.sleep(600)), {"megabytes": 900}, "stopped", "past the limit"),
    ],
)
def test_the_outcome_says_how_a_process_ended_and_what_it_had_found(then, limits, status, reason):
    deadline = time.monotonic() + limits.get("seconds", 100)
    with Supervisor() as supervisor:
        child = supervisor.start(
            lambda: after_one_message(then), deadline, limits.get("megabytes", 10_000)
        )
        while child.running:
            supervisor.wait()
    assert (child.outcome.status, child.outcome.found) == (status, "found")
    assert reason is None or reason in child.outcome.reason


def test_a_child_suspended_halfway_through_a_message_holds_nobody_up():
    def work(line):
        line.send("begun")
        line.send(bytes(10**7))
        while not (news := line.take_offer()):
            time.sleep(0.01)
        line.send(news[-1])

    with Supervisor() as supervisor:
        child = supervisor.start_suspendable(work)
        while child.latest is None:
            supervisor.wait()
        assert child.process.connection.poll(100)
        child.suspend()
        for letter in "abc" * 1000:
            child.offer(letter * 10**6)
        assert supervisor.wait() == []
        child.resume()
        while child.running:
            supervisor.wait()
    assert (child.outcome.status, child.outcome.found) == ("complete", "c")


@pytest.mark.slow
@pytest.mark.parametrize("beside_a_thread", [False, True])
def test_a_suspended_child_ends_when_its_parent_is_killed(beside_a_thread):
    Path("script.py").write_text(
        "import os, psutil, threading, time\n"
        "from unriddle.runtime.supervisor import Supervisor\n"
        f"if {beside_a_thread}:\n"
        "    threading.Thread(target=time.sleep, args=[600]).start()\n"
        "supervisor = Supervisor()\n"
        "child = supervisor.start_suspendable(lambda line: time.sleep(600))\n"
        "while psutil.Process(child.process.pid).status() != 'stopped':\n"
        "    supervisor.wait()\n"
        "    child.suspend()\n"
        "print('suspended', flush=True)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    # The child holds standard error open for as long as it lives.
    done = subprocess.run(
        [sys.executable, "script.py"], capture_output=True, text=True, timeout=100, check=False
    )
    assert done.stdout == "suspended\n"
