"""Each verb speaks of a MiniZinc model in the model's own terms."""

import shutil
from pathlib import Path

import cloudpickle
import pytest
from samples import minizinc_version, needs_minizinc

import unriddle as u
from unriddle.tasks._plain import plain

pytestmark = needs_minizinc

STORED = Path(__file__).with_name("stored")

RISING = "array[1..3] of var 1..3: q;\nconstraint forall(i in 1..2)(q[i] < q[i + 1]);"
# 3 pairs of colours, 3 sets, 3 values of o, and 2 grids.
MIXED = """enum C = {R, G, B}; enum P = {Ann, Bo};
array[P] of var C: likes; var set of 1..3: s; var opt 0..1: o; var bool: b;
array[0..1, 1..2] of var 1..2: g; var 1..3: three; var 1..3: same;
constraint likes[Ann] < likes[Bo];
constraint card(s) = 2 /\\ three = 3 /\\ same = g[0, 1];
constraint forall(i in 0..1)(g[i, 1] != g[i, 2]) /\\ g[0, 1] != g[1, 1];
constraint b <-> occurs(o);
"""
SETTLED = f"""{MIXED}constraint likes[Ann] != R \\/ b;
constraint sum(i in s)(i) = 4;
constraint b -> 2 in s;
constraint g[0, 1] < g[1, 1];
"""


def model_of(text):
    Path("m.mzn").write_text(text)
    return u.load("m.mzn")


@pytest.mark.slow
def test_an_optional_boolean_has_three_values(cli):
    Path("m.mzn").write_text("var opt bool: b;")
    assert "agree: 3 solutions" in cli("check", "m.mzn").stdout
    assert "exactly 3 solutions" in cli("prove", "m.mzn", "-o", "m.proof").stdout
    assert "exactly 3 solutions" in cli("verify", "m.mzn", "--proof", "m.proof").stdout
    assert cli("count", "m.mzn", "--workers", "2").stdout == "3\n"


def test_a_hint_takes_the_models_own_indices(cli):
    Path("m.mzn").write_text(RISING)
    cli("hint", "m.mzn", "--known", "-", stdin="q[1] = 1")
    assert cli("hint", "m.mzn", "--known", "-", stdin="q[1] = 2", code=1).stdout == (
        "wrong: q[1] = 2\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        "var 1..3: x :: add_to_output; var 1..3: y;",
        "var 1..3: x; var 1..3: y :: no_output; output [show(x)];",
        "var 1..3: x; var 1..3: y; var int: sum :: add_to_output = x + y; int: n :: output = 1;",
        'var 1..3: x :: add_to_output; include "parts/first.mzn";',
    ],
)
def test_a_solution_is_what_is_declared_whatever_is_output(text):
    Path("parts").mkdir()
    Path("parts/first.mzn").write_text('include "second.mzn"')
    Path("parts/second.mzn").write_text("var 1..3: y ::no_output")
    found = [dict(each) for each in u.solutions(model_of(f"{text} constraint x < y;"))]
    assert sorted(found, key=str) == [{"x": 1, "y": 2}, {"x": 1, "y": 3}, {"x": 2, "y": 3}]


def test_a_solution_is_printed_as_minizinc_writes_it(cli):
    Path("m.mzn").write_text(SETTLED)
    assert cli("solve", "m.mzn").stdout.split("\n\n")[0].splitlines() == [
        "likes = [Ann: G, Bo: B]",
        "s = {1, 3}",
        "o = <>",
        "b = false",
        "g:",
        "    1 2",
        "  ┌─────┐",
        "0 │ 1 2 │",
        "1 │ 2 1 │",
        "  └─────┘",
        "three = 3",
        "same = 1",
    ]


def test_enums_may_come_from_the_data(cli):
    Path("m.mzn").write_text("enum D; array[D] of var D: x; constraint x[U] = V /\\ x[V] = U;")
    Path("d.dzn").write_text("D = {U, V};")
    assert cli("solve", "m.mzn", "d.dzn").stdout.startswith("x = [U: V, V: U]\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("likes[Ann]", [[{"e": "R"}, "36"], [{"e": "G"}, "18"]]),
        ("s", [[{"set": [[1, 2]]}, "18"], [{"set": [1, 3]}, "18"], [{"set": [[2, 3]]}, "18"]]),
        ("card(s)", [[2, "54"]]),
        ("2 in s", [[False, "18"], [True, "36"]]),
        ("o", [[None, "18"], [0, "18"], [1, "18"]]),
        ("b", [[False, "18"], [True, "36"]]),
        ("g[0,2]", [[1, "27"], [2, "27"]]),
        ("sum(g)", [[6, "54"]]),
        ("three", [[3, "54"]]),
    ],
)
def test_a_distribution_is_of_any_part(name, expected):
    model = model_of(MIXED)
    assert plain(u.distribution(model, name)) == plain(expected)


