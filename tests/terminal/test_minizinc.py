import math
import re
import subprocess
import warnings
from pathlib import Path

import pytest
from samples import SAMPLE, needs_minizinc

import unriddle as u
from unriddle.models.queens import queens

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


@pytest.mark.slow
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


@pytest.mark.slow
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


XS = "array[0..2] of var 0..3: x;"
TASKS = "array[1..3] of var opt 1..3: s;"
KEPT_WHOLE = [
    ("alldifferent_except_0", f"{XS} constraint alldifferent_except_0(x);"),
    ("bin_packing", f"{XS} constraint bin_packing(3, x, array1d(0..2, [1, 2, 2]));"),
    ("bin_packing_capa", f"{XS} constraint bin_packing_capa([3, 4], x, array1d(0..2, [1, 2, 2]));"),
    (
        "bin_packing_load",
        f"{XS} array[2..3] of var 1..4: l;"
        "constraint bin_packing_load(l, x, array1d(0..2, [1, 2, 2]));",
    ),
    ("diffn", f"{XS} constraint diffn([x[0], x[1]], [x[2], 1], [2, 1], [1, 2]);"),
    (
        "diffn_nonstrict",
        f"{XS} constraint diffn_nonstrict([x[0], 1], [x[1], 1], [x[2], 2], [1, 2]);",
    ),
    ("disjunctive", f"{XS} constraint disjunctive(x, array1d(0..2, [1, 2, 1]));"),
    ("disjunctive_opt", f"{TASKS} constraint disjunctive(s, [1, 2, 1]);"),
    ("disjunctive_opt", f"{TASKS} constraint disjunctive(s, [0, 2, 1]);"),
    ("cumulative_opt", f"{TASKS} constraint cumulative(s, [1, 2, 2], [2, 1, 2], 3);"),
    ("global_cardinality", f"{XS} var 0..3: n; constraint global_cardinality(x, [1, 3], [n, 1]);"),
    ("global_cardinality", f"{XS} constraint global_cardinality(x, [1, 3], [1, 0], [2, 1]);"),
    ("lex_less", f"{XS} constraint lex_less([x[0], x[1]], [x[2], 1, 0]);"),
    ("lex_lesseq", f"{XS} constraint lex_lesseq([x[0], x[1]], [x[2], 1]);"),
    ("nvalue", f"{XS} var 0..2: n; constraint nvalue(n, x);"),
    ("value_precede", f"{XS} constraint value_precede(2, 0, x);"),
    ("value_precede_chain", f"{XS} constraint value_precede_chain([3, 1, 2], x);"),
    ("seq_precede_chain", f"{XS} constraint seq_precede_chain(x);"),
]
DECOMPOSED = [
    ("diffn", f"{XS} constraint diffn([x[0], 1], [x[1], 1], [x[2], 2], [1, 2]);"),
    (
        "diffn_nonstrict",
        f"{XS} constraint diffn_nonstrict([x[0], 0], [x[1], 1], [x[2] - 1, 4], [1, 2]);",
    ),
    ("disjunctive_strict", f"{XS} constraint disjunctive_strict([x[0], x[1]], [x[2], 2]);"),
    ("disjunctive_strict_opt", f"{TASKS} constraint disjunctive_strict(s, [0, 2, 1]);"),
    ("nvalue", f"{XS} constraint not nvalue(2, x);"),
]


@pytest.mark.slow
@needs_minizinc
@pytest.mark.parametrize(("name", "text"), KEPT_WHOLE + DECOMPOSED)
def test_our_library_means_what_the_standard_one_does(name, text):
    Path("m.mzn").write_text(f'include "{name}.mzn"; {text}')
    command = ["minizinc", "--solver", "gecode", "-G", "std", "-a", "m.mzn"]
    printed = subprocess.run(command, text=True, capture_output=True, check=True).stdout
    with warnings.catch_warnings(action="ignore"):
        model = u.load("m.mzn")
    assert u.count(model) == len(set(printed.split("----------\n")[:-1])) > 1
    assert len(model.rules) < 12 or (name, text) in DECOMPOSED


@pytest.mark.slow
@needs_minizinc
def test_any_verb_takes_a_model_with_its_data(cli):
    Path("my model.mzn").write_text(
        "int: n; int: top; bool: even; var 1..top: x; var 1..top: y; var 1..9: same; var 1..9: z;"
        "constraint x + y = n /\\ same = x /\\ z = 7 /\\ (even -> x mod 2 = 0); output [show(x)];"
    )
    Path("n.dzn").write_text("n = 6;")
    Path("top.json").write_text('{"top": 4}')
    words = "my model.mzn", "n.dzn", "top.json"
    (record,) = cli("solve", *words, "even=true", "--all", "--json").records
    assert sorted(record["solutions"], key=str) == [
        {"x": x, "y": 6 - x, "same": x, "z": 7} for x in (2, 4)
    ]
    assert cli("count", words[0], "-f", "n.dzn", "top=4", "even=false").stdout == "3\n"
    sweep = cli("count", words[0], "n=2..4", "top=9", "even=false", "--json").records
    assert [each["count"] for each in sweep] == ["1", "2", "3"]
    assert (
        "agree" in cli("check", *words, "even=true", "--solver=learn", "--solver=backtrack").stdout
    )
    assert (
        "already read"
        in cli("export", *words, "even=true", "--to", "flatzinc", "-o", "n.dzn", code=2).stderr
    )


@pytest.mark.slow
@needs_minizinc
@pytest.mark.parametrize(
    ("text", "words", "advice"),
    [
        ("int: n; var 1..n: x;", ["m.mzn"], "`n' must be defined"),
        ("var 1..3: x;\nconstraint x >;", ["m.mzn"], "m.mzn:2"),
        ("var 0.0..1.0: x;", ["m.mzn"], "float"),
        ("var 1..3: x;", ["m.mzn", "lost.dzn"], "no file lost.dzn"),
        ("var 1..3: x;", ["m.mzn", "data.txt"], "no .dzn or .json file"),
        ("var 1..3: x;", ["data.dzn", "m.mzn"], "name the model first"),
    ],
)
def test_a_fault_in_a_minizinc_model_comes_through_plainly(cli, text, words, advice):
    Path("m.mzn").write_text(text)
    assert advice in cli("solve", *words, code=2).stderr


def test_without_minizinc_it_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(u.ModelError, match="needs MiniZinc"):
        u.load("m.mzn")


@pytest.mark.slow
@needs_minizinc
@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("var 1..3: x;", ["-p", "0"]),
        ("var opt bool: b; array[0..1] of var opt 0..1: a;", []),
        ("enum C = {R, G}; var set of C: s; var opt C: c; constraint card(s) < 2;", []),
    ],
)
def test_minizinc_lists_each_solution_of_ours_once(cli, monkeypatch, text, flags):
    cli("register-minizinc", "--folder", "solvers")
    monkeypatch.setenv("MZN_SOLVER_PATH", str(Path("solvers").resolve()))
    Path("m.mzn").write_text(text)

    def listed(*flags):
        command = ["minizinc", *flags, "-a", "m.mzn"]
        return sorted(subprocess.check_output(command, text=True).split("----------\n"))

    assert listed("--solver", "unriddle", *flags) == listed("--solver", "gecode", "-G", "std")
