"""Each step is verified by CP-SAT, which shares no search with the engine that found it."""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest

import unriddle as u
from unriddle.models.fillomino import fillomino
from unriddle.models.nurikabe import nurikabe
from unriddle.models.sudoku import sudoku
from unriddle.models.zebra import zebra
from unriddle.puzzles import catalogue

GENRES = "sudoku kenken skyscrapers slitherlink masyu nonogram hashi hitori star-battle"
GENRES += " kakuro zebra send-more-money"


def forces(model, reasons, facts, solver):
    question = model.with_rules([])
    question.add(reason.conditions for reason in reasons)
    question.add(~u.all_of(fact.condition for fact in facts))
    return u.solve(question, solver=solver).solution is None


def verify(model, result, solver="cpsat", sample=None):
    assert result.status == "solved"
    labelled = {}
    for rule in model.rules:
        labelled.setdefault(rule.label, []).append(id(rule.condition))
    for step in result:
        for reason in step.because:
            if reason.kind == "step":
                assert reason.step < step.number and reason.fact in result[reason.step - 1].deduced
            elif reason.kind == "clue":
                assert [*map(id, reason.conditions)] == labelled[reason.text]
    hardest = sorted(result, key=lambda step: -step.cost)[:1]
    chosen = (
        result.steps if sample is None else hardest + random.Random(0).sample(result.steps, sample)
    )
    for step in chosen:
        assert forces(model, step.because, step.deduced, solver), step
        for dropped in step.because:
            rest = [reason for reason in step.because if reason is not dropped]
            assert not forces(model, rest, step.deduced, solver), (step, dropped)
    # A rule need not be one of the model's own, but it must follow from those that are no clues.
    rules = model.with_rules(rule for rule in model.rules if rule.label is None)
    for reason in {x for step in chosen for x in step.because if x.kind == "rule"}:
        if not set(map(id, reason.conditions)) <= set(labelled[None]):
            assert not u.solve(rules.restricted(~u.all_of(reason.conditions)), solver=solver)
    placed = [fact for step in result for fact in step.deduced if fact.equal]
    assert len({fact.unknown for fact in placed}) == len(placed)
    assert all(result.solution[fact.condition] for step in result for fact in step.deduced)
    return placed


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES.split())
def test_the_reasons_force_each_step_and_none_can_go(name, thorough):
    model = catalogue.find(name)()
    result = u.steps(model)
    is_small = name in ("kenken", "skyscrapers", "zebra", "hashi", "send-more-money")
    placed = verify(model, result, sample=None if thorough or is_small else 5)
    givens = [rule for rule in model.rules if re.search(r"== \d+\)$", repr(rule.condition))]
    assert len(placed) <= len(result.unknowns) <= len(placed) + len(givens)
    assert not re.search(r"auxiliary|switch|holds|grid\[|\.py", str(result))


def test_steps_about_regions():
    """CP-SAT has no propagator for these, and would take minutes."""
    for model in (
        u.generate(fillomino(), 1, rows=3).model,
        nurikabe([[2, None, None], [None] * 3, [3, None, None]]),
    ):
        verify(model, u.steps(model), "backtrack")


