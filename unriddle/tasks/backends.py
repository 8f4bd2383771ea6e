"""What back ends are there?"""

from __future__ import annotations

from typing import Any

from ..solvers import registry
from ..solvers.protocol import Backend


def backends() -> list[dict[str, Any]]:
    """Each one's `name`, `summary`, `tasks` and `options`; whether it is `available`; its `state`.

    >>> from unriddle import backends
    >>> [each["available"] for each in backends() if each["name"] == "learn"]
    [True]
    """
    return [_about(each) for each in [*registry.general_backends(), *registry.all_specialists()]]


def _about(backend: Backend) -> dict[str, Any]:
    try:
        reason = backend.unavailable()
        state = f"unavailable: {reason}" if reason else backend.version() or "ready"
    except Exception as error:  # A plug-in's fault is one row of the list.
        reason = state = f"broken: {error!r}"
    about = {"name": backend.name, "summary": backend.summary, "tasks": sorted(backend.tasks)}
    return about | {"available": not reason, "state": state, "options": dict(backend.defaults)}
