"""A false claim is never valid, however well the rest of the file is made to fit."""

import random
from collections import Counter

import pytest
from families import FAMILIES, instance
from forging import (
    TRIES,
    fitted,
    heading_of,
    mutated,
    proof_of,
    sealed,
    status_of,
    with_primitives_of,
)
from harder import HARDER

import unriddle as u
from unriddle.fuzzing.generator import Case

KINDS = [*FAMILIES, *HARDER[:-1]]


def some_model(rng):
    model = u.Model()
    if rng.random() < 0.4:
        return Case(rng.randrange(10**6)).model
    if (family := rng.choice(KINDS)) in FAMILIES:
        return instance(family, rng.randrange(1000))[0]
    family(model, rng)
    return model


def copy_with(model, rules):
    other = model.with_rules(rules)
    if model.objective is not None:
        (other.maximize if model.maximising else other.minimize)(*model.aligned_objectives)
    return other


def pair_of_models(rng):
    """A model, and one with the same variables of which its claim is false."""
    wider = some_model(rng)
    wider = copy_with(wider, wider.rules)
    if (found := u.solve(wider, solver="learn").solution) is None or not wider.variables:
        return None
    if wider.objective is not None:  # Rule out every optimal solution.
        cost = wider.costs[0]
        ruled_out = cost > found[cost] + rng.choice([0, 0, 3])
    else:
        variables = rng.sample(wider.variables, min(len(wider.variables), rng.randint(1, 3)))
        ruled_out = u.any_of(x != found.assignment[x.index] for x in variables)
    if rng.random() < 0.5:
        narrower = copy_with(wider, wider.rules)
        narrower.add(ruled_out)
        return narrower, wider
    # Or a switch makes the difference, so that they have nearly the same primitives.
    models = copy_with(wider, wider.rules), copy_with(wider, wider.rules)
    for slack, model in enumerate(models):
        switch = model.int_var("switch", 0, 2)
        model.add(
            ruled_out | (switch >= 2 - slack), switch * switch == switch, switch + ruled_out <= 1
        )
    return models


def false_proofs(count):
    """Each is a model, and the header and lines of a proof whose claim is false of it."""
    rng = random.Random(count)
    while count:
        try:
            if (pair := pair_of_models(rng)) is None:
                continue
            header, lines = fitted(*proof_of(pair[0], time_limit=20), pair[1])
            refitted = with_primitives_of(pair[1], lines)
        except u.Declined:
            continue
        count -= 1
        yield rng, pair[1], header, lines, refitted


@pytest.mark.slow
def test_the_proof_of_a_narrower_model():
    """As it is, with this model's primitives put in, or passed off as an older lowering's."""
    outcomes = Counter()
    for _, model, header, lines, refitted in false_proofs(TRIES):
        outcomes[status_of(model, sealed(header, lines))] += 1
        outcomes[status_of(model, sealed(header, refitted))] += 1
        outcomes[status_of(model, sealed(header | {"lowering": 0}, lines))] += 1
    assert outcomes.keys() <= {"invalid", "refused"} and outcomes["invalid"] > 2.8 * TRIES


