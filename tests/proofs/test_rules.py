"""No rule rules out a solution, whatever it is asked, and whatever hints it is given."""

import random
from contextlib import suppress

import pytest
from families import FAMILIES, instance
from harder import HARDER

import unriddle as u
from unriddle.lowering.provable import lower_provably
from unriddle.lowering.views import view_of
from unriddle.proofs.inequalities import inequality
from unriddle.proofs.lines import Line
from unriddle.proofs.primitives import Primitives
from unriddle.proofs.steps import PRIMITIVES, Refutation
from unriddle.runtime.clock import Clock


def model_of(family, seed):
    if family in FAMILIES:
        return instance(family, seed)[0]
    family(model := u.Model(), random.Random(seed))
    return model.with_rules(model.rules)


def stated(model):
    refutation = Refutation(lambda: None)
    primitives = Primitives(lower_provably(model, Clock()), Clock())
    for number in range(1, len(primitives.all)):
        refutation.add_primitive(Line(primitives.line(number)), number)
    return refutation, {each.kind for each in primitives.all}


def true_inequality(state, values, rng):
    """On the model's own variables, and with no slack to speak of."""
    variables = rng.sample(range(len(values)), min(3, len(values)))
    weights = [rng.choice([1, 1, -1]) for _ in variables]
    total = sum(weight * values[at] for weight, at in zip(weights, variables, strict=True))
    return 1, inequality(state, [view_of(at) for at in variables], weights, total)


def inferences_towards(refutation, values, rng):
    """Suppose more and more of the solution, and infer whatever any rule can be made to."""
    state, rules, made = refutation.state, list(refutation.rules.values()), 0
    literals = [
        (view_of(at) ^ side, x - side * (2 * x - 1))
        for at, x in enumerate(values)
        for side in (0, 1)
    ]
    for known in rng.sample(literals, len(literals)):
        state.assume(*known)
        for _ in range(40):
            view = rng.randrange(len(state.lo))
            bound, mark = rng.randint(state.lo[view], state.hi(view) + 1), len(state.trail)
            hints = [rng.randint(-2, 9) for _ in range(rng.choice([0, 1, 2, 2, 3]))]
            given = [true_inequality(state, values, rng) for _ in range(rng.choice([0, 0, 2]))]
            is_new = bound > state.lo[view]
            state.assume_negation(view, bound)
            with suppress(LookupError, ValueError):  # The checker calls such a step malformed.
                rng.choice(rules).apply(state, hints, given)
            follows = state.is_contradicted()
            state.undo(mark)
            if follows:
                state.assume(view, bound)
                made += is_new
            assert not state.is_contradicted()
    return made


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES + HARDER[:-1], ids=lambda family: family.__name__)
def test_a_solution_survives_every_inference(family):
    made = 0
    for seed in range(12):
        model, rng = model_of(family, seed), random.Random(seed)
        if (found := u.solve(model, solver="backtrack", seed=seed).solution) is None:
            continue
        refutation, _ = stated(model)
        for _ in range(10):  # A Boolean for a few of the values, as a real proof would have.
            view = view_of(rng.randrange(len(model.variables)))
            boolean = refutation.state.new_variable(0, 1)
            refutation.state.link(boolean, view, rng.randint(0, 4))
        made += inferences_towards(refutation, found.assignment, rng)
    assert made > 0


def test_those_families_have_every_kind_of_primitive():
    kinds = {kind for family in FAMILIES + HARDER[:-1] for kind in stated(model_of(family, 1))[1]}
    assert PRIMITIVES - kinds == {"cost"}
