"""Another model of an instance, which takes that instance's arguments."""

from __future__ import annotations

from collections.abc import Callable

from ...core.model import Model, require_model
from ...puzzles.puzzle import call_hook
from .finding import find


def rival_of(model: Model, rival: str | Model | Callable[..., Model]) -> Model:
    build = find(rival, [])[0] if isinstance(rival, str) else rival
    arguments = model.origin.arguments if model.origin else {}
    return require_model(call_hook(build, arguments) if callable(build) else build)
