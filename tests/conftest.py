import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE

import pytest

import unriddle as u

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    """A test that is asked for by its name runs, whether or not it is slow."""
    if not config.option.all and not any("::" in each for each in config.args):
        config.hook.pytest_deselected(items=[x for x in items if x.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the published puzzles are not beside this checkout")
    return SHARED


@pytest.fixture
def distributed(monkeypatch):
    """Dask would keep a thread for ever, beside which no later test could fork."""
    module = pytest.importorskip("distributed")
    with ThreadPoolExecutor(1) as threads:
        monkeypatch.setattr(module.utils, "_offload_executor", threads)
        yield module


@pytest.fixture
def cli():
    """Runs the command line, and checks its exit code. With --json, `records` has the objects."""

    def run(*args, code=0, stdin=None):
        command = [sys.executable, "-m", "unriddle", *map(str, args)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, timeout=120, check=False
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == code, done.stdout + done.stderr
        done.records = [json.loads(line) for line in done.stdout.splitlines() if "--json" in args]
        return done

    return run


@pytest.fixture
def start():
    """Starts the command line without waiting for it, and ends it if the test does not."""
    processes = []

    def begin(*args):
        command = [sys.executable, "-m", "unriddle", *args]
        processes.append(subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True))
        return processes[-1]

    # A suite run as a background job ignores Ctrl-C, and its children would inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield begin
    signal.signal(signal.SIGINT, inherited)
    for process in processes:
        with process:
            process.kill()


@pytest.fixture
def model():
    model = u.Model()
    for name in "xyz":
        model.int_var(name, -3, 3)
    model.int_array("grid", (2, 3), 0, 1)
    return model


@pytest.fixture
def m():
    return u.Model()


@pytest.fixture
def x(m):
    return m.int_array("x", 3, 0, 2)


@pytest.fixture
def thorough():
    """Whether to try every case where the suite tries a sample."""
    return bool(os.environ.get("UNRIDDLE_THOROUGH"))
