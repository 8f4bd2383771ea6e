"""The lowering for `learn`, which keeps whole just the constraints that a proof can speak of."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..constraints.automata import Regular
from ..constraints.difference import AllDifferent
from ..constraints.graphs.components import ComponentSizes, operand_domains
from ..constraints.graphs.connectivity import Acyclic, Connected
from ..constraints.graphs.cycles import Cycle
from ..constraints.packing import NoOverlap2d
from ..constraints.permutations import Circuit, Inverse
from ..constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ..constraints.tables import Table
from ..core.domain import Domain
from ..core.model import Model
from ..runtime.clock import Clock
from . import lower
from .flat import Flat
from .posters import Poster

# The engine computes in 64 bits. The lowering proves that this leaves it room.
LARGEST = 2**60


def _cannot_overflow(node: Any) -> bool:
    return bool(sum(max(-term.lo, term.hi) for term in node.args) < 1 << 59)


def _has_small_areas(node: Any) -> bool:
    return bool(sum(max(-term.lo, term.hi) for term in node.args) < 1 << 28)


def _nodes(node: Any) -> list[Domain]:
    return [Domain.between(0, len(node.args) - 1)] * len(node.args)


def _places(node: Any) -> list[Domain]:
    return [Domain.between(0, len(node.args) // 2 - 1)] * len(node.args)


def _columns(node: Any) -> list[Domain]:
    return list(node.rows.columns)


def _letters(node: Any) -> list[Domain]:
    return [Domain.of(value for out in node.moves for value in out)] * len(node.args)


# The lowering reads only a Poster's terms, and never calls its function.
_terms = partial(Poster, NotImplemented)

KEPT_WHOLE: dict[type, Poster] = {
    Acyclic: _terms(uses=("required", "implied"), literals=True),
    AllDifferent: _terms(offsets=True),
    Circuit: _terms(domains=_nodes),
    ComponentSizes: _terms(literals=True, domains=operand_domains),
    Connected: _terms(uses=("required", "implied"), literals=True),
    Cumulative: _terms(when=_cannot_overflow),
    Cycle: _terms(literals=True),
    Inverse: _terms(domains=_places),
    NoOverlap: _terms(when=_cannot_overflow),
    NoOverlap2d: _terms(when=_has_small_areas, implied=NoOverlap2d.projections),
    OptionalNoOverlap: _terms(when=_cannot_overflow),
    Regular: _terms(domains=_letters),
    Table: _terms(domains=_columns),
}


def lower_provably(model: Model, clock: Clock) -> Flat:
    return lower(model, KEPT_WHOLE, clock, LARGEST)
