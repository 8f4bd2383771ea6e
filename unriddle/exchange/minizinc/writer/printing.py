"""Restated expressions as MiniZinc, with no more parentheses than it needs.

A term gets a name if it is long and occurs twice, or is deep. So the text grows only as the model
does, and MiniZinc, which recurses, can read it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from ....constraints.counting import CountOf
from ....constraints.selection import Extremum
from ....constraints.tables import OneOf
from ....core.arithmetic import (
    Absolute,
    Element,
    IfThenElse,
    Infix,
    Product,
    Quotient,
    Remainder,
    Sum,
)
from ....core.codes import CodeConstant, names_in
from ....core.conditions import And, Comparison, Not, Or
from ....core.domain import Domain
from ....core.expressions import Constant, Expr, Truth, Variable
from ....core.model import Preference
from ....core.walks import postorder
from ....runtime.clock import Clock
from .layout import comment, spelt_set, statement
from .library import Argument, Bounded, Call, Listed, Matrix, Optional, Values
from .variables import Variables

_LONGEST_REPEATED = 40
_DEEPEST = 8
_LONGEST_CHAIN = 12
_MIRRORED = {"==": "=", "!=": "!=", "<": ">", "<=": ">="}
# Chuffed divides only numbers whose signs it knows.
_FLOORED = {
    "div": """function var int: floor_div(var int: a, var int: b) =
    let { var int: n = abs(a); var int: d = max(abs(b), 1) } in
    if a < 0 xor b < 0 then -((n + d - 1) div d) else n div d endif;""",
    "mod": """function var int: floor_mod(var int: a, var int: b) =
    let { var int: d = max(abs(b), 1); var int: r = abs(a) mod d;
          var int: m = if r > 0 /\\ (a < 0 xor b < 0) then d - r else r endif } in
    if b < 0 then -m else m endif;""",
}


class _Binding(IntEnum):
    """MiniZinc's precedences."""

    EQUIVALENCE = 0
    IMPLICATION = 1
    OR = 2
    AND = 3
    COMPARISON = 4
    SUM = 5
    PRODUCT = 6
    UNARY = 7
    ATOM = 8


class _Text(NamedTuple):
    """MiniZinc takes a Boolean for a number, but not the other way round."""

    text: str
    binding: int = _Binding.ATOM
    is_bool: bool = False

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def as_bool(self) -> _Text:
        if self.is_bool:
            return self
        return _Text(f"{self.within(_Binding.SUM)} = 1", _Binding.COMPARISON, True)

    def as_number(self) -> str:
        return f"bool2int({self.text})" if self.is_bool else self.text


_TRUTHS = _Text("false", is_bool=True), _Text("true", is_bool=True)


