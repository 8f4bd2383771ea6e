"""Whatever `learn` concludes, it can prove."""

import random

import pytest
from families import FAMILIES, instance, solutions_of
from forging import proof_of
from harder import HARDER

import unriddle as u
from unriddle.models.golomb import golomb
from unriddle.models.knight_tour import knight_tour
from unriddle.models.queens import queens
from unriddle.models.send_more_money import send_more_money
from unriddle.puzzles import catalogue

GENRES = "fillomino hashi hitori kakuro kenken killer-sudoku masyu nonogram numberlink nurikabe "
GENRES += "skyscrapers slitherlink star-battle sudoku"


def proved(model, **options):
    proof = u.prove(model, "p.proof", **options)
    result = u.verify(model, "p.proof", over=options.get("over"))
    assert (result.status, result.reason) == ("valid", None)
    assert (proof.claim, proof.count, proof.objective) == (
        result.claim,
        result.count,
        result.objective,
    )
    return result.claim, result.objective if result.claim == "optimal" else result.count


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.__name__)
def test_each_propagator_s_count_and_optimum_are_those_of_brute_force(family):
    for seed in range(4):
        model, holds = instance(family, seed)
        expected, rng = solutions_of(model, holds), random.Random(seed)
        assert proved(model) == ("solutions" if expected else "unsatisfiable", len(expected))
        weights = [rng.choice([1, 1, -1, 2, -3]) for _ in model.variables]
        model.minimize(sum(w * x for w, x in zip(weights, model.variables, strict=True)))
        costs = [sum(w * x for w, x in zip(weights, each, strict=True)) for each in expected]
        assert proved(model) == (("optimal", min(costs)) if costs else ("unsatisfiable", 0))


@pytest.mark.slow
@pytest.mark.parametrize("family", HARDER, ids=lambda family: family.__name__)
def test_harder_models_have_the_answers_of_another_back_end(family):
    for seed in range(3):
        family(model := u.Model(), random.Random(seed))
        if model.objective is None:
            expected = u.count(model, solver="backtrack")
        else:
            expected = u.solve(model, solver="cpsat").objective or 0
        assert proved(model)[1] == expected


@pytest.mark.slow
def test_the_classics():
    assert proved(queens(3)) == ("unsatisfiable", 0)
    assert proved(queens(8)) == ("solutions", 92)
    assert proved(knight_tour(5, closed=True)) == ("unsatisfiable", 0)
    assert proved(golomb(8)) == ("optimal", 34)
    assert proved(send_more_money()) == ("solutions", 1)


@pytest.mark.parametrize("genre", GENRES.split())
def test_each_genre_s_default_is_unique(genre):
    assert proved(catalogue.puzzles()[genre]()) == ("solutions", 1)


def test_over_is_about_projections(m):
    x, y = m.int_var("x", 0, 3), m.int_var("y", 0, 3)
    m.add(x + y >= 5)
    assert proved(m, over=[x]) == ("solutions", 2)
    assert u.verify(m, "p.proof", over="x").over == ["x"]
    for other in None, [y], [x, y]:
        with pytest.raises(u.ModelError, match=r"pass over=\['x'\] \(--over x\)"):
            u.verify(m, "p.proof", over=other)
    assert proved(m, over=[]) == ("solutions", 1)
    with pytest.raises(u.ModelError, match=r"pass over=\[\],"):
        u.verify(m, "p.proof")


def test_each_of_several_objectives_has_a_part(m):
    x, y = m.int_var("x", 0, 2**40), m.int_var("y", 0, 2**40)
    m.add(x + y <= 2**40 + 5, x >= 7)
    m.maximize(y, x)
    m.prefer(x < 3, weight=4)
    assert sum(line.startswith("part") for line in proof_of(m)[1]) == 3
    assert u.verify(m, "made.proof").objectives == [2**40 - 2, 7, 4]


def test_a_later_objective_at_the_end_of_its_range_needs_no_part(m):
    """This one's numbers are too large for the engine, which never has to post it."""
    x, y = m.int_var("x", 0, 3), m.int_var("y", 0, 3)
    m.add(x + y <= 3, x >= 1)
    m.maximize(x, -y * 2**70)
    assert sum(line.startswith("part") for line in proof_of(m)[1]) == 1
    assert u.verify(m, "made.proof").objectives == [3, 0]


def test_a_predicate_is_tabulated_or_declined(m):
    x, y = m.int_var("x", 0, 20), m.int_var("y", 0, 10**7)
    m.add(u.predicate(lambda value: bin(value).count("1") == 3, x))
    assert proved(m, over=[x]) == ("solutions", 5)
    m.add(u.predicate(lambda value: value == 7, y))
    with pytest.raises(u.Declined, match="a table of over"):
        u.prove(m, "never.proof")


def test_a_predicate_is_known_by_its_answers_and_not_by_its_code():
    def model_with(test):
        model = u.Model()
        model.add(u.predicate(test, model.int_var("x", 0, 9)))
        return model

    u.prove(model_with(lambda x: x % 2 == 1), "p.proof")
    assert u.verify(model_with(lambda x: x & 1), "p.proof").count == 5
    with pytest.raises(u.ModelError, match="another model"):
        u.verify(model_with(lambda x: x % 2 or x == 4), "p.proof")


def test_a_proof_leaves_out_what_it_does_not_use(m):
    """Three pigeons in two holes, beside a chain that has much to propagate and no part in that."""
    chain, pigeons = m.int_array("chain", 50, 0, 60), m.int_array("pigeon", 3, 0, 1)
    m.add(chain[1:] > chain[:-1])
    m.add(pigeons[at] != pigeons[at - 1] for at in range(3))
    kinds = [line.split()[0] for line in proof_of(m)[1]]
    assert "inequality" not in kinds and len(kinds) - kinds.count("variable") < 30
    assert u.verify(m, "made.proof").claim == "unsatisfiable"


@pytest.mark.parametrize("total", [1, 5])
@pytest.mark.parametrize("weight", [10**20, -(10**20), 10**5000], ids=["large", "less", "vast"])
def test_a_later_objective_may_be_of_any_size(m, total, weight):
    x, y, z = m.int_var("x", 0, 3), m.int_var("y", 1, 4), m.int_var("z", 0, 2)
    m.add(x + y >= total, x + y <= total + 1, z < y)
    m.minimize(x, weight * y + 1, -z)
    triples = [(a, b, c) for a in range(4) for b in range(1, 5) for c in range(min(b, 3))]
    best = min([a, weight * b + 1, -c] for a, b, c in triples if total <= a + b <= total + 1)
    assert u.prove(m, "p").objectives == u.verify(m, "p").objectives == best
