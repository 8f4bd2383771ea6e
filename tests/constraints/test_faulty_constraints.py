"""A slip in a user's `decompose` or `violated` never becomes an answer or a proof."""

from itertools import pairwise, product

import pytest

import unriddle as u
from unriddle.search import verified as search


class Apart(u.Constraint):
    def meaning(self, values):
        return abs(values[0] - values[1]) >= 2

    def decompose(self):
        return self.args[0] - self.args[1] >= 2


class Wrapped(Apart):
    def decompose(self):
        return Apart(self.args)


class Smooth(u.Constraint):
    """A decomposition with `skipped` pairs left out, or with a smaller `step`, has a slip."""

    def __init__(self, xs, step=1, skipped=0):
        super().__init__(xs)
        self.step, self.skipped = step, skipped

    def meaning(self, values):
        return all(abs(a - b) <= 1 for a, b in pairwise(values))

    def decompose(self):
        return [abs(a - b) <= self.step for a, b in pairwise(self.args[self.skipped :])]


class Even(u.Constraint):
    def __init__(self, x, remainders):
        super().__init__([x])
        self.remainders = remainders

    def meaning(self, values):
        return values[0] % 2 == 0

    def decompose(self):
        (x,) = self.args
        half, rest = u.auxiliary(0, x.hi), u.auxiliary(*self.remainders)
        return u.Decomposition(rest % 2 == 0, [x == 2 * half + rest])


@pytest.fixture(params=[Apart, Wrapped])
def slipped(request, m):
    m.add(request.param([m.int_var("a", 0, 1), m.int_var("b", 0, 3)]))
    return m


@pytest.mark.parametrize(
    "ask",
    [
        u.solve,
        u.count,
        u.unique,
        u.explain,
        u.hint,
        u.marginals,
        lambda m: u.distribution(m.with_rules([]), m.conditions[0]),
        lambda m: u.sample(m, 1),
        lambda m: u.count(m, solver="frontier"),
        lambda m: u.count(m, workers=2),
        lambda m: u.count(m, checkpoint="c.json"),
        lambda m: u.solve(m, prove=True),
        lambda m: u.prove(m, "proof"),
        lambda m: u.export(m, "dimacs"),
    ],
)
def test_it_is_refused_with_the_values_on_which_the_two_differ(slipped, ask):
    with pytest.raises(u.ModelError, match=r"on \[0, 2\] it gives False, and its meaning is True"):
        ask(slipped)


def test_the_meaning_alone_gives_the_right_count_and_check_blames_the_rest(slipped):
    assert u.count(slipped, solver="exhaustive") == 3
    report = u.check(slipped, ["backtrack", "learn"], shrink=False)
    assert report.verdict == "disagree"
    assert "the decomposition of Apart is wrong" in report.disagreements[0].text


def test_a_proof_that_was_made_from_it_is_refused(slipped, monkeypatch):
    monkeypatch.setattr(search, "exhaust_constraints", lambda *_: None)
    assert u.prove(slipped, "proof").claim == "unsatisfiable"
    with pytest.raises(u.ModelError, match="decomposition of Apart is wrong"):
        u.verify(slipped, "proof")


@pytest.mark.parametrize("slip", [{"step": 0}, {"step": 2}, {"skipped": 1}])
@pytest.mark.parametrize("hi", [9, 10**9])
def test_a_sample_finds_a_slip_in_a_constraint_that_chance_would_never_meet(m, slip, hi):
    m.add(Smooth(m.int_array("x", 20, 0, hi), **slip))
    with pytest.raises(u.ModelError, match="decomposition of Smooth is wrong"):
        u.solve(m)


def test_one_slip_is_found_among_many_sound_constraints(m):
    x = m.int_array("x", 3000, 0, 9)
    m.add(Smooth(x[i : i + 2], step=1 + (i == 1234)) for i in range(2999))
    with pytest.raises(u.ModelError, match="decomposition of Smooth is wrong"):
        u.solve(m)


@pytest.mark.parametrize(
    ("remainders", "fault"), [((0, 0), "cannot be met"), ((0, 2), "in 2 ways")]
)
@pytest.mark.parametrize("hi", [8, 10**12])
def test_auxiliaries_must_have_exactly_one_value_however_wide(m, remainders, fault, hi):
    m.add(Even(m.int_var("x", 0, hi), remainders))
    with pytest.raises(u.ModelError, match=fault):
        u.solve(m)


def test_a_sound_one_is_proved_if_every_case_can_be_tried(m):
    x = m.int_array("x", 4, 0, 9)
    m.add(Smooth(x), Even(x[0], (0, 1)))
    cases = product(range(0, 10, 2), *[range(10)] * 3)
    expected = sum(all(abs(a - b) <= 1 for a, b in pairwise(case)) for case in cases)
    assert u.prove(m, "proof").count == u.verify(m, "proof").count == expected
    m.add(Smooth(m.int_array("y", 7, 0, 9)))
    assert u.solve(m)
    with pytest.raises(u.Declined, match="over 1,000,000 ways"):
        u.prove(m, "proof")


def test_a_proof_finds_a_slip_that_a_sample_would_miss(m):
    class NotThat(u.Constraint):
        def meaning(self, values):
            return list(values) == [137, 251]

        def decompose(self):
            return False

    m.add(NotThat(m.int_array("x", 2, 0, 300)))
    with pytest.raises(u.ModelError, match=r"on \[137, 251\]"):
        u.prove(m, "proof")


def test_a_test_of_partial_values_that_rules_out_too_much_is_refused(m):
    class Total(u.Constraint):
        def meaning(self, values):
            return sum(values) <= 1

        def violated(self, values):  # It forgets that the rest may be negative.
            return sum(value for value in values if value is not None) > 1

    m.add(Total(m.int_array("x", 3, -2, 2)))
    with pytest.raises(u.ModelError, match=r"Total\.violated rules out \[.*None"):
        u.count(m, solver="frontier")


def test_steps_do_not_rest_on_it_whichever_back_end_found_the_solution(slipped):
    slipped.add(slipped["a"] > 0)
    with pytest.raises(u.ModelError, match="decomposition of Apart is wrong"):
        u.steps(slipped, solver="exhaustive")


@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_sample_meets_a_constraint_on_distinct_values(m, is_sorted):
    class EveryDigit(u.Constraint):
        def meaning(self, values):
            return (list if is_sorted else sorted)(values) == [*range(1, 10)]

        def decompose(self):
            return [u.all_different(self.args), *(x < 9 for x in self.args)]

    m.add(EveryDigit(m.int_array("x", 9, 1, 9)))
    with pytest.raises(u.ModelError, match="decomposition of EveryDigit is wrong"):
        u.solve(m)


def test_a_meaning_need_not_take_values_that_other_rules_exclude(m):
    class Lookup(u.Constraint):
        def meaning(self, values):
            return [3, 1, 2][values[0]] == values[1]

        def decompose(self):
            return u.element([3, 1, 2], self.args[0]) == self.args[1]

    a, b = m.int_var("a", 0, 5), m.int_var("b", 0, 3)
    m.add(a < 3, Lookup([a, b]))
    assert u.count(m, solver="backtrack") == u.prove(m, "p").count == 3
