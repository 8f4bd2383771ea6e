"""Other packages' back ends and puzzles, found through entry points."""

from __future__ import annotations

from typing import Any

from .errors import ModelError


def names(group: str) -> list[str]:
    return sorted(_entry_points(group).names)


def load(group: str, name: str) -> Any:
    entry = _entry_points(group)[name]
    try:
        return entry.load()
    except (Exception, SystemExit) as error:
        raise ModelError(
            f"the plug-in {name!r} ({entry.value}) is broken: {error!r}. Mend or uninstall it"
        ) from error


def _entry_points(group: str) -> Any:
    from importlib import metadata  # Late: slow, and most runs never need it.

    return metadata.entry_points(group=group)
