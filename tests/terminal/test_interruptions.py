"""A run that is interrupted, or whose output cannot be delivered, never looks finished."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

UNRIDDLE = [sys.executable, "-m", "unriddle"]


@pytest.mark.slow
@pytest.mark.parametrize("as_json", [False, True])
def test_ctrl_c_keeps_the_best_so_far(start, as_json):
    Path("ruler.py").write_text(
        "from pathlib import Path\n"
        "from unriddle import predicate\n"
        "from unriddle.models.golomb import golomb\n"
        "model = golomb(14)\n"
        "model.add(predicate(lambda marks: not Path('found').touch(), model['marks']))\n"
    )
    process = start("solve", "ruler.py", *["--json"] * as_json)
    while process.poll() is None and not Path("found").exists():
        time.sleep(0.05)
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    printed, message = process.communicate(timeout=60)
    assert (process.returncode, message) == (130, "interrupted\n")
    if as_json:
        record = json.loads(printed)
        assert (record["status"], record["reason"]) == ("stopped", "interrupted")
        assert record["objective"] == record["solutions"][0]["marks"][-1] >= 127
    else:
        assert "stopped, best so far" in printed


def test_ctrl_c_ends_all_trials_and_keeps_the_runs_so_far(start):
    Path("board.py").write_text(
        "from pathlib import Path\n"
        "from unriddle import Model, predicate\n"
        "model = Model()\n"
        "model.add(predicate(lambda x: not Path('found').touch(), model.int_var('x', 0, 9)))\n"
    )
    solvers = "--solver", "backtrack", "--solver", "exhaustive"
    process = start("trials", "board.py", "--runs", str(10**9), *solvers)
    while process.poll() is None and not Path("found").exists():
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    printed, message = process.communicate(timeout=60)
    assert (process.returncode, message) == (130, "interrupted\n")
    assert "backtrack" in printed and "exhaustive" not in printed


@pytest.mark.slow
@pytest.mark.parametrize("command", ["unique queens", "solve queens 9 --all", "list", "solvers"])
def test_output_into_a_closed_pipe(command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [*UNRIDDLE, *command.split()], stdout=writer, stderr=subprocess.PIPE, check=False
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")


@pytest.mark.slow
@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize("words", ["unique queens", "list"])
def test_standard_output_that_is_closed_or_full(redirection, words):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("there is no /dev/full")
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *UNRIDDLE, *words.split()]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "standard output" in done.stderr
