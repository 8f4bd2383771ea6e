"""A model as a Python file that rebuilds it."""

from __future__ import annotations

import base64
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from ..constraints.base import Constraint
from ..constraints.graphs.components import ComponentSize
from ..core.arithmetic import Element
from ..core.codes import CodeConstant, CodeVariable
from ..core.expressions import Constant, Expr, Variable
from ..core.model import Model
from ..core.moves import Move
from ..core.numbers import spelt
from ..core.spaces import StateSpace
from ..core.walks import postorder, substitute

_LONGEST_INLINE = 60


def write_python(model: Model, comment: str, solvers: Sequence[Any]) -> str:
    """Run by Python, the file checks the model with `solvers`, which are names or back ends.

    Users' text enters it only through `repr`. What has no spelling, such as a user's function,
    is pickled.
    """
    kind = "StateSpace" if isinstance(model, StateSpace) else "Model"
    calls = list(_calls(model))
    roots = _with_codes_as_numbers([term for call in calls for term in call.terms])
    nodes, pickles = postorder(roots), list[str]()
    uses = Counter(id(arg) for node in nodes for arg in node.args)
    source = {id(node): f"x{node.index}" for node in nodes if isinstance(node, Variable)}
    lines = [
        f"model = {kind}()",
        *(f"x{v.index} = model.{_declaration(v)}" for v in model.variables),
    ]
    for node in nodes:
        if id(node) not in source:
            source[id(node)] = text = _spelt(node, [source[id(arg)] for arg in node.args], pickles)
            if node.args and uses[id(node)] and (uses[id(node)] > 1 or len(text) > _LONGEST_INLINE):
                source[id(node)] = f"e{len(lines)}"
                lines.append(f"e{len(lines)} = {text}")
    texts = (source[id(root)] for root in roots)
    lines += [f"model.{call.written([*islice(texts, len(call.terms))])}" for call in calls]
    named = ", ".join(repr(s) if isinstance(s, str) else _pickled(s, pickles) for s in solvers)
    body = textwrap.indent("\n".join([*lines, "return model"]), "    ")
    called = set(re.findall(r"\b([a-z_][a-z_\d]*)\(", body)) & set(sys.modules["unriddle"].__all__)
    return (
        "".join(f"# {line}\n" for line in textwrap.wrap(ascii(comment)[1:-1], 96))
        + ("import base64\nimport pickle\n\n" if pickles else "")
        + f"from unriddle import {', '.join(sorted({kind, 'check', 'puzzle', *called}))}\n\n\n"
        + f"@puzzle\ndef disagreement() -> {kind}:\n{body}\n\n\n"
        + "".join(pickles)
        + 'if __name__ == "__main__":\n'
        + f"    report = check(disagreement(), [{named}], shrink=False)\n"
        + '    print(report.verdict, *(each.text for each in report.disagreements), sep="\\n")\n'
    )


class _Call(NamedTuple):
    """One of a model's methods, with its terms. `written` spells the call, given their texts."""

    terms: Sequence[Expr]
    written: Callable[[list[str]], str]


def _calls(model: Model) -> Iterator[_Call]:
    def plain(method: str, terms: Sequence[Expr]) -> _Call:
        return _Call(terms, lambda texts: f"{method}({', '.join(texts)})")

    yield from (plain("add", [condition]) for condition in model.conditions)
    if isinstance(model, StateSpace):
        yield plain("start", model.start_condition.args)
        yield plain("goal", model.goal_condition.args)
        yield from map(_move, model.moves)
    elif model.objectives:
        yield plain("maximize" if model.maximising else "minimize", model.aligned_objectives)


def _move(move: Move) -> _Call:
    changed, guards = move.roots[1:], [each for each in move.when.args if not each.lo]

    def written(texts: list[str]) -> str:
        pairs = zip(texts[: len(changed) : 2], texts[1 : len(changed) : 2], strict=True)
        parts = [repr(move.name), *(f"becomes({target}, {value})" for target, value in pairs)]
        parts += [f"when=[{', '.join(texts[len(changed) :])}]"] * bool(guards)
        return f"move({', '.join(parts + [f'cost={spelt(move.cost)}'] * (move.cost > 1))})"

    return _Call([*changed, *guards], written)


def _with_codes_as_numbers(roots: list[Expr]) -> list[Expr]:
    """A named value may have no spelling, and a back end never saw it."""
    numbers: dict[int, Expr] = {}
    for node in postorder(roots):
        if isinstance(node, CodeVariable):
            numbers[id(node)] = Variable(node.index, node.name, node.domain)
        elif isinstance(node, CodeConstant):
            numbers[id(node)] = Constant(node.lo)
    return substitute(roots, numbers)


def _pickled(thing: object, pickles: list[str]) -> str:
    """A name for it. The line that defines that is added to `pickles`."""
    import cloudpickle

    name, packed = f"PICKLED_{len(pickles)}", base64.b64encode(cloudpickle.dumps(thing)).decode()
    pickles.append(f'{name} = pickle.loads(base64.b64decode("{packed}"))\n')
    return name


def _declaration(variable: Variable) -> str:
    if variable.boolean:
        return f"bool_var({variable.name!r})"
    if len(variable.domain.intervals) == 1:
        return f"int_var({variable.name!r}, {variable.lo}, {variable.hi})"
    return f"int_var({variable.name!r}, values={variable.domain})"


def _spelt(node: Expr, args: list[str], pickles: list[str]) -> str:
    built_in = type(node).__module__.startswith("unriddle.")
    if isinstance(node, Constraint | ComponentSize) and not (built_in and node.function):
        blank = node.with_args([] if isinstance(node, Constraint) else [0] * len(args))
        return f"{_pickled(blank, pickles)}.with_args([{', '.join(args)}])"
    numbers = [re.fullmatch(r"\(?-?\d+\)?", arg) for arg in args]
    if args and all(numbers[:1] if isinstance(node, Element) else numbers):
        # Python would work out 1 // 0 or an index of -1 itself, so that is made an expression.
        args = [f"number([{args[0]}])", *args[1:]]
    return node.spell(args)
