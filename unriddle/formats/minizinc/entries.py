"""Restates what a person knows, such as `q = [1, _, 3]` or `2 in s`, as facts about scalars."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...core.errors import ModelError
from ...core.model import Model
from ...core.structure import bare
from ..flatzinc.values import Indexed, Scalar, Value
from .values import Record, Subset

_ASIDE = re.compile(r"\s*(?:[#%]|(?:rule|clue|fact)s?:)", re.IGNORECASE)
_NUMBERING = re.compile(r"^\s*[0-9]+[.)]\s+")
_MEMBERSHIP = re.compile(r"([^=≠]+?)\s+(not\s+)?in\s+([^=≠]+)")
_RESHAPED = re.compile(r"array\dd\([^[]*(\[.*\])\s*\)", re.DOTALL)
_LABELS = re.compile(r"^(?:\s*(?:\w+(?:\([^:]*\))?|-\d+|'[^']*')\s*:)+")
_RANGE = re.compile(r"(-?\d+)\s*\.\.\s*(-?\d+)")


def itemised(text: str, model: Model) -> str:
    """Each line keeps its number. One that is about no array, set, record or tuple is unchanged."""
    wholes = {bare(each.name): each for value in model.structures for each in _wholes(value)}
    lines = text.splitlines()
    for number in range(len(lines) if wholes else 0):
        if _ASIDE.match(lines[number]):
            continue
        line, end = lines[number].partition("%")[0], number + 1
        while bare(line.partition("=")[0]) in wholes and _is_open(line) and end < len(lines):
            line, lines[end], end = f"{line} {lines[end].partition('%')[0]}", "", end + 1
        statements = _split(_NUMBERING.sub("", line), ",;")
        try:
            facts = [fact for each in statements for fact in _restated(each, wholes)]
        except ModelError as error:
            raise ModelError(f"line {number + 1}: {error}") from None
        if facts != statements:
            lines[number] = "; ".join(facts)
    return "\n".join(lines) if wholes else text


def _wholes(value: object) -> Iterator[Value]:
    if isinstance(value, Value) and not isinstance(value, Scalar):
        yield value
        for item in value.items:
            yield from _wholes(item)


def _restated(statement: str, wholes: dict[str, Value]) -> list[str]:
    name, equals, value = re.sub("=+", "=", statement, count=1).partition("=")
    if equals and bare(name) in wholes:
        return list(_facts(wholes[bare(name)], value.strip()))
    found = _MEMBERSHIP.fullmatch(statement)
    if found and isinstance(subset := wholes.get(bare(found[3])), Subset):
        item = _member(subset, found[1], is_in=not found[2])
        return [] if item is None else [f"{item.name} = {'false' if found[2] else 'true'}"]
    return [statement]


def _facts(value: Value, text: str) -> Iterator[str]:
    if text in ("_", "."):
        return
    if isinstance(value, Scalar):
        yield f"{value.name} = {text}"
    elif isinstance(value, Subset):
        members = [_member(value, each, is_in=True) for each in _members(value, text)]
        yield from (f"{x.name} = {'true' if x in members else 'false'}" for x in value.items)
    elif isinstance(value, Record):
        for key, _, each in (x.partition(":") for x in _split(_inside(value, text, "()"), ",")):
            if key.strip() not in value.fields:
                raise ModelError(f"{value.name} has the fields {', '.join(value.fields)}")
            yield from _facts(value.fields[key.strip()], each.strip())
    else:
        is_an_array = isinstance(value, Indexed)
        texts = _items(value, text) if is_an_array else _split(_inside(value, text, "()"), ",")
        if len(texts) != len(value.items):
            raise ModelError(
                f"{value.name} has {len(value.items)} items, and not {len(texts)}: "
                "write _ for each that is not known"
            )
        for item, each in zip(value.items, texts, strict=True):
            yield from _facts(item, each)


def _items(array: Value, text: str) -> list[str]:
    """Its rows may be nested lists, or parted by bars. Any indices before them are passed over."""
    if reshaped := _RESHAPED.fullmatch(text):
        text = reshaped[1]
    pieces = (_LABELS.sub("", x).strip() for x in _split(_inside(array, text, "[]"), ",|"))
    is_of_arrays = any(isinstance(item, Indexed) for item in array.items[:1])
    return [
        item
        for piece in filter(None, pieces)
        for item in (_items(array, piece) if piece[0] == "[" and not is_of_arrays else [piece])
    ]


def _members(subset: Subset, text: str) -> list[str]:
    if ends := _RANGE.fullmatch(text):  # One more than it can hold is enough to be refused.
        return [*map(str, range(int(ends[1]), int(ends[2]) + 1)[: len(subset.items) + 1])]
    return _split(_inside(subset, text, "{}"), ",")


def _member(subset: Subset, text: str, *, is_in: bool) -> Scalar | None:
    for member, item in zip(subset.members, subset.items, strict=True):
        if bare(str(member)) == bare(text):
            return item
    if is_in:
        raise ModelError(f"{subset.name} cannot hold {text[:40]}: leave it out")
    return None


def _inside(value: Value, text: str, brackets: str) -> str:
    if text[:1] + text[-1:] != brackets:
        raise ModelError(f"write the {value.kind} {value.name} as {'..., ...'.join(brackets)}")
    return text[1:-1]


def _split(text: str, separators: str) -> list[str]:
    """At the separators that are within no brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character in separators and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces if piece.strip()]


def _is_open(text: str) -> bool:
    return text.rstrip().endswith("=") or sum(map(text.count, "([{")) > sum(map(text.count, ")]}"))
