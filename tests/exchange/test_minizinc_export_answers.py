"""An exported .mzn has the model's solutions, on Gecode and when it is read back.

With UNRIDDLE_THOROUGH=1, it tries 1,000 random models and the whole catalogue.
"""

import json
import subprocess
from functools import partial
from pathlib import Path

import families
import pytest
from awkward_models import AWKWARD
from samples import needs_minizinc

import unriddle as u
from unriddle.exchange.minizinc.writer import write_minizinc
from unriddle.fuzzing.generator import Case
from unriddle.runtime.clock import Clock
from unriddle.runtime.errors import Declined

pytestmark = [needs_minizinc, pytest.mark.slow]

SMALL = {
    "alphametic": {"text": "TO + GO = OUT"},
    "digit-powers-counterexample": {"steps": 3},
    "dominoes": {"rows": 4},
    "golomb": {"n": 5},
    "grid-paths": {"n": 2},
    "hypotenuse": {"decimals": 2},
    "kaprekar-counterexample": {"steps": 2},
    "keypad": {"n": 3},
    "knight-tour": {"rows": 3, "cols": 4},
    "langford": {"n": 4},
    "pentominoes": {"rows": 3, "cols": 20},
    "primes": {"below": 50},
    "queens": {"n": 6},
    "sum-and-product": {"most": 20},
}


def flattened(value):
    return [x for each in value for x in flattened(each)] if isinstance(value, list) else [value]


def gecodes(model, **options):
    """The values of the variables that are output, in each solution or each better one."""
    text, outputs = write_minizinc(model, Clock(), **options)
    Path("m.mzn").write_text(text, "utf-8")
    command = ["minizinc", "--solver", "gecode", "-a", "--non-unique", "--output-mode", "json"]
    done = subprocess.run([*command, "m.mzn"], capture_output=True, encoding="utf-8", check=False)
    *printed, end = done.stdout.split("----------\n")
    assert end.strip() == ("==========" if printed else "=====UNSATISFIABLE====="), done.stderr
    found = []
    for solution in map(json.loads, printed):
        assert solution.keys() == outputs.keys()
        pairs = (zip(outputs[name], flattened(solution[name]), strict=True) for name in outputs)
        found.append(tuple(int(x) for _, x in sorted(pair for each in pairs for pair in each)))
    return found


def agrees(model, expected):
    try:
        found = gecodes(model)
    except Declined:
        with pytest.raises(Declined):
            u.export(model, "flatzinc")
        return True
    if model.objective is None:
        return sorted(found) == sorted(expected)
    return found[-1] in expected if found else not expected


def test_random_models_have_the_solutions_of_brute_force(thorough):
    for seed in range(1000 if thorough else 50):
        case = Case(seed)
        assert agrees(case.model, case.expected), seed


@pytest.mark.parametrize("fill", AWKWARD, ids=lambda fill: fill.__name__)
def test_awkward_models_have_the_solutions_of_brute_force(fill):
    count = fill(model := u.Model())
    expected = {each.assignment for each in u.solutions(model, solver="exhaustive")}
    assert len(expected) == count
    assert agrees(model, expected)


@pytest.mark.parametrize("family", families.FAMILIES)
def test_each_kind_of_constraint_has_the_solutions_of_brute_force(family):
    model, holds = families.instance(family, 1)
    assert sorted(gecodes(model)) == families.solutions_of(model, holds)


def test_a_puzzle_that_is_read_back_has_the_same_answer(thorough):
    names = [each["name"] for each in u.catalogue()]
    for name in names if thorough else ["nonogram", "knight-tour", "job-shop", "seating"]:
        if isinstance(model := u.load(name, **SMALL.get(name, {})), u.StateSpace):
            continue  # It has no export.
        Path("m.mzn").write_text(u.export(model, "minizinc"), "utf-8")
        if model.objective is None:
            assert u.count(u.load("m.mzn"), solver="learn") == u.count(model), name
        else:
            cost = u.solve(model).solution[model.cost]
            assert u.solve(u.load("m.mzn")).objective == model.signs[0] * cost, name


