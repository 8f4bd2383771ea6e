"""DIMACS CNF, WCNF and OPB."""

import lzma
import random
from itertools import product
from pathlib import Path

import pytest

import unriddle as u
from unriddle.exchange.cpmpy import files
from unriddle.tasks.load.finding import sources_of

pytest.importorskip("cpmpy")


def loaded(name, text):
    Path(name).write_bytes(text.encode())
    return u.load(name)


@pytest.mark.parametrize(
    ("name", "text", "count"),
    [
        ("a.cnf", "p cnf 5 1\n1 -2 0\n", 24),
        ("a.cnf", "p cnf 3 0\n", 8),
        ("a.cnf", "p cnf 0 0\n", 1),
        ("a.cnf", "1 3 0\n2 3 0\n", 5),
        ("a.cnf", "p cnf 2 2\n1 0\n0\n", 0),
        ("a.cnf", "p cnf 3 2\n1\nc between\n 2\n0 -1\t+3 0", 4),
        ("a.cnf", "c SATLIB\np cnf 2  1 \n 1 2 0\n%\n0\n\n", 3),
        ("A.CNF", "\ufeffC Hello\r\n\r\nP CNF 2 1\r\n1 2 0\r\n", 3),
        ("a.cnf", "p cnf 4 1\nc p show 1 0\nc p show 2 0\n1 2 3 0\n", 4),
        ("a.cnf", "c ind 3 0\np cnf 4 1\n1 2 3 0\n", 2),
        ("a.cnf", "c p show 0\np cnf 2 1\n1 2 0\n", 1),
        ("a.wcnf", "h 1 2 0\n", 3),
        ("a.opb", "* #variable= 4 #constraint= 1\n+1 x2 >= 1 ;\n", 8),
        ("a.opb", "* #variable= 2 #constraint= 0\n", 4),
        ("a.opb", "+2 x1 >= 1; x2 -x3 != 0; * why\n-1 ~x4\n* so\n-1 x5\n< -1\n;", 2),
        ("a.opb", "1 x1 x2 1*x3 = 1 ;", 4),
        ("a.opb", "+1 BV +1 IV_2[0] > 0 ; >= 0 ;", 3),
        ("a.opb", f"+{10**40} x1 +1 x2 >= {10**40 + 1} ;", 1),
        ("A.OPB", "\ufeff* #variable= 2 #constraint= 1\r\n\r\n+1 x1 +1 x2 <= 1;\r\n", 3),
    ],
)
def test_counts(name, text, count):
    assert u.count(loaded(name, text)) == count


@pytest.mark.parametrize(
    ("name", "text", "optimum"),
    [
        ("a.wcnf", "h 1 2 0\n3 -1 0\n5 -2\n0\n7 0\n0 1 0\n", 10),
        ("a.wcnf", "p wcnf 1 4 5\n5 1 0\n4 -1 0\n4 -1 0\n4 -1 0\n", 12),
        ("a.wcnf", "p wcnf 1 2 5\n5 1 0\n5 -1 0\n", None),
        ("a.cnf", "p wcnf 1 2\n5 1 0\n6 -1 0\n", 5),
        ("a.wcnf", f"{2**70} 1 0\n{2**70 + 1} -1 0\n", 2**70),
        ("a.opb", "min: -2 x1 ~x2 +1 x3 ;\n+1 x2 +1 x3 >= 1 ;", -1),
        ("a.opb", "MAX: 3 x1 ;", 3),
        ("a.opb", "min: ;\n+1 x1 >= 1 ;", 0),
    ],
)
def test_optima(name, text, optimum):
    assert u.solve(loaded(name, text)).objective == optimum


@pytest.mark.parametrize("seed", range(5))
def test_random_formulas_in_each_format(seed):
    rng = random.Random(seed)
    clauses = [[rng.choice([-1, 1]) * rng.randint(1, 6) for _ in range(3)] for _ in range(8)]
    wishes = [(rng.randint(1, 9), rng.choice([-1, 1]) * x) for x in range(1, 7)]
    truths = map(set, product(*((x, -x) for x in range(1, 7))))
    models = [true for true in truths if all(true.intersection(each) for each in clauses)]
    best = min(sum(weight for weight, x in wishes if x not in true) for true in models)

    def literal(x):
        return f"x{x}" if x > 0 else f"~x{-x}"

    lines = [" ".join(map(str, [*each, 0])) for each in clauses]
    cnf = loaded("a.cnf", "\n".join(["p cnf 6 8", *lines]))
    found = [{x if each[f"x{x}"] else -x for x in range(1, 7)} for each in u.solutions(cnf)]
    assert sorted(map(sorted, found)) == sorted(map(sorted, models))
    wcnf = [f"h {line}" for line in lines] + [f"{weight} {x} 0" for weight, x in wishes]
    opb = ["min:", *(f"+{weight} {literal(-x)}" for weight, x in wishes), ";"]
    opb += [" ".join(f"+1 {literal(x)}" for x in each) + " >= 1 ;" for each in clauses]
    assert u.solve(loaded("a.wcnf", "\n".join(wcnf))).objective == best
    assert u.solve(loaded("a.opb", "\n".join(opb))).objective == best


