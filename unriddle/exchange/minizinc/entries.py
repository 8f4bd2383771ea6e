"""Restates what a person knows, such as `q = [1, _, 3]` or `2 in s`, as facts about scalars."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from itertools import product

from ...core.expressions import Constant
from ...core.model import Model
from ...core.structure import bare
from ...core.unknowns import Unknown
from ...formats.entries import NUMBERING, REASONS
from ...runtime.errors import ModelError
from ..flatzinc.values import TRUTHS, Axis, Indexed, Scalar, Value
from .values import Record, Subset

_UNKNOWN = "_", "."
_MEMBERSHIP = re.compile(r"([^=≠]+?)\s+(not\s+)?in\s+([^=≠]+)")
_NUMBER = re.compile("0|-?[1-9][0-9]*")
_STATED_MEMBER = re.compile(r"(-?[0-9]+) in ([^=;\n]+)=")
_RESHAPED = re.compile(r"array\dd\s*\((.+)\)", re.DOTALL)
_RANGE = re.compile(r"(-?\d+)\s*\.\.\s*(-?\d+)")


def itemised(text: str, model: Model) -> str:
    """Each line keeps its number. One that is about no array, set, record or tuple is unchanged."""
    wholes = _wholes_by_name(model)
    lines = text.splitlines()
    for number in range(len(lines) if wholes else 0):
        if lines[number].lstrip().startswith(("#", "%")) or REASONS.match(lines[number]):
            continue
        line, end = lines[number].partition("%")[0], number + 1
        while bare(line.partition("=")[0]) in wholes and _is_open(line) and end < len(lines):
            line, lines[end], end = f"{line} {lines[end].partition('%')[0]}", "", end + 1
        statements = _split(NUMBERING.sub("", line), ",;")
        try:
            facts = [fact for each in statements for fact in _restated(each, wholes)]
        except ModelError as error:
            raise ModelError(f"line {number + 1}: {error}") from None
        if facts != statements:
            lines[number] = "; ".join(facts)
    return "\n".join(lines) if wholes else text


def outsiders(facts: str, model: Model) -> list[Unknown]:
    """The conditions such as `2 in s` that itemised facts name, though the model has none for them.

    MiniZinc drops from a set the numbers that it can tell are not in it.
    """
    wholes = _wholes_by_name(model)
    items = [
        _member(subset, number)
        for number, name in _STATED_MEMBER.findall(facts)
        if isinstance(subset := wholes.get(bare(name)), Subset) and _is_outside(subset, number)
    ]
    return [unknown for item in {x.name: x for x in items}.values() for unknown in item.unknowns()]


def _wholes_by_name(model: Model) -> dict[str, Value]:
    return {bare(each.name): each for value in model.structures for each in _wholes(value)}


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
        return [f"{_member(subset, found[1]).name} = {'false' if found[2] else 'true'}"]
    return [statement]


def _facts(value: Value, text: str) -> Iterator[str]:
    if text in _UNKNOWN:
        return
    if isinstance(value, Scalar):
        yield f"{value.name} = {text}"
    elif isinstance(value, Subset):
        truths = {item.name: "false" for item in value.items}
        truths |= {_member(value, each).name: "true" for each in _members(value, text)}
        yield from (f"{name} = {truth}" for name, truth in truths.items())
    elif isinstance(value, Record):
        for key, _, each in (x.partition(":") for x in _split(_inside(value, text, "()"), ",")):
            if key.strip() not in value.fields:
                raise ModelError(f"{value.name} has the fields {', '.join(value.fields)}")
            yield from _facts(value.fields[key.strip()], each.strip())
    else:
        if isinstance(value, Indexed):
            texts = _items(value, value.axes, text)
        else:
            texts = _counted(value, _split(_inside(value, text, "()"), ","), len(value.items))
        for item, each in zip(value.items, texts, strict=True):
            yield from _facts(item, each)


def _items(array: Indexed, axes: Sequence[Axis], text: str) -> list[str]:
    """In the array's own order. Its rows may be nested lists, or parted by bars."""
    if text in _UNKNOWN:
        return [text] * math.prod(len(axis.indices) for axis in axes)
    if (reshaped := _RESHAPED.fullmatch(text)) and (arguments := _split(reshaped[1], ",")):
        *index_sets, text = arguments
        _check_index_sets(array, axes, index_sets)
    inside = _inside(array, text, "[]").strip()
    is_barred = inside.startswith("|") and len(axes) == 2
    pieces = _rows(array, inside) if is_barred else _split(inside, ",|")
    is_of_arrays = any(isinstance(item, Indexed) for item in array.items[:1])
    has_lists = any(_labelled(piece)[1].startswith("[") for piece in pieces)
    if len(axes) == 1 or not (is_barred or (has_lists and not is_of_arrays)):
        return _in_order(array, axes, pieces)
    rows = _in_order(array, axes[:1], pieces)
    return [item for row in rows for item in _items(array, axes[1:], row)]


