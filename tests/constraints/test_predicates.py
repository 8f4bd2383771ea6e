import functools
import operator

import numpy as np
import pytest
from samples import TRIPLES, found

import unriddle as u


@pytest.mark.slow
@pytest.mark.parametrize(
    "test",
    [
        lambda v: (e > 0 for e in v),
        lambda v: map(bool, v),
        lambda v: v.sort,
        lambda v: "False",
        lambda v: [e > 0 for e in v],
        lambda v: (v[0] > 0,),
        lambda v: np.array(v) > 0,
    ],
)
@pytest.mark.parametrize("ask", [u.count, u.check])
def test_a_predicate_that_would_always_be_true_is_refused(m, x, test, ask):
    m.add(u.predicate(test, x))
    with pytest.raises(u.ModelError, match="returned"):
        ask(m)


@pytest.mark.parametrize("test", [lambda v: sum(v) % 2, lambda v: np.sum(v) % 2 == 1])
def test_a_predicate_may_return_a_number(m, x, test):
    m.add(u.predicate(test, x))
    assert found(m) == [v for v in TRIPLES if sum(v) % 2]


def test_a_constraint_that_would_always_be_violated_is_refused(m, x):
    class Positive(u.Constraint):
        def meaning(self, values):
            return all(values)

        def violated(self, values):
            return (value == 0 for value in values)

    m.add(Positive(x))
    with pytest.raises(u.ModelError, match=r"Positive\.violated returned"):
        u.count(m, solver="python-constraint")


@pytest.mark.parametrize(
    "program",
    [
        "for i in range(3): m.add(predicate(lambda v: v == i, x[i]))",
        "m.add(predicate(lambda v: v == i, x[i]) for i in range(3))",
        "for i in range(3): m.add(predicate(lambda v, f=lambda v: v == i: f(v), x[i]))",
        "for i in range(3): m.add(predicate(cache(lambda v: v == i), x[i]))",
        "for i in range(3): m.add(predicate(partial(call, lambda v: v == i), x[i]))",
        "for i in range(3):\n class C(Constraint):\n  def meaning(self, v): return v[0] == i\n"
        " m.add(C([x[i]]))",
        "class C(Constraint):\n def __init__(self, f, x): super().__init__([x]); self.f = f\n"
        " def meaning(self, v): return self.f(v[0])\n"
        "m.add(C(lambda v: v == i, x[i]) for i in range(3))",
        "def same(v): return v == i\nfor i in range(3): m.add(~predicate(lambda v: same(v), x[i]))",
        "for i in range(3): m.add(predicate(lambda v: any(v == i for _ in 'a'), x[i]))",
    ],
)
@pytest.mark.parametrize("ask", [u.solve, u.unique, lambda m: u.export(m, "flatzinc")])
def test_a_loop_variable_that_a_predicate_reads_late_is_refused(m, x, program, ask):
    exec(
        program,
        {**vars(operator), **vars(functools), **vars(u), "__name__": "mine", "m": m, "x": x},
    )
    with pytest.raises(u.ModelError, match=r"reads i, which has changed.*i=i"):
        ask(m)


def test_a_predicate_that_keeps_its_own_values_is_left_in_peace(m, x):
    calls = 0

    def counted(v):
        nonlocal calls
        calls += 1
        return v >= least

    for i in range(3):
        m.add(u.predicate(lambda v, i=i: v == i, x[i]), u.predicate(counted, x[i]))
    least = 0
    assert found(m) == found(m) == [(0, 1, 2)]


def test_a_helper_may_fill_in_what_the_predicate_reads(m, x):
    allowed = None

    def load():
        nonlocal allowed
        allowed = {1}
        return True

    m.add(u.predicate(lambda v: load() and v in allowed, each) for each in x)
    assert found(m) == found(m) == [(1, 1, 1)]


def test_a_late_read_is_refused_in_a_term_that_is_no_part_of_the_model(m, x):
    total = sum([u.predicate(lambda v: v == i, x[i]) for i in range(3)])  # noqa: B023
    for ask in (lambda: u.distribution(m, total)), (lambda: u.solve(m).solution[total]):
        with pytest.raises(u.ModelError, match="reads i, which has changed"):
            ask()


def test_a_predicate_that_would_use_up_an_iterator_is_refused(m, x):
    allowed = map(int, ["2", "0"])
    m.add(u.predicate(lambda v: v in allowed, x[0]))
    with pytest.raises(u.ModelError, match=r"reads allowed, .* make it a list"):
        u.count(m)


def test_a_model_watches_only_the_constraints_that_run_a_users_code():
    class Odd(u.Constraint):
        def meaning(self, values):
            return values[0] % 2 == 1

    model = u.Model()
    x = model.int_array("x", 2, 0, 3)
    odd, small = Odd([x[0]]), u.predicate(lambda value: value < 2, x[1])
    model.add(u.all_different(x), odd | u.increasing(x), small)
    assert {*map(id, model._callers)} == {id(odd), id(small)}
