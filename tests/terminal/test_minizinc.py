import math
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import SAMPLE

import unriddle as u
from unriddle.models.queens import queens

needs_minizinc = pytest.mark.skipif(
    not shutil.which("minizinc") or not shutil.which("fzn-gecode"),
    reason="MiniZinc is not installed",
)


GLOBALS = """
include "alldifferent.mzn"; include "circuit.mzn"; include "inverse.mzn"; include "table.mzn";
include "regular.mzn"; include "cumulative.mzn"; include "disjunctive.mzn";
array[2..5] of var 2..5: next; array[2..5] of var 2..5: back;
array[1..3] of var 1..3: s; var bool: b;
constraint circuit(next) /\\ inverse(next, back) /\\ (b <-> alldifferent(s));
constraint table([s[1], next[2]], [| 1, 3 | 2, 4 | 3, 5 | 1, 5 |]);
constraint regular(s, 2, 3, [| 1, 2, 1 | 2, 0, 1 |], 1, {1, 2});
constraint cumulative(s, [2, 1, 1], [2, 2, 1], 3) /\\ disjunctive([s[1], back[3]], [2, 1]);
"""


@needs_minizinc
@pytest.mark.parametrize("goal", ["satisfy", "maximize 100 * next[3] + 10 * s[2] - back[2] div 2"])
def test_minizinc_gets_gecodes_answers_from_us(cli, monkeypatch, goal):
    cli("register-minizinc", "--folder", "solvers")
    monkeypatch.setenv("MZN_SOLVER_PATH", str(Path("solvers").resolve()))
    shown = "" if goal == "satisfy" else f"output [show({goal.removeprefix('maximize')})];"
    Path("m.mzn").write_text(f"{GLOBALS}solve {goal};{shown}")

    def answers(*flags):
        command = ["minizinc", *flags, *["-a"] * (goal == "satisfy"), "m.mzn"]
        return sorted(subprocess.check_output(command, text=True).split("----------\n"))

    expected = answers("--solver", "gecode", "-G", "std")
    assert len(expected) > 1
    assert answers("--solver", "unriddle") == expected
    assert (
        answers("--solver", "unriddle", "--backend", "cpsat", "-f", "-r", "3", "-t", "60000")
        == expected
    )
    subprocess.run(["minizinc", "--solver", "unriddle", "-c", "m.mzn"], check=True)
    assert len(set(re.findall(r"constraint (unriddle_\w+)", Path("m.fzn").read_text()))) >= 5


def test_fzn_unriddle_prints_the_standard_markers():
    def run(text, *flags):
        Path("m.fzn").write_text(text)
        return subprocess.check_output(["fzn-unriddle", *flags, "m.fzn"], text=True)

    first = "x = 3;\nalias = 3;\nb = true;\ngrid = array2d(0..1, 1..2, [3, 7, 6, 3]);\n----------\n"
    assert run(SAMPLE) == first
    assert run(SAMPLE, "-a").endswith("----------\n==========\n")
    assert (two := run(SAMPLE, "-n", "2")).count("----------") == 2
    assert "=====" not in two
    assert (
        run("var 1..2: x; constraint int_lt(x, 1); solve satisfy;") == "=====UNSATISFIABLE=====\n"
    )
    assert run(u.export(queens(40), "flatzinc"), "-t", "1") == "=====UNKNOWN=====\n"


def test_fzn_unriddle_takes_the_handbooks_flags():
    def run(goal, *flags):
        search = "int_search([x], input_order, indomain_min, complete)"
        Path("m.fzn").write_text(f"var 1..3: x :: output_var; solve :: {search} {goal};")
        command = ["fzn-unriddle", "-b", "backtrack", *flags, "m.fzn"]
        return subprocess.run(command, text=True, capture_output=True, check=True)

    assert run("satisfy", "-i").stdout == "x = 1;\n----------\n"
    best = "x = 3;\n----------\n==========\n"
    assert run("maximize x", "-i").stdout.startswith("x = 1;\n")
    assert run("maximize x", "-i").stdout.endswith(best)
    limited, verbose = run("maximize x", "-n", "1"), run("maximize x", "-v")
    assert limited.stdout == verbose.stdout == best
    assert "-n is ignored" in limited.stderr
    assert "objective 3" in verbose.stderr
    printed = run("maximize x", "-s").stdout
    figures = dict(re.findall(r"^%%%mzn-stat: (\w+)=(.*)$", printed, re.MULTILINE))
    assert {"initTime", "solveTime", "nodes", "nSolutions", "variables"} <= figures.keys()
    assert (figures["objective"], figures["objectiveBound"]) == ("3", "3")
    assert printed.endswith("%%%mzn-stat-end\n")


@needs_minizinc
def test_minizinc_decomposes_set_variables_for_us(cli, monkeypatch):
    cli("register-minizinc", "--folder", "solvers")
    monkeypatch.setenv("MZN_SOLVER_PATH", str(Path("solvers").resolve()))
    Path("m.mzn").write_text(
        "var set of 1..5: s; constraint card(s) = 3 /\\ 2 in s; solve satisfy;"
    )
    printed = subprocess.check_output(
        ["minizinc", "--solver", "unriddle", "-a", "m.mzn"], text=True
    )
    assert printed.count("----------") == math.comb(4, 2)
