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
_NEVER = 2**30

_times_spared = itertools.count(1)
_postponers: set[object] = set()
_usual_threshold: list[int] = []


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


def postpone_full_collections(who: object, postponed: bool) -> None:
    """For as long as anyone asks. Nothing can interrupt one, and on a large model it is slow."""
    (_postponers.add if postponed else _postponers.discard)(who)
    if _postponers and not _usual_threshold:
        _usual_threshold[:] = gc.get_threshold()
        gc.set_threshold(_usual_threshold[0], _usual_threshold[1], _NEVER)
    elif _usual_threshold and not _postponers:
        gc.set_threshold(*_usual_threshold)
        _usual_threshold.clear()


def keep_until_exit(thing: object) -> None:
    """For a program that is about to end. The system frees memory far faster than Python does."""
    cycle = [thing]
    cycle.append(cycle)
    gc.freeze()
