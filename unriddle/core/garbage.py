"""Spares the garbage collector work that would find nothing."""

from __future__ import annotations

import contextlib
import gc
import itertools
from collections.abc import Iterator

# So many new objects are worth sparing a collection; but after so many times, one is overdue.
_MANY = 20_000
_MOST_TIMES_SPARED = 30
_FROZEN_BY_PYTHON = 1000

_times_spared = itertools.count(1)


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps nearly all that it makes, so that looking for cycles only takes time."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            try:
                _treat_as_old(gc.get_count()[0])
            finally:
                gc.enable()


def _treat_as_old(made: int) -> None:
    """Or each generation would go over the new objects, for as long as it took to make them."""
    if made < _MANY or gc.get_freeze_count() > _FROZEN_BY_PYTHON:
        return
    if next(_times_spared) % _MOST_TIMES_SPARED == 0:  # The collector does not count what it skips.
        gc.collect()
    else:
        gc.freeze()
        gc.unfreeze()


def keep_until_exit(thing: object) -> None:
    """For a program that is about to end. The system frees memory far faster than Python does."""
    cycle = [thing]
    cycle.append(cycle)
    gc.freeze()
