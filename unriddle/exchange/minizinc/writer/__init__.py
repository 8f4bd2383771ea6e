"""A model as a MiniZinc file that reads like it, and keeps its global constraints.

Variables keep their names, and arrays their shapes and their indices from 0. The entry `age["Ann"]`
of a dictionary is the variable `age_Ann`. A named value is a constant of that name. A name that
MiniZinc does not allow, or uses itself, is changed a little. Labels become comments, and a long
term that occurs twice gets a name. The only search is the one that `model.search` states.

These reach MiniZinc as its own global constraints and functions:

- Anywhere: `all_different`, `all_equal`, `increasing`, `lex_less`, `lex_leq`, `count_of`,
  `count_distinct`, `element`, `minimum` and `maximum`.
- Where they must hold: `table`, `regular`, `circuit`, `inverse`, `cumulative` and `no_overlap`
  (with optional tasks too), `no_overlap_2d`, `bin_packing`, `cardinality` and `value_precedence`.
  Under `~` or `|` they are decomposed, since MiniZinc's library or Gecode's cannot reify them.

The rest are decomposed, as are cases that the library would get wrong, such as negative demands.
A `predicate` becomes a table, of at most 1,000,000 rows.

Several objectives, and preferences, are weighted into one. A model is declined if it needs a number
over 2,147,483,646, which Gecode cannot hold, except in a linear equation.

If equations leave a variable no value, MiniZinc 2.6 may stop with "cannot determine lower bound"
when it should say that there is no solution.
"""

from __future__ import annotations

from ....core.expressions import Expr
from ....core.model import Model, Phase
from ....runtime.clock import Clock
from ....runtime.garbage import collector_paused
from ...flatzinc.writer import GECODE_LARGEST, Written
from .layout import comment, statement
from .printing import Printer
from .restating import restated
from .variables import Variables

__all__ = ["Written", "write_minizinc"]

HEADER = "% Written by Unriddle, in version 1 of its MiniZinc format, for MiniZinc 2.6 or later."


@collector_paused()
def write_minizinc(
    model: Model, clock: Clock, *, largest: int = GECODE_LARGEST, every_variable: bool = False
) -> Written:
    """The file's text; and for each name that it outputs, the indices of its variables.

    Under `--output-mode json`, a name's value is a number or a Boolean, or nested lists of those.
    Flattened, they are in the order of those indices, and `int` of each is the variable's value.
    An empty array is left out. Only `model.shown` is output, unless `every_variable` is set.

    Raises Declined if a solver could meet a number whose magnitude is above `largest`.

    >>> from unriddle import Model, all_different
    >>> model = Model()
    >>> model.add(all_different(model.int_array("q", 3, 1, 3)), label="no two agree")
    >>> text, outputs = write_minizinc(model, Clock())
    >>> text.splitlines()[-4:], outputs
    (['% no two agree', 'constraint all_different(q);', '', 'solve satisfy;'], {'q': [0, 1, 2]})
    """
    rules, goal, wishes, auxiliaries = restated(model, clock, largest)
    variables = Variables(model, auxiliaries, every_variable)
    roots = [rule.condition for rule in rules] + ([] if goal is None else [goal])
    printer = Printer(variables, roots, wishes, clock)
    constraints, title = [], None
    for rule in clock.ticking(rules):
        if title != (title := rule.label or rule.name):
            constraints += ["", *([comment(title)] if title else [])]
        constraints.append(statement(f"constraint {printer.condition(rule.condition)}"))
    solve = _solve(model, goal, printer)
    sections = [
        [HEADER],
        [f'include "{file}.mzn";' for file in sorted(printer.includes)],
        sorted(printer.functions),
        variables.names.constants,
        variables.declarations,
        printer.definitions,
        constraints,
        [solve],
    ]
    paragraphs = ("\n".join(lines).lstrip("\n") for lines in sections if lines)
    return Written("\n\n".join(paragraphs) + "\n", variables.outputs)


def _solve(model: Model, goal: Expr | None, printer: Printer) -> str:
    searches = [_search(phase, printer) for phase in model.phases if phase.variables]
    if len(searches) > 1:
        searches = [f"seq_search([{', '.join(searches)}])"]
    direction = "maximize" if model.maximising else "minimize"
    aim = "satisfy" if goal is None else f"{direction} {printer.number(goal)}"
    return statement(" ".join(["solve", *(f":: {search}" for search in searches), aim]))


def _search(phase: Phase, printer: Printer) -> str:
    kind = "bool" if all(map(printer.variables.is_bool, phase.variables)) else "int"
    listed = printer.listed(phase.variables)
    return f"{kind}_search({listed}, {phase.select}, indomain_{phase.choose})"
