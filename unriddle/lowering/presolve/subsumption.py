"""`subsumption`: a constraint goes if another is the same, or stricter."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from ..flat import Clause, Linear, Primitive
from .draft import Draft

_WORK_FOR_A_CLAUSE: Final = 20


def run(draft: Draft) -> None:
    draft.drop(_repeated_linears(draft) | _subsumed_clauses(draft))


def _repeated_linears(draft: Draft) -> set[Primitive]:
    """Of inequalities with the same terms, the strictest stays."""
    gone: set[Primitive] = set()
    kept: dict[int, Linear] = {}
    for linear in draft.kinds().required:
        draft.spend(len(linear.variables))
        if (other := kept.setdefault(_digest(linear), linear)) is not linear:
            if _terms(other) == _terms(linear):
                gone.add(linear)
                if linear.relation == "<=":
                    other.bound = min(other.bound, linear.bound)
    return gone


def _digest(linear: Linear) -> int:
    """A quick hash of its terms, in any order; and unless it is an inequality, with either sign."""
    digest = 0 if linear.relation == "<=" else linear.bound
    for place, variable in enumerate(linear.variables):
        digest += ((variable + 7) * (variable + 40_503) & 0x3FFFFFFF) * linear.weights[place]
    return digest if linear.relation == "<=" else abs(digest)


def _terms(linear: Linear) -> Hashable:
    terms, bound = sorted(zip(linear.variables, linear.weights, strict=True)), linear.bound
    if linear.relation == "<=":
        return tuple(terms)
    sign = 1 if terms[0][1] > 0 else -1
    return linear.relation, sign * bound, *[(variable, sign * weight) for variable, weight in terms]


def _subsumed_clauses(draft: Draft) -> set[Primitive]:
    """Shorter clauses go first. Each is filed under one literal, for longer ones to find."""
    by_length: dict[int, list[Clause]] = {}
    for each in draft.kinds().clauses:
        by_length.setdefault(len(each.literals), []).append(each)
    gone: set[Primitive] = set()
    offset = len(draft.domains)  # Literals index these lists from the middle.
    filed: list[list[Clause] | None] = [None] * (2 * offset if by_length else 0)
    marks, mark, work = vec[i64]([0] * len(filed)), 0, 0
    for length in sorted(by_length):
        for clause in by_length[length]:
            draft.spend(length)
            mark, work, home, fewest = mark + 1, work + _WORK_FOR_A_CLAUSE + length, 0, -1
            for literal in clause.literals:
                marks[offset + literal] = mark
            for literal in clause.literals:
                others = filed[offset + literal]
                count = 0 if others is None else len(others)
                if fewest < 0 or count < fewest:
                    home, fewest = offset + literal, count
                if others is not None and count <= work:
                    work -= count
                    if _any_is_marked(others, marks, offset, mark):
                        gone.add(clause)
                        break
            else:
                if (others := filed[home]) is None:
                    filed[home] = [clause]
                else:
                    others.append(clause)
    return gone


def _any_is_marked(clauses: list[Clause], marks: vec[i64], offset: int, mark: int) -> bool:
    for clause in clauses:
        for literal in clause.literals:
            if marks[offset + literal] != mark:
                break
        else:
            return True
    return False
