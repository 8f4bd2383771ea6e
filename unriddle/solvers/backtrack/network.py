"""A store that holds a lowered model's variables, for propagators to be posted on."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from ...core.domain import Domain
from ...core.limits import MAX_TERMS
from ...lowering.flat import Flat, Lookup, variable_of
from .store import Cell, Store, Var

_MOST_ROWS_MADE: Final = 300_000

# A propagator looks at all of its variables each time that one changes, which makes a descent take
# quadratic time. So a constraint on more than LONG is posted in segments, joined by new variables.
LONG: Final = 512
SEGMENT: Final = 64


@final
class Tour:
    """The paths that a circuit's fixed successors have formed, each known at its two ends.

    Its propagators and the search along it both know them.
    """

    def __init__(self, successors: list[Var], predecessors: list[Var]) -> None:
        self.size: i64 = len(successors)
        self.successors = vec[Var](successors)
        self.predecessors = vec[Var](predecessors)
        self.head = vec[Cell]([Cell(node) for node in range(len(successors))])
        self.tail = vec[Cell]([Cell(node) for node in range(len(successors))])
        self.joins = Cell(0)


@final
class Network:
    """`vars` are numbered as the lowered model numbers them."""

    def __init__(self, flat: Flat, store: Store) -> None:
        self.store = store
        self.domains = flat.domains
        self.indices = {each.index for each in flat.primitives if isinstance(each, Lookup)}
        self.spare_rows = _MOST_ROWS_MADE
        self.tours: list[Tour] = []
        self.vars = [] if flat.infeasible else [self._declare(each) for each in flat.domains]

    def _declare(self, domain: Domain) -> Var:
        """One with too many values to list starts as a range, and its gaps are posted later."""
        self.store.spend(20)
        if len(domain.intervals) == 1 or domain.size > MAX_TERMS:
            return self.store.new_var(domain.lo, domain.hi)
        return self.store.new_listed_var(list(domain))

    def flag(self, literal: int) -> Var:
        """The literal's variable. The literal is true where that equals `int(literal >= 0)`."""
        return self.vars[variable_of(literal)]

    def each(self, variables: list[int]) -> list[Var]:
        return [self.vars[variable] for variable in variables]
