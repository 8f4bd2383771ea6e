"""The arrays of a FlatZinc file go by the indices that its output annotations give."""

from pathlib import Path

import pytest

import unriddle as u
from unriddle.exchange.flatzinc.reader import read_flatzinc

RISING = """var 1..{top}: a; var 1..{top}: b; var 1..{top}: c;
array [1..3] of var int: q :: output_array([{first}..{last}]) = [a, b, c];
constraint int_lt(a, b); constraint int_lt(b, c); solve satisfy;"""


def rising(first, top=3):
    return read_flatzinc(RISING.format(first=first, last=first + 2, top=top))


@pytest.mark.parametrize("first", [-2, 0, 1, 7])
def test_facts_and_tallies_use_them(first):
    model = rising(first)
    assert u.hint(model, f"q[{first}] = 1").status == "found"
    assert str(u.hint(model, f"q[{first + 1}] = 1")) == f"wrong: q[{first + 1}] = 1"
    facts = {str(fact) for step in u.steps(model) for fact in step.deduced if fact.equal}
    assert facts == {f"q[{first + place}] = {place + 1}" for place in range(3)}
    model = rising(first, top=4)
    assert u.distribution(model, f"q[{first}]") == {1: 3, 2: 1}
    rows = u.marginals(model).picture().text().splitlines()[2:]
    assert [int(row.split()[0]) for row in rows] == [first, first + 1, first + 2]
    with pytest.raises(u.ModelError, match=rf'as in --by "q\[{first}\]"'):
        u.distribution(model, f"q[{first - 1}]")


def test_a_solution_shows_them_unless_they_start_at_one(cli):
    for first, text in (0, "q = [0: 1, 1: 2, 2: 3]"), (1, "q = [1, 2, 3]"):
        Path("m.fzn").write_text(RISING.format(first=first, last=first + 2, top=3))
        assert cli("solve", "m.fzn").stdout.splitlines()[0] == text
    assert cli("solve", "m.fzn", "--json").records[0]["solutions"] == [{"q": [1, 2, 3]}]


HIDDEN = """var 1..3: x :: output_var; var 1..3: hidden; var 1..3: next;
constraint int_le(x, hidden); constraint int_lin_eq([1, -1], [next, x], 1); solve satisfy;"""


def test_a_difference_names_no_hidden_variable():
    assert [*u.unique(read_flatzinc(HIDDEN)).differences] == ["x"]


def test_hidden_variables_make_no_second_solution():
    model = read_flatzinc(HIDDEN.replace("1..3: x", "2..3: x"))
    assert u.explain(model).status == "unique"
    assert u.count(read_flatzinc(u.export(model, "flatzinc"))) == 1


def test_back_ends_that_differ_only_in_hidden_variables_agree(cli):
    Path("m.fzn").write_text(HIDDEN)
    assert "DISAGREE" not in cli("compare", "m.fzn", "--solver=learn", "--solver=sat").stderr
