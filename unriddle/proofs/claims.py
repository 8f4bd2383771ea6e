"""What a proof claims, which is its first line.

That is JSON, with all of these keys:

- `format`, `version`: `"unriddle proof"`, and 1.
- `lowering`: the version of the lowering that gave the primitives.
- `model`: the model's fingerprint.
- `claim`: `unsatisfiable`, `optimal` or `solutions`.
- `count`, `over`: how many solutions there are, unless the claim is `optimal`. The indices of the
  variables that tell them apart, or null for all.
- `solution`, `objectives`: if the claim is `optimal`, a value for each of the model's variables,
  and the objectives that those give.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from ..core.numbers import spelt
from .primitives import LOWERING

FORMAT = "unriddle proof"
VERSION = 1
# An objective that no step mentions may be as large as any number in a model.
_MOST_DIGITS = 40_000
_MOST_BRACKETS = 100

Kind: TypeAlias = Literal["unsatisfiable", "optimal", "solutions"]


class NoProof(Exception):
    """The file is not a proof that this release can read."""


@dataclass(frozen=True)
class Claim:
    """`model` is a fingerprint. `over` has the indices of the variables that tell solutions apart.

    A claim of "optimal" has a `solution` and its `objectives`. Any other has a `count`.
    """

    claim: Kind
    model: str = ""
    count: int | None = None
    over: list[int] | None = None
    objectives: list[int] | None = None
    solution: list[int] | None = None
    lowering: int = LOWERING

    @property
    def is_of_this_lowering(self) -> bool:
        return self.lowering == LOWERING

    def line(self) -> bytes:
        record = {"format": FORMAT, "version": VERSION} | vars(self)
        # `json` cannot write the longest numbers.
        texts = {k: spelt(v) if isinstance(v, list) else json.dumps(v) for k, v in record.items()}
        return ("{" + ", ".join(f'"{key}": {text}' for key, text in texts.items()) + "}").encode()


def read_claim(line: bytes) -> Claim:
    try:
        is_plain = line.count(b"[") + line.count(b"{") <= _MOST_BRACKETS
        record = json.loads(line if is_plain else b"", parse_int=_short_number)
        if record["format"] == FORMAT and record["version"] > VERSION:
            raise NoProof("was written by a later Unriddle: upgrade to verify it")
        claim = Claim(*(record[each.name] for each in fields(Claim)))
        if (
            record["format"] == FORMAT
            and repr(record["version"]) == repr(VERSION)
            and _is_well_formed(claim)
        ):
            return claim
    except (ValueError, KeyError, TypeError):
        pass
    raise NoProof("is not a proof, or its first line is damaged: make one with `unriddle prove`")


def _short_number(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise NoProof(f"has a number in its first line past the limit of {_MOST_DIGITS:,} digits")
    return int(Decimal(digits))  # From text, int() stops at 4,300 digits.


def _is_well_formed(claim: Claim) -> bool:
    def are_numbers(items: Any) -> bool:
        return isinstance(items, list) and all(type(item) is int for item in items)

    if not are_numbers([claim.lowering]):
        return False
    if (over := claim.over) is not None:
        if claim.claim != "solutions" or not are_numbers(over) or len(set(over)) < len(over):
            return False
    if claim.claim == "optimal":
        return claim.count is None and are_numbers(claim.objectives) and are_numbers(claim.solution)
    if (claim.objectives, claim.solution) != (None, None) or type(claim.count) is not int:
        return False
    return claim.claim == ("solutions" if claim.count else "unsatisfiable")
