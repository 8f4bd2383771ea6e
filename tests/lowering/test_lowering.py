import itertools

import pytest

import unriddle as u
from unriddle.constraints.difference import AllDifferent
from unriddle.lowering import lower
from unriddle.lowering.flat import NO_RULE, Linear, Native, Times
from unriddle.lowering.posters import EVERY_USE, Poster
from unriddle.runtime.clock import Clock


@pytest.fixture
def model():
    model = u.Model()
    model.int_array("x", 3, 0, 5)
    model.bool_var("flag")
    return model


def test_each_primitive_remembers_its_rule(model):
    x, y, z = model["x"]
    model.add(x < y, y * z == 6, x + z != 4)
    model.minimize(x + 2 * y)
    made = [(type(each), each.rule) for each in lower(model, {}, Clock()).primitives]
    assert {(Linear, 0), (Times, 1), (Linear, 2), (Linear, NO_RULE)} == set(made)


def test_a_back_end_that_declines_names_the_rule(model):
    x, y, z = model["x"]
    model.add(x < y)
    model.add(y * 2**70 + z <= x * 3**44, label="the huge one")
    with pytest.raises(u.Declined, match=r"bits.*\(in the huge one\)"):
        u.solve(model, solver="cpsat")


@pytest.mark.parametrize("accepted", [(), *itertools.combinations(EVERY_USE, 1), EVERY_USE])
def test_a_node_is_kept_whole_for_just_the_uses_that_are_accepted(model, accepted):
    x, y, z = model["x"]
    flag = model["flag"]
    model.add(u.all_different([x, y, z]), u.implies(flag, u.all_different([x, y + 1])))
    model.add(flag == u.all_different([y, z + 2]))
    flat = lower(model, {AllDifferent: Poster(print, uses=accepted)}, Clock())
    uses = {each.rule: each.use for each in flat.primitives if isinstance(each, Native)}
    # A back end that can reify a constraint can do all that is asked of it in that way.
    fallback = "reified" if "reified" in accepted else None
    wanted = [use if use in accepted else fallback for use in EVERY_USE]
    wanted[0] = "required" if "required" in accepted else None
    assert [uses.get(rule) for rule in range(3)] == wanted


@pytest.mark.parametrize("solver", ["backtrack", "learn", "cpsat", "frontier", "exhaustive"])
def test_an_expression_nested_thousands_deep(solver):
    model = u.Model()
    x = model.int_var("x", 0, 3)
    term, values = x, list(range(4))
    for step in range(1500):
        term = abs(term - step % 3)
        values = [abs(value - step % 3) for value in values]
    model.add(term == values[2])
    assert u.count(model, solver=solver) == values.count(values[2])


@pytest.mark.parametrize("solver", ["auto", "backtrack", "cpsat"])
@pytest.mark.parametrize(
    "rules",
    [
        lambda x, y, z: [x > y, y > x],
        lambda x, y, z: [x + 1 <= y, y <= z, z == x],
        lambda x, y, z: [u.increasing([x, y, z, x], strict=True)],
        lambda x, y, z: [2 * x > 3 * y, 3 * y > 2 * x],
    ],
)
def test_inequalities_that_contradict_round_a_cycle_do_not_stall(solver, rules):
    model = u.Model()
    model.add(rules(*model.int_array("x", 3, 0, 10**9)))
    assert u.count(model, solver=solver, time_limit=30) == 0
