"""`check` and `compare` on state spaces, with back ends that lie."""

import re
import runpy
from pathlib import Path

import pytest
import spaces
from spaces import counter, line

import unriddle as u
from unriddle import becomes
from unriddle.crosscheck.reproduction import write_python
from unriddle.crosscheck.selection import backends_for
from unriddle.crosscheck.shrinking import shrink
from unriddle.models.queens import queens
from unriddle.search.checkpoints.fingerprint import experiment_fingerprint
from unriddle.solvers import registry
from unriddle.solvers.planning import Planner

PAIR = ["backtrack", "learn"]
#: For `counter()`: the start, and then the index of each move.
CHEAPEST = [(1, 0, 1, 0, 1), (1, 1, 1, 0, 1)]


class Reciting(Planner):
    name = "liar"

    def __init__(self, plans, count=None):
        self.plans, self.claimed = plans, len(plans) if count is None else count

    def solutions(self, job):
        return iter(self.plans)

    improve = solutions

    def count(self, job):
        return self.claimed


class Ordinary(u.Backend):
    """It is given the space unrolled, and `lie` turns the true solutions into its own."""

    name = "liar"

    def __init__(self, lie):
        self.lie = lie

    def solutions(self, job):
        return iter(self.lie(job.model, [*map(list, registry.backend("backtrack").solutions(job))]))


def steps_in(model):
    return sum(name.startswith("move ") for name in model.named)


def first_move_only(model, found):
    return [x for x in found if steps_in(model) < 2 or not x[model["move 1"].index]]


def last_move_changed(model, found):
    for values in found if steps_in(model) == 4 else ():
        values[model["move 4"].index] = 0
    return found


LIARS = {
    "move 5, 'double', is not allowed": Reciting([(1, 1, 1, 1, 1, 1)]),
    "move 1 is none that was declared": Reciting([(1, 7)]),
    "its start is no state": Reciting([()]),
    "does not begin at a start": Reciting([(5, 1)]),
    "does not end at a goal": Ordinary(last_move_changed),
    "claims that 9 is optimal": Reciting([(1, *[0] * 9)]),
    "missed|is optimal|cannot pass 5": Ordinary(lambda model, xs: xs * (steps_in(model) != 4)),
    "claims no solution": Reciting([]),
    "claims no solution, but": Ordinary(lambda model, found: []),
    "counted 3 solutions, but listed 2": Reciting(CHEAPEST, count=3),
    "lacks a solution": Ordinary(first_move_only),
}


@pytest.mark.parametrize("charge", LIARS)
def test_a_liar_is_caught(charge):
    report = u.check(counter(), ["backtrack", LIARS[charge]], shrink=False)
    (found,) = report.disagreements
    assert (report.verdict, found.culprit) == ("disagree", "liar")
    assert re.search(charge, found.text)
    assert found.solution is None or found.solution.assignment in CHEAPEST
    assert found.text in str(report) and report.to_dict()["disagreements"][0]["text"] == found.text


def test_honest_back_ends_agree():
    report = u.check(counter(), [*PAIR, Reciting(CHEAPEST)])
    assert (report.verdict, report.compared) == ("agree", "solutions")
    assert (report.count, report.objective, report.solution["states"][-1]) == (2, 4, {"n": 10})
    nothing = u.check(counter(0), PAIR)
    assert (nothing.verdict, nothing.count, nothing.solution) == ("agree", 0, None)


def test_a_fault_of_the_space_is_blamed_on_no_back_end():
    space = u.StateSpace()
    cells, at = space.int_array("cells", 2, 0, 2), space.int_var("at", 0, 1)
    space.move("smear", becomes(cells[at], 1), becomes(cells[0], 2))
    space.start(cells == 0, at == 0)
    for ask in u.check, u.compare:
        with pytest.raises(u.ModelError, match="this space has no goal"):
            ask(space, PAIR)
    space.goal(cells[0] == 2)
    with pytest.raises(u.ModelError, match=r"the move 'smear' .* two values at once"):
        u.check(space, PAIR)


@pytest.mark.slow
def test_the_default_back_ends_agree():
    report = u.check(counter())
    statuses = {row.name: row.status for row in report.solvers}
    assert (report.verdict, report.count, report.objective) == ("agree", 2, 4)
    assert (statuses["explore"], statuses["python-constraint"]) == ("complete", "declined")


