"""Setup times between the tasks of a `no_overlap`."""

import itertools
import pickle
import random

import numpy as np
import pytest

import unriddle as u
from unriddle.constraints.scheduling import NoOverlap, OptionalNoOverlap
from unriddle.core.shapes import Shapes
from unriddle.fuzzing import meanings

# From 0 to 2 takes longer than it does by way of 1.
SETUPS = [[0, 0, 3], [1, 0, 0], [0, 0, 0]]


def schedule(setups=SETUPS):
    """A model with an optional task and one that may be empty, and its solutions."""
    model = u.Model()
    starts = [model.int_var(name, 0, last) for name, last in zip("abc", (2, 2, 4), strict=True)]
    length, on = model.int_var("length", 0, 1), model.bool_var("on")
    model.add(u.no_overlap(starts, [1, length, 1], present=[on, True, True], setups=setups))
    every = itertools.product(*(v.domain for v in model.variables))
    return model, [
        v for v in every if meanings.no_overlap(v[:3], [1, v[3], 1], [v[4], 1, 1], setups)
    ]


@pytest.mark.parametrize("solver", ["backtrack", "learn:checking=true", "cpsat", "frontier"])
def test_the_solutions_are_those_of_brute_force(solver):
    model, expected = schedule()
    assert sorted(each.assignment for each in u.solutions(model, solver=solver)) == expected


def test_the_count_is_proved_and_stored_for_these_setups_only():
    (model, expected), (other, _) = schedule(), schedule(np.transpose(SETUPS))
    u.prove(model, "proof")
    assert u.verify(model, "proof")
    assert u.count(model, solver="backtrack", checkpoint="run") == len(expected)
    assert u.count(pickle.loads(pickle.dumps(model)), checkpoint="run") == len(expected)
    with pytest.raises(u.ModelError, match="model"):
        u.verify(other, "proof")
    with pytest.raises(u.ModelError, match="model"):
        u.count(other, checkpoint="run")


def test_a_setup_holds_across_a_task_between_the_two():
    holds = u.no_overlap([0, 0, 0], [1, 1, 1], setups=SETUPS).meaning
    assert [holds([0, 1, last, 1, 1, 1]) for last in (2, 3, 4)] == [False, False, True]


def test_the_meaning_is_the_plain_one_on_longer_schedules():
    rng, verdicts = random.Random(0), set()
    for _ in range(200):
        setups = [rng.choices([0, 1, 2, 9], k=6) for _ in range(6)]
        starts, lengths = rng.sample(range(40), 6), rng.choices(range(-1, 4), k=6)
        verdicts.add(expected := meanings.no_overlap(starts, lengths, setups=setups))
        assert u.no_overlap(starts, lengths, setups=setups).meaning(starts + lengths) == expected
    assert verdicts == {False, True}


def test_it_decomposes_into_the_plain_constraint_and_a_choice_for_each_pair_with_a_setup(x):
    for present, kind, absent in (None, NoOverlap, 0), (x > 0, OptionalNoOverlap, 2):
        plain, *pairs = u.no_overlap(x, [1, 1, 1], present=present, setups=SETUPS).decompose().args
        assert type(plain) is kind
        assert [len(pair.args) for pair in pairs] == [absent + 2] * 2


@pytest.mark.parametrize("setups", [np.zeros((3, 3)), np.eye(3, dtype=int)])
def test_no_setup_between_any_two_gives_the_plain_constraint(x, setups):
    assert type(u.no_overlap(x, x, setups=setups)) is NoOverlap
    assert type(u.no_overlap(x, x, present=x > 0, setups=setups)) is OptionalNoOverlap


def test_two_are_the_same_if_their_setups_are_however_they_were_given(x):
    shapes, views = Shapes(), (dict(enumerate(row)).values() for row in SETUPS)
    forms = SETUPS, np.array(SETUPS), np.array(SETUPS, float), u.Array.of(SETUPS), views
    (number,) = {shapes.number(u.no_overlap(x, x, setups=each)) for each in forms}
    assert shapes.number(u.no_overlap(x, x, setups=np.transpose(SETUPS))) != number


def test_it_is_printed_as_it_is_written(m, x):
    names = {"no_overlap": u.no_overlap, "x": x, "on": m.bool_var("on")}
    for text in [
        "no_overlap([x[0], x[1]], [1, 2], setups=[[0, 3], [4, 0]])",
        "no_overlap([x[0], x[1]], [1, 2], present=[on, (~on)], setups=[[0, 3], [4, 0]])",
    ]:
        assert repr(eval(text, names)) == text
    assert repr(u.no_overlap([0] * 4, [1] * 4, setups=[[1] * 4] * 4)).endswith("setups=...)")


@pytest.mark.parametrize(
    ("setups", "advice"),
    [
        (3, "setups is of type int: give 2 lists of 2 numbers"),
        ([[0, 1]], "setups has 1 row: give 2 lists"),
        ([1, 2], r"setups\[0\] is of type int"),
        ([[0, 1], [1, 0, 2]], r"setups\[1\] has 3 numbers"),
        ({0: [0, 1], 1: [1, 0]}, "type dict: .* in the order of the starts"),
        ([{0, 1}, {0, 2}], "type set"),
        ([[0, -1], [1, 0]], r"setups\[0\]\[1\] is -1, .* write 0"),
        ([[0, 1], [0.5, 0]], r"setups\[1\]\[0\]: 0.5 .* scale fractions up"),
        ([[0, u.Model().int_var("gap", 0, 1)], [1, 0]], "a plain integer"),
    ],
)
def test_a_slip_is_refused_with_advice(x, setups, advice):
    with pytest.raises(u.ModelError, match=advice):
        u.no_overlap(x[:2], [1, 1], setups=setups)
