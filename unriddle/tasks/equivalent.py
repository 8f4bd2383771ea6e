"""Do two models have the same solutions?"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..core.declarations import Over
from ..core.model import Model, Rule
from ..core.solution import Solution
from ..core.spaces import require_no_moves
from ..core.text import texts_of
from ..crosscheck.selection import DEFAULT_TIME_LIMIT
from ..pictures import Picture, picture_of
from ..puzzles.quotations import QuotedRule
from ..runtime.clock import Clock
from ..solvers.registry import Solver
from ._result import BaseResult

_MOST_NAMES_SHOWN = 12
_SIDES = "first", "second"


@dataclass(kw_only=True, repr=False)
class Equivalence(BaseResult):
    """What `equivalent` returns. It is true only if the two have the same solutions.

    Attributes:
        status: "same", "different" or "stopped".
        witness: If they differ, a solution of one that the other lacks.
        only_in: Whose solution that is: "first" or "second".
        breaks: A rule of the other that it breaks, as text. None if no single one is to blame.
        compared: The names on which they were compared.
        ignored: For "first" and "second", that model's other names.
        optimal: Those of the two that have an objective, and so only their optimal solutions.

    >>> from unriddle import equivalent
    >>> from unriddle.models.queens import queens
    >>> model = queens(4)
    >>> model.add(model["q"][0] < 2, label="left half")
    >>> result = equivalent(queens(4), model)
    >>> result.witness, result.only_in, result.breaks
    (Solution({'q': [2, 0, 3, 1]}), 'first', 'left half: q[0] < 2')
    """

    _success = "same"

    status: Literal["same", "different", "stopped"] = "stopped"
    witness: Solution | None = None
    only_in: str | None = None
    breaks: str | None = None
    compared: list[str] = field(default_factory=list)
    ignored: dict[str, list[str]] = field(default_factory=lambda: {side: [] for side in _SIDES})
    optimal: list[str] = field(default_factory=list)

    def pictures(self) -> Iterable[Picture]:
        return [picture_of(self.witness)] if self.witness else []

    def paragraphs(self) -> Iterator[str]:
        if self.status == "stopped":
            return
        yield self._caption()
        if self.breaks:
            yield f"in the {_SIDES[self.only_in == 'first']}, it breaks this: {self.breaks}"
        if self.optimal:
            whose = "each" if self.optimal[1:] else f"the {self.optimal[0]}"
            yield f"{whose} has an objective, so only its optimal solutions count"
        for side, names in self.ignored.items():
            if names:
                yield f"not compared, in the {side}: {_listed(names)}"

    def _caption(self) -> str:
        if self.status == "stopped":
            return super()._caption()
        on = f"(compared on {_listed(self.compared) or 'nothing'})"
        if self:
            return f"same solutions {on}"
        return f"different: only the {self.only_in} model has this solution {on}"


def equivalent(
    a: Model,
    b: Model,
    over: Over | None = None,
    *,
    solver: Solver | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
    seed: int | None = None,
) -> Equivalence:
    """Prove that two models have the same solutions on the names that they share, or show one.

    Args:
        a, b: The models, which the result calls the first and the second.
        over: Names that both have, or variables of either. By default, all the names that they
            share. Two solutions that agree on these are the same, whatever else they hold.
        solver: A back end, or its name, for every search. By default, each gets one that suits it.
        time_limit: In seconds, for all of it. If it is reached, the result's status is "stopped".
        seed: It makes any random choices repeatable.

    What is compared is `solution[name]`:

    - Arrays go by position, wherever their indices start, and dictionaries by key. Those of
      different shapes are refused. So are models that share no name.
    - Ranges may differ. A Boolean equals 0 or 1. But no value is shifted: columns from 1 are not
      columns from 0.
    - Named values go by their names, and a member of an enum, in Python or MiniZinc, by its own.
    - Routes go by their nodes, and may be in different graphs. A cycle is the same from any start.
      A walk, or a route through every node, may also be compared with an array.
    - As elsewhere, a model with an objective has only its optimal solutions. The objectives' values
      are not compared. To compare all that the rules allow, pass `model.restricted()`.
    - If a file leaves a variable unbounded, and the answer could depend on the bounds that were
      assumed for it, the status is "stopped".

    Solutions are seldom listed. Rules that both models state are struck out, and for the rest it
    searches for a solution of one that breaks a rule of the other. That is quick, however many
    solutions there are, if the variables that are not shared follow from those that are, by
    equations or by a few small rules. If they are free, it may need a search for each of their
    values. Listing and counting take turns with those searches. A witness is checked against its
    model by the evaluator, and a search of the other has shown that it is not there.

    >>> from unriddle import Model, equivalent
    >>> a, b = Model(), Model()
    >>> a.add(a.int_var("x", 0, 10**30) % 2 == 0)
    >>> b.add(b.int_var("x", 0, 10**30) == 2 * b.int_var("half", 0, 10**30))
    >>> print(equivalent(a, b))
    same solutions (compared on x)
    not compared, in the second: half
    """
    from ..crosscheck.equivalence.comparing import Pair  # Late: slow to import.
    from ..crosscheck.equivalence.searcher import Searcher

    clock = Clock(DEFAULT_TIME_LIMIT if time_limit is None else time_limit)
    a, b = (require_no_moves(each, "equivalent") for each in (a, b))
    pair = Pair(a, b, over, Searcher(solver, seed), clock)
    models = dict(zip(_SIDES, (a, b), strict=True))
    result = Equivalence(
        compared=pair.labels,
        ignored={side: [x for x in y.named if x not in pair.names] for side, y in models.items()},
        optimal=[side for side, model in models.items() if model.objectives],
    )
    with result._running(clock):
        if difference := pair.difference():
            side, values, cause = difference
            result.breaks = _in_words(cause) if isinstance(cause, Rule) else cause
            result.witness, result.only_in = Solution((a, b)[side], values), _SIDES[side]
        result.status = "different" if difference else "same"
    return result


def _in_words(rule: Rule) -> str:
    if isinstance(rule, QuotedRule):
        return f"{rule}: {rule.quotation.text}"
    return ": ".join(filter(None, [rule.label or rule.name, *texts_of([rule.condition])]))


def _listed(names: list[str]) -> str:
    rest = len(names) - _MOST_NAMES_SHOWN
    return ", ".join(names[:_MOST_NAMES_SHOWN]) + f" and {rest} more" * (rest > 0)
