"""Why is there no solution, and which clues can go?"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..core.clock import Clock
from ..core.errors import LimitReached
from ..core.expressions import Expr
from ..core.model import Model, Rule
from ..core.solution import Solution
from ..solvers.registry import Solver
from .clues import Clues
from .inquiry import require_model
from .results import Drawable
from .uniqueness import differs_from

MAX_LARGER_REPAIRS = 20


@dataclass
class Explanation(Drawable):
    """`status` is "unsatisfiable", "unique", "multiple" or "stopped". Clues go by their labels.

    With no solution: dropping any one of `repairs` gives one, and they are as small as can be.
    `conflict` cannot be met, and needs all of its clues for that. If the unlabelled rules conflict
    by themselves, `rules` gives their source lines instead. With one solution: each of `redundant`
    can go, alone, and `sufficient` is enough, with none to spare.
    """

    status: str = "stopped"
    repairs: list[list[str]] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    redundant: list[str] = field(default_factory=list)
    sufficient: list[str] = field(default_factory=list)
    solution: Solution | None = None
    reason: str | None = None
    seconds: float = 0.0

    def drawn(self) -> Solution | None:
        return self.solution


def explain(
    model: Model, *, solver: Solver | None = None, time_limit: float | None = None
) -> Explanation:
    """Explain a model in terms of the labels given to `Model.add`. Any objective is ignored."""
    clock, result = Clock(time_limit), Explanation()
    rules = [rule for rule in require_model(model).rules if rule.label is None]
    labelled = _grouped(rule for rule in model.rules if rule.label is not None)
    try:
        clues = Clues(model.with_rules(rules), labelled, solver, clock)
        if (found := clues.witness(labelled)) is not None:
            result.solution = Solution(model, found)
            other = model.with_rules(rules).restricted(differs_from(found, model.variables))
            _weigh_clues(Clues(other, labelled, solver, clock), result)
            return result
        suspects = [label for label in labelled if label in clues.core]
        if clues.witness([]) is None:
            lines = Clues(model.with_rules([]), _grouped(rules), solver, clock)
            result.rules, result.status = (
                lines.minimal_conflict(list(lines.switches)),
                "unsatisfiable",
            )
        else:
            result.conflict = clues.minimal_conflict(suspects)
            _find_repairs(clues, result)
            result.status = "unsatisfiable"
    except LimitReached as stop:
        result.reason = str(stop)
    finally:
        result.seconds = clock.elapsed
    return result


def _grouped(rules: Iterable[Rule]) -> dict[str, list[Expr]]:
    groups: dict[str, list[Expr]] = {}
    for rule in rules:
        groups.setdefault(str(rule), []).append(rule.condition)
    return groups


def _weigh_clues(others: Clues[str], result: Explanation) -> None:
    """`others` asks for a second solution, so enough clues are a conflict."""
    labels = list(others.switches)
    if others.witness(labels) is not None:
        result.status = "multiple"
        return
    for label in labels:
        if others.witness(each for each in labels if each != label) is None:
            result.redundant.append(label)
    needed = [label for label in labels if label not in result.redundant]
    sufficient = set(others.minimal_conflict(result.redundant, needed))
    result.sufficient, result.status = [label for label in labels if label in sufficient], "unique"


def _find_repairs(clues: Clues[str], result: Explanation) -> None:
    """Reiter's hitting-set tree, a level at a time: a repair takes a clue from every conflict."""
    labels, conflicts = list(clues.switches), [result.conflict]
    cores: list[set[str]] = []
    level = [frozenset([label]) for label in result.conflict]
    while not result.repairs:
        for dropped in level:
            clues.clock.tick()
            if all(dropped.intersection(conflict) for conflict in [*conflicts, *cores]):
                if clues.witness(label for label in labels if label not in dropped) is not None:
                    result.repairs.append([label for label in labels if label in dropped])
                    if len(dropped) > 1 and len(result.repairs) == MAX_LARGER_REPAIRS:
                        return
                else:
                    cores.append(clues.core)
        larger: dict[frozenset[str], None] = {}
        for dropped in () if result.repairs else clues.clock.ticking(level):
            if all(dropped.intersection(conflict) for conflict in conflicts):
                conflicts.append(clues.minimal_conflict([x for x in labels if x not in dropped]))
            missed = min((c for c in conflicts if not dropped.intersection(c)), key=len)
            larger.update(dict.fromkeys(dropped | {label} for label in missed))
        level = list(larger)