class Printer:
    """It prints the `roots`, and gathers what must be included and defined for them."""

    def __init__(
        self, variables: Variables, roots: list[Expr], wishes: list[Preference], clock: Clock
    ) -> None:
        self.variables, self._names = variables, variables.names
        self.includes: set[str] = set()
        self.functions: set[str] = set()
        self.definitions: list[str] = []
        self._arrays: dict[str, str] = {}
        self._matrices: dict[int, str] = {}
        self._index = self._names.fresh("i")
        self._wishes = {id(wish.condition): wish for wish in wishes}
        self._uses = Counter(id(arg) for node in postorder(roots) for arg in node.args)
        self._uses.update([*map(id, roots), *self._wishes])
        self._texts: dict[int, _Text] = {}
        self._operands: dict[int, list[Expr]] = {}
        self._sums: dict[int, tuple[list[int], int]] = {}
        self._depths: dict[int, int] = {}
        self._misjudged: set[int] = set()
        self._roots = set(map(id, roots))
        for node in clock.ticking(postorder(roots, self._opened)):
            self._print(node)

    def condition(self, root: Expr) -> str:
        return self._texts[id(root)].as_bool().text

    def number(self, root: Expr) -> str:
        return self._texts[id(root)].as_number()

    def listed(self, variables: Sequence[Variable]) -> str:
        return self._array(variables, [self._text(each, []) for each in variables])

    def _opened(self, node: Expr) -> Sequence[Expr]:
        """Its operands. A sum within a sum, and so on, is opened up unless it is shared."""
        kind = type(node)
        if kind not in (Sum, And, Or) or kind not in map(type, node.args):
            return node.args
        if self._is_implication(node):
            return node.args
        terms, weights, constant, stack = [], [], 0, [(1, node)]
        while stack:
            weight, term = stack.pop()
            is_inner = type(term) is kind and self._uses[id(term)] == 1
            if term is node or (is_inner and not self._is_implication(term)):
                constant += weight * getattr(term, "constant", 0)
                inner = getattr(term, "weights", [1] * len(term.args))
                stack += [(weight * w, arg) for w, arg in zip(inner, term.args, strict=True)][::-1]
            else:
                terms.append(term)
                weights.append(weight)
        self._operands[id(node)], self._sums[id(node)] = terms, (weights, constant)
        return terms

    def _print(self, node: Expr) -> None:
        key, operands = id(node), self._operands.get(id(node), node.args)
        for operand in self._to_name_within(node):
            self._name(operand)
        self._texts[key] = text = self._text(node, [self._texts[id(arg)] for arg in operands])
        if not operands:
            return
        self._depths[key] = 1 + max([self._depths.get(id(arg), 0) for arg in operands])
        is_misjudged = text.is_bool or isinstance(node, Remainder)
        if is_misjudged or not self._misjudged.isdisjoint(map(id, operands)):
            self._misjudged.add(key)
        is_deep = self._depths[key] > _DEEPEST and key not in self._roots
        is_repeated = self._uses[key] > 1 and len(text.text) > _LONGEST_REPEATED
        if (is_deep or is_repeated or key in self._wishes) and not isinstance(node, Argument):
            self._name(node)

    def _to_name_within(self, node: Expr) -> Sequence[Expr]:
        """MiniZinc 2.6 misjudges some operands, unless they have names.

        It half-reifies a condition in a product as if no factor were negative. And it thinks that
        any remainder may be negative, so that Chuffed will not divide it.
        """
        if isinstance(node, Bounded):
            return node.args
        if not isinstance(node, Infix) or (isinstance(node, Product) and _are_natural(node.args)):
            return ()
        return [arg for arg in node.args if id(arg) in self._misjudged]

    def _name(self, node: Expr) -> None:
        key = id(node)
        if not self._depths.pop(key, 0):  # It is a leaf, or has a name already.
            return
        text, wish = self._texts[key], self._wishes.get(key)
        name = self._names.numbered("wish" if wish else "holds" if text.is_bool else "term")
        if wish and wish.label:
            self.definitions.append(comment(wish.label))
        kind = "bool" if text.is_bool else f"{node.lo}..{node.hi}"
        self.definitions.append(statement(f"var {kind}: {name} = {text.text}"))
        self._texts[key] = _Text(name, is_bool=text.is_bool)
        self._misjudged.discard(key)

    def _text(self, node: Expr, args: list[_Text]) -> _Text:
        match node:
            case Variable():
                return _Text(self.variables.text(node), is_bool=self.variables.is_bool(node))
            case Truth():
                return _TRUTHS[node.lo]
            case CodeConstant():
                return _Text(self._names.value(node.lo, node.names))
            case Constant():
                return _Text(str(node.lo), _Binding.ATOM if node.lo >= 0 else _Binding.UNARY)
            case Comparison():
                return _comparison(node, *args)
            case Sum():
                return self._sum(node, args)
            case Not() if args[0] in _TRUTHS:
                return _TRUTHS[args[0] == _TRUTHS[0]]
            case Not():
                return _Text(f"not {args[0].as_bool().within(_Binding.ATOM)}", _Binding.UNARY, True)
            case And() | Or():
                return self._connective(node, args)
            case OneOf():
                hull = Domain.between(node.args[0].lo, node.args[0].hi)
                values = self._set(node.constants & hull, names_in(node.args))
                item = args[0].as_number() if args[0].is_bool else args[0].within(_Binding.SUM)
                return _Text(f"{item} in {values}", _Binding.COMPARISON, True)
            case Call():
                self.includes.add(node.file)
                return _Text(f"{node.name}({', '.join(a.text for a in args)})", is_bool=True)
            case Argument():
                return _Text(self._argument(node, args))
        return self._term(node, args)

    def _term(self, node: Any, args: list[_Text]) -> _Text:
        match node:
            case Product():
                return _product("*", *args)
            case Infix():
                return self._division("div" if isinstance(node, Quotient) else "mod", node, args)
            case Absolute():
                return _Text(f"abs({args[0].as_number()})")
            case Element():
                return self._element(node, args[0], args[1:])
            case IfThenElse():
                is_bool = args[1].is_bool and args[2].is_bool
                then, otherwise = (arg.text if is_bool else arg.as_number() for arg in args[1:])
                text = f"if {args[0].as_bool().text} then {then} else {otherwise} endif"
                return _Text(text, _Binding.UNARY, is_bool)
            case Extremum():
                pair = ", ".join(arg.as_number() for arg in args[:2])
                items = pair if len(args) == 2 else self._numbers(node.args, args)
                return _Text(f"{'min' if node.least else 'max'}({items})")
            case CountOf() if args[1:]:
                self.includes.add("count_fn")
                items = self._numbers(node.args[:-1], args[:-1])
                return _Text(f"count({items}, {args[-1].as_number()})")
        return _Text("0")  # A count of no items.

    def _sum(self, node: Sum, args: list[_Text]) -> _Text:
        weights, constant = self._sums.get(id(node), (node.weights, node.constant))
        terms = self._operands.get(id(node), node.args)
        is_long = len(args) > _LONGEST_CHAIN
        if set(weights) == {1} and (is_long or (args[2:] and self.variables.block(terms))):
            args, weights = [_Text(f"sum({self._array(terms, args)})")], [1]
        elif is_long:
            items = (_chained([pair], 0).text for pair in zip(weights, args, strict=True))
            args, weights = [_Text(f"sum([{', '.join(items)}])")], [1]
        return _chained([*zip(weights, args, strict=True)], constant)

    def _connective(self, node: Expr, args: list[_Text]) -> _Text:
        if self._is_implication(node):
            premise, conclusion = self._texts[id(node.args[0].args[0])], args[1]
            sides = (side.as_bool().within(_Binding.OR) for side in (premise, conclusion))
            return _Text(" -> ".join(sides), _Binding.IMPLICATION, True)
        terms, is_and = self._operands.get(id(node), node.args), isinstance(node, And)
        neutral = _TRUTHS[is_and]
        args = [arg.as_bool() for arg in args if arg != neutral]
        if len(args) < 2:
            return args[0] if args else neutral
        if len(args) > _LONGEST_CHAIN:
            block = self.variables.block(terms)
            items = self._array(terms, args) if block and block.place.is_bool else _bracketed(args)
            return _Text(f"{'forall' if is_and else 'exists'}({items})", is_bool=True)
        # The parentheses round an `and` within an `or` are not needed, but are a help.
        symbol, binding = (" /\\ ", _Binding.AND) if is_and else (" \\/ ", _Binding.OR)
        parts = (x.text if x.binding == binding else x.within(_Binding.COMPARISON) for x in args)
        return _Text(symbol.join(parts), binding, True)

    def _is_implication(self, node: Expr) -> bool:
        """If its negated premise were shared, that would be spelt out each time."""
        is_pair = type(node) is Or and len(node.args) == 2
        return is_pair and isinstance(node.args[0], Not) and self._uses[id(node.args[0])] == 1

    def _division(self, word: str, node: Expr, args: list[_Text]) -> _Text:
        """MiniZinc rounds towards zero, which is down only if neither operand is negative."""
        if _are_natural(node.args):
            return _product(word, *args)
        self.functions.add(_FLOORED[word])
        return _Text(f"floor_{word}({args[0].as_number()}, {args[1].as_number()})")

    def _element(self, node: Element, index: _Text, items: list[_Text]) -> _Text:
        is_bool = all(item.is_bool for item in items)
        if (block := self.variables.block(node.args[1:])) and block.place.shape == (len(items),):
            array = block.place.name
        else:
            texts = items if is_bool else [_Text(item.as_number()) for item in items]
            listed = self._array(node.args[1:], texts, 1)
            if len(listed) <= _LONGEST_REPEATED:
                place = _chained([(1, index)], 1)
                return _Text(f"{listed}[{place.text}]", is_bool=is_bool)
            is_fixed = all(isinstance(item, Constant) for item in node.args[1:])
            kind = "var " * (not is_fixed) + ("bool" if is_bool else "int")
            value = self._array(node.args[1:], texts, 0)
            array = self._defined(f"array[0..{len(items) - 1}] of {kind}", "items", value)
        return _Text(f"{array}[{index.as_number()}]", is_bool=is_bool)

    def _argument(self, node: Argument, args: list[_Text]) -> str:
        match node:
            case Listed():
                return self._numbers(node.args, args, node.first)
            case Bounded():
                return args[0].as_number()
            case Values():
                return self._set(node.values, node.names)
            case Matrix():
                return self._matrix(node)
        assert isinstance(node, Optional)
        return f"if {args[0].as_bool().text} then {args[1].as_number()} else <> endif"

    def _matrix(self, node: Matrix) -> str:
        if id(node.rows) not in self._matrices:
            rows = (",".join(map(self._names.value, row, node.names)) for row in node.rows)
            kind = f"array[1..{len(node.rows)}, 1..{len(node.names)}] of int"
            value = f"[| {' | '.join(rows)} |]"
            self._matrices[id(node.rows)] = self._defined(kind, node.stem, value)
        return self._matrices[id(node.rows)]

    def _set(self, values: Domain, names: dict[int, Any]) -> str:
        if not names:
            return spelt_set(values)
        return f"{{{', '.join(self._names.value(code, names) for code in values)}}}"

    def _defined(self, kind: str, stem: str, value: str) -> str:
        """The name of an array, which is defined once however often it is used."""
        if value not in self._arrays:
            self._arrays[value] = name = self._names.numbered(stem)
            self.definitions.append(statement(f"{kind}: {name} = {value}"))
        return self._arrays[value]

    def _numbers(self, terms: Sequence[Expr], items: list[_Text], first: int | None = None) -> str:
        """The library has other versions for Booleans, which do not mix with numbers."""
        if all(item.is_bool for item in items):
            return f"bool2int({self._array(terms, items, first)})"
        return self._array(terms, [_Text(item.as_number()) for item in items], first)

    def _array(self, terms: Sequence[Expr], items: list[_Text], first: int | None = None) -> str:
        """An array with one axis, whose indices start at `first` if that is given."""
        if block := self.variables.block(terms):
            text, start = str(block), None if block.axes[1:] else block.axes[0].start
        else:
            text, start = self._comprehension(terms) or _bracketed(items), 1
        if start is not None and first in (None, start):
            return text
        return f"array1d(0..{len(terms) - 1}, {text})" if first == 0 else f"array1d({text})"

    def _comprehension(self, terms: Sequence[Expr]) -> str | None:
        """For variables in a line, each plus a constant that goes up or down in even steps."""
        parts = [_offset(term) for term in terms]
        block = self.variables.block([variable for variable, _ in parts])
        if len(parts) < 4 or block is None or block.axes[1:]:
            return None
        line, step = block.axes[0], parts[1][1] - parts[0][1]
        if any(offset != parts[0][1] + step * place for place, (_, offset) in enumerate(parts)):
            return None
        at = ", ".join(self._index if each[1:] else str(each[0]) for each in block.ranges)
        summands = [(1, _Text(f"{block.place.name}[{at}]")), (step, _Text(self._index))]
        item = _chained(summands if step else summands[:1], parts[0][1] - step * line[0])
        return f"[{item.text} | {self._index} in {line[0]}..{line[-1]}]"


