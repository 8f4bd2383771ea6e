"""Proves the linear rows that are not primitives themselves, when the relaxation first uses one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from ...lowering.flat import Native, Primitive
from ...lowering.views import TRUE, mirrored
from .justification import Justifier
from .proof_log import OPPOSITE, Chain, violated

#: Given 1, it returns the step for a row's sum being at most its bound. Given -1, at least that.
RowProof: TypeAlias = Callable[[Justifier, int], int]
Terms: TypeAlias = list[tuple[int, int]]
#: Booleans, each with the inferences to make if it is true.
Cases: TypeAlias = list[tuple[int, Chain]]


def stated(source: Primitive, place: int, proof: Justifier, sign: int) -> int:
    """The source's inequality at this place, which is followed by its converse if it has one."""
    return proof.primitives.places[source][0] + place + (sign < 0)


def at_least_one(source: Primitive, booleans: list[int], proof: Justifier, sign: int) -> int:
    """The source is violated if all of them are false."""
    ones, rule = [1] * len(booleans), stated(source, 0, proof, 1)
    return proof.log.implied(TRUE, mirrored(booleans), ones, len(ones) - 1, [[OPPOSITE], [rule]])


def taken_once(source: Native, value: int, booleans: list[int], proof: Justifier, sign: int) -> int:
    """Of the Booleans that give this value to a term of an all-different, one is true."""
    if sign < 0:
        return at_least_one(source, booleans, proof, sign)
    return proof.once(source, value, booleans)


def by_value(view: int, cases: Cases, terms: Terms, bound: int, proof: Justifier, sign: int) -> int:
    """The sum equals the bound whichever of the variable's Booleans is true."""
    variable, chain = view >> 1, Chain()
    for boolean, case in cases:
        chain += [[0, boolean ^ 1, 1], *case, [OPPOSITE, 1], [variable], []]
    views, weights = [view for _, view in terms], [sign * weight for weight, _ in terms]
    return proof.log.implied(TRUE, views, weights, sign * bound, [*chain, [variable]])


def looked_up(
    source: Primitive, view: int, result: int, terms: Terms, proof: Justifier, sign: int
) -> int:
    """Each term is an option, and the Boolean of its index. The result is their sum."""
    rule = stated(source, 0, proof, 1)
    cases = [
        (boolean, [[rule, result, option], [rule, result ^ 1, 1 - option]])
        for option, boolean in terms
    ]
    return by_value(view, cases, [(-1, result), *terms], 0, proof, sign)


def disjunction(
    result: int, booleans: list[int], too_many: Chain, proof: Justifier, sign: int
) -> int:
    """The result is defined as their disjunction, and so equals their sum.

    The chain reaches a contradiction, given that the sum is 2 or more.
    """
    true, false = proof.definitions[result], proof.definitions[result ^ 1]
    chain = (
        [[OPPOSITE], [true]] if sign > 0 else [[0, result, 1], [false], [OPPOSITE], [], *too_many]
    )
    weights = [sign, *[-sign] * len(booleans)]
    return proof.log.implied(TRUE, [result, *booleans], weights, 0, chain)


def one_way(
    source: Primitive, tail: int, edge: int, arcs: list[int], proof: Justifier, sign: int
) -> int:
    """A circuit cannot take both arcs of an edge."""
    closed = [[OPPOSITE], violated(proof.primitives.places[source][2], [tail])]
    return disjunction(edge, arcs, closed, proof, sign)


def combination(parts: list[tuple[int, RowProof]], proof: Justifier, sign: int) -> int:
    """The sum of rows, each times its multiplier. One with a negative multiplier is an equation."""
    signed = [(sign * multiplier, part) for multiplier, part in parts if multiplier]
    return proof.log.sum([[part(proof, 1 if m > 0 else -1), abs(m)] for m, part in signed])


class Remembered:
    """A row's proof, made at most once in each direction."""

    def __init__(self, prove: RowProof) -> None:
        self.prove = prove
        self.steps: dict[int, int] = {}

    def __call__(self, proof: Justifier, sign: int) -> int:
        if sign not in self.steps:
            self.steps[sign] = self.prove(proof, sign)
        return self.steps[sign]
