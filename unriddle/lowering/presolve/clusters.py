"""Finds the conditions on a few small variables that the lowering has taken apart.

A *cluster* is some primitives that are joined by *hidden* variables: auxiliaries that only one rule
mentions, and only in small primitives. Its other open variables are its *scope*.
"""

from __future__ import annotations

from typing import Final, final

from ..flat import Clause, Extreme, Linear, Lookup, Member, Primitive, Times
from .draft import Draft
from .systems import join, leader

_MOST_VALUES: Final = 25
_MOST_MENTIONS: Final = 12
_MOST_PRIMITIVES: Final = 40

_UNUSED: Final = -1
_VISIBLE: Final = -2


@final
class Cluster:
    def __init__(self, draft: Draft, primitives: list[Primitive], users: list[int]) -> None:
        self.primitives = primitives
        self.variables = sorted({variable for each in primitives for variable in each.mentions()})
        unfixed = [each for each in self.variables if draft.domains[each].size > 1]
        self.scope = [each for each in unfixed if users[each] == _VISIBLE]
        self.hidden = [each for each in unfixed if users[each] != _VISIBLE]


def clusters(draft: Draft) -> list[Cluster]:
    """Those with a small scope, but for single plain relations. Any with one scope are joined."""
    if not any(2 < domain.size <= _MOST_VALUES for domain in draft.domains):
        return []
    primitives, users = draft.flat.primitives, _first_users(draft)
    leaders = list(range(len(primitives)))
    joined: dict[int, list[Primitive]] = {}
    plain: list[Linear] = []
    compound: list[int] = []
    for number, primitive in enumerate(primitives):
        if _is_small(primitive):
            draft.spend(2)
            is_compound = isinstance(primitive, Times)
            for variable in primitive.mentions():
                if users[variable] != _VISIBLE and draft.domains[variable].size > 1:
                    join(leaders, number, users[variable])
                    is_compound = True
            if is_compound:
                compound.append(number)
            elif isinstance(primitive, Linear) and primitive.relation != "<=":
                plain.append(primitive)
    for number in compound:
        joined.setdefault(leader(leaders, number), []).append(primitives[number])
    by_scope: dict[tuple[int, ...], list[Primitive]] = {}
    for parts in joined.values():
        by_scope.setdefault(tuple(Cluster(draft, parts, users).scope), []).extend(parts)
    pairs: dict[int, Linear] = {}
    for linear in plain:
        if len(linear.variables) == 2 and draft.relation(linear):
            x, y = min(linear.variables), max(linear.variables)
            other = pairs.setdefault(x * len(users) + y, linear)
            if (x, y) in by_scope:
                by_scope[x, y].append(linear)
            elif other is not linear:
                by_scope[x, y] = [other, linear]
    return [
        Cluster(draft, parts, users)
        for scope, parts in by_scope.items()
        if len(parts) <= _MOST_PRIMITIVES
        and 2 < max([draft.domains[each].size for each in scope], default=0) <= _MOST_VALUES
    ]


def _first_users(draft: Draft) -> list[int]:
    """For each hidden variable, the number of the first primitive that mentions it."""
    primitives = draft.flat.primitives
    users = [_UNUSED if draft.is_auxiliary(at) else _VISIBLE for at in range(len(draft.domains))]
    for number, primitive in enumerate(primitives):
        draft.spend(2)
        small = _is_small(primitive)
        for variable in primitive.mentions():
            user = users[variable]
            if not small or (user >= 0 and primitives[user].rule != primitive.rule):
                users[variable] = _VISIBLE
            elif user == _UNUSED:
                users[variable] = number
    return users


def _is_small(primitive: Primitive) -> bool:
    if isinstance(primitive, (Linear, Extreme)):
        return len(primitive.variables) <= _MOST_MENTIONS
    if isinstance(primitive, Clause):
        return len(primitive.literals) <= _MOST_MENTIONS
    if isinstance(primitive, Lookup):
        return len(primitive.options) <= _MOST_MENTIONS
    return isinstance(primitive, (Member, Times))