@pytest.mark.slow
def test_explore_is_asked_only_about_spaces():
    def asked(model):
        return [backend.name for backend, _ in backends_for(model, None)]

    assert set(asked(counter())) - set(asked(queens(4))) == {"explore"}
    with pytest.raises(u.Declined, match="takes only a StateSpace"):
        u.solve(queens(4), solver="explore")


def test_shrinking_drops_moves_rules_and_values():
    space = line(("a", 1), ("b", 2), ("c", 3), ("d", 4), ("e", -1))
    space.add(space["n"] != 7)
    space.move("f", becomes(space.bool_var("idle"), True))

    def needs_b(smaller):
        plan = u.solve(smaller, solver="backtrack").solution
        return "b" in [x.name for x in smaller.moves] and bool(plan and plan["moves"])

    *_, least = shrink(space, needs_b)
    assert ([x.name for x in least.moves], least.rules, [*least.named]) == (["b"], [], ["n"])
    assert list(least["n"].domain) == [0, 2, 4]


def test_a_space_is_written_as_python():
    space = u.StateSpace()
    side, grid = space.enum_var("side", ["near", "far"]), space.int_array("grid", (2, 2), 0, 3)
    load = space.int_dict("load", ["near", "far"], 0, 1)
    space.add(grid.sum() < 4)
    space.start(side == "near", grid == 0, (each == 0 for each in load.values()))
    space.goal(grid[1, 0] == 2)
    space.move('"cross"\n', becomes(side, u.element({"near": "far", "far": "near"}, side)), cost=2)
    space.move("load", becomes(load[side], 1), when=[side == "far", grid[0, 0] == 0])
    space.move("pile", becomes(grid[load["far"], load["near"]], grid[1, 0] + 1))
    Path("again.py").write_text(write_python(space, "why", PAIR))
    plan = u.solve(runpy.run_path("again.py")["disagreement"](), solver="learn")
    assert (plan.solution["moves"], plan.objective) == (['"cross"\n', "load", "pile", "pile"], 5)


@pytest.mark.slow
def test_a_disagreement_is_saved_small_and_shows_again(capsys):
    class Denier(u.Backend):
        def solutions(self, job):
            return iter(())

    report = u.check(counter(), ["backtrack", Denier()])
    assert isinstance(report.minimal, u.StateSpace) and len(report.minimal.moves) == 1
    assert "'backtrack']" in report.reproducer
    runpy.run_path(report.save(), run_name="__main__")
    assert capsys.readouterr().out.startswith("disagree\nDenier claims no solution")


def test_a_fingerprint_tells_spaces_apart_but_not_by_names():
    guarded = line()
    guarded.move("go", becomes(guarded["n"], guarded["n"] + 1), when=guarded["n"] < 3)
    different = [
        *(line(("go", 1)), line(("go", 2)), line(("go", 1, 2)), line(("go", 1), ("go", 1))),
        *(line(("go", 1), start=[1]), line(("go", 1), goal=5), guarded, line()),
    ]
    prints = [*map(experiment_fingerprint, different)]
    assert len(set(prints)) == len(prints)
    assert experiment_fingerprint(line(("walk", 1))) == prints[0]


@pytest.mark.slow
@pytest.mark.parametrize("task", [None, "best", "solve", "all", "count", "optimum"])
def test_compare_does_every_task(task):
    result = u.compare(counter(), PAIR, task=task, repeats=1, store="runs.jsonl")
    assert result and [row.status for row in result.rows] == ["complete"] * 2
    for row in u.Comparison.load("runs.jsonl").rows:
        assert row.count == (2 if task in ("all", "count") else None)
        assert row.objective == (None if task in ("all", "count", "solve") else 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "charge"),
    [
        ("solve", "does not end at a goal"),
        ("solve", "claims no solution"),
        ("optimum", "claims that 9 is optimal"),
        ("count", "counted 3 solutions, but listed 2"),
        ("all", "lacks a solution"),
    ],
)
def test_compare_catches_a_liar(task, charge):
    result = u.compare(counter(), ["backtrack", LIARS[charge]], task=task, repeats=1)
    assert not result and "liar" in result.disagreements[0]


@pytest.mark.slow
def test_the_commands(cli):
    words = f"{spaces.__file__}:counter", "--solver", "backtrack", "--solver", "learn"
    assert "agree: 2 solutions, optimum 4" in cli("check", *words).stdout
    for _ in range(2):
        cli("compare", *words, "goal=9..10", "--repeats", 1, "--store", "runs.jsonl")
    (report,) = cli("report", "runs.jsonl", "--json").records
    assert report["runs"] == 4 and report["scores"]["learn"]["solved"] == 2
