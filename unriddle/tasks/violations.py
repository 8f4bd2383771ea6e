"""Which rules does a proposed answer break?"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ..core.codes import range_of
from ..core.dictionaries import Dictionary
from ..core.evaluator import Program
from ..core.model import Model
from ..core.numbers import spelt
from ..core.rationals import text_of
from ..core.spaces import require_no_moves
from ..core.text import texts_of
from ..core.walks import scope
from ..search.assignments import whole_assignment


@dataclass(frozen=True)
class Violation:
    """A rule or a clue that is broken. It prints as its label, if it has one, and its text.

    Attributes:
        label: The label that it was added with, or None.
        text: The condition that is false.

    >>> print(Violation("adult", "age >= 18"))
    adult: age >= 18
    """

    label: str | None
    text: str

    def __str__(self) -> str:
        return self.text if self.label is None else f"{self.label}: {self.text}"


def violations(model: Model, values: Mapping[str, object]) -> list[Violation]:
    """The rules and clues that some values break. The list is empty only for a solution.

    A value outside its variable's range is a violation too, and the rules on it are not judged.

    Args:
        model: Its preferences are no rules, and are left out.
        values: A value for each of the model's names, as a solution has them.

    >>> from unriddle import Model, violations
    >>> model = Model()
    >>> age = model.int_var("age", 0, 99)
    >>> model.add(age >= 18, label="adult")
    >>> violations(model, {"age": 12})
    [Violation(label='adult', text='age >= 18')]
    """
    assignment = [*whole_assignment(require_no_moves(model, "violations"), values, "violations")]
    faults = list(_impossible_values(model, values, assignment))
    unjudged = {index for _, indices in faults for index in indices}
    rules = [
        rule
        for rule in model.rules
        if not unjudged or unjudged.isdisjoint(v.index for v in scope(rule.condition))
    ]
    truths = Program([rule.condition for rule in rules], model.variables).evaluate(assignment)
    broken = [rule for rule, truth in zip(rules, truths, strict=True) if not truth]
    texts = texts_of([rule.condition for rule in broken])
    found = [Violation(None, text) for text, _ in faults]
    found += [Violation(rule.label, text) for rule, text in zip(broken, texts, strict=True)]
    return found or list(_false_routes_and_objectives(model, values, assignment))


def _impossible_values(
    model: Model, values: Mapping[str, Any], assignment: list[int]
) -> Iterator[tuple[str, list[int]]]:
    """Each as text, with the indices of its variables."""
    outside = {v.index: v for v in model.variables if assignment[v.index] not in v.domain}
    for route in (each for each in model.structures if not isinstance(each, Dictionary)):
        indices = [variable.index for variable in route.variables]
        if [outside.pop(index) for index in indices if index in outside]:
            yield f"{route.name} is {route.described()}", indices
    for index, variable in outside.items():
        yield f"{variable.name} is {range_of(variable)}, not {spelt(assignment[index])}", [index]


def _false_routes_and_objectives(
    model: Model, values: Mapping[str, Any], assignment: list[int]
) -> Iterator[Violation]:
    """These can be judged only once every rule holds."""
    for route in model.structures:
        if not route.holds(values[route.name], assignment):
            yield Violation(None, f"{route.name} is {route.described()}")
    scores = Program(model.objectives, model.variables).evaluate(assignment)
    for term, score in zip(model.aims, scores, strict=True):
        if score is None:
            yield Violation(None, f"the objective {text_of(term)} is defined")
