"""Spares the garbage collector work that would find nothing.

The collector is paused while a model is built, lowered or posted. Nearly every object made then is
kept, so looking for cycles would only take time.

It is held back by a threshold that is never reached, and not by `gc.disable`. So a setting that the
host program makes meanwhile can be told from ours, and is kept. This module is compiled so that
neither a signal nor another thread can come between reading a setting and putting it back.
"""

from __future__ import annotations

import functools
import gc
import itertools
import os
from collections.abc import Callable
from typing import Final, ParamSpec, TypeVar, final

P = ParamSpec("P")
T = TypeVar("T")

# So many new objects are worth sparing a collection; but after so many times, one is overdue.
_MANY = 20_000
_MOST_TIMES_SPARED = 30
_FROZEN_BY_PYTHON = 1000
_NEVER: Final = 2**30 + 1
_YOUNG: Final = 0
_OLD: Final = 2

_times_spared = itertools.count(1)
_postponers: set[object] = set()
_usual_thresholds = list(gc.get_threshold())


@final
class collector_paused:  # noqa: N801 (as in contextlib)
    """For work that keeps nearly all that it makes, so that looking for cycles only takes time."""

    def __call__(self, function: Callable[P, T]) -> Callable[P, T]:
        @functools.wraps(function)
        def paused(*args: P.args, **options: P.kwargs) -> T:
            with collector_paused():
                return function(*args, **options)

        return paused

    def __enter__(self) -> None:
        self.is_outermost = gc.isenabled() and _hold(_YOUNG, True)

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self.is_outermost:
            _hold(_YOUNG, False)


def postpone_full_collections(who: object, postponed: bool) -> None:
    """For as long as anyone asks. Nothing can interrupt one, and on a large model it is slow."""
    (_postponers.add if postponed else _postponers.discard)(who)
    _hold(_OLD, bool(_postponers))


def _hold(generation: int, held: bool) -> bool:
    """Stop or resume the collection of a generation. False if that was so already."""
    thresholds = list(gc.get_threshold())
    if (thresholds[generation] == _NEVER) == held:
        return False
    if held:
        _usual_thresholds[generation] = thresholds[generation]
    elif generation == _YOUNG:
        _treat_as_old(gc.get_count()[0])
    thresholds[generation] = _NEVER if held else _usual_thresholds[generation]
    gc.set_threshold(*thresholds[: generation + 1])
    return True


def _treat_as_old(made: int) -> None:
    """Or each generation would go over the new objects, for as long as it took to make them."""
    if made < _MANY or gc.get_freeze_count() > _FROZEN_BY_PYTHON:
        return
    if next(_times_spared) % _MOST_TIMES_SPARED == 0:  # The collector does not count what it skips.
        gc.collect()
    else:
        gc.freeze()
        gc.unfreeze()


def _resume_in_a_fork() -> None:
    """The blocks that its parent was in never end there."""
    _postponers.clear()
    _hold(_OLD, False)
    _hold(_YOUNG, False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_resume_in_a_fork)


def keep_until_exit(thing: object) -> None:
    """For a program that is about to end. The system frees memory far faster than Python does."""
    cycle = [thing]
    cycle.append(cycle)
    gc.freeze()
