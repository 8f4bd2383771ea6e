"""What is left to be shown, before a declared symmetry can be believed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...constraints.tables import OneOf
from ...core.arithmetic import Sum
from ...core.expressions import Expr, Variable
from ...core.model import Model
from ...core.permutations import Permutation
from ...core.walks import conjuncts, scope, substitute
from ...runtime.clock import Clock
from .forms import Forms


class Invariance:
    """For a model with no objective."""

    def __init__(self, model: Model, clock: Clock) -> None:
        self.variables, self.conditions = model.variables, conjuncts(model.conditions)
        self.forms = Forms(self.conditions, clock)
        self.plain = self.forms.under(Permutation())
        #: The conditions that depend on which way round a cycle is held. Its image may be turned.
        self.oriented: set[int] = set()
        for structure in model.structures:
            if reversal := structure.reversal():
                forms = zip(self.conditions, self.plain, self.forms.under(reversal), strict=True)
                self.oriented.update(id(condition) for condition, a, b in forms if a != b)

    def obligations(self, permutation: Permutation) -> list[Expr] | None:
        """Conditions that a solution meets exactly if its image is one. Most often there are none.

        None if they cannot be stated.
        """
        preserved = conjuncts(permutation.preserved)
        if not {*map(id, preserved)} <= {*map(id, self.conditions)}:
            preserved = []
        settled, images = {*map(id, preserved)}, set(self.forms.under(permutation))
        moved = permutation.split | permutation.variables.keys()
        doubtful: list[Expr] = []
        for condition, form in zip(self.conditions, self.plain, strict=True):
            if id(condition) in settled:
                continue
            if id(condition) in self.oriented and any(v.index in moved for v in scope(condition)):
                return None
            doubtful += [condition] * (form not in images)
        arrivals = _arrivals(permutation, self.variables)
        sure = {variable.index for variable in scope(*preserved)}
        has_image = list(self._has_an_image(permutation, arrivals, sure))
        terms: dict[int, Expr] = {
            id(self.variables[target]): self.variables[source]
            for source, target in permutation.variables.items()
        }
        for index, ways in arrivals.items() if doubtful else ():
            terms[id(self.variables[index])] = Sum(
                [x == a for x, a, _ in ways], [b for *_, b in ways]
            )
        return has_image + substitute(doubtful, terms)

    def _has_an_image(
        self, permutation: Permutation, arrivals: dict[int, list[_Arrival]], sure: set[int]
    ) -> Iterator[Expr]:
        """That each variable gets one value, in its domain. Those that are `sure` do."""
        for source, target in permutation.variables.items():
            if (domain := self.variables[target].domain) != self.variables[source].domain:
                yield OneOf(self.variables[source], domain)
        for index, ways in arrivals.items():
            sources = {id(variable): variable.domain.size for variable, _, _ in ways}
            if index not in sure and list(sources.values()) != [len(ways)]:
                yield Sum([variable == value for variable, value, _ in ways], [1] * len(ways)) == 1


#: A variable and its value, and the value that they give to another.
_Arrival = tuple[Variable, int, int]


def _arrivals(permutation: Permutation, variables: Sequence[Variable]) -> dict[int, list[_Arrival]]:
    """For each variable that gets its value by pairs, those pairs."""
    arrivals: dict[int, list[_Arrival]] = {index: [] for index in permutation.targets}
    for index in permutation.split:
        for value in variables[index].domain:
            if image := permutation.of(index, value):
                arrivals[image[0]].append((variables[index], value, image[1]))
    return arrivals
