"""The names of moves, as a person would say them."""

from collections.abc import Iterable


def listed(things: Iterable[object]) -> str:
    """As in "1, 2 and 5"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last
