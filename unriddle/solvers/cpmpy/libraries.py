"""What is known, from fuzzing, of each solver behind the bridge."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple


class Library(NamedTuple):
    module: str
    package: str
    #: The magnitude past which its answers are not to be trusted.
    largest: int
    #: Whether it proves an optimum exactly. If not, it is asked for ever better solutions.
    optimises: bool = False
    linear: bool = False
    parameters: Mapping[str, Any] = {}
    #: The name of its seed: as a parameter of each search, or else when the solver is made.
    seed_to_solve: str = ""
    seed_to_start: str = ""


LIBRARIES = {
    "highs": Library(
        "highspy",
        "highspy",
        2**24,
        optimises=True,
        linear=True,
        # By default a gap of 0.01% is called optimal, and a millionth off is called whole.
        parameters={"mip_rel_gap": 0.0, "mip_feasibility_tolerance": 1e-9, "threads": 1},
        seed_to_solve="random_seed",
    ),
    "pumpkin": Library(
        "pumpkin_solver", "pumpkin-solver", 2**30, optimises=True, seed_to_start="seed"
    ),
    "z3": Library("z3", "z3-solver", 2**60, seed_to_solve="random_seed"),
}
#: Any other may compute in floating point, with loose tolerances.
UNTESTED = Library("", "", 2**18)
