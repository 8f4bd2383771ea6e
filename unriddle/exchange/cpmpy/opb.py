"""OPB, the format of the pseudo-Boolean competitions.

- A statement ends at its `;`, on whichever line. It is `min:` or `max:` and a sum; or a sum, one of
  `>=`, `<=`, `=`, `!=`, `>` and `<`, and a whole number.
- A term is a whole number and one or more literals, such as `-3 x1 ~x2`, which are multiplied. A
  coefficient of 1 may be left out after a sign, or at the start.
- The comment `* #variable= 5 #constraint= 2` may be left out. If it is there, the file must agree
  with it, and the variables that no statement uses are the first free ones of `x1`, `x2` and so on.
- The soft constraints of WBO are refused.

CPMpy's reader gets one sum at a time, with every sign and coefficient written. Given a whole file,
it would refuse a sum of one term, take `-x1` for a name, and skip whatever it did not expect.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count, islice

from cpmpy.expressions.variables import _BoolVarImpl
from cpmpy.tools.io.opb import _parse_term

from ...core.limits import check_size
from ...core.model import Model
from ...runtime.errors import ModelError
from .meanings import OPERATORS
from .translation import Translation

_NAME = r"[A-Za-z_][\w\[\]{}^]*+"
_TERM = re.compile(rf"([-+]?)\s*+(?:(\d{{1,4000}})[\s*]++)?((?:~?{_NAME}(?:\s++|(?!~)))++)")
_SUM = rf"(?P<sum>(?:{_TERM.pattern})*+)"
_OBJECTIVE = re.compile(rf"(?P<sense>(?i:min|max))\s*:\s*+{_SUM}", re.ASCII)
_CONSTRAINT = re.compile(
    rf"{_SUM}(?P<relation>[<>!=]?=|[<>])\s*(?P<bound>[-+]?\d{{1,4000}})", re.ASCII
)
_DECLARED = re.compile(r"#(variable|constraint)\s*=\s*(\d{1,30})", re.IGNORECASE)


def read_opb(lines: list[str], file: str) -> Model:
    declared, statements = _header(lines), [*_statements(lines)]
    if not declared and not statements:
        raise ModelError("it has no statement: is it empty?")
    uses = [re.findall(_NAME, each["sum"]) for _, each in statements]
    check_size(declared.get("variable", 0), terms=sum(map(len, uses)))
    constraints = sum(each.re is _CONSTRAINT for _, each in statements)
    if constraints != declared.get("constraint", constraints):
        raise ModelError(
            f"it says #constraint= {declared['constraint']}, and has {constraints}: "
            "correct that line, unless the file is cut short"
        )
    model, used = Model(), {name for names in uses for name in names}
    for name in _names(used, declared.get("variable")):
        model.bool_var(name)
    translation, theirs = Translation(model), {name: _BoolVarImpl(name=name) for name in used}
    for line, statement in statements:
        parts = _TERM.findall(statement["sum"])
        text = " ".join(f"{sign or '+'}{size or 1} {factors}" for sign, size, factors in parts)
        term = translation.term(_parse_term(text, theirs) if parts else 0)
        if statement.re is _CONSTRAINT:
            compare = OPERATORS["==" if statement["relation"] == "=" else statement["relation"]]
            translation.require([compare(term, int(statement["bound"]))], file, line)
        elif model.objective is not None:
            raise ModelError(f"line {line}: this is a second objective: keep one")
        else:
            (model.minimize if statement["sense"].lower() == "min" else model.maximize)(term)
    return model


def _header(lines: list[str]) -> dict[str, int]:
    """What the first comment that gives any sizes says."""
    found = (_DECLARED.findall(line) for line in lines if line.lstrip().startswith("*"))
    return {noun.lower(): int(size) for noun, size in next(filter(None, found), [])}


def _statements(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    words: list[str] = []
    first = 0
    for line, text in enumerate(lines, 1):
        pieces = text.split(";")
        for place, piece in enumerate(pieces, 1):
            if piece.lstrip().startswith("*"):
                break
            first = first if words else line
            words += piece.split()
            if words and place < len(pieces):
                yield first, _statement(" ".join(words), first)
                words = []
    if words:
        raise ModelError(f"line {first}: the last statement has no `;`: is the file cut short?")


def _statement(text: str, line: int) -> re.Match[str]:
    if found := _CONSTRAINT.fullmatch(text) or _OBJECTIVE.fullmatch(text):
        return found
    if text.lower().startswith(("soft", "[")):
        raise ModelError(f"line {line}: WBO's soft constraints cannot be read: use `min:` instead")
    raise ModelError(
        f"line {line}: cannot read {text!r:.60}: write terms, a relation, a whole number and `;`, "
        "as in `+1 x1 -2 ~x2 >= 0 ;`"
    )


def _names(used: set[str], declared: int | None) -> list[str]:
    """With `x2` before `x10`."""
    if declared is not None:
        past = (x for x in used if re.fullmatch(r"x\d{1,30}", x) and int(x[1:]) > declared)
        if (extra := min(past, default=None)) or len(used) > declared:
            raise ModelError(
                f"it says #variable= {declared}, and uses {extra or len(used)}: correct that line"
            )
        free = (name for number in count(1) if (name := f"x{number}") not in used)
        used = used.union(islice(free, declared - len(used)))
    return sorted(used, key=lambda name: (name.rstrip("0123456789"), len(name), name))
