"""The lowering for `learn`, which keeps whole just the constraints that a proof can speak of."""

from __future__ import annotations

from functools import partial

from ..constraints.automata import Regular
from ..constraints.difference import AllDifferent
from ..constraints.graphs.components import ComponentSizes, operand_domains
from ..constraints.graphs.connectivity import Acyclic, Connected
from ..constraints.graphs.cycles import Cycle
from ..constraints.packing import NoOverlap2d
from ..constraints.permutations import Circuit, Inverse
from ..constraints.scheduling import Cumulative, NoOverlap, OptionalNoOverlap
from ..constraints.tables import Table
from ..core.model import Model
from ..runtime.clock import Clock
from . import lower
from .flat import Flat
from .posters import Poster, adds_up_below, columns, letters, places

# The engine computes in 64 bits. The lowering proves that this leaves it room.
LARGEST = 2**60


# The lowering reads only a Poster's terms, and never calls its function.
_terms = partial(Poster, NotImplemented)
_cannot_overflow = partial(adds_up_below, 1 << 59)
_has_small_areas = partial(adds_up_below, 1 << 28)

KEPT_WHOLE: dict[type, Poster] = {
    Acyclic: _terms(uses=("required", "implied"), literals=True),
    AllDifferent: _terms(offsets=True),
    Circuit: _terms(domains=places),
    ComponentSizes: _terms(literals=True, domains=operand_domains),
    Connected: _terms(uses=("required", "implied"), literals=True),
    Cumulative: _terms(when=_cannot_overflow),
    Cycle: _terms(literals=True),
    Inverse: _terms(domains=places),
    NoOverlap: _terms(when=_cannot_overflow),
    NoOverlap2d: _terms(when=_has_small_areas, implied=NoOverlap2d.projections),
    OptionalNoOverlap: _terms(when=_cannot_overflow),
    Regular: _terms(domains=letters),
    Table: _terms(domains=columns),
}


def lower_provably(model: Model, clock: Clock) -> Flat:
    return lower(model, KEPT_WHOLE, clock, LARGEST)