def _rows(array: Indexed, barred: str) -> list[str]:
    """As lists. A first row such as `1: 2:` has the indices of the columns."""
    rows = _split(barred, "|")
    columns = _split(rows.pop(0), ":") if rows and rows[0].endswith(":") else []
    lists = []
    for label, row in map(_labelled, rows):
        items = _split(row, ",")
        if columns:
            pairs = zip(columns, _counted(array, items, len(columns)), strict=True)
            items = [f"{column}: {item}" for column, item in pairs]
        lists.append(f"{label}: " * bool(label) + f"[{', '.join(items)}]")
    return lists


def _in_order(array: Indexed, axes: Sequence[Axis], pieces: list[str]) -> list[str]:
    """Each piece may have its index before it; or only the first, as in `[0: 5, 6, 7]`."""
    indices = [bare(",".join(at)) for at in product(*(axis.labels for axis in axes))]
    pairs = [(bare(label), text) for label, text in map(_labelled, pieces)]
    labels = [label for label, _ in pairs]
    if not any(labels) or (len(labels) > 1 and labels[:1] == indices[:1] and not any(labels[1:])):
        return _counted(array, [text for _, text in pairs], len(indices))
    texts = dict.fromkeys(indices, "_") | dict(pairs)
    if len(texts) > len(indices) or len(set(labels)) < len(labels):
        raise ModelError(f"{_indices_of(array)}: give each item a different one, or give none")
    return [*texts.values()]


def _labelled(piece: str) -> tuple[str, str]:
    """Its index, if it has one, and the rest."""
    parts = _split(piece, ":")
    return (parts[0], parts[1]) if len(parts) == 2 else ("", piece)


def _check_index_sets(array: Indexed, axes: Sequence[Axis], index_sets: list[str]) -> None:
    """The members of an enum are known here, but not its name, so any name stands for it."""

    def fits(axis: Axis, text: str) -> bool:
        numbers = f"{axis.indices.start}..{axis.indices.stop - 1}"
        spellings = numbers, _span(axis), f"{{{','.join(axis.labels)}}}"
        return bare(text) in map(bare, spellings) or bool(axis.meanings and text.isidentifier())

    if index_sets and (len(index_sets) != len(axes) or not all(map(fits, axes, index_sets))):
        raise ModelError(f"{_indices_of(array)}: write those, or a plain list")


def _indices_of(array: Indexed) -> str:
    return f"{array.name} has the indices {', '.join(map(_span, array.axes))}"


def _span(axis: Axis) -> str:
    return "..".join(axis.labels[:1] + axis.labels[-1:]) or "{}"


def _counted(value: Value, texts: list[str], wanted: int) -> list[str]:
    if len(texts) != wanted:
        where = " along one side" * (wanted != len(value.items))
        raise ModelError(
            f"{value.name} has {wanted} items{where}, and not {len(texts)}: "
            "write _ for each that is not known"
        )
    return texts


def _members(subset: Subset, text: str) -> list[str]:
    if ends := _RANGE.fullmatch(text):  # One more than it can hold is enough to be wrong.
        return [*map(str, range(int(ends[1]), int(ends[2]) + 1)[: len(subset.items) + 1])]
    return _split(_inside(subset, text, "{}"), ",")


def _member(subset: Subset, text: str) -> Scalar:
    for member, item in zip(subset.members, subset.items, strict=True):
        if bare(str(member)) == bare(text):
            return item
    if not _is_outside(subset, text):
        raise ModelError(f"{subset.name} cannot hold {text[:40]}: leave it out")
    return Scalar(f"{text} in {subset.name}", Constant(0), TRUTHS)


def _is_outside(subset: Subset, text: str) -> bool:
    """Whether it is a number that a set of numbers never holds."""
    is_of_numbers = all(isinstance(member, int) for member in subset.members)
    return is_of_numbers and bool(_NUMBER.fullmatch(text)) and text not in map(str, subset.members)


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
