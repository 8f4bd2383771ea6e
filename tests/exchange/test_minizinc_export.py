"""What an exported .mzn says, as text."""

import enum
import re

import pytest

import unriddle as u
from unriddle.exchange.minizinc.writer import write_minizinc
from unriddle.runtime.clock import Clock
from unriddle.runtime.errors import Declined


def statements(model):
    text = re.sub(r"(?m)^%.*", "", u.export(model, "minizinc"))
    return [" ".join(each.split()) for each in text.split(";")[:-1]]


def constraints(model):
    lines = statements(model)
    return [line.removeprefix("constraint ") for line in lines if line.startswith("constraint")]


def test_it_reads_like_the_model():
    model = u.Model()
    q = model.int_array("q", 4, 0, 3)
    model.add(u.all_different(q), u.all_different(q[i] - i for i in range(4)), label="no attack")
    model.add(q[0] > q[3])
    header, text = u.export(model, "mzn").split("\n\n", 1)
    assert "version 1" in header
    assert text == (
        'include "all_different.mzn";\n\n'
        "array[0..3] of var 0..3: q;\n\n"
        "% no attack\n"
        "constraint all_different(q);\n"
        "constraint all_different([q[i] - i | i in 0..3]);\n\n"
        "constraint q[0] > q[3];\n\n"
        "solve satisfy;\n"
    )


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda g, x, p: (x + 1) * x - 2 * g[2, 3] >= 1, "(x + 1) * x - 2 * g[2, 3] >= 1"),
        (lambda g, x, p: x - x // 2 == x % 3, "x - x div 2 = x mod 3"),
        (lambda g, x, p: (x - 3) // 2 == 0, "(x + 1) div 2 - 2 = 0"),
        (lambda g, x, p: x % (x - 4) == 0, "floor_mod(x, x - 4) = 0"),
        (lambda g, x, p: u.implies(p & (x < 2), p | ~p | p), r"p /\ x < 2 -> p \/ not p \/ p"),
        (lambda g, x, p: p == (x != 1), "p <-> x != 1"),
        (lambda g, x, p: g[1].sum() == u.maximum(g[:, 2]), "sum(g[1, ..]) = max(g[.., 2])"),
        (lambda g, x, p: u.all_different(g[:2, 2:]), "all_different(array1d(g[0..1, 2..3]))"),
        (lambda g, x, p: ~u.increasing(g[0]), "not increasing(g[0, ..])"),
        (lambda g, x, p: u.count_of(g[0], x) == 2, "count(g[0, ..], x) = 2"),
        (lambda g, x, p: u.element([5, 6, 7, 8], x) > 5, "[5, 6, 7, 8][x + 1] > 5"),
        (lambda g, x, p: u.circuit(g[0]), "circuit(g[0, ..])"),
        (lambda g, x, p: u.inverse(g[0], g[1]), "inverse(g[0, ..], g[1, ..])"),
        (lambda g, x, p: u.lex_leq(g[0], g[1, :3]), "lex_less(g[0, 0..2], g[1, 0..2])"),
    ],
)
def test_a_rule_is_spelt_as_a_person_would(rule, expected):
    model = u.Model()
    grid, x = model.int_array("g", (3, 4), 0, 3), model.int_var("x", 0, 3)
    model.add(rule(grid, x, model.bool_var("p")))
    assert constraints(model) == [expected]


