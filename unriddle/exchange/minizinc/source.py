"""The files that a model was read from, kept so that another solver can have them as written.

They are copies, taken as it was read. So they go with the model to another machine, and they stay
true to it when the files are edited.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from ...core.conditions import Comparison
from ...core.expressions import Expr
from ...core.model import Model
from ...core.walks import linear_form
from ..flatzinc.values import Value
from .compiler import Compiler
from .declarations import COMMENT, Type, with_includes

_OBJECTIVE = "unriddle_objective"
_SENSE = re.compile(rf"""{COMMENT}|"(?:\\.|[^"\\])*"|'[^'\n]*'|\b(m(?:in|ax)imize)\b""", re.DOTALL)


class Edition(NamedTuple):
    """The text of each file, by name. Those that are `given` to MiniZinc include the others."""

    texts: Mapping[str, str]
    given: Sequence[str]
    #: How it stands to the model, in words.
    route: str


class Source:
    """`types` are those of the model's names, and `texts` those of its .mzn files."""

    def __init__(
        self,
        model: Model,
        values: Sequence[Value],
        types: Mapping[str, Type],
        compiler: Compiler,
        texts: Mapping[Path, str],
    ) -> None:
        #: The model's names, and for each an expression whose JSON its `codes` takes.
        self.values, self.expressions = values, [*starmap(_without_enums, types.items())]
        #: Why the files may have solutions that the model lacks, if they may.
        self.doubt = model.assumed and model.assumed.doubt
        self._variables, self._conditions = len(model.variables), model.conditions
        self._objective, self._signs = model.objective, model.signs
        self._phases = list(model.phases)
        shown = model.variables if model.shown is None else model.variables_of(model.shown, "over=")
        self._determined = {variable.index for variable in shown}
        given = {Path(file).resolve(): Path(file).name for file in compiler.files}
        paths = enumerate(dict.fromkeys([*given, *texts]))
        names = {path: f"{number}_{given.get(path, 'included.mzn')}" for number, path in paths}
        includes = {path: f'include "{names[path]}";' for path in texts}
        copies = {names[path]: with_includes(path, x, includes) for path, x in texts.items()}
        data = {names[at]: at.read_text("utf-8", "replace") for at in given if at not in texts}
        data["values.dzn"] = "\n".join(compiler.assignments)
        self._models = list(copies)
        roots = [*(names[path] for path in given), "values.dzn"]
        self._written = Edition(copies | data, roots, "as written")

    @property
    def wording(self) -> list[str]:
        """What the files say, less comments and spacing. It may hold more than we have read."""
        texts = self._written.texts.values()
        return [" ".join(re.sub(COMMENT, " ", text, flags=re.DOTALL).split()) for text in texts]

    def tells_apart(self, over: Sequence[int] | None) -> bool:
        """Whether the values of the model's names decide these variables; None is all."""
        return self._determined.issuperset(range(self._variables) if over is None else over)

    def edition(self, model: Model) -> Edition | None:
        """Files that say what the model does now; None if more has changed than can be put in.

        The objective may have been dropped, or compared with numbers.
        """
        conditions, count = model.conditions, len(self._conditions)
        keeps_aim = model.objective is self._objective and model.signs == self._signs
        if not (
            len(model.variables) == self._variables
            and (keeps_aim or model.objective is None)
            and _same(conditions[:count], self._conditions)
            and _same(model.phases, self._phases)
        ):
            return None
        limits = [self._limit(condition) for condition in conditions[count:]]
        if keeps_aim and not limits:
            return self._written
        if not all(limits) or (texts := self._with_named_objective(keeps_aim)) is None:
            return None
        texts["limits.mzn"] = "".join(f"constraint {limit};\n" for limit in limits)
        changes = " and ".join(["limited"] * bool(limits) + ["not optimised"] * (not keeps_aim))
        route = f"as written, with its objective {changes}"
        return Edition(texts, [*self._written.given, "limits.mzn"], route)

    def _limit(self, condition: Expr) -> str | None:
        """As MiniZinc, if it is about the objective alone."""
        if isinstance(condition, Comparison):
            parts, constant = linear_form((1, condition.args[0]), (-1, condition.args[1]))
            if len(parts) == 1 and parts[0][1] is self._objective:
                return f"{parts[0][0]} * {_OBJECTIVE} {condition.relation} {-constant}"
        return None

    def _with_named_objective(self, keeps_aim: bool) -> dict[str, str] | None:
        texts = dict(self._written.texts)
        senses = [(at, x) for at in self._models for x in _SENSE.finditer(texts[at]) if x[1]]
        if len(senses) != 1:
            return None
        ((name, sense),) = senses
        goal = f"{sense[1]} {_OBJECTIVE}" if keeps_aim else "satisfy"
        before, after = texts[name][: sense.start()], texts[name][sense.end() :]
        return texts | {name: f"{before}{goal}; var int: {_OBJECTIVE} ={after}"}


def _without_enums(name: str, kind: Type) -> str:
    """MiniZinc 2.6 cannot read back the code that it writes to print some enums."""
    whole = f"'{name}'"
    if "enum_type" not in kind:
        return whole
    item = "unriddle_x" if kind.get("dim") else whole
    if kind.get("set"):
        numbers = f"{{unriddle_y + 0 | unriddle_y in fix({item})}}"
    elif kind.get("optional"):
        numbers = f"if occurs(fix({item})) then deopt(fix({item})) + 0 else <> endif"
    else:
        numbers = f"{item} + 0"
    return f"arrayXd({whole}, [{numbers} | {item} in {whole}])" if kind.get("dim") else numbers


def _same(these: Sequence[object], those: Sequence[object]) -> bool:
    return len(these) == len(those) and all(map(operator.is_, these, those))
