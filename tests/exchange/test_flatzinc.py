import random
import re
import subprocess
import warnings
from pathlib import Path

import pytest
from samples import SAMPLE, needs_gecode

import unriddle as u
from unriddle.core.operands import flattened
from unriddle.exchange.flatzinc import builtins
from unriddle.exchange.flatzinc.reader import read_flatzinc
from unriddle.fuzzing.generator import Case

STANDARD = {
    name: entry.kinds
    for name, entry in builtins._CONDITIONS.items()
    if re.match("int|bool|array|set", name)
}


CALLS = [
    *(
        (name, kinds)
        for name, kinds in STANDARD.items()
        if not name.endswith(("and", "or")) or name == "array_bool_xor"
    ),
    *((name, kinds + "b") for name, kinds in STANDARD.items() if name.endswith(("and", "or"))),
    *(
        (f"{name}_{form}", kinds + "b")
        for name, kinds in STANDARD.items()
        if not name.endswith(("and", "or"))
        for form in ("reif", "imp")
        if (name, form) != ("bool_clause", "imp")  # Gecode 6.2 takes that for an equivalence.
    ),
    *(
        (name, kinds[::-1] if "imum" in name else kinds)
        for name, (kinds, _) in builtins._FUNCTIONS.items()
        if not re.search("pow|nonshifted|unriddle", name)
    ),
]


def test_a_file_is_solved_in_its_own_order_and_counted_over_its_outputs():
    model = read_flatzinc(SAMPLE)
    assert dict(u.solve(model).solution) == {"x": 3, "alias": 3, "b": 1, "grid": [[3, 7], [6, 3]]}
    assert u.check(model).count == 3


@pytest.mark.slow
@needs_gecode
@pytest.mark.parametrize(("name", "kinds"), CALLS)
def test_each_builtin_means_what_gecode_takes_it_to(name, kinds):
    declarations = []

    def variable(kind):
        declarations.append(
            f"var {'bool' if kind in 'bB' else '-3..3'}: v{len(declarations)} :: output_var;"
        )
        return f"v{len(declarations) - 1}"

    fixed = {"N": "[2, -3]", "s": "{-2, 0, 1}"}
    if "element" in name and "var" not in name:
        fixed |= {"I": "[3, -1]", "B": "[true, false]"}
    args = [
        fixed.get(k) or (f"[{variable(k)}, {variable(k)}]" if k.isupper() else variable(k))
        for k in kinds
    ]
    if name.startswith("int_lin"):
        args[2] = "1"
    text = "\n".join([*declarations, f"constraint {name}({', '.join(args)});", "solve satisfy;"])
    Path("m.fzn").write_text(text)
    printed = subprocess.check_output(["fzn-gecode", "-a", "m.fzn"], text=True)
    printed = printed.replace("true", "1").replace("false", "0").split("----------")[:-1]
    expected = {tuple(map(int, re.findall(r"= (-?\d+)", block))) for block in printed}
    assert {tuple(solution.values()) for solution in u.solutions(read_flatzinc(text))} == expected


def test_powers_follow_the_specification():
    text = "var -2..2: a :: output_var; var -2..2: b :: output_var; var int: c :: output_var;"
    found = u.solutions(read_flatzinc(text + "constraint int_pow(a, b, c); solve satisfy;"))
    expected = {(a, b, int(a**b)) for a in range(-2, 3) for b in range(-2, 3) if a or b >= 0}
    assert {tuple(solution.values()) for solution in found} == expected


def test_unbounded_variables_are_inferred_or_else_assumed_aloud():
    square = "var 50000..50000: x; var int: z :: output_var;"
    square += "constraint int_times(x, x, z); solve satisfy;"
    with warnings.catch_warnings(action="error"):
        assert u.solve(read_flatzinc(square)).solution["z"] == 2_500_000_000
    with pytest.warns(UserWarning, match="nothing bounds z"):
        model = read_flatzinc("var int: z; constraint int_le(5, z); solve minimize z;")
    assert u.solve(model).objective == 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(300))
def test_random_models_survive_export_and_import(seed):
    case = Case(seed)
    try:
        text = u.export(case.model, "flatzinc")
    except u.Declined as refusal:
        assert "bits" in str(refusal)
        return
    found = [tuple(flattened(each.values())) for each in u.solutions(read_flatzinc(text))]
    assert sorted(found) == sorted(case.expected)


def test_awkward_names_stay_names():
    model = u.Model()
    model.add(
        u.increasing(
            [model.int_var(n, 0, 3) for n in ("var", "a;\nb", "a__b", "X_i0")], strict=True
        )
    )
    assert list(u.solve(read_flatzinc(u.export(model, "flatzinc"))).solution.values()) == [
        0,
        1,
        2,
        3,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nvar 0.0..1.0: f;\nsolve satisfy;", "line 2: f is a float"),
        ("\nvar set of 1..3: s;\nsolve satisfy;", "line 2: s is a set"),
        ("var 1..2: x;\nconstraint magic(x);\nsolve satisfy;", "line 2: the predicate magic"),
        ("var 1..2: x;\nconstraint int_le(x, y);\nsolve satisfy;", "line 2: y is not declared"),
        ("var 1..2: x;\nconstraint int_le(x", "line 2: .*cut short"),
        ("var 1..2: x;", "no solve item"),
        ("predicate p(int: a)\nconstraint int_lt(2, 1);\nsolve satisfy;", "line 1: expected ;"),
        ("constraint f(" + "[" * 100_000 + ");", "nested"),
        ("array [1..99999999999] of var int: x; solve satisfy;", "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(u.ModelError, match=message):
        read_flatzinc(text)


def test_damaged_files_give_a_model_or_a_message():
    rng, outcomes = random.Random(1), set()
    tokens = re.findall(
        r"\w+|::|\.\.|\s+|.",
        SAMPLE + "constraint unriddle_regular([x], 1, 2, [1, 1], 1, 1..1); int_pow 1.5 {} []",
    )
    for _ in range(6000):
        damaged = re.findall(r"\w+|::|\.\.|\s+|.", SAMPLE)
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(damaged))
            damaged[start : start + rng.choice([0, 1, 1, 1, 5, 999])] = rng.sample(
                tokens, rng.choice([0, 1, 1])
            )
            damaged.append(" ")
        try:
            with warnings.catch_warnings(action="ignore"):
                outcomes.add(type(read_flatzinc("".join(damaged))))
        except u.ModelError as error:
            outcomes.add(str(error)[:5])
    assert outcomes == {u.Model, "line "}


def test_a_search_that_cannot_be_followed_is_named():
    with pytest.warns(UserWarning, match="restart_luby"):
        read_flatzinc("var 1..2: x; solve :: restart_luby(5) satisfy;")
    with pytest.warns(UserWarning, match="no impact"):
        read_flatzinc("var 1..2: x; solve :: int_search([x], impact, indomain, complete) satisfy;")