def test_an_export_reads_back_with_its_count():
    assert u.count(loaded("q.cnf", u.export(u.load("queens", 6), "dimacs"))) == 4
    text = "var 1..3: x :: output_var; var 1..3: y; constraint int_le(x, y); solve satisfy;"
    assert u.count(loaded("x.cnf", u.export(loaded("x.fzn", text), "dimacs"))) == 3


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.cnf", "c nothing\n", "is it empty"),
        ("a.cnf", "p cnf 2 2\n1 0\n", "line 1: .* 2 clauses, and the file 1"),
        ("a.cnf", "p cnf 2 1\n1 0\n2 0\n", "line 1: .* 1 clauses, and the file 2"),
        ("a.cnf", "p cnf 2 1\n1 2\n", "line 2: .* cut short"),
        ("a.cnf", "p cnf 2 1\n1 3 0\n", "line 2: .* 2 variables, but not 3"),
        ("a.cnf", "p cnf 2 1\nx1 2 0\n", "line 2: cannot read 'x1 2 0'"),
        ("a.cnf", "p cnf 20 1\n1_0 0\n", "line 2: cannot read"),
        ("a.cnf", "p cnf 2 1\n1 0\np cnf 2 1\n", "line 3: .* comes once"),
        ("a.cnf", "p cnf 2 1\n1 0\n%\n2 0\n", "line 4: .* after the closing %"),
        ("a.cnf", "p edge 2 1\n", "line 1: .* `p cnf VARIABLES"),
        ("a.cnf", "h 1 0\n", "line 1: .* .wcnf"),
        ("a.cnf", "p cnf 3000000 0\n", "line 1: .* limit"),
        ("a.cnf", "3000000 0\n", "line 1: .* limit"),
        ("a.wcnf", "p cnf 2 1\n1 2 0\n", "line 1: .* `p wcnf"),
        ("a.wcnf", "-1 2 0\n", "line 1: .* weight"),
        ("a.wcnf", "1.5 2 0\n", "line 1: cannot read"),
        ("a.wcnf", "h 1 0\n3\n", "line 2: .* cut short"),
        ("a.opb", "\n", "is it empty"),
        ("a.opb", "+1 x1 >= 1 ;\n+1 x2 >= 1", "line 2: .* cut short"),
        ("a.opb", "+1 x1 >= 1\n+1 x2 >= 1 ;", "line 1: cannot read"),
        ("a.opb", "+1 x1 >= 1.5 ;", "line 1: cannot read"),
        ("a.opb", "+1 x1 +2 >= 1 ;", "line 1: cannot read"),
        ("a.opb", "+1e3 x1 >= 1 ;", "line 1: cannot read"),
        ("a.opb", "+1 x1 => 1 ;", "line 1: cannot read"),
        ("a.opb", "soft: 3 ;", "line 1: WBO"),
        ("a.opb", "min: +1 x1 ;\nmin: +1 x2 ;", "line 2: .* second objective"),
        ("a.opb", "* #variable= 1 #constraint= 2\n+1 x1 >= 1 ;", "#constraint= 2, and has 1"),
        ("a.opb", "* #variable= 2 #constraint= 1\n+1 x3 >= 1 ;", "#variable= 2, and uses x3"),
        ("a.opb", "* #variable= 3000000 #constraint= 0\n", "limit"),
        ("a.cnf.lzma", "p cnf 1 0\n", "cut short, or is not LZMA"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(name, text, message):
    with pytest.raises(u.ModelError, match=f"{name}: .*{message}"):
        loaded(name, text)


def test_weights_for_counting_are_named_in_a_warning():
    with pytest.warns(UserWarning, match="c p weight"):
        assert u.count(loaded("a.cnf", "p cnf 1 0\nc p weight 1 0.4 0\n")) == 2


def test_a_packed_file_is_read_up_to_the_limit(monkeypatch):
    Path("a.cnf.xz").write_bytes(lzma.compress(b"p cnf 2 0" + b"\n" * 200))
    assert u.count(u.load("a.cnf.xz")) == 4
    monkeypatch.setattr(files, "MAX_BYTES", 100)
    with pytest.raises(u.ModelError, match="holds over"):
        u.load("a.cnf.xz")


@pytest.mark.slow
def test_the_command_line_takes_a_file(cli):
    Path("a.cnf").write_text("p cnf 3 1\n1 0\n")
    assert cli("count", "a.cnf").stdout == "4\n"
    assert sources_of("A.XML.lzma", []) == ["A.XML.lzma"]
    with pytest.raises(u.ModelError, match=r"cannot read none\.opb"):
        u.load("none.opb")