def test_a_name_is_never_taken_for_a_call():
    model = model_of("var set of 1..2: s; var 7..7: cards;")
    assert u.distribution(model, "cards") == {7: 4}


def test_marginals_are_labelled_with_indices_and_members():
    text = " ".join(u.marginals(model_of(MIXED)).picture().text().split())
    assert "likes: R G B Ann 67% 33% 0% Bo 0% 33% 67%" in text
    assert "s: true 1 67% 2 67% 3 67%" in text
    assert "o: <> 18 33%" in text
    assert "g: 1 2 0 1:50% 1:50% 1 1:50% 1:50%" in text


def test_marginals_of_deeper_arrays_come_in_panels():
    model = model_of("array[0..1, 1..1, 2..2] of var bool: c; array[4..4] of var set of 1..1: a;")
    titles = [x for x in u.marginals(model).picture().text().splitlines() if x.endswith(":")]
    assert titles == ["c[0, .., ..]:", "c[1, .., ..]:", "a[4]:"]


def test_over_takes_any_name_and_differences_have_the_models_own(cli):
    model = model_of(MIXED)
    counts = {name: u.count(model, over=[name]) for name in model.named}
    assert counts == {"likes": 3, "s": 3, "o": 3, "b": 2, "g": 2, "three": 1, "same": 2}
    Path("m.mzn").write_text(
        "array[0..0] of var opt bool: a; constraint occurs(a[0]) -> deopt(a[0]);"
    )
    assert cli("unique", "m.mzn", code=1).stdout.splitlines()[-1] in (
        "  a[0]: <> or true",
        "  a[0]: true or <>",
    )


def test_samples_and_optima_are_of_distinct_solutions():
    model = model_of("var opt bool: b; var set of 1..3: s; solve maximize card(s);")
    assert (u.count(model), u.solve(model).objective) == (3, 3)
    assert {each["b"] for each in u.sample(model, 40, seed=1)} == {None, False, True}


def test_steps_quote_the_model():
    steps = u.steps(model_of(SETTLED))
    facts = {str(fact) for step in steps for fact in step.deduced}
    assert {"likes[Ann] = G", "2 in s = false", "o = <>", "b = false", "g[1, 2] = 1"} <= facts
    rules = {str(reason) for step in steps for reason in step.because}
    assert {"sum(i in s)(i) = 4", "b -> 2 in s", "g[i, 1] != g[i, 2] (g[1, 1], g[1, 2])"} <= rules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("known", "wrong"),
    [
        ("likes[Ann] = G, o = <>, b = false, three = 3, same = 1", []),
        ("s = {1, 3}; likes = [Ann: G, Bo: _];\n2 not in s\n7 not in s", []),
        ("g =\n[|    1: 2:\n | 0: 1, 2\n | 1: _, 1 |];", []),
        ("g = array2d(0..1, 1..2, [1, 2, 2, 1])\ng = [[1, 2], [_, _]]", []),
        ("1 .\n2 1", []),
        ("three = 2\nsame = 2\no = 0", ["three = 2", "same = 2", "o = 0"]),
        ("likes = [R, B]\n2 in s", ["likes[Ann] = R", "2 in s = true"]),
        ("s = 1..2", ["2 in s = true", "3 in s = false"]),
        (". 1\n. .", ["g[0, 2] = 1"]),
        ("likes = [Bo: B, Ann: G]\nlikes = [Bo: B]\nlikes = array1d(P, [G, _])", []),
        ("likes = [Bo: G, Ann: B]", ["likes[Ann] = B", "likes[Bo] = G"]),
        ("g = [1: [2, 1], 0: [2: 2, 1: 1]]\ng = [0: [1, _], _]", []),
        ("g = [| 2: 1: | 0: 2, 1 | 1: 1, 2 |]\ng = [| 1: 2, 1 | 0: 1, 2 |]", []),
        ("g = [(1, 1): 2, (0, 1): 2]", ["g[0, 1] = 2"]),
    ],
)
def test_what_is_known_is_written_as_in_minizinc(known, wrong):
    result = u.hint(model_of(SETTLED), known)
    assert ([*map(str, result.wrong)], result.status) == (wrong, "wrong" if wrong else "found")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("known", "message"),
    [
        ("\nlikes = [G]", "line 2: likes has 2 items"),
        ("likes = [1: G, 2: B]", r"likes has the indices Ann\.\.Bo"),
        ("g = array2d(1..2, 1..2, [1, 2, 2, 1])", r"g has the indices 0\.\.1, 1\.\.2"),
        ("g = [[1, 2, 2], [1]]", "g has 2 items along one side, and not 3"),
        ("R in s", "s cannot hold R"),
        ("s = 3", r"write the set s as \{"),
        ("o = -1", "o cannot be -1: write <>"),
        ("likes[Bo] = 3", "cannot be '3'"),
    ],
)
def test_what_cannot_be_known_is_refused(known, message):
    with pytest.raises(u.ModelError, match=message):
        u.hint(model_of(SETTLED), known)


