"""Turns typed words into a puzzle's arguments, by its parameters' annotations."""

from __future__ import annotations

import inspect
import io
import re
import types
import typing
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any

from ...formats.grids import read_grids
from ...formats.records import only
from ...formats.typed import certain_number, normalised, whole_number
from ...puzzles.puzzle import Puzzle, Reader, call_hook
from ...runtime.errors import ModelError, suggestion, warn

_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}
_COLLECTIONS = (list, tuple, set, frozenset, Sequence, Iterable)
_ITEM = re.compile(r"[^\s,;=\[\](){}]+,?")


class Sweep(typing.NamedTuple):
    values: range


def parse_words(
    puzzle: Puzzle[...], words: list[Any], named: Mapping[str, Any], first_is_taken: bool
) -> dict[str, Any]:
    """Arguments by name. One typed as `4..10` is a Sweep, and what is not text is left as it is."""
    names = list(parameters(puzzle))
    arguments: dict[str, Any] = {}

    def unfilled() -> list[str]:
        return [name for name in names[first_is_taken:] if name not in arguments]

    def fill(name: str, value: Any) -> None:
        if name not in names:
            raise ModelError(f"{puzzle.name} has no parameter {name!r}. {suggestion(name, names)}")
        if name not in unfilled():
            raise ModelError(f"{name} is given twice: keep one")
        if isinstance(value, str):
            value = _sweep(puzzle, name, value) or convert(puzzle, name, value)
        arguments[name] = value

    for word in _gathered(puzzle, _joined(words, names), first_is_taken):
        typed, equals, text = word.partition("=") if isinstance(word, str) else ("", "", "")
        name, free = _as_name(typed, names), unfilled()
        wants_text = free and kind_of(puzzle, free[0]) is str
        if equals and (name in names or (name.isidentifier() and not wants_text)):
            fill(name, text)
        elif free:
            fill(free[0], word)
        else:
            usage = f"{puzzle.name} takes {signature(puzzle) or 'no values'}"
            usage += ", and -f fills the first" if first_is_taken else ""
            raise ModelError(f"{word!r} is one value too many: {usage}")
    for name, value in named.items():
        fill(name, value)
    for name, parameter in list(parameters(puzzle).items())[first_is_taken:]:
        if name not in arguments and parameter.default is parameter.empty:
            raise ModelError(f"{puzzle.name} needs {name}: write {name}=VALUE")
    return arguments


def taken_out(
    names: Sequence[str], puzzle: Puzzle[...], words: list[str]
) -> tuple[dict[str, int], list[str]]:
    """The numbers given to those of these names that the puzzle lacks; and the other words."""
    if not names:
        return {}, words
    free = [name for name in names if name not in list(parameters(puzzle))[1:]]
    taken, rest = {}, []
    for word in _joined(words, free):
        typed, equals, text = word.partition("=")
        name = _as_name(typed, free)
        if not equals or name not in free or (name in parameters(puzzle) and not _is_integer(text)):
            rest.append(word)
        elif name in taken:
            raise ModelError(f"{name} is given twice: keep one")
        else:
            taken[name] = _converted(int, name, text)
    return taken, rest


def _as_name(typed: str, names: list[str]) -> str:
    name = normalised(typed).strip().replace("-", "_")
    return name if name in names else name.lower()


def _joined(words: list[Any], names: list[str]) -> list[Any]:
    """`n = 8`, `n =8` and `n= 8` are `n=8`; but `text= base=3` leaves text empty."""

    def is_named(word: str) -> bool:
        return _as_name(normalised(word).partition("=")[0], names) in names

    if not all(isinstance(word, str) for word in words):
        return words
    joined: list[str] = []
    for word in (word.replace("＝", "=", 1) if is_named(word) else word for word in words):
        last = joined[-1] if joined else ""
        awaits_sign = "=" not in last and normalised(word).strip().startswith("=")
        awaits_value = last.endswith("=") and last.count("=") == 1
        if is_named(last) and awaits_sign:
            joined[-1] += word.strip().replace("＝", "=", 1)
        elif is_named(last) and awaits_value and not ("=" in word and is_named(word)):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _gathered(puzzle: Puzzle[...], words: list[Any], first_is_taken: bool) -> list[Any]:
    """For a first parameter that is a list, `1 2 5 10` is one value if it is too many otherwise."""
    names = list(parameters(puzzle))
    items = list(takewhile(lambda x: isinstance(x, str) and _ITEM.fullmatch(x.strip()), words))
    if first_is_taken or len(items) < 2 or not names:
        return words
    kind = kind_of(puzzle, names[0])
    if (typing.get_origin(kind) or kind) not in _COLLECTIONS:
        return words
    named = {_as_name(x.partition("=")[0], names) for x in words if isinstance(x, str) and "=" in x}
    if len(items) > len(set(names) - named):
        return [" ".join(items), *words[len(items) :]]
    if items[0].strip(" ,").isdecimal() and items[1].strip(" ,").isdecimal():
        warn(f"{items[1]} was taken for another parameter: if it is one of {names[0]}, use commas")
    return words


