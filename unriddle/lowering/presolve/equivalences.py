"""`equivalences`: literals that imply each other, round a cycle of short clauses, become one."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64

from ..builder import Infeasible
from ..flat import Clause, Primitive, variable_of
from .draft import Draft


def run(draft: Draft) -> None:
    if not (clauses := draft.kinds().clauses.copy()):
        return
    pairs = [each.literals for each in clauses if len(each.literals) == 2] + _equal_booleans(draft)
    implied: dict[int, list[int]] = {}
    for pair in _without_dead_ends(pairs, len(draft.domains)):
        implied.setdefault(~pair[0], []).append(pair[1])
        implied.setdefault(~pair[1], []).append(pair[0])
    stand_ins: dict[int, int] = {}
    for cycle in _strong_components(draft, implied):
        if len({variable_of(literal) for literal in cycle}) < len(cycle):
            raise Infeasible
        first = min([(variable_of(literal), literal) for literal in cycle])[1]
        stand_ins.update({literal: first for literal in cycle if literal != first})
    if stand_ins:
        _replace(draft, clauses, stand_ins)


def _equal_booleans(draft: Draft) -> list[list[int]]:
    """As pairs of clauses."""
    pairs: list[list[int]] = []
    for each in draft.kinds().on_two_booleans:
        if relation := draft.relation(each):
            x, y = each.variables
            y = y if (relation == "==") == (each.bound == 0) else ~y
            pairs += [[x, ~y], [~x, y]]
    return pairs


def _without_dead_ends(pairs: list[list[int]], variables: int) -> list[list[int]]:
    """A literal is on a cycle only if its negation is in a pair too. That rules out most."""
    while True:
        present = vec[i64]([0] * (2 * variables))  # Literals index it from the middle.
        for pair in pairs:
            present[variables + pair[0]] = present[variables + pair[1]] = 1
        kept = [x for x in pairs if present[variables + ~x[0]] and present[variables + ~x[1]]]
        if 4 * len(kept) >= 3 * len(pairs):
            return kept
        pairs = kept


def _replace(draft: Draft, clauses: list[Clause], stand_ins: dict[int, int]) -> None:
    """Clauses get the stand-ins. A variable that anything else needs is then tied to its own."""
    builder, gone, loosened = draft.builder, set[Primitive](), set[int]()
    for clause in clauses:
        if not stand_ins.keys().isdisjoint(clause.literals):
            gone.add(clause)
            literals = [stand_ins.get(literal, literal) for literal in clause.literals]
            builder.clause(literals)
            if len(literals) == 2 and literals[0] == ~literals[1]:
                loosened.update(literals)
    draft.drop(gone)
    uses = draft.occurrences()
    for literal, stand_in in stand_ins.items():
        if literal < 0 or stand_in not in loosened:  # Then equations alone made the cycle.
            continue
        if draft.is_auxiliary(literal) and not uses[literal] and draft.domains[literal].size > 1:
            draft.pin(literal)
        else:
            builder.clause([literal, ~stand_in])
            builder.clause([~literal, stand_in])


def _strong_components(draft: Draft, successors: dict[int, list[int]]) -> list[list[int]]:
    """Those of several nodes, by Kosaraju's method. An edge u → v comes with ~v → ~u."""
    finished: list[int] = []
    places: dict[int, int] = {}  # How many of its successors each node has visited.
    for root in successors:
        path = [] if root in places or ~root not in successors else [root]
        while path:
            draft.spend(1)
            heads, place = successors[path[-1]], places.get(path[-1], 0)
            places[path[-1]] = place + 1
            if place == len(heads):
                finished.append(path.pop())
            elif heads[place] not in places and heads[place] in successors:
                path.append(heads[place])
    components = []
    for root in finished[::-1]:
        if places.pop(root, None) is not None:
            component = [root]
            for node in component:
                for head in successors.get(~node, []):
                    if places.pop(~head, None) is not None:
                        component.append(~head)
            if len(component) > 1:
                components.append(component)
    return components
