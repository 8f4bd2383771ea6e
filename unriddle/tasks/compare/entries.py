"""The instances that `compare` is given, in any of the ways that it takes them."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from ...core.iterables import items_of
from ...core.model import Model, require_model
from ...core.origin import call_in_words
from ...crosscheck.experiments.experiment import Entry, told_apart
from ...runtime.errors import ModelError
from ..load.counterparts import counterpart
from ..load.instances import Instance
from ..load.suites import located, read_suite


def entries(models: Any, suite: str | None, versus: Any) -> Iterator[Entry]:
    rivals = _labelled(versus)
    given = (Entry(name, partial(_built, each, rivals)) for name, each in _named(models))
    listed = _in_suite(suite, rivals) if suite else ()
    return itertools.starmap(Entry, told_apart(itertools.chain(given, listed)))


def _named(models: Any) -> Iterator[tuple[str, Any]]:
    """Those that have no names go by the calls that made them, or else by their places."""
    if isinstance(models, Mapping):
        models = iter(models.items())
    elif isinstance(models, Model | str) or not isinstance(models, Iterable):
        models = [require_model(models)]
    for place, each in enumerate(items_of(models), 1):
        if isinstance(each, tuple) and len(each) == 2:
            yield str(each[0]), each[1]
        elif origin := require_model(each).origin:
            yield call_in_words(origin.puzzle.name, origin.arguments), each
        else:
            yield f"model {place}", each


def _in_suite(suite: str, rivals: Mapping[str, Any]) -> Iterator[Entry]:
    seen: dict[str, tuple[str, Instance]] = {}
    for place, line in read_suite(suite):
        own = {**rivals, **_labelled(line.versus)}
        with located(place):
            for instance in line.instances():
                earlier, other = seen.setdefault(instance.name, (place, instance))
                if other is not instance and repr(instance.arguments) == repr(other.arguments):
                    raise ModelError(
                        f"{instance.name} is already on {earlier.rpartition(', ')[2]}: keep one"
                    )
                yield Entry(instance.name, partial(_built, instance.build, own, place))


def _labelled(versus: Any) -> dict[str, Any]:
    if isinstance(versus, Mapping):
        return {str(label) or "other": each for label, each in versus.items()}
    rivals = [versus] if isinstance(versus, str) or not isinstance(versus, Iterable) else [*versus]
    return dict(told_apart((_label(each), each) for each in rivals))


def _label(rival: object) -> str:
    return rival if isinstance(rival, str) else getattr(rival, "__name__", "other")


def _built(
    given: Model | Callable[[], Model], rivals: Mapping[str, Any], place: str | None = None
) -> dict[str, Model]:
    with located(place) if place else contextlib.nullcontext():
        model = require_model(given() if callable(given) else given)
        return {"": model} | {label: counterpart(model, each) for label, each in rivals.items()}
