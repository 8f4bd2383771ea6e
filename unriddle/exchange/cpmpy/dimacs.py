"""DIMACS CNF, and WCNF for MaxSAT. The variables are `x1`, `x2` and so on.

- The `p` line may be left out, and then the variables go up to the greatest that is used. If it is
  there, the clauses must agree with it, since otherwise the file is most likely cut short.
- A clause ends at its 0, on whichever line. One with no literals is false. SATLIB's closing `%`
  and `0` are allowed.
- After `c p show 1 2 0` or `c ind 1 2 0`, solutions show those variables, and are counted over
  them. So a file from `export --to dimacs` has the count of the model that it came from.
- In WCNF, the objective is the total weight of the soft clauses that are false. A hard clause
  starts with `h`, or with at least the top weight of `p wcnf VARIABLES CLAUSES TOP`. CPMpy takes
  that second kind for soft, which gives the same optimum only if it is less than the top weight.

CPMpy's reader gets the clauses once they are checked, one to a line. It would take a clause over
two lines for two, and add up the soft ones in quadratic time.
"""

from __future__ import annotations

import io
import math
import re
from dataclasses import dataclass, field

from cpmpy.tools.io import load_wcnf

from ...core.domain import BOOLEAN
from ...core.limits import MAX_TERMS, check_size
from ...core.model import Model, Rule
from ...runtime.errors import ModelError, warn
from .meanings import weighted_sum
from .translation import Translation

_HEADER = re.compile(r"p\s+(cnf|wcnf)\s+(\d{1,30})\s+(\d{1,30})(?:\s+(\d{1,4000}))?", re.ASCII)
_NUMBERS = re.compile(r"(?:(?:[-+]?\d{1,4000}|h)(?:\s+|$))++", re.ASCII)
_PROJECTION = re.compile(r"c\s+(?:p\s+show|ind)((?:\s+\d{1,30})++)", re.ASCII)


@dataclass
class _Formula:
    weighted: bool
    variables: int = 0
    #: The line of the header, and the number of clauses that it gives.
    promised: tuple[int, int] | None = None
    top: float = math.inf
    shown: set[int] | None = None
    #: For each clause, its last line, its weight, and its literals as CPMpy reads them.
    clauses: list[tuple[int, float, str]] = field(default_factory=list)
    literals: int = 0
    _weight: float | None = None
    _open: list[int] = field(default_factory=list)

    @property
    def is_within_a_clause(self) -> bool:
        return bool(self._open) or self._weight is not None

    def read_header(self, text: str, line: int) -> None:
        if self.promised or self.clauses or self.is_within_a_clause:
            raise ModelError("the `p` line comes once, before the clauses")
        header = _HEADER.fullmatch(text)
        if not header or (header[1] == "cnf" and (self.weighted or header[4])):
            wanted = "wcnf VARIABLES CLAUSES TOP" if self.weighted else "cnf VARIABLES CLAUSES"
            raise ModelError(f"cannot read {text!r:.60}: write `p {wanted}`")
        self.weighted, self.variables = header[1] == "wcnf", int(header[2])
        self.promised, self.top = (line, int(header[3])), int(header[4] or 0) or math.inf
        check_size(variables=self.variables)

    def read_comment(self, text: str) -> None:
        if projection := _PROJECTION.fullmatch(text):
            self.shown = self.shown or set()
            self.shown.update(filter(None, map(int, projection[1].split())))
        elif text.startswith("c p weight"):
            warn("the weights after `c p weight` are ignored: each solution counts as 1")

    def read_numbers(self, text: str, line: int) -> None:
        if not _NUMBERS.fullmatch(text):
            raise ModelError(f"cannot read {text!r:.60}: a clause is whole numbers, and then 0")
        for word in text.split():
            if self.weighted and self._weight is None:
                self._weight = math.inf if word == "h" else int(word)
                if self._weight < 0:
                    raise ModelError(f"a clause starts with {word}: put its weight, or h, first")
            elif word == "h":
                raise ModelError("h only starts a clause, and only in a .wcnf file")
            elif literal := int(word):
                self._open.append(literal)
            else:
                self._close(line)

    def include(self, variable: int) -> None:
        if variable > self.variables:
            if self.promised:
                raise ModelError(f"the `p` line has {self.variables} variables, but not {variable}")
            check_size(variables=variable)
            self.variables = variable

    def _close(self, line: int) -> None:
        self.include(max(map(abs, self._open), default=0))
        self.literals += len(self._open)
        if self.literals > MAX_TERMS:
            check_size(terms=self.literals)
        weight = math.inf if self._weight is None else self._weight
        self.clauses.append((line, weight, f"h {' '.join(map(str, self._open))} 0\n"))
        self._weight, self._open = None, []


def read_dimacs(lines: list[str], file: str, *, weighted: bool) -> Model:
    formula, model = _formula(lines, weighted), Model()
    for number in range(1, formula.variables + 1):
        if formula.shown is None or number in formula.shown:
            model.bool_var(f"x{number}")
        else:
            model.hidden_var(f"x{number}", BOOLEAN, boolean=True)
    if len(model.named) < len(model.variables):
        model.shown = [model[name] for name in model.named]
    theirs = load_wcnf(io.StringIO("".join(text for _, _, text in formula.clauses))).constraints
    translation, rules, weights, broken = Translation(model), [], [], []
    for (line, weight, _), clause in zip(formula.clauses, theirs, strict=True):
        if weight >= formula.top:
            rules.append(Rule(translation.term(clause), None, file, line))
        else:
            weights.append(int(weight))
            broken.append(~translation.term(clause))
    model._add_rules(rules)
    if weights:
        model.minimize(weighted_sum(weights, broken))
    return model


def _formula(lines: list[str], weighted: bool) -> _Formula:
    formula, has_ended, last = _Formula(weighted), False, 0
    for line, written in enumerate(lines, 1):
        if not (text := written.strip().lower()):
            continue
        try:
            if text[0] == "c":
                formula.read_comment(text)
            elif text == "%" or (has_ended and text == "0"):
                has_ended = True
            elif has_ended:
                raise ModelError("there is more after the closing %: remove one or the other")
            elif text[0] == "p":
                formula.read_header(text, line)
            else:
                formula.read_numbers(text, last := line)
        except ModelError as error:
            raise ModelError(f"line {line}: {error}") from None
    if formula.is_within_a_clause:
        raise ModelError(f"line {last}: the last clause has no closing 0: is the file cut short?")
    if formula.promised is None and not formula.clauses:
        raise ModelError("it has no `p` line and no clause: is it empty?")
    if formula.promised and formula.promised[1] != len(formula.clauses):
        raise ModelError(
            f"line {formula.promised[0]}: the `p` line has {formula.promised[1]} clauses, and the "
            f"file {len(formula.clauses)}: correct that line, unless the file is cut short"
        )
    formula.include(max(formula.shown or (), default=0))
    return formula
