"""Several puzzles, all different. They are the same however many processes make them."""

from __future__ import annotations

import io
import itertools
import pickle
import random
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeVar

from ...core.model import Model
from ...runtime.clock import Clock
from ...runtime.errors import warn, warnings_sent_to

T = TypeVar("T")


def series(
    make: Callable[[int | None], T], model: Model, seed: int | None, workers: int, clock: Clock
) -> Generator[T, None, None]:
    """What `make` gives for the seed, and then for each of the seeds that follow from that."""
    rng = random.Random(seed)
    seeds = itertools.chain([seed], iter(lambda: rng.getrandbits(60), None))
    if workers == 1:
        yield from map(make, seeds)
        return
    import cloudpickle

    from ...runtime.pool import Pool  # Late: slow to import.

    # A solution is looked up by the caller's own variables, so those must not come back as copies.
    own: list[Any] = [*model.variables, *([model.origin.puzzle] if model.origin else [])]

    def work(seed: int | None) -> tuple[bytes, list[str]]:
        places, warnings = {id(each): place for place, each in enumerate(own)}, list[str]()

        class Packer(cloudpickle.Pickler):  # type: ignore[misc]
            def persistent_id(self, thing: object) -> int | None:
                return places.get(id(thing))

        with warnings_sent_to(warnings.append):
            Packer(packed := io.BytesIO()).dump(make(seed))
        return packed.getvalue(), warnings

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return own[place]

    with closing(Pool(workers).run(work, seeds, clock, ordered=True)) as outcomes:
        for _, outcome in outcomes:
            packed, warnings = outcome.result()
            for message in warnings:
                warn(message)
            yield Unpacker(io.BytesIO(packed)).load()
