"""FlatZinc's predicates as our conditions, with its own meaning: truncation, and indices from 1."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Final, final

from ...constraints.automata import regular
from ...constraints.counting import cardinality, count_distinct
from ...constraints.difference import all_different
from ...constraints.lexicographic import lex_leq, lex_less
from ...constraints.logic import if_then_else
from ...constraints.ordering import value_precedence
from ...constraints.packing import bin_packing, no_overlap_2d
from ...constraints.permutations import circuit, inverse
from ...constraints.scheduling import cumulative, no_overlap
from ...constraints.selection import maximum, minimum
from ...constraints.tables import OneOf, table
from ...core.arithmetic import Element, Sum
from ...core.conditions import And, Not, Or
from ...core.domain import Domain
from ...core.expressions import Constant, Expr
from ...runtime.errors import ModelError


@final
class Builtin:
    """`kinds` has a letter for each argument: int, bool, number or set; a capital for an array.

    A function's last argument is its result, and `build` takes the others.
    """

    def __init__(self, kinds: str, build: Callable[..., Any], is_function: bool = False) -> None:
        self.kinds, self.build, self.is_function = kinds, build, is_function
        #: "eq", "le" or "lt", if it compares its last argument with its first, or with a sum.
        self.relation = ""


def _weighted(weights: list[int], terms: list[Expr]) -> Expr:
    if len(weights) != len(terms):
        raise ModelError("its coefficients and its variables differ in number")
    return Sum(terms, weights)


def quotient(a: Expr, b: Expr) -> Any:
    if a.lo >= 0 and b.lo >= 0:
        return a // b
    size = abs(a) // abs(b)
    return if_then_else((a < 0) ^ (b < 0), -size, size)


def remainder(a: Expr, b: Expr) -> Any:
    if a.lo >= 0 and b.lo >= 0:
        return a % b
    size = abs(a) % abs(b)
    return if_then_else(a < 0, -size, size)


def _power(a: Expr, b: Expr) -> Any:
    return a**b if b.lo >= 0 else if_then_else(b >= 0, a**b, quotient(Constant(1), a ** abs(b)))


def _element(index: Expr, items: list[Expr]) -> Expr:
    """A filler at place 0 saves a variable for `index - 1`, wherever that place is out of reach."""
    return Element(index, items[:1] + items) if index.lo >= 1 else Element(index - 1, items)


def _implies(premise: Expr, conclusion: Expr) -> Expr:
    return Or((Not((premise,)), conclusion))


def _clause(true: list[Expr], false: list[Expr]) -> Expr:
    return Or(true + [Not((each,)) for each in false])


def odd(bits: list[Expr]) -> Any:
    while len(bits) > 1:
        bits = [a ^ b for a, b in zip(bits[::2], bits[1::2], strict=False)] + bits[len(bits) & ~1 :]
    return Or(bits)


def _table(xs: list[Expr], cells: list[int]) -> Expr:
    return table(
        xs, [cells[start : start + len(xs)] for start in range(0, len(cells), len(xs) or 1)]
    )


def _regular(
    xs: list[Expr], states: int, letters: int, moves: list[int], start: int, final: Domain
) -> Expr:
    if min(states, letters) < 1 or len(moves) != states * letters:
        raise ModelError("its table of moves does not have a row for each state")
    transitions = {(1 + at // letters, 1 + at % letters): to for at, to in enumerate(moves) if to}
    return regular(xs, transitions, start, final & Domain.between(1, states))


def _cardinality(xs: list[Expr], values: list[int], counts: list[Any]) -> Expr:
    if len(set(values)) != len(values) or len(values) != len(counts):
        raise ModelError("it does not have one count for each of its values, given once")
    return cardinality(xs, dict(zip(values, counts, strict=True)))


def _cardinality_within(xs: list[Expr], values: list[int], lo: list[int], hi: list[int]) -> Expr:
    if len(lo) != len(hi):
        raise ModelError("its lower and its upper bounds differ in number")
    return _cardinality(xs, values, [range(a, b + 1) for a, b in zip(lo, hi, strict=True)])


_RELATIONS = {name: getattr(operator, name) for name in ("eq", "ne", "le", "lt", "ge", "gt")}


def _implied(build: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *operands: _implies(operands[-1], build(*operands[:-1]))


def _linear(compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    return lambda weights, terms, bound: compare(_weighted(weights, terms), bound)


_CONDITIONS = {
    **{f"int_{name}": Builtin("ii", compare) for name, compare in _RELATIONS.items()},
    **{f"bool_{name}": Builtin("bb", compare) for name, compare in _RELATIONS.items()},
    **{f"int_lin_{name}": Builtin("NIi", _linear(compare)) for name, compare in _RELATIONS.items()},
    **{
        f"bool_lin_{name}": Builtin("NBi", _linear(compare)) for name, compare in _RELATIONS.items()
    },
    "bool_le": Builtin("bb", _implies),
    "bool_and": Builtin("bb", operator.and_),
    "bool_or": Builtin("bb", operator.or_),
    "bool_xor": Builtin("bb", operator.xor),
    "bool_clause": Builtin("BB", _clause),
    "array_bool_and": Builtin("B", And),
    "array_bool_or": Builtin("B", Or),
    "array_bool_xor": Builtin("B", odd),
    "set_in": Builtin("is", OneOf),
    # The globals that our MiniZinc library keeps whole.
    "unriddle_all_different": Builtin("I", all_different),
    "unriddle_table": Builtin("IN", _table),
    "unriddle_regular": Builtin("InnNns", _regular),
    "unriddle_circuit": Builtin("nI", lambda first, xs: circuit(x - first for x in xs)),
    "unriddle_inverse": Builtin(
        "InIn", lambda xs, a, ys, b: inverse([x - a for x in xs], [y - b for y in ys])
    ),
    "unriddle_cumulative": Builtin("IIIi", cumulative),
    "unriddle_no_overlap": Builtin("II", no_overlap),
    "unriddle_optional_no_overlap": Builtin("IIB", lambda s, d, on: no_overlap(s, d, present=on)),
    "unriddle_optional_cumulative": Builtin(
        "IIIiB", lambda s, d, r, most, on: cumulative(s, d, r, most, present=on)
    ),
    "unriddle_no_overlap_2d": Builtin("IIII", no_overlap_2d),
    "unriddle_bin_packing": Builtin(
        "nINI",
        lambda first, bins, sizes, loads: bin_packing([x - first for x in bins], sizes, loads),
    ),
    "unriddle_all_different_except": Builtin("Is", lambda xs, s: all_different(xs, ignoring=s)),
    "unriddle_cardinality": Builtin("INI", _cardinality),
    "unriddle_cardinality_within": Builtin("INNN", _cardinality_within),
    "unriddle_value_precedence": Builtin("IN", value_precedence),
    "unriddle_lex_less": Builtin("II", lex_less),
    "unriddle_lex_leq": Builtin("II", lex_leq),
}
_CONDITIONS |= dict.fromkeys(
    ["all_different_int", "fzn_all_different_int"], _CONDITIONS["unriddle_all_different"]
)

_FUNCTIONS: dict[str, tuple[str, Callable[..., Any]]] = {
    "int_abs": ("ii", abs),
    "int_plus": ("iii", operator.add),
    "int_minus": ("iii", operator.sub),
    "int_negate": ("ii", operator.neg),
    "int_times": ("iii", operator.mul),
    "int_div": ("iii", quotient),
    "int_mod": ("iii", remainder),
    "int_pow": ("iii", _power),
    "int_pow_fixed": ("iii", _power),
    "int_min": ("iii", lambda a, b: minimum([a, b])),
    "int_max": ("iii", lambda a, b: maximum([a, b])),
    "array_int_minimum": ("Ii", minimum),
    "array_int_maximum": ("Ii", maximum),
    "unriddle_count_distinct": ("Ii", count_distinct),
    "bool2int": ("bi", operator.pos),
    "bool_not": ("bb", operator.invert),
    "array_int_element": ("iIi", _element),
    "array_bool_element": ("iBb", _element),
    "array_var_int_element": ("iIi", _element),
    "array_var_bool_element": ("iBb", _element),
    "array_var_int_element_nonshifted": ("iIi", _element),
    "array_var_bool_element_nonshifted": ("iBb", _element),
}
_RESULT_FIRST: Final = "array_int_minimum", "array_int_maximum"


def _every_builtin() -> dict[str, Builtin]:
    table: dict[str, Builtin] = {}
    for name, plain in _CONDITIONS.items():
        table[name] = plain
        table[f"{name}_reif"] = Builtin(plain.kinds + "b", plain.build, is_function=True)
        table[f"{name}_imp"] = Builtin(plain.kinds + "b", _implied(plain.build))
    for family in "int", "bool", "int_lin", "bool_lin":
        for relation in "eq", "le", "lt":
            table[f"{family}_{relation}"].relation = relation
    for name, (kinds, build) in _FUNCTIONS.items():
        table[name] = Builtin(kinds, build, is_function=True)
    return table


_BUILTINS: Final = _every_builtin()


def builtin(name: str, args: list[Any]) -> Builtin:
    """What a constraint means. `args` is put in the order that this takes."""
    if (found := _BUILTINS.get(name)) is None:
        raise ModelError(
            f"the predicate {name} is unknown: "
            "flatten with `minizinc -c -G std`, and use no floats or set variables"
        )
    if len(args) == len(found.kinds) + 1 and name.endswith(("and", "or")):
        return _BUILTINS[f"{name}_reif"]
    if len(args) != len(found.kinds):
        raise ModelError(f"{name} takes {len(found.kinds)} arguments, and has {len(args)}")
    if len(args) == 2 and name in _RESULT_FIRST:
        args.reverse()
    return found