@pytest.mark.parametrize("seed", range(25))
def test_steps_for_random_models_against_brute_force(seed):
    rng, model = random.Random(seed), u.Model()
    xs = [model.int_var(name, 0, rng.choice([1, 2, 4, 6])) for name in "abcd"]
    answer = [rng.randint(0, x.hi) for x in xs]
    while not u.unique(model, solver="exhaustive"):
        a, b, c = rng.sample(xs, 3)
        term = rng.choice(
            [a * b, a + b - c, abs(a - b), a < b, u.all_different([a, b, c]), a // (b + 1)]
        )
        value = u.evaluator(term, xs)(answer)
        model.add(term == value, label=rng.choice([None, f"clue {len(model.rules)}"]))
    model.add(xs[0] >= 0)
    placed = verify(model, u.steps(model), "exhaustive")
    assert {fact.name: fact.value for fact in placed} == dict(zip("abcd", answer, strict=True))


@pytest.mark.slow
def test_a_hidden_single_is_told_by_the_givens_behind_it():
    assert str(u.steps(sudoku())[0]).splitlines() == [
        "r6c6 = 7",
        "  rules: row 5, column 4, box 5",
        "  clues: r4c5 = 3, r4c6 = 9, r5c7 = 7, r6c5 = 8, r9c4 = 7",
    ]


def test_rules_have_names_and_stay_rules(m, x):
    m.add(x[0] > 2, name="too large")
    m.add(x[1] == 1, label="one")
    assert [*m.rules[0]][1] is None and u.explain(m).repairs == []
    with pytest.raises(u.ModelError, match="not both"):
        m.add(x[0] == 1, name="a", label="b")
    with pytest.raises(u.ModelError, match="a name is text"):
        m.add(x[0] == 1, name=3)


def test_a_rule_with_no_name_is_shown_and_a_shared_name_is_placed(m):
    grid = m.int_array("grid", (1, 3), 1, 3)
    m.add(grid[0, 0] + 1 == 2)
    m.add((grid[0, c] < grid[0, c + 1] for c in range(2)), name="rising")
    texts = {reason.text for step in u.steps(m) for reason in step.because if reason.kind == "rule"}
    assert (
        {"rising (r1c2, r1c3)"}
        <= texts
        <= {"r1c1 + 1 == 2", "rising (r1c1, r1c2)", "rising (r1c2, r1c3)"}
    )


def test_named_values_wide_ranges_and_routes(m):
    pet = m.enum_dict("pet", ["Ann", "Bo", "Cy"], ["cat", "dog", "eel"])
    big = m.int_var("big", 0, 10**9)
    ring = u.hamiltonian_cycle(m, nx.complete_graph("abcd"), name="tour")
    stroll = u.walk(m, nx.path_graph("pqr"), 3, start="p", name="stroll")
    m.add(u.all_different(pet.values()), name="a pet each")
    m.add(pet["Ann"] != "cat", pet["Bo"] == "eel", label="pets")
    m.add(big * 7 == 7 * 10**8 + 7 * (pet["Cy"] == "cat"), label="big")
    m.add(~ring.uses("a", "c"), label="no short cut")
    m.add(stroll.includes("r"), label="far")
    told = set(map(str, verify(m, u.steps(m))))
    assert {"pet[Cy] = cat", "big = 100000001", "stroll[2] = r"} <= told
    assert {"tour avoids b-d", "tour uses a-b"} <= told


def test_helpers_are_left_open_and_never_mentioned(m):
    x, y, helper = (m.int_var(name, 0, 4) for name in ("x", "y", "helper"))
    m.add(x + 1 < helper + y, helper < 4)
    m.bool_var("idle")
    m.add(x + y == 3, x > y, label="sum")
    assert u.steps(m).status == "multiple"
    result = u.steps(m, over=["x", y])
    assert {str(fact) for fact in verify(m, result)} == {"x = 2", "y = 1"}
    assert "helper" not in str(result) and "of test_steps.py" in str(result)


def test_explain_can_ignore_helpers(m, cli):
    x = m.int_var("x", 0, 3)
    m.bool_var("helper")
    m.add(x > 2, label="large")
    m.add(x > 1, label="not small")
    assert u.explain(m).status == "multiple"
    assert u.explain(m, over=x).redundant == ["not small"]
    assert cli("explain", "numberlink", "--over", "grid", "--json").records[0]["status"] == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["steps", "hint", "grade"])
def test_with_no_solution_or_several_it_points_elsewhere(cli, verb):
    assert "`unique`" in cli(verb, "sudoku", "size=4", code=1).stdout
    (record,) = cli(verb, "queens", 3, "--json", code=1).records
    assert record["status"] == "none" and "`explain`" in record["reason"]
    (record,) = cli(verb, "killer-sudoku", "--time-limit", 0.01, "--json", code=3).records
    assert record["status"] == "stopped"


