"""The term that some text names, such as `grid[0, 1]`, `sum(grid)` or `len(tour)`."""

from __future__ import annotations

import re
from typing import Any

from ..core.arithmetic import Sum
from ..core.arrays import Array
from ..core.dictionaries import Dictionary
from ..core.enumerations import EnumArray, EnumTerm
from ..core.model import Model
from ..core.structure import Structure, bare
from ..runtime.errors import ModelError

_CALL = re.compile(r"(sum|len)\((.+)\)")


def term_named(text: str, model: Model) -> Any:
    text = text.strip()
    for each in model.structures:
        is_meant = each.name == text or (each.name in text and text not in model.named)
        if is_meant and (term := each.term_named(text)) is not None:
            return term
    if text in model.named:
        if isinstance(thing := model[text], Array | Structure) and not isinstance(thing, EnumTerm):
            raise ModelError(
                f"a distribution is of one term, and {text} has several: {_advice(text, thing)}"
            )
        return thing
    if call := _CALL.fullmatch(text):
        terms = _addends(call[1], model[call[2].strip()])
        return Sum(terms, [1] * len(terms))
    name = re.split(r"[.[]", text)[0].strip()
    for item in _items(thing := model[name if name in model.named else text.partition("[")[0]]):
        if bare(getattr(item, "name", "")) == bare(text):
            return item
    raise ModelError(f"there is no {text}: {_advice(name, thing)}")


def _addends(function: str, thing: Any) -> list[Any]:
    if function == "len" and hasattr(thing, "includes"):
        return [thing.includes(node) for node in thing.nodes]
    items = _items(thing) if function == "sum" else []
    if not items or any(isinstance(item, EnumTerm) for item in items):
        raise ModelError(
            "a term may be the sum of an array or dictionary of numbers, or len of a route"
        )
    return items


def _items(thing: Any) -> list[Any]:
    if isinstance(thing, Array):
        return list(thing.items)
    return list(thing.parts()) if isinstance(thing, Dictionary | EnumArray) else []


def _advice(name: str, thing: Any) -> str:
    if hasattr(thing, "includes"):
        return f'name one, as in --by "len({name})", or ask for the marginals'
    names = [item.name for item in _items(thing)[:1] if hasattr(item, "name")]
    names += thing.terms() if isinstance(thing, Structure) else ()
    examples = [f'name one, as in --by "{each}"' for each in names[:1]]
    return ", or ".join([*examples, "ask for the marginals"])
