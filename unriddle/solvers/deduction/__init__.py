"""Solves a puzzle as a person would: by the easiest deduction on offer, again and again.

The one solution is found first, so only facts that are true of it are ever tried. See Bogaerts,
Gamba and Guns, "A framework for step-wise explaining how to solve constraint satisfaction
problems".
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ...core.clock import Clock
from ...core.facts import Step
from .statement import Pair, Statement

if TYPE_CHECKING:
    from .derivation import Derivation


def derivation_of(statement: Statement, known: Iterable[Pair], clock: Clock) -> Derivation:
    from .derivation import Derivation  # Late: it loads an engine that most runs do not need.

    return Derivation(statement, known, clock)


def steps_of(statement: Statement, known: Iterable[Pair], clock: Clock) -> Iterator[Step]:
    from .explanation import Explainer

    return Explainer(derivation_of(statement, known, clock)).steps()
