"""An expression as a person would write it, with no more parentheses than Python needs."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from .arithmetic import Element, Infix, Sum
from .codes import names_in, spelt_value
from .conditions import And, Comparison, Indicator, Not, Or
from .estimates import Estimated
from .expressions import Constant, Expr, Truth
from .numbers import spelt
from .ratios import within_nonzero
from .walks import postorder

#: Past this the middle is left out, since an expression that shares its parts can be vast.
LONGEST_TEXT = 1000
_MOST_TERMS_IN_A_CHAIN = 8
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">="}


class _Precedence(IntEnum):
    COMPARISON = 0
    OR = 1
    AND = 2
    SHIFT = 3
    SUM = 4
    PRODUCT = 5
    UNARY = 6
    POWER = 7
    ATOM = 8


class _Text(NamedTuple):
    text: str
    precedence: int = _Precedence.ATOM

    def within(self, precedence: int) -> str:
        return self.text if self.precedence >= precedence else f"({self.text})"


def texts_of(roots: Sequence[Expr]) -> list[str]:
    texts: dict[int, _Text] = {}
    for node in postorder(roots):
        text, precedence = _text(node, texts)
        if len(text) > LONGEST_TEXT:
            text = f"{text[: LONGEST_TEXT - 105]} ... {text[-100:]}"
        texts[id(node)] = _Text(text, precedence)
    return [texts[id(root)].text for root in roots]


def _text(node: Expr, texts: dict[int, _Text]) -> _Text:
    args = [texts[id(arg)] for arg in node.args]
    match node:
        case Truth():
            return _Text(str(bool(node.lo)))
        case Constant() if node.lo < 0:
            return _Text(spelt(node.lo), _Precedence.UNARY)
        case Indicator() | Estimated():
            return args[0]
        case Sum():
            return _sum(node, args)
        case Comparison():
            left, right = (arg.within(_Precedence.OR) for arg in args)
            if node.mirrored:
                return _Text(f"{right} {_MIRRORED[node.relation]} {left}", _Precedence.COMPARISON)
            return _Text(f"{left} {node.relation} {right}", _Precedence.COMPARISON)
        case Element() if within_nonzero(node) is not None:
            return _Text(f"nonzero({args[1].text})")
        case Element() if (names := names_in(node.args[:1])) and max(names) < len(args) - 1:
            pairs = (f"{spelt_value(code, names)}: {args[code + 1].text}" for code in names)
            return _Text(f"element({{{', '.join(pairs)}}}, {args[0].text})")
        case Infix(symbol="**"):
            return _chain(args, "**", _Precedence.POWER)
        case Infix(symbol="<<" | ">>" as symbol):  # Few people know that + binds more tightly.
            left, right = (arg.within(_Precedence.UNARY) for arg in args)
            return _Text(f"{left} {symbol} {right}", _Precedence.SHIFT)
        case Infix():
            left, right = args[0].within(_Precedence.PRODUCT), args[1].within(_Precedence.UNARY)
            return _Text(f"{left} {node.symbol} {right}", _Precedence.PRODUCT)
        case Not():
            return _Text(f"~{args[0].within(_Precedence.ATOM)}", _Precedence.UNARY)
        case Or(args=(Not(args=(premise,)), _)):
            return _Text(f"implies({texts[id(premise)].text}, {args[1].text})")
        case Or(args=(_, _)):
            return _chain(args, "|", _Precedence.OR)
        case And(args=(_, _)):
            return _chain(args, "&", _Precedence.AND)
    return _Text(node.spell([arg.text for arg in args]))


def _chain(args: list[_Text], symbol: str, precedence: _Precedence) -> _Text:
    # A run of & needs no parentheses, and one of | is clearer with them round each &.
    def operand(arg: _Text) -> str:
        same = arg.precedence == precedence != _Precedence.POWER
        return arg.text if same else arg.within(max(precedence + 1, _Precedence.UNARY))

    return _Text(f" {symbol} ".join(map(operand, args)), precedence)


def _sum(node: Sum, args: list[_Text]) -> _Text:
    if len(args) > _MOST_TERMS_IN_A_CHAIN and set(node.weights) == {1} and not node.constant:
        return _Text(f"sum([{', '.join(arg.text for arg in args)}])")
    terms: list[str] = []
    for weight, arg in zip(node.weights, args, strict=True):
        if abs(weight) != 1:
            text = f"{spelt(abs(weight))} * {arg.within(_Precedence.UNARY)}"
        elif weight == 1:
            text = arg.within(_Precedence.SUM)
        else:  # -a // b would divide -a.
            text = arg.within(_Precedence.PRODUCT if terms else _Precedence.UNARY)
        terms.append(f"{'-' if weight < 0 else '+'} {text}")
    if node.constant or not terms:
        terms.append(f"{'-' if node.constant < 0 else '+'} {spelt(abs(node.constant))}")
    text = " ".join(terms)
    return _Text("-" * (text[0] == "-") + text[2:], _Precedence.SUM)
