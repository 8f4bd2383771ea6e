"""Named values mean what the same values mean in Python."""

import copy
import enum
import itertools
import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from samples import Forgetful

import unriddle as u
from unriddle.pictures import picture_of
from unriddle.tasks._plain import plain

LISTS = ["red", "green", "blue"], ["blue", None, "red"], [("a", 1), "green", 7]
COSTS = {"red": 1, "green": 2, "blue": 4, None: 8}
PAIRS = {(a, 0, b): 2 * COSTS[a] + COSTS[b] for a in COSTS for b in COSTS}
NEXT = {"red": "green", "green": "pink", "blue": "green"}
NEVER_RED_THEN_BLUE = {
    (was_red, value): value == "red"
    for was_red, value in itertools.product((False, True), COSTS)
    if not (was_red and value == "blue")
}


@pytest.fixture
def terms(m):
    return [m.enum_var(name, values) for name, values in zip("xyz", LISTS, strict=True)]


@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "frontier", "exhaustive"])
@pytest.mark.parametrize(
    ("rule", "plain"),
    [
        (lambda x, y, z: x == "red", None),
        (lambda x, y, z: ("a", 1) != z, None),  # noqa: SIM300
        (lambda x, y, z: (x == y) | (x == z) | (z == 7), None),
        (lambda *xs: u.all_different(xs), lambda *xs: len(set(xs)) == 3),
        (lambda x, y, z: u.all_different([x, "blue", z]), lambda x, y, z: "blue" != x != z),
        (lambda x, y, z: u.all_equal([x, y]), lambda x, y, z: x == y),
        (lambda *xs: u.count_of(xs, "green") == 1, lambda *xs: xs.count("green") == 1),
        (lambda x, y, z: u.count_of([y, z], x) == 1, lambda x, y, z: x in (y, z)),
        (lambda *xs: u.cardinality(xs, {"red": 2}), lambda *xs: xs.count("red") == 2),
        (lambda x, y, z: u.one_of(z, [("a", 1), x]), lambda x, y, z: z in (("a", 1), x)),
        (
            lambda x, y, z: u.table([x, y, z == 7], [("red", None, 1), ("blue", "blue", 0)]),
            lambda x, y, z: (x, y, z == 7) in [("red", None, 1), ("blue", "blue", 0)],
        ),
        (
            lambda x, y, z: u.regular([x, y], NEVER_RED_THEN_BLUE, False, [False, True]),
            lambda x, y, z: (x, y) != ("red", "blue"),
        ),
        (
            lambda x, y, z: u.element(COSTS, x) + u.element(COSTS, y) > 5,
            lambda x, y, z: COSTS[x] + COSTS[y] > 5,
        ),
        (
            lambda x, y, z: u.element(PAIRS, (x, 0, y)) > 8,
            lambda x, y, z: PAIRS[x, 0, y] > 8,
        ),
        (
            lambda x, y, z: u.element(NEXT, x) == z,
            lambda x, y, z: NEXT[x] == z,
        ),
        (
            lambda x, y, z: u.element([x, y], z == 7) == "blue",
            lambda x, y, z: [x, y][z == 7] == "blue",
        ),
        (
            lambda x, y, z: u.if_then_else(z == 7, x, "green") == y,
            lambda x, y, z: (x if z == 7 else "green") == y,
        ),
        (
            lambda x, y, z: u.predicate(lambda a, rest: len(a) == len(str(rest[0])), x, [y, z]),
            lambda x, y, z: len(x) == len(str(y)),
        ),
    ],
)
def test_a_rule_and_its_negation_mean_what_they_do_in_python(m, terms, rule, plain, solver):
    holds = m.bool_var("holds")
    m.add(holds == rule(*terms))
    found = [tuple(solution.values()) for solution in u.solutions(m, solver=solver)]
    expected = [(*each, int((plain or rule)(*each))) for each in itertools.product(*LISTS)]
    assert sorted(found, key=repr) == sorted(expected, key=repr)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda m, x: x + 1, "no order or arithmetic"),
        (lambda m, x: 2 * x, "no order or arithmetic"),
        (lambda m, x: x < "red", "no order or arithmetic"),
        (lambda m, x: sum(m.enum_array("a", 2, ["ab"])), "no order or arithmetic"),
        (lambda m, x: u.increasing(m.enum_array("a", 2, [1, 2])), "no order or arithmetic"),
        (lambda m, x: u.maximum([x, x]), "no order or arithmetic"),
        (lambda m, x: m.minimize(x), "no order or arithmetic"),
        (lambda m, x: m.add(x), "no order or arithmetic"),
        (lambda m, x: m.int_var("n", 0, 2) == x, "no order or arithmetic"),
        (lambda m, x: [1, 2, 3][x], "no order or arithmetic"),
        (lambda m, x: x == m.int_var("n", 0, 2), "cannot stand for one"),
        (lambda m, x: u.all_different([x, m.int_var("n", 0, 2)]), "cannot stand for one"),
        (lambda m, x: x == "rde", "not a value of x. Did you mean 'red'"),
        (lambda m, x: x != 0, "0 is not a value of x"),
        (lambda m, x: x == ["red"], "not a value of x"),
        (lambda m, x: u.count_of([x], "pink"), "not a value"),
        (lambda m, x: u.one_of(x, ["red", "pink"]), "not a value"),
        (lambda m, x: u.one_of(x, "red"), r"write \['red'\]"),
        (lambda m, x: u.table([x], [("pink",)]), "not a value"),
        (lambda m, x: u.element({"red": 1}, x), "may be 'green'"),
        (lambda m, x: u.element([1, 2, 3], x), "in a dict"),
        (lambda m, x: COSTS[x], r"element\(costs, x\)"),
        (lambda m, x: x in ["red", "blue"], "one_of"),  # noqa: PLR6201, RUF100
        (lambda m, x: m.enum_dict("d", "ab", ["red"]) == "red", "several variables"),
        (lambda m, x: m.enum_dict("d", "ab", ["red"]).values() != "red", "several variables"),
        (lambda m, x: u.one_of(m.enum_array("a", 2, ["red"]), ["red"]), "takes one term"),
        (lambda m, x: m.int_var("n", values=["red"]), "enum_var"),
        (lambda m, x: m.enum_var("e", []), "no possible value"),
        (lambda m, x: m.enum_var("e", "red"), "are a list"),
        (lambda m, x: m.enum_var("e", ["a", "a"]), "twice"),
        (lambda m, x: m.enum_var("e", [["a"]]), "cannot be a value"),
        (lambda m, x: m.enum_var("x", ["a"]), "is taken"),
    ],
)
def test_a_slip_is_refused_with_advice(m, terms, slip, advice):
    with pytest.raises(u.ModelError, match=advice):
        slip(m, terms[0])