def parameters(puzzle: Puzzle[...]) -> dict[str, inspect.Parameter]:
    listed = puzzle.signature.parameters.items()
    return {name: p for name, p in listed if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}


def signature(puzzle: Puzzle[...]) -> str:
    def shown(name: str, default: Any) -> str:
        if default is inspect.Parameter.empty:
            return name
        if not isinstance(default, int | float | str) or len(str(default)) >= 24:
            return f"[{name}]"
        return f"{name}={str(default).lower() if isinstance(default, bool) else default}"

    return " ".join(shown(name, each.default) for name, each in parameters(puzzle).items())


# One instance asks for them several times, and they are slow to work out.
_annotations = lru_cache(maxsize=16)(typing.get_type_hints)


def kind_of(puzzle: Puzzle[...], name: str) -> Any:
    """The parameter's annotation, less any `| None`; without one, the type of its default."""
    parameter = puzzle.signature.parameters[name]
    try:
        kind = _annotations(puzzle.build).get(name)
    except NameError:  # Annotations that are imported only for the type checker.
        kind = None
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        kind = next(option for option in typing.get_args(kind) if option is not type(None))
    unknown = parameter.default is parameter.empty or parameter.default is None
    return kind or (None if unknown else type(parameter.default))


def convert(puzzle: Puzzle[...], name: str, text: str) -> Any:
    kind, is_first = kind_of(puzzle, name), name == next(iter(parameters(puzzle)))
    if is_first and kind not in (int, str, bool) and (read := reader_of(puzzle)):
        return only(read_all(read, io.StringIO(text), {}), f"{puzzle.name} instance")
    return _converted(kind, name, text if kind is str else text.strip())


def reader_of(puzzle: Puzzle[...]) -> Reader | None:
    """The puzzle's own reader; or a reader of grids, if its first parameter is a list of lists."""
    from ...formats.puzzlink import with_addresses

    kind = kind_of(puzzle, next(iter(parameters(puzzle))))
    row = next(iter(typing.get_args(kind)), None)
    if puzzle.read or typing.get_origin(row) not in _COLLECTIONS:
        return with_addresses(puzzle)
    may_be_none = type(None) in typing.get_args(next(iter(typing.get_args(row)), None))
    return with_addresses(puzzle, lambda lines: read_grids(lines, blank=None if may_be_none else 0))


def read_all(read: Reader, lines: Iterable[str], arguments: Mapping[str, Any]) -> Iterator[Any]:
    """A reader may yield many values, or return one."""
    values = call_hook(read, arguments, lines)
    return values if isinstance(values, Iterator) else iter([values])


def _converted(kind: Any, name: str, text: str) -> Any:
    origin, inner = typing.get_origin(kind) or kind, typing.get_args(kind)
    if kind in (int, bool, float, Fraction):
        text = normalised(text).strip().strip("\"'")
    if kind is int or (kind in (None, Any) and _is_integer(text)):
        if whole_number(text) is None:
            raise ModelError(f"{name} takes a whole number, such as 8, and not {text[:40]!r}")
        return certain_number(text)
    if kind is bool or (kind in (None, Any) and text.lower() in ("true", "false")):
        if text.lower() not in _TRUTHS:
            raise ModelError(f"{name} takes true or false, and not {text!r}")
        return _TRUTHS[text.lower()]
    if origin is typing.Literal:
        choices = {str(choice): choice for choice in inner}
        if text not in choices:
            raise ModelError(f"{name} cannot be {text!r}. {suggestion(text, choices)}")
        return choices[text]
    if origin in _COLLECTIONS:
        words = filter(None, re.split(r"[\s,;]+", text.strip("[](){}")))
        items = [_converted(inner[0] if inner else None, name, word) for word in words]
        if origin is tuple and inner and ... not in inner and len(items) != len(inner):
            raise ModelError(f"{name} takes {len(inner)} values, and not {len(items)}")
        return origin(items) if origin in (tuple, set, frozenset) else items
    if kind in (None, Any, str):
        return text
    if kind is Fraction and not re.fullmatch(r"[-+0-9./]+", text):  # 1e999999999 would never end.
        raise ModelError(f"{name} takes a number, such as 1.5 or 3/2, and not {text[:40]!r}")
    try:
        return kind(text)
    except Exception:
        raise ModelError(
            f"{name} takes a {getattr(kind, '__name__', kind)}, and not {text!r}"
        ) from None


def _is_integer(text: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[0-9]+(_[0-9]+)*", text))


def _sweep(puzzle: Puzzle[...], name: str, text: str) -> Sweep | None:
    first, dots, last = re.sub(r"\.\.\.", "..", normalised(text)).strip().partition("..")
    takes_a_number = kind_of(puzzle, name) in (int, float, Fraction, None)
    if not (dots and takes_a_number and _is_integer(first) and _is_integer(last)):
        return None
    if int(first) > int(last):
        raise ModelError(f"the sweep {name}={text} is empty: write {name}={last}..{first}")
    return Sweep(range(int(first), int(last) + 1))
