"""Numbers and times, as people read them."""

from __future__ import annotations

import re
from collections.abc import Collection

from ..core.numbers import in_full


def decimal(count: int | None) -> str | None:
    return None if count is None else in_full(count)


def shortened(count: int | None) -> str:
    """A count that fits in a table."""
    digits = decimal(count) or ""
    return digits if len(digits) <= 40 else f"{digits[:8]}...{digits[-8:]} ({len(digits):,} digits)"


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def plural(count: int, noun: str) -> str:
    return f"{in_full(count)} {noun}{'s' * (count != 1)}"


def without_folders(names: Collection[str]) -> dict[str, str]:
    """Each name with the folders of its files left out, if they are then still told apart."""
    short = {name: re.sub(r"\S*/(?=\S+\.\w)", "", name) for name in names}
    return short if len(set(short.values())) == len(short) else {name: name for name in names}