def test_records_and_tuples_go_by_their_fields(cli):
    if minizinc_version() < (2, 7):
        pytest.skip("this needs MiniZinc 2.7")
    model = model_of(
        "enum C = {R, G}; array[0..1] of var record(C: c, tuple(1..2, bool): t): a;\n"
        "constraint a[0].c < a[1].c /\\ a[0].t.1 < a[1].t.1 /\\ a[0].t.2 > a[1].t.2;"
    )
    text = "a = [0: (c: R, t: (1, true)), 1: (c: G, t: (2, false))]"
    assert cli("solve", "m.mzn").stdout.splitlines()[0] == text
    assert u.hint(model, text).status == "solved"
    assert [*map(str, u.hint(model, "a[1] = (t: (1, _))").wrong)] == ["a[1].t.1 = 1"]
    assert u.distribution(model, "a[0].t.2") == {True: 1}
    assert "a[1].c = G, always" in u.marginals(model).picture().text()


def test_a_conflict_is_among_the_models_own_lines():
    result = u.explain(model_of(f"{RISING}\nconstraint q[3] < q[1] \\/ q[1] = q[2];"))
    assert result.rules == ["m.mzn:2", "m.mzn:3"]
    assert result.texts["m.mzn:3"] == ["q[3] < q[1] \\/ q[1] = q[2]"]
    assert u.explain(model_of("var opt bool: b; constraint absent(b);")).status == "unique"


def test_a_model_that_minizinc_finds_impossible_still_has_its_names():
    with pytest.warns(UserWarning, match="inconsistency"):
        model = model_of(f"{RISING}\nconstraint 1 > 2;")
    assert u.count(model, over=["q"]) == 0
    assert u.distribution(model, "q[1]") == {}
    assert u.explain(model).rules == ["m.mzn:3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("array[1..2] of var 0.0..1.0: f;", "^f is a float variable"),
        ("var 1..4: x;\nconstraint x / 2 > 1.2;", "^m.mzn:2: x / 2 > 1.2: this needs a float"),
    ],
)
def test_floats_are_refused(text, message):
    with pytest.raises(u.ModelError, match=message):
        model_of(text)


def test_an_unbounded_variable_is_named_as_in_the_model():
    with pytest.warns(UserWarning, match=r"nothing bounds a\[0\], a\[1\],"):
        model_of("array[0..1] of var int: a;")


def test_a_model_can_go_to_another_process():
    model = cloudpickle.loads(cloudpickle.dumps(model_of(SETTLED)))
    assert u.solve(model).solution["likes"] == [{"e": "G"}, {"e": "B"}]
    assert u.hint(model, "b = 0").status == "found"


@pytest.mark.slow
def test_what_the_first_release_stored_still_opens(cli):
    if minizinc_version() != (2, 6):
        pytest.skip("they were made with MiniZinc 2.6, and another compiles the model otherwise")
    shutil.copytree(STORED, ".", dirs_exist_ok=True)
    assert "exactly 4" in cli("verify", "plain.mzn", "--proof", "plain.proof.gz").stdout
    assert cli("count", "plain.mzn", "--checkpoint", "plain.checkpoint.json").stdout == "4\n"


def test_the_indices_in_a_known_array_are_used():
    model = model_of(RISING)
    for right in "[3: 3, 2: 2, 1: 1]", "[1: 1, 2, 3]", "array1d(1..3, [1, 2, 3])":
        assert u.hint(model, f"q = {right}").status == "solved"
    wrong = u.hint(model, "q = [3: 1, 2: 2, 1: 3]").wrong
    assert [*map(str, wrong)] == ["q[1] = 3", "q[3] = 1"]
    others = "[7: 1, 8: 2, 9: 3]", "[0: 1, 2, 3]", "[1: 1, 1: 2, 3: 3]", "array1d(0..2,[1,2,3])"
    for other in others:
        with pytest.raises(u.ModelError, match=r"q has the indices 1\.\.3"):
            u.hint(model, f"q = {other}")


@pytest.mark.parametrize(
    ("known", "wrong"),
    [
        ("2 in s", ["2 in s = true"]),
        ("s = {1, 2}", ["3 in s = false", "2 in s = true"]),
        ("-7 in s", ["-7 in s = true"]),
        ("2 not in s; 2 in s = false; s = {1, 3}", []),
    ],
)
def test_a_member_that_minizinc_has_ruled_out_is_wrong(known, wrong):
    result = u.hint(model_of("var set of 1..3: s; constraint s = {1, 3};"), known)
    assert ([*map(str, result.wrong)], result.status) == (wrong, "wrong" if wrong else "solved")
