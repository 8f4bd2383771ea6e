import itertools
import math
import operator
import random
import shutil
from fractions import Fraction

import pytest

import unriddle as u

ENGINES = ["learn", "backtrack", "sat", "cpsat"]
M32, M64 = 2**32 - 1, 2**64 - 1
RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.ge]


def pair(ours, plain=None):
    return ours, plain or ours


def shift(move):
    def plain(a, b):
        if b < 0:
            raise ArithmeticError
        return move(a, b)

    return move, plain


OPERATIONS = [
    *[pair(u.bit_and, operator.and_), pair(u.bit_or, operator.or_)] * 2,
    *[pair(u.bit_xor, operator.xor)] * 3,
    *map(pair, [operator.add, operator.sub, operator.mul]),
    pair(lambda a, b: u.maximum([a, b]), max),
    pair(lambda a, b: abs(a) - b),
    pair(lambda a, b: u.if_then_else(a < b, a, -b), lambda a, b: a if a < b else -b),
    pair(lambda a, b: u.element([a, b, -7, 2], b % 4), lambda a, b: [a, b, -7, 2][b % 4]),
    pair(lambda a, b: (a + b) % 16),
    pair(lambda a, b: (a * 7 - b) // 4),
    pair(lambda a, b: abs(a) % 10 + abs(b) // 3),
]


def random_term(rng, variables, depth):
    """An expression, and its meaning as a function of the variables' values."""
    if not depth:
        if rng.random() < 0.8:
            place = rng.randrange(len(variables))
            return variables[place], lambda values: values[place]
        constant = rng.choice([-6, -1, 0, 3, 255, M32, -(2**40)])
        return variables[0] * 0 + constant, lambda values: constant
    (a, left), (b, right) = (random_term(rng, variables, depth - 1) for _ in "ab")
    if rng.random() < 0.25:
        ours, plain = shift(rng.choice([operator.lshift, operator.rshift]))
        places = rng.choice([0, 1, 5, 33, None])
        if places is None:
            return ours(a, b % 8), lambda values: plain(left(values), right(values) % 8)
        return ours(a, places), lambda values: plain(left(values), places)
    ours, plain = rng.choice(OPERATIONS)
    return ours(a, b), lambda values: plain(left(values), right(values))


def listed(model, solver):
    return sorted(tuple(s[x] for x in model.variables) for s in u.solutions(model, solver=solver))


def brute_force(model, holds):
    def is_true(values):
        try:
            return holds(*values)
        except ArithmeticError:
            return False

    return [*filter(is_true, itertools.product(*(x.domain for x in model.variables)))]


@pytest.mark.parametrize("solver", ["learn", "sat", "learn:without=all"])
@pytest.mark.parametrize("seed", range(12))
def test_random_conditions_on_words_of_any_size_match_python(seed, solver):
    rng, model = random.Random(seed), u.Model()
    starts = [0, -3, 2**31 - 2, -(2**32) - 2, 2**63 - 3, M64 - 5]
    variables = [model.int_var(name, lo := rng.choice(starts), lo + 5) for name in "xy"]
    (a, left), (b, right) = (random_term(rng, variables, 2) for _ in "ab")
    relation, truth = rng.choice(RELATIONS), rng.random() < 0.5
    condition = relation(u.bit_xor(a, 1), b)
    model.add(condition if truth else ~condition)
    expected = brute_force(model, lambda *v: relation(left(v) ^ 1, right(v)) == truth)
    assert listed(model, solver) == expected


@pytest.mark.parametrize("solver", [*ENGINES, "frontier", "exhaustive", "python-constraint"])
def test_undefined_operands_and_negative_shifts_falsify_their_condition(solver):
    for truth, (move, plain) in itertools.product(
        [True, False], map(shift, [operator.lshift, operator.rshift])
    ):
        model = u.Model()
        x, y = model.int_var("x", -5, 4), model.int_var("y", -2, 4)
        condition = u.bit_xor(move(x, y), 6 // x) > 1
        model.add(condition if truth else ~condition)
        holding = brute_force(model, lambda x, y, plain=plain: plain(x, y) ^ 6 // x > 1)
        every = brute_force(model, lambda x, y: True)
        assert listed(model, solver) == [v for v in every if (v in holding) == truth]


def xorshift(x, xor=operator.xor):
    x = xor(x, (x << 13) % 2**64)
    x = xor(x, x >> 7)
    return xor(x, (x << 17) % 2**64)


@pytest.mark.parametrize("solver", [*ENGINES, "auto"])
def test_a_64_bit_generator_is_undone(solver):
    model, secret = u.Model(), 0xFEDCBA9876543210
    x = model.int_var("x", 1, M64)
    model.add(
        xorshift(x, u.bit_xor) * 0x2545F4914F6CDD1D % 2**64
        == xorshift(secret) * 0x2545F4914F6CDD1D % 2**64
    )
    assert listed(model, solver) == [(secret,)]


def test_tangled_parities_are_solved_without_search():
    model, secret = u.Model(), 0x0123456789ABCDEF
    x = state = model.int_var("x", 0, M64)
    plain = secret
    for _ in range(80):
        state, plain = xorshift(state, u.bit_xor), xorshift(plain)
        model.add(u.bit_and(state >> 20, 1) == plain >> 20 & 1)
    result = u.solve(model, solver="learn", time_limit=30)
    assert (result.solution[x], result.stats["nodes"]) == (secret, 1)


def test_counts_of_ones_keep_their_parity():
    def ones(word):
        return sum(u.bit_and(word >> place, 1) for place in range(32))

    model = u.Model()
    a, b = model.int_array("x", 2, 0, M32)
    model.add(ones(a) == ones(b), ones(u.bit_xor(a, b)) == 7)
    assert u.solve(model, solver="learn", time_limit=30).status == "unsatisfiable"


def test_a_state_may_be_a_word():
    def moves(x, xor, both, either):
        return xor(x, x >> 3), both(x << 1, 4095), either(x, 1), xor(x, 1 << x % 12)

    space = u.StateSpace()
    word = space.int_var("word", 0, 4095)
    space.start(word == 0)
    for after in moves(word, u.bit_xor, u.bit_and, u.bit_or):
        space.move("a move", u.becomes(word, after))
    layers, seen = [{0}], {0}
    plain = operator.xor, operator.and_, operator.or_
    while layer := {after for x in layers[-1] for after in moves(x, *plain)} - seen:
        layers.append(layer)
        seen |= layer
    assert dict(u.reachable(space)) == dict(enumerate(map(len, layers)))


def test_a_long_chain_of_rounds_needs_no_recursion():
    model = u.Model()
    state = model.int_var("x", 0, 255)
    plain = 77
    for _ in range(1500):
        state, plain = u.bit_xor(state, state >> 1), plain ^ plain >> 1
    model.add(state == plain)
    assert listed(model, "learn") == [(77,)]


@pytest.mark.parametrize("solver", ["auto", "learn", "sat"])
def test_a_64_bit_objective_is_optimised(solver):
    model = u.Model()
    x = model.int_var("x", 5, 2**63 + 12345)
    model.maximize(u.bit_xor(x, 2**63 + 99))
    result = u.solve(model, solver=solver)
    assert (result.status, result.objective) == ("optimal", M64)
    assert result.solution[x] == M64 ^ 2**63 + 99


def test_wide_words_take_part_in_other_constraints_and_verbs():
    model = u.Model()
    xs = model.int_array("x", 2, 0, M64)
    model.add(u.bit_and(xs, M64 - 2**63 - 1) == 0, u.all_different(xs))
    model.add(~u.one_of(xs[0], [1, 2**63]), label="not those")
    values = [0, 1, 2**63, 2**63 + 1]
    pairs = [(a, b) for a, b in itertools.permutations(values, 2) if a not in (1, 2**63)]
    assert listed(model, "learn") == pairs
    assert u.count(model) == len(pairs)
    assert u.count(model, over=[xs[0]]) == 2
    assert set(u.marginals(model)[xs[0]]) == {0, 2**63 + 1}
    assert all(tuple(each[xs]) in pairs for each in u.sample(model, 3, seed=1))
    model.add(xs[0] == 1, label="one")
    assert u.explain(model).status == "unsatisfiable"


@pytest.mark.parametrize("solver", ["auto", "learn"])
@pytest.mark.parametrize("least", [0, -1])
def test_a_wide_word_is_shifted_by_an_unknown_count(least, solver):
    model = u.Model()
    x, count = model.int_var("x", 0, M64), model.int_var("count", least, 8)
    model.add(x >> count == 5)
    assert u.count(model, solver=solver, time_limit=30) == len(listed(model, solver)) == 2**9 - 1


def test_a_stated_search_goes_on_past_a_word():
    model = u.Model()
    x, y = model.int_var("x", 1, 300), model.int_var("y", 0, 5)
    model.add(u.bit_and(x, 1) == 1)
    model.search([y, x], choose="max")
    assert dict(u.solve(model, solver="backtrack").solution) == {"x": 299, "y": 5}


def test_a_word_may_be_one_of_some_terms():
    model = u.Model()
    x, y = model.int_array("x", 2, 0, 3)
    model.add(u.one_of(x << 70, [y << 71, 3 << 70]))
    assert listed(model, "learn") == brute_force(model, lambda x, y: x in (2 * y, 3))


@pytest.mark.parametrize("most", [M32, M64])
def test_claims_about_words_have_proofs(most, tmp_path):
    model, path = u.Model(), tmp_path / "proof"
    x, y = model.int_array("x", 2, 0, most)
    wrong = model.restricted(u.bit_xor(x, y) + 2 * u.bit_and(x, y) != x + y)
    assert u.prove(wrong, path).claim == u.verify(wrong, path).claim == "unsatisfiable"
    model.add(u.bit_or(x, y) == 2**31 + 1)
    assert u.prove(model, path).count == u.verify(model, path).count == 9
    assert u.prove(model, path, over=[x]).count == u.verify(model, path, over=[x]).count == 4
    assert len(list(u.solutions(model, prove=True))) == 9
    with pytest.raises(u.ModelError, match="another model"):
        u.verify(wrong, path, over=[x])
    model.maximize(u.fraction(x % 8, y % 8 + 3))
    assert u.prove(model, path).objective == u.verify(model, path).objective == Fraction(1, 3)


@pytest.mark.skipif(not shutil.which("fzn-gecode"), reason="Gecode is not installed")
def test_a_32_bit_solver_holds_words_of_64():
    model = u.Model()
    x = model.int_var("x", 0, M64)
    model.add(u.bit_xor(x, x >> 1) == 2**63)
    assert listed(model, "gecode") == [(M64,)]


def test_many_terms_are_joined_in_turn():
    model = u.Model()
    heaps = model.int_array("heaps", 3, 0, 3)
    for lost in u.bit_xor(*heaps) == 0, u.bit_xor(heaps) == 0:
        assert u.count(model.restricted(lost)) == 16
    alone = u.bit_and([heaps[0]]) == u.gcd([-heaps[0]])
    assert u.count(model.restricted(alone, u.gcd(*heaps) == 2)) == 7


def test_shifts_print_as_they_were_written():
    model = u.Model()
    x = model.int_var("x", 0, 9)
    model.add(u.bit_or((x + 1) << 2, 1 << x) >> 1 == (x << 1) + 1)
    assert "bit_or((x + 1) << 2, 1 << x) >> 1 == (x << 1) + 1" in str(model)


@pytest.mark.parametrize("solver", ["learn", "backtrack", "frontier"])
@pytest.mark.parametrize(
    ("first", "second"),
    [((-6, 6), (-4, 9)), ((0, 40), (0, 0)), ((4170, 4190), (-3, 6000)), ((2900, 3000), (360, 360))],
)
def test_gcd_matches_python(first, second, solver):
    model = u.Model()
    x, y = model.int_var("x", *first), model.int_var("y", *second)
    model.add(y % 500 <= 1 if second[1] > 1000 else y == y, u.gcd(x, y) % 3 != 1)
    few = [b for b in y.domain if second[1] <= 1000 or b % 500 <= 1]
    expected = [(a, b) for a in x.domain for b in few if math.gcd(a, b) % 3 != 1]
    assert listed(model, solver) == expected


def test_a_fraction_of_a_wide_word_is_proved_best(tmp_path):
    model, values = u.Model(), range(2**63, 2**63 + 300)
    x = model.int_var("x", values=values)
    model.maximize(u.fraction(u.bit_xor(x, x >> 1) % 16, x % 8), x % 512)
    best = max([Fraction((n ^ n >> 1) % 16, n % 8), n % 512] for n in values if n % 8)
    assert u.prove(model, tmp_path / "proof").objectives == best
    assert u.verify(model, tmp_path / "proof").objectives == best