def _are_natural(terms: Sequence[Expr]) -> bool:
    return all(term.lo >= 0 for term in terms)


def _offset(term: Expr) -> tuple[Expr, int]:
    is_shifted = isinstance(term, Sum) and term.weights == (1,)
    return (term.args[0], term.constant) if is_shifted else (term, 0)  # type: ignore[attr-defined]


def _bracketed(items: list[_Text]) -> str:
    return f"[{', '.join([item.text for item in items])}]"


def _comparison(node: Comparison, left: _Text, right: _Text) -> _Text:
    if left.is_bool and right.is_bool and node.relation in ("==", "!="):
        word = "<->" if node.relation == "==" else "xor"
        text = f"{left.within(_Binding.COMPARISON)} {word} {right.within(_Binding.COMPARISON)}"
        return _Text(text, _Binding.EQUIVALENCE, True)
    relation = node.relation.replace("==", "=")
    if node.mirrored:
        left, relation, right = right, _MIRRORED[node.relation], left
    text = f"{left.within(_Binding.SUM)} {relation} {right.within(_Binding.SUM)}"
    return _Text(text, _Binding.COMPARISON, True)


def _product(symbol: str, left: _Text, right: _Text) -> _Text:
    text = f"{left.within(_Binding.PRODUCT)} {symbol} {right.within(_Binding.ATOM)}"
    return _Text(text, _Binding.PRODUCT)


def _chained(summands: list[tuple[int, _Text]], constant: int) -> _Text:
    if not constant and len(summands) == 1 and summands[0][0] == 1:
        return summands[0][1]
    terms: list[str] = []
    for weight, arg in summands:
        if abs(weight) != 1:
            text = f"{abs(weight)} * {arg.within(_Binding.ATOM)}"
        else:  # -a div b would divide -a.
            text = arg.within(
                _Binding.PRODUCT if terms else _Binding.SUM if weight == 1 else _Binding.ATOM
            )
        terms.append(f"{'-' if weight < 0 else '+'} {text}")
    if constant or not terms:
        terms.append(f"{'-' if constant < 0 else '+'} {abs(constant)}")
    text = " ".join(terms)
    return _Text("-" * (text[0] == "-") + text[2:], _Binding.SUM)
