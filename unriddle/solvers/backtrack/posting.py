"""Posts a lowered model, through the tables of all the families of propagators."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from ...lowering.builder import Infeasible
from ...lowering.flat import Flat, kind
from ...lowering.posters import gathered
from .logic import exclude_vast_gaps
from .network import Network

#: The modules beside this one that have a table named POSTERS.
FAMILIES: Final = (
    "circuits",
    "connectivity",
    "distinct",
    "distinct_sums",
    "extension",
    "functions",
    "lexicographic",
    "linear",
    "logic",
    "regions",
    "timetable",
)

#: Each function adds a primitive's propagators, or raises Infeasible.
POSTERS: Final[dict[type, Callable[[Network, Any], None]]] = gathered(__name__, *FAMILIES)


def post(network: Network, flat: Flat) -> bool:
    """False if that shows that there is no solution."""
    if flat.infeasible:
        return False
    exclude_vast_gaps(network)
    try:
        for primitive in flat.primitives:
            network.store.spend(100)
            POSTERS[kind(primitive)](network, primitive)
    except Infeasible:
        return False
    return network.store.start()