@pytest.mark.parametrize(
    ("file", "rule"),
    [
        ("all_different_except", lambda x, p: u.all_different(x, ignoring=[0])),
        ("all_equal", lambda x, p: u.all_equal(x)),
        ("strictly_increasing", lambda x, p: u.increasing(x, strict=True)),
        ("table", lambda x, p: u.table(x, [(0, 1, 2)])),
        ("table", lambda x, p: u.predicate(lambda a, b: a < b, x[0], x[1])),
        ("regular", lambda x, p: u.regular(x, {(0, -1): 0, (0, 1): 0}, 0, [0])),
        ("disjunctive", lambda x, p: u.no_overlap(x, [0, 1, x[0]])),
        ("disjunctive_opt", lambda x, p: u.no_overlap(x, [1, 1, 2], present=p)),
        ("cumulative", lambda x, p: u.cumulative(x, [0, 1, x[0]], [1, 2, 1], x[1])),
        ("cumulative_opt", lambda x, p: u.cumulative(x, [1, 1, 2], [1, 2, 1], 2, present=p)),
        ("diffn", lambda x, p: u.no_overlap_2d(x, x[::-1], [1, 1, 2], [1, 2, 1])),
        ("diffn_nonstrict", lambda x, p: u.no_overlap_2d(x, x[::-1], [1, 0, 2], x)),
        ("bin_packing_load", lambda x, p: u.bin_packing(x[:2], [1, 2], [x[2], 2])),
        ("global_cardinality", lambda x, p: u.cardinality(x, {1: 2, 0: x[0]})),
        ("global_cardinality_low_up", lambda x, p: u.cardinality(x, {1: range(1, 3)})),
        ("nvalue", lambda x, p: ~(u.count_distinct(x) == 2)),
        ("value_precede_chain", lambda x, p: u.value_precedence(x, [2, 0])),
        ("lex_lesseq", lambda x, p: u.lex_leq(x, p) | p[0]),
    ],
)
def test_a_global_constraint_stays_whole(file, rule):
    model = u.Model()
    model.add(rule(model.int_array("x", 3, -1, 2), model.bool_array("p", 3)))
    assert statements(model)[0] == f'include "{file}.mzn"'
    assert any(f"{file.removesuffix('_opt')}(" in each for each in constraints(model))


def test_dictionaries_and_named_values_keep_their_names():
    model, Pet = u.Model(), enum.Enum("Pet", "cat dog")  # noqa: N806
    pet = model.enum_dict("pet", ["Ann", "Bo"], Pet)
    model.add(pet["Ann"] != Pet.dog, model.bool_dict("on", [(-1, 2)])[-1, 2])
    assert statements(model)[2:-1] == [
        "var {cat, dog}: pet_Ann",
        "var {cat, dog}: pet_Bo",
        "var bool: on_minus1_2",
        "constraint pet_Ann != dog",
        "constraint on_minus1_2",
    ]


def test_a_name_that_needs_no_mending_is_kept_from_one_that_does():
    model = u.Model()
    for name in "a b", "a_b", "solve", "größe", "first_fail":
        model.bool_var(name)
    names = ["a_b_1", "a_b", "v_solve", "gro_e", "v_first_fail"]
    assert write_minizinc(model, Clock()).outputs == {name: [at] for at, name in enumerate(names)}


def test_only_the_stated_search_is_written():
    model = u.Model()
    x, p = model.int_array("x", 2, 0, 3), model.bool_array("p", 2)
    model.maximize(x[0] - x[1])
    assert statements(model)[-1] == "solve maximize x[0] - x[1]"
    model.search(x, "first_fail", "split")
    model.search(p)
    assert statements(model)[-1] == (
        "solve :: seq_search([int_search(x, first_fail, indomain_split), "
        "bool_search(p, input_order, indomain_min)]) maximize x[0] - x[1]"
    )


def test_a_preference_keeps_its_label():
    model = u.Model()
    model.prefer(model.int_var("hour", 9, 17) < 12, weight=2, label="mornings")
    assert "% mornings\nvar bool: wish_1 = hour < 12;" in u.export(model, "minizinc")


@pytest.mark.parametrize(
    "step",
    [
        lambda term, x: u.maximum([term, x]) % 3 + u.minimum([term, x]) % 2,
        lambda term, x: u.element([x, term, 1], term) // (x - 1) % 3,
        lambda term, x: u.if_then_else((term > 1) | (term < x), 1, 0),
        lambda term, x: term + x,
    ],
)
def test_deep_and_shared_terms_take_linear_room(step):
    def size(depth):
        model = u.Model()
        term = x = model.int_var("x", 0, 2)
        for _ in range(depth):
            term = step(term, x)
        model.add((term == 1) | (x == 0))
        return len(u.export(model, "minizinc"))

    assert size(1100) < 13 * size(100)


def test_a_number_that_could_overflow_is_declined():
    model = u.Model()
    x = model.int_var("x", 0, 50_000)
    model.add(x * x % 7 == 1)
    with pytest.raises(Declined, match="32 bits"):
        u.export(model, "minizinc")
    assert "x * x mod 7 = 1" in write_minizinc(model, Clock(), largest=2**62).text


def test_a_black_box_with_too_many_cases_is_declined():
    model = u.Model()
    model.add(u.predicate(lambda xs: xs == sorted(xs), model.int_array("x", 7, 0, 9)))
    with pytest.raises(Declined, match="1,000,000 rows"):
        u.export(model, "minizinc")
