"""Splits equations into the systems that share no variable."""

from __future__ import annotations

from ..forms import Form


def connected(forms: list[Form]) -> list[list[int]]:
    """The places of each system's forms, in order."""
    leaders, first_users = list(range(len(forms))), dict[int, int]()
    for place, form in enumerate(forms):
        for variable in form.weights:
            join(leaders, place, first_users.setdefault(variable, place))
    systems: dict[int, list[int]] = {}
    for place in range(len(forms)):
        systems.setdefault(leader(leaders, place), []).append(place)
    return list(systems.values())


def join(leaders: list[int], one: int, other: int) -> None:
    """The union of union-find."""
    leaders[leader(leaders, one)] = leader(leaders, other)


def leader(leaders: list[int], member: int) -> int:
    while leaders[member] != member:
        leaders[member] = leaders[leaders[member]]
        member = leaders[member]
    return member