class Shift(enum.IntEnum):
    EARLY = 8
    LATE = 16


def week():
    model = u.Model()
    grid = model.enum_array("grid", (2, 2), ["<on>", "off"])
    shift, day = model.enum_dict("shift", ["Ann", "Bo"], Shift), model.int_var("day", 0, 1)
    model.add(grid[0] == np.array(["<on>", "off"]), grid[1] != grid[0], grid[day, 0] == "off")
    model.add(shift[model.enum_var("who", ["Ann", "Bo"])] == Shift.LATE, shift["Ann"] == 8)
    return model


def test_arrays_and_dictionaries_hold_names_in_solutions_and_pictures():
    model = week()
    (solution,) = u.solutions(model)
    assert dict(solution) == {
        "grid": [["<on>", "off"], ["off", "<on>"]],
        "shift": {"Ann": Shift.EARLY, "Bo": Shift.LATE},
        "day": 1,
        "who": "Bo",
    }
    assert solution[model["grid"][:, model["day"]]] == ["off", "<on>"]
    assert solution[model["shift"]["Bo"]] is Shift.LATE
    text = picture_of(solution).text()
    assert "<on>  off" in text and "{Ann: EARLY, Bo: LATE}" in text and "who = Bo" in text
    assert "&lt;on&gt;" in picture_of(solution).svg()
    assert u.count(pickle.loads(pickle.dumps(model))) == u.count(copy.deepcopy(model)) == 1


def test_json_holds_names(cli):
    cut = Path(__file__).read_text().partition("class Shift")[2].partition("def test_")[0]
    imports = "import enum\nimport numpy as np\nimport unriddle as u\n"
    Path("week.py").write_text(f"{imports}class Shift{cut}")
    for verb, key in ("solve", "solutions"), ("explain", "solution"):
        (record,) = cli(verb, "week.py:week", "--json").records
        assert '"shift": [["Ann", "EARLY"], ["Bo", "LATE"]]' in repr(record[key]).replace("'", '"')


def test_a_solution_comes_back_from_its_json(m):
    m.enum_dict("by shift", Shift, Shift)
    m.enum_dict("by cell", [(0, 1)], [(2, 3), "x"])
    solution = u.sample(m, seed=1)[0]
    saved = json.loads(json.dumps(plain(solution)))
    assert [key for key, _ in saved["by shift"]] == ["EARLY", "LATE"]
    assert u.solve(m, start_from=saved).solution == solution


def test_lookups_and_bins_print_by_name(m, terms):
    loads = dict.fromkeys(LISTS[1], 0)
    m.add(u.element(COSTS, terms[1]) > 1, u.bin_packing([terms[1]], [0], loads))
    assert "element({'blue': 4, None: 8, 'red': 1}, y) > 1" in str(m)
    assert "bin_packing([y], [0], {'blue': 0, None: 0, 'red': 0})" in str(m)


def test_a_count_of_names_resumes_from_its_checkpoint(m):
    m.add(u.cardinality(m.enum_array("x", 5, Shift), {Shift.LATE: range(1, 3)}))
    assert [u.count(m, checkpoint="c.json") for _ in range(2)] == [5 + 10] * 2
    m.add(u.cardinality(m["x"], {Shift.LATE: range(1, 2)}))
    with pytest.raises(u.ModelError, match="different model"):
        u.count(m, checkpoint="c.json")


def test_projections_and_differences_go_by_name(m):
    seats = m.enum_array("seats", 2, ["Ann", "Bo", "Cy"])
    m.add(u.all_different(seats), seats[0] == "Cy")
    m.search(seats)
    assert u.count(m, over=seats[0]) == 1 and u.count(m, over="seats") == 2
    assert {*u.unique(m).differences["seats[1]"]} == {"Ann", "Bo"}
    assert repr(m.conditions[1]) == "(seats[0] == 'Cy')"


def test_a_disagreement_on_named_values_can_be_reproduced(m, terms):
    m.add(u.one_of(terms[0], ["red", "blue"]), terms[1] != "red")
    report = u.check(m, ["backtrack", Forgetful()])
    names = {"__name__": "reproducer"}
    exec(report.reproducer, names)
    assert u.count(names["disagreement"]()) == u.count(report.minimal)
