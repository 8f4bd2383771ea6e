"""Tells a user's own modules from those that are installed."""

from __future__ import annotations

import functools
import site
import sys
import sysconfig


def is_library(module: str | None) -> bool:
    """Whether the module of this name is part of Python, of Unriddle or of an installed package."""
    package = (module or "").partition(".")[0]
    if package in ("unriddle", "__main__"):
        return package == "unriddle"
    file = getattr(sys.modules.get(module or ""), "__dict__", {}).get("__file__")
    return is_library_file(file) if file else package in sys.stdlib_module_names


def is_library_file(path: str) -> bool:
    return path.startswith(_folders())


@functools.cache
def _folders() -> tuple[str, ...]:
    return sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()