def test_no_name_or_label_is_taken_for_code():
    model = u.Model()
    names = ["x; constraint false", "int", "sum", "domain", "_", "日本", "é", "1", "i", "free", "a"]
    xs = [model.int_var(name, at, at) for at, name in enumerate([*names, "X_INTRODUCED_0_"])]
    colour = model.enum_var("colour", ["a", "*/ true", "solve"])
    for label in "\nconstraint false;", "\rconstraint false;", "/* ", "\0", "\ud800":
        model.add((xs[0] - 1) // 2 == -1, colour == "solve", label=label)
    assert [found[:-1] for found in gecodes(model)] == [tuple(range(len(xs)))]


def test_hidden_variables_do_not_tell_solutions_apart():
    model = u.Model()
    x = model.int_array("x", 3, 0, 2)
    model.add(x[0] < x[1], model.bool_var("p") == (x[2] == 0))
    model.shown = [x[0]]
    assert sorted(gecodes(model)) == [(0,), (1,)]
    assert u.count(u.load("m.mzn")) == 2
    assert len(gecodes(model, every_variable=True)) == 9


def test_an_equation_that_is_too_large_is_split():
    model = u.Model()
    x = model.int_array("x", 2, 0, 9)
    model.add(10**12 * x[0] + (10**12 + 1) * x[1] == 7 * 10**12 + 3)
    assert gecodes(model) == [(4, 3)]


def test_a_wide_domain_gets_no_hole_for_minizinc_to_list():
    model = u.Model()
    x, y = model.int_var("x", -60_000, 60_000), model.int_var("y", -60_000, 60_000)
    model.add(x != 1, 2 // x == y, ~(y == 0))
    assert [*gecodes(model.restricted(y > 0))] == [(2, 1)]
    Path("m.mzn").write_text(u.export(model, "minizinc"))
    subprocess.run(["minizinc", "--solver", "gecode", "-c", "m.mzn"], check=True)
    assert Path("m.fzn").stat().st_size < 20_000


def test_a_task_that_is_never_present_can_be_read_back():
    model = u.Model()
    x, present = model.int_array("x", 3, 0, 1), [True, False, True]
    model.add(u.no_overlap(x, [1] * 3, present=present))
    model.add(u.cumulative(x, [1] * 3, [1] * 3, 1, present=present))
    Path("m.mzn").write_text(u.export(model, "minizinc"))
    assert u.count(u.load("m.mzn")) == 4


def test_a_term_keeps_its_bounds_where_it_is_undefined():
    model = u.Model()
    x, y = model.int_var("x", 0, 2), model.int_var("y", 0, 1)
    nowhere = u.element([-2, 5], y - 3)
    named = u.element([x, 1, 2, 3, 4, 5], nowhere)  # It is long, and is used twice.
    model.add((named == 1) | (named == 3) | (x == 2))
    assert sorted(gecodes(model)) == [(2, 0), (2, 1)]


@pytest.mark.parametrize("apart", [u.no_overlap, partial(u.cumulative, demands=[1, 1], capacity=1)])
def test_an_optional_task_with_a_wide_start_gets_no_hole_either(apart):
    model = u.Model()
    x, present = model.int_var("x", 3, 200_000), model.bool_var("present")
    model.add(apart([x, 5], [2, 199_995], present=[present, True]))
    assert sorted(gecodes(model.restricted(present))) == [(3, 1), (200_000, 1)]
    Path("m.mzn").write_text(u.export(model, "minizinc"))
    subprocess.run(["minizinc", "--solver", "gecode", "-c", "m.mzn"], check=True)
    assert Path("m.fzn").stat().st_size < 20_000


@pytest.mark.parametrize(("pair", "best"), [(u.all_different, 5), (u.all_equal, 0)])
def test_a_global_on_two_terms_can_choose_between_values(pair, best):
    model = u.Model()
    x, y = model.int_var("x", -4, 0), model.int_var("y", 0, 2)
    z = model.int_var("z", 0, 5)
    model.add(x - y == y, z == u.if_then_else(pair([y, x]), 0, u.maximum([x, y]) + 5))
    assert gecodes(model) == [(0, 0, best)]
