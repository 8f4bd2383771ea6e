"""The option `select=`, by which a user gives a back end a search that the model does not state."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..runtime.errors import ModelError, suggestion


def check_selection(name: str, options: Mapping[str, Any], known: Sequence[str]) -> None:
    if "select" in options and (select := options["select"]) not in known:
        raise ModelError(f"{name} cannot select {select!r}. {suggestion(select, known)}")
