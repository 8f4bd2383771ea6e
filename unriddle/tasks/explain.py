"""Why is there no solution, and which clues can go?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from ..core.declarations import Over
from ..core.expressions import Expr
from ..core.model import Model, Rule
from ..core.solution import checked_already
from ..core.spaces import require_no_moves
from ..core.text import texts_of
from ..core.walks import scope
from ..puzzles.quotations import QuotedRule
from ..runtime.clock import Clock
from ..runtime.errors import Ignored, warn
from ..search.clues import Clues, differs_from
from ..search.projections import shown_variables
from ..solvers.registry import Solver
from ._result import WithSolution

MAX_LARGER_REPAIRS = 20
_TEXTS_SHOWN = 3


@dataclass(kw_only=True, repr=False)
class Explanation(WithSolution):
    """What `explain` returns. Clues go by their labels. It is true unless it was stopped.

    Attributes:
        status: "unsatisfiable", "unique", "multiple" or "stopped".
        repairs: With no solution, the smallest sets of clues whose removal gives one.
        conflict: With no solution, clues that cannot all hold, but could with any one removed.
        rules: If the unlabelled constraints conflict by themselves, their source lines.
        redundant: With one solution, the clues that can go, one at a time.
        sufficient: With one solution, clues that together keep it unique, with none to spare.
        solution: A solution, if there is one.
        texts: For each of `rules`, the conditions that its line added, as text, after any name.

    >>> from unriddle import Model, explain
    >>> model = Model()
    >>> x = model.int_var("x", 0, 9)
    >>> model.add(x > 8, label="large")
    >>> model.add(x % 2 == 1, label="odd")
    >>> result = explain(model)
    >>> result.status, result.redundant
    ('unique', ['odd'])
    """

    status: Literal["unsatisfiable", "unique", "multiple", "stopped"] = "stopped"
    repairs: list[list[str]] = field(default_factory=list)
    conflict: list[str] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)
    redundant: list[str] = field(default_factory=list)
    sufficient: list[str] = field(default_factory=list)
    texts: dict[str, list[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self.status != "stopped"

    def paragraphs(self) -> Iterator[str]:
        if self.repairs or self.conflict or self.rules:
            yield "no solution"
        elif self.status == "multiple":
            yield "no conflict: several assignments meet all of the clues"
        elif self.status == "unique":
            yield "one solution" + ", and every clue is needed" * (not self.redundant)
        size = len(self.repairs[0]) if self.repairs else 0
        what = "any one of these clues" if size == 1 else f"the {size} clues on any one line"
        if not self or (size > 1 and len(self.repairs) == MAX_LARGER_REPAIRS):
            what += " (there may be more)"
        is_weighed = self.status == "unique" and self.redundant
        sections = {
            "The rules alone conflict, at": [
                f"{line}: {'; '.join(texts[:_TEXTS_SHOWN])}{'; ...' * (len(texts) > _TEXTS_SHOWN)}"
                for line, texts in self.texts.items()
            ],
            f"To repair it, drop {what}": [" and ".join(each) for each in self.repairs],
            "These clues conflict, and would not without any one of them": self.conflict,
            "Each of these clues can go, if the others stay": is_weighed,
            "These are enough, and none of them can go": is_weighed
            and (self.sufficient or ["(no clues)"]),
        }
        yield from ("\n  ".join([f"\n{title}:", *x]) for title, x in sections.items() if x)


def explain(
    model: Model,
    *,
    over: Over | None = None,
    solver: Solver | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int = 1,
) -> Explanation:
    """Say which clues conflict, or which are not needed. Any objective is ignored.

    If dropping one clue is enough for a solution, it lists every such clue. Otherwise it lists up
    to 20 repairs of the smallest possible size. It looks for single clues first, and keeps those
    that it has found even if it runs out of time.

    Args:
        model: Its clues are the conditions that were added with a label.
        over: Variables, arrays, routes or names. Solutions that agree on them count once.
        solver: A back end, or its name. By default, one is picked to suit the model.
        time_limit: In seconds. If it is reached, the result's status is "stopped".
        seed: It only warns, since there are no random choices.
        workers: How many cores the back end may use.

    >>> from unriddle import Model, explain
    >>> model = Model()
    >>> age = model.int_var("age", 0, 99)
    >>> model.add(age >= 18, label="adult")
    >>> model.add(age < 13, label="child")
    >>> explain(model).conflict
    ['adult', 'child']
    """
    if seed is not None:
        warn(Ignored("seed is ignored: explain makes no random choices"))
    clock, result = Clock(time_limit), Explanation()
    ask = partial(Clues, solver=solver, clock=clock, workers=workers)
    with result._running(clock):
        _fill_in(result, require_no_moves(model, "explain"), over, ask)
    return result


def _fill_in(
    result: Explanation, model: Model, over: Over | None, ask: Callable[..., Clues[str]]
) -> None:
    """The status is set last, so that a run that is cut short keeps what it found as "stopped"."""
    shown = shown_variables(model, over)
    rules = [rule for rule in model.rules if rule.label is None]
    labelled = _grouped(rule for rule in model.rules if rule.label is not None)
    clues = ask(model.with_rules(rules), labelled)
    if (found := clues.witness(labelled)) is not None:
        result.solution = checked_already(model, found)
        other = model.with_rules(rules).restricted(differs_from(found, shown))
        _weigh_clues(ask(other, labelled), result)
        return
    cores = [clues.core]
    if clues.witness([]) is None:
        lines = _grouped(rules)
        result.rules = ask(model.with_rules([]), lines).minimal_conflict([*lines])
        result.texts = {line: _texts(x for x in rules if str(x) == line) for line in result.rules}
    else:
        _find_single_repairs(clues, cores, result)
        culprits = [label for [label] in result.repairs]  # Every conflict has all of these.
        others = min(cores, key=len).difference(culprits)
        suspects = [x for x in _farthest_first(labelled, culprits, rules) if x in others]
        conflict = set(clues.minimal_conflict(suspects, culprits))
        result.conflict = [label for label in labelled if label in conflict]
        _find_larger_repairs(clues, cores, result)
    result.status = "unsatisfiable"


def _texts(rules: Iterable[Rule]) -> list[str]:
    """A rule from another language is given in the words of its source."""
    listed = list(rules)
    quoted = dict.fromkeys(x.quotation.text for x in listed if isinstance(x, QuotedRule))
    plain = [x for x in listed if not isinstance(x, QuotedRule)]
    texts = zip(plain, texts_of([x.condition for x in plain]), strict=True)
    return [*quoted, *(f"{x.name} ({text})" if x.name else text for x, text in texts)]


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


def _find_single_repairs(clues: Clues[str], cores: list[set[str]], result: Explanation) -> None:
    """These questions keep most of the clues, so are quick, and they leave ever smaller `cores`."""
    rest, run = [label for label in clues.switches if label in cores[0]], 1
    while rest:
        dropped = set(rest[:run])
        if clues.witness(label for label in clues.switches if label not in dropped) is None:
            cores.append(clues.core)
            rest, run = [label for label in rest if label in clues.core], 2 * run
        elif len(dropped) == 1:
            result.repairs.append([rest.pop(0)])
        else:
            run = len(dropped) // 2


def _farthest_first(
    labelled: dict[str, list[Expr]], culprits: list[str], rules: list[Rule]
) -> list[str]:
    """Dropping the clues that share fewest rules with the culprits leaves a small conflict."""
    cells = {label: {v.index for v in scope(*conditions)} for label, conditions in labelled.items()}
    blamed = {index for label in culprits for index in cells[label]}
    scopes = ({v.index for v in scope(rule.condition)} for rule in rules)
    shared = Counter(index for each in scopes if each & blamed for index in each)
    return sorted(cells, key=lambda x: sum(shared[i] for i in cells[x]) / (len(cells[x]) or 1))


def _find_larger_repairs(clues: Clues[str], cores: list[set[str]], result: Explanation) -> None:
    """Reiter's hitting-set tree, a level at a time: a repair takes a clue from every conflict."""
    labels, conflicts = list(clues.switches), [result.conflict]
    level = [frozenset([label]) for label in result.conflict]
    while not result.repairs:
        for dropped in level:
            clues.clock.tick()
            if all(dropped.intersection(conflict) for conflict in [*conflicts, *cores]):
                if clues.witness(label for label in labels if label not in dropped) is not None:
                    result.repairs.append([label for label in labels if label in dropped])
                    if len(result.repairs) == MAX_LARGER_REPAIRS:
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