def test_an_objective_is_no_reason(m, x):
    m.minimize(sum(x))
    with pytest.raises(u.ModelError, match="objective"):
        u.steps(m)


def test_the_json_has_the_same_steps(cli):
    (record,) = cli("steps", "zebra", "--json").records
    for step, told in zip(u.steps(zebra()), record["steps"], strict=True):
        assert told["deduced"] == [*map(str, step.deduced)]
        assert told["because"] == [*map(str, step.because)]
        assert told["after"] == sorted({reason.step for reason in step.because} - {None})


HOSTILE = """
from unriddle import Model
model = Model()
model.add(model.int_var("</script><img src=x>", 0, 9) * 2 == 8, label="<!-- $title & <b>")
"""


def test_the_page_is_self_contained_and_keeps_text_as_text(cli):
    Path("odd.py").write_text(HOSTILE)
    cli("steps", "odd.py", "--html", "odd.html")
    page = Path("odd.html").read_text("utf-8")
    assert page.count("</script>") == 2 and "<img" not in page and "<!-- $" not in page
    assert not re.search(r"(src|href)=.?(http|//)", page)
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    assert data["steps"][0]["because"][0]["text"] == "<!-- $title & <b>"
    assert "not written" in cli("steps", "queens", "--html", "no.html", code=1).stderr


def test_the_page_puts_each_unknown_on_the_board():
    page = u.steps(catalogue.find("slitherlink")()).html()
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    sides = {each["name"]: each for each in data["unknowns"]}
    assert len(sides) == 2 * 7 * 8 and all(each["corners"] for each in sides.values())
    assert sides["the bottom of r7c2"]["cells"] == [[7, 1], [7, 2]]
    assert sides["the left of r1c3"]["cells"] == [[0, 2], [1, 2]]


def test_a_grade_is_the_same_in_any_process_and_with_any_back_end():
    scores = set()
    for seed, solver in (1, "learn"), (2, "cpsat"):
        command = [sys.executable, "-m", "unriddle", "grade", "zebra", "--json", "--solver", solver]
        done = subprocess.run(
            command, env={"PYTHONHASHSEED": str(seed)}, capture_output=True, check=True
        )
        scores.add(json.loads(done.stdout)["score"])
    assert scores == {u.grade(zebra()).score}


def singles_solve(rows):
    """The textbook's naked and hidden singles, written out."""
    cells = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    keys = (lambda r, c: r), (lambda r, c: c), (lambda r, c: (r // 3, c // 3))
    units = [
        [x for x in cells if key(*x) == name] for key in keys for name in {key(*x) for x in cells}
    ]
    while blanks := [cell for cell, value in cells.items() if not value]:
        left = {
            x: set(range(1, 10)) - {cells[y] for unit in units if x in unit for y in unit}
            for x in blanks
        }
        found = {x: min(values) for x, values in left.items() if len(values) == 1}
        for unit in units:
            for value in range(1, 10):
                if len(homes := [x for x in unit if value in left.get(x, ())]) == 1:
                    found[homes[0]] = value
        if not found:
            return False
        cells |= found
    return True


@pytest.mark.slow
def test_a_sudoku_is_easy_exactly_if_singles_solve_it():
    puzzles = [u.generate(sudoku(size=9), seed).givens for seed in range(16)]
    levels = [u.grade(sudoku(rows)).level for rows in puzzles]
    assert [level == "easy" for level in levels] == [*map(singles_solve, puzzles)]
    assert len(set(levels)) > 2


def test_fewer_steps_on_offer_make_a_higher_score():
    def chain(length):
        model = u.Model()
        xs = model.bool_array("x", 8)
        model.add(xs[i] if i % length == 0 else u.implies(xs[i - 1], xs[i]) for i in range(8))
        return u.grade(model).score

    assert chain(2) < chain(4) < chain(8)
