"""The parts of an explanation: facts, the reasons for them, and the steps that those make."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from ..core.expressions import Expr
from ..core.unknowns import Unknown, cell_name
from .wording import is_plural, wording_of


@dataclass(frozen=True, repr=False)
class Fact:
    """An unknown has a value, which *places* it; or it has not, which rules out a *candidate*."""

    unknown: Unknown
    code: int
    equal: bool = True

    @property
    def name(self) -> str:
        return self.unknown.name

    @property
    def value(self) -> Any:
        return self.unknown.values.get(self.code, self.code)

    @property
    def condition(self) -> Expr:
        term = self.unknown.term
        return term == self.code if self.equal else term != self.code

    def __str__(self) -> str:
        if (wording := wording_of(self.unknown)) and self.code in (0, 1):
            return f"{cell_name(self.unknown.cells[0])} {wording[self.code == self.equal]}"
        if (route := self.unknown.route) is not None:
            verb = "use" if self.code == self.equal else "avoid"
            return f"{route} {verb}{'s' * (not is_plural(route))} {self.name}"
        return f"{self.name} {'=' if self.equal else '≠'} {self.unknown.spelt(self.code)}"

    def __repr__(self) -> str:
        return f"<{self}>"


@dataclass(frozen=True, eq=False, repr=False)
class Reason:
    """A rule, a clue, a fact that was known at the start, or a fact from an earlier step."""

    kind: Literal["rule", "clue", "known", "step"]
    text: str
    conditions: tuple[Expr, ...]
    unknowns: tuple[Unknown, ...]
    #: What it says, if that is a single fact.
    fact: Fact | None = None
    #: The number of the step that gave that fact.
    step: int | None = None

    @staticmethod
    def of(fact: Fact, step: int | None = None) -> Reason:
        kind: Any = "known" if step is None else "step"
        return Reason(kind, str(fact), (fact.condition,), (fact.unknown,), fact, step)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text}>"


@dataclass(frozen=True)
class Step:
    """One deduction. Its reasons force what it deduces, and would not without any one of them.

    Attributes:
        number: Its place among the steps, from 1.
        deduced: The facts that follow. Each prints as text, and has a `name`, a `value`, whether
            the two are `equal`, and the `condition` that says so.
        because: The reasons. Each prints as text, and has its `conditions` and a `kind`: "rule",
            "clue", "known" or "step". The last has the number of its `step`.
        cost: How hard it is, from 1 for a single rule with nothing else to go on.

    >>> from unriddle import Model, steps
    >>> model = Model()
    >>> model.add(model.int_var("age", 0, 99) * 2 == 14, label="twice it is 14")
    >>> print(steps(model).steps[0])
    age = 7
      clue: twice it is 14
    """

    number: int
    deduced: list[Fact]
    because: list[Reason]
    cost: float

    def __str__(self) -> str:
        groups: dict[str, list[str]] = {"rule": [], "clue": [], "fact": []}
        for reason in self.because:
            source = f" (step {reason.step})" if reason.step else ""
            groups.get(reason.kind, groups["fact"]).append(reason.text + source)
        lines = [f"  {kind}{'s' * (len(x) > 1)}: {listed(x)}" for kind, x in groups.items() if x]
        return "\n".join([listed(self.deduced), *lines])

    def to_dict(self) -> dict[str, Any]:
        """Its reasons are there all together, and then by kind."""
        return {
            "step": self.number,
            "deduced": [*map(str, self.deduced)],
            "because": [*map(str, self.because)],
            "rules": [reason.text for reason in self.because if reason.kind == "rule"],
            "clues": [reason.text for reason in self.because if reason.kind == "clue"],
            "after": sorted({reason.step for reason in self.because if reason.step}),
            "cost": self.cost,
        }

    def numbered(self) -> str:
        number = f"{self.number}. "
        return number + str(self).replace("\n  ", "\n" + " " * len(number))


def listed(things: Iterable[object]) -> str:
    texts = [*map(str, things)]
    return ("; " if any("," in text for text in texts) else ", ").join(texts)