@pytest.mark.slow
def test_random_changes_to_such_a_proof():
    outcomes = Counter()
    for rng, model, header, _, refitted in false_proofs(TRIES // 3):
        outcomes.update(status_of(model, sealed(header, mutated(refitted, rng))) for _ in range(9))
    assert outcomes.keys() <= {"invalid", "refused"} and outcomes["invalid"] > TRIES


@pytest.mark.slow
def test_random_changes_to_a_true_proof_that_is_made_to_claim_less():
    """It loses a solution, and whichever step cited that is then changed at random."""
    rng, outcomes = random.Random(0), Counter()
    while outcomes.total() < 3 * TRIES:
        model, _ = instance(rng.choice(FAMILIES), rng.randrange(1000))
        header, lines = proof_of(model, over=model.variables[:2])
        for lost in [line for line in lines if line.startswith("solution")][:9]:
            count = header["count"] - 1
            less = header | {"count": count, "claim": "solutions" if count else "unsatisfiable"}
            kept = [line for line in lines if line != lost]
            outcomes[status_of(model, sealed(less, mutated(kept, rng)), model.variables[:2])] += 1
    assert outcomes.keys() <= {"invalid", "refused"}


@pytest.fixture
def coin(m):
    """Views 2 and 4 are x and y, with 0..3 each. It has solutions."""
    m.add(u.all_different(m.int_array("x", 2, 0, 3)))
    return m


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("fact 9;0 1 1", "leaves a supposition open"),
        ("fact 9;0 1 1;", "reach no contradiction"),
        ("fact 9;;", "not a well-formed"),
        ("nogood 9;;9", "cites 9, which is not stated"),
        ("nogood 9;-2 1", "no view -2"),
        ("implied 9;0 1;2 1;3;9|fact 10;9 -1;9", "by a negative number"),
        ("implied 9;0 1;2 1;-1;9 1;9", "reach no contradiction"),
        ("implied 9;0 1;2 1;3;9|fact 10;9", "ends here reaches no contradiction"),
        ("once 9;0 0 0 1;0;3", "does not give term 0 that value"),
        ("value 8;2 0|once 9;6 0 6 0;0;3", "counts a term twice"),
        ("value 8;2 0|once 9;6 0 6 -2;0;3", "names no terms"),
        ("link 9;0 1 2 0;3", "reach no contradiction"),
        ("hole 9;2 0 3 -2;3", "reach no contradiction"),
        ("disjunctive 9;2 1 4 1;0 1 0 1;0 1 0 1;1 1 0 1 0 1 1 1", "not a well-formed"),
        ("clause 9;", "no such 'clause'"),
        ("total 9;2 4611686018427387904;0", "too large"),
        ("lemma 9;;0", "no kind of step named 'lemma'"),
    ],
)
def test_a_step_that_does_not_follow_is_named(coin, steps, reason):
    header = proof_of(coin)[0] | {"claim": "unsatisfiable", "count": 0}
    lines = [heading_of(coin), "variable 1;2;0 3", "variable 2;4;0 3", "all_different 3;2 4;0 0"]
    result = u.verify(coin, sealed(header, [*lines, *steps.split("|")]))
    assert result.status == "invalid" and reason in result.reason


def test_no_step_can_take_the_place_of_one_of_the_model_s_variables(coin):
    header = proof_of(coin)[0] | {"claim": "unsatisfiable", "count": 0}
    lines = [heading_of(coin), "variable 1;2;0 3", "total 2;2 1;0", "all_different 3;2 4;0 0"]
    assert "before all of the model's variables" in u.verify(coin, sealed(header, lines)).reason


def test_a_solution_cannot_be_false_or_counted_twice(coin):
    header, lines = proof_of(coin)
    more = header | {"count": 13}
    assert "repeats a solution" in u.verify(coin, sealed(more, [*lines, "solution 999;0 1"])).reason
    assert "is none" in u.verify(coin, sealed(more, [*lines, "solution 999;1 1"])).reason
    assert "claims 13 solutions, and has 12" in u.verify(coin, sealed(more, lines)).reason


def test_an_optimum_cannot_be_better_or_worse_than_it_is(coin):
    coin.minimize(sum(coin["x"]))
    header, lines = proof_of(coin)
    for change, reason in [
        ({"objectives": [0]}, "has the objectives [1], not [0]"),
        ({"objectives": [0], "solution": [0, 0]}, "its solution is none"),
        ({"objectives": [2], "solution": [0, 2]}, "reaches no contradiction"),
        ({"claim": "solutions", "count": 1, "objectives": None, "solution": None}, "with a cost"),
    ]:
        assert reason in u.verify(coin, sealed(header | change, lines)).reason
