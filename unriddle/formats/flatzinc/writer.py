"""A model as FlatZinc: in the standard's builtins alone, or with Gecode's own globals."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...constraints.automata import Regular
from ...constraints.difference import AllDifferent
from ...constraints.permutations import Circuit, Inverse
from ...constraints.scheduling import Cumulative
from ...constraints.tables import Table
from ...core.arrays import Array
from ...core.clock import Clock
from ...core.domain import Domain
from ...core.errors import Declined
from ...core.expressions import Variable
from ...core.garbage import collector_paused
from ...core.limits import MAX_TERMS
from ...core.model import Model, Phase
from ...core.structure import Structure
from ...lowering import lower
from ...lowering.flat import Clause, Extreme, Flat, Linear, Lookup, Member, Native, Times, kind
from ...lowering.posters import Poster

# Past this Gecode does not fail: it silently finds no solution.
GECODE_LARGEST = 2**31 - 2

_RESERVED = frozenset(
    [
        "ann",
        "annotation",
        "any",
        "array",
        "bool",
        "case",
        "constraint",
        "default",
        "diff",
        "div",
        "else",
        "elseif",
        "endif",
        "enum",
        "false",
        "float",
        "function",
        "if",
        "in",
        "include",
        "int",
        "intersect",
        "let",
        "list",
        "maximize",
        "minimize",
        "mod",
        "not",
        "of",
        "op",
        "opt",
        "output",
        "par",
        "predicate",
        "record",
        "satisfy",
        "set",
        "show",
        "solve",
        "string",
        "subset",
        "superset",
        "symdiff",
        "test",
        "then",
        "true",
        "tuple",
        "type",
        "union",
        "var",
        "variant_record",
        "where",
        "xor",
    ]
)
_RELATIONS = {"<=": "le", "==": "eq", "!=": "ne"}


class Written(NamedTuple):
    """`outputs` gives, for each name that a solver will print, the indices of its variables."""

    text: str
    outputs: dict[str, list[int]]


@collector_paused()
def write_flatzinc(
    model: Model, clock: Clock, largest: int = GECODE_LARGEST, gecode: bool = False, level: str = ""
) -> Written:
    """`level` is the annotation for Gecode's globals, such as "domain"."""
    posters = POSTERS | GECODE_POSTERS if gecode else POSTERS
    flat = lower(model, posters, clock, largest)
    if flat.infeasible:
        flat = Flat([variable.domain for variable in model.variables])
        flat.primitives.append(Clause([]))
    writer = _Writer(flat, f" :: {level}" * bool(level))
    for primitive in clock.ticking(flat.primitives):
        posters[kind(primitive)](writer, primitive)
    outputs, shown = _outputs(model, writer)
    weights = flat.significance()
    own = sorted(model.variables, key=lambda variable: -weights.get(variable.index, 0))
    searches = [
        f"int_search({writer.numbers(v.index for v in variables)}, "
        f"{select}, indomain_{choose}, complete)"
        for variables, select, choose in [*model.phases, Phase(own, "dom_w_deg", "min")]
    ]
    goal = "satisfy" if flat.cost is None else f"minimize {writer.number(flat.cost)}"
    if model.objective is not None and flat.cost is not None and model.maximising:
        cost = flat.domains[flat.cost]
        gain = writer.fresh(Domain.between(-cost.hi, -cost.lo))
        writer.post("int_lin_eq", [1, 1], writer.numbers([flat.cost, gain]), 0)
        goal = f"maximize {writer.number(gain)}"
    solve = f"solve :: seq_search([{', '.join(searches)}]) {goal};"
    lines = [*writer.declarations(), *shown, *writer.constraints, solve]
    return Written("\n".join(lines) + "\n", outputs)


def _suits_gecode(node: Cumulative) -> bool:
    """Its cumulative holds the demand of an empty task, and can stall on amounts that vary."""
    _, durations, demands, _ = node.grouped(node.args)
    return all(d.lo > 0 for d in durations) and all(x.lo == x.hi for x in [*durations, *demands])


def _outputs(model: Model, writer: _Writer) -> tuple[dict[str, list[int]], list[str]]:
    """Each name is kept if FlatZinc allows it. What has no name is put in one array."""
    things = {name: thing for name, thing in model.named.items() if not model.notes.get("outputs")}
    listed = {v.index for thing in things.values() for v in model.variables_of(thing, "export")}
    if hidden := [variable for variable in model.variables if variable.index not in listed]:
        things["variables"] = Array(hidden, (len(hidden),))
    outputs: dict[str, list[int]] = {}
    lines = []
    for name, thing in things.items():
        variables = model.variables_of(thing, "export")
        label = re.sub(r"\W", "_", name, flags=re.ASCII)
        label = (
            label
            if label[0].isalpha() and label not in _RESERVED and not label.startswith("X_")
            else f"v_{label}"
        )
        while label in outputs or (label != name and label in things):
            label += f"_{len(outputs)}"
        outputs[label] = indices = [variable.index for variable in variables]
        if isinstance(thing, Variable):
            lines.append(
                f"var {_spelt(thing.domain)}: {label} :: output_var = {writer.number(thing.index)};"
            )
        else:
            axes = ", ".join(
                f"1..{size}"
                for size in (
                    (len(indices),) if isinstance(thing, Structure) else getattr(thing, "shape", ())
                )
            )
            lines.append(
                f"array [1..{len(indices)}] of var int: {label} "
                f":: output_array([{axes}]) = {writer.numbers(indices)};"
            )
    return outputs, lines


def _spelt(domain: Domain) -> str:
    if len(domain.intervals) == 1:
        return f"{domain.lo}..{domain.hi}"
    if domain.size > MAX_TERMS:
        raise Declined(f"FlatZinc would have to list a set of {domain.size:,} values")
    return f"{{{', '.join(map(str, domain))}}}"


class _Writer:
    """A variable gets a name as an integer, as a Boolean, or both, as it is used."""

    def __init__(self, flat: Flat, level: str) -> None:
        self.domains, self.level = list(flat.domains), level
        self.used_as_int: set[int] = set()
        self.used_as_bool: set[int] = set()
        self.constraints: list[str] = []

    def fresh(self, domain: Domain) -> int:
        self.domains.append(domain)
        return len(self.domains) - 1

    def post(self, name: str, *args: object, level: str = "") -> None:
        self.constraints.append(f"constraint {name}({', '.join(map(str, args))}){level};")

    def declarations(self) -> list[str]:
        lines = []
        for variable in sorted(self.used_as_int | self.used_as_bool):
            domain = self.domains[variable]
            if variable in self.used_as_bool:
                lines.append(f"var bool: X_b{variable};")
                if variable not in self.used_as_int and domain.size == 2:
                    continue
                self.post("bool2int", f"X_b{variable}", f"X_i{variable}")
            if domain.size > 1000 and len(domain.intervals) > 1:
                for lo, hi in (Domain.between(domain.lo, domain.hi) - domain).intervals:
                    self.post("set_in_reif", f"X_i{variable}", f"{lo}..{hi}", "false")
                domain = Domain.between(domain.lo, domain.hi)
            lines.append(f"var {_spelt(domain)}: X_i{variable};")
        return lines

    def flag(self, variable: int) -> str:
        self.used_as_bool.add(variable)
        return f"X_b{variable}"

    def numbers(self, variables: Iterable[int]) -> str:
        return f"[{', '.join(map(self.number, variables))}]"

    def linear(self, linear: Linear) -> None:
        weights, relation, bound, literal = (
            linear.weights,
            linear.relation,
            linear.bound,
            linear.literal,
        )
        if literal is not None and literal < 0:
            if relation == "<=":
                weights, bound = [-weight for weight in weights], -bound - 1
            relation, literal = {"==": "!=", "!=": "=="}.get(relation, relation), ~literal
        flag = [] if literal is None else [self.flag(literal)]
        self.post(
            f"int_lin_{_RELATIONS[relation]}{'_reif' * len(flag)}",
            weights,
            self.numbers(linear.variables),
            bound,
            *flag,
        )

    def member(self, member: Member) -> None:
        values, literal = member.values, member.literal
        if literal < 0:
            values, literal = self.domains[member.variable] - values, ~literal
        if values.size <= 1000 or len(values.intervals) == 1:
            self.post(
                "set_in_reif", self.number(member.variable), _spelt(values), self.flag(literal)
            )
            return
        parts = [self.flag(self.fresh(Domain.between(0, 1))) for _ in values.intervals]
        for part, (lo, hi) in zip(parts, values.intervals, strict=True):
            self.post("set_in_reif", self.number(member.variable), f"{lo}..{hi}", part)
        self.post("array_bool_or", f"[{', '.join(parts)}]", self.flag(literal))

    def clause(self, clause: Clause) -> None:
        true = ", ".join(self.flag(literal) for literal in clause.literals if literal >= 0)
        false = ", ".join(self.flag(~literal) for literal in clause.literals if literal < 0)
        self.post("bool_clause", f"[{true or 'false'}]", f"[{false}]")

    def times(self, times: Times) -> None:
        self.post("int_times", *map(self.number, (times.left, times.right, times.result)))

    def lookup(self, lookup: Lookup) -> None:
        index, result = self.number(self.shifted(lookup.index, 1)), self.number(lookup.result)
        if all(self.domains[option].size == 1 for option in lookup.options):
            self.post(
                "array_int_element",
                index,
                [self.domains[option].lo for option in lookup.options],
                result,
            )
        else:
            self.post("array_var_int_element", index, self.numbers(lookup.options), result)

    def extreme(self, extreme: Extreme) -> None:
        name = "array_int_minimum" if extreme.least else "array_int_maximum"
        self.post(name, self.number(extreme.result), self.numbers(extreme.variables))

    def shifted(self, variable: int, offset: int, copy: bool = False) -> int:
        if not offset and not copy:
            return variable
        moved = self.fresh(self.domains[variable].shifted(offset))
        self.post(
            "int_lin_eq", [1, -1], self.numbers([moved, variable]), offset, level=" :: domain"
        )
        return moved

    def all_different(self, native: Native) -> None:
        seen: set[int] = set()
        variables = []
        for variable in native.variables:  # Gecode refuses the same variable twice.
            variables.append(self.shifted(variable, 0, copy=variable in seen))
            seen.add(variable)
        if any(native.offsets):
            self.post(
                "all_different_offset", native.offsets, self.numbers(variables), level=self.level
            )
        else:
            self.post("all_different_int", self.numbers(variables), level=self.level)

    def table(self, native: Native) -> None:
        domains = [self.domains[variable] for variable in native.variables]
        rows = [
            row for row in native.node.rows.ordered if all(map(Domain.__contains__, domains, row))
        ]
        if not rows:
            return self.clause(Clause([]))
        return self.post(
            "gecode_table_int",
            self.numbers(native.variables),
            [cell for row in rows for cell in row],
        )

    def regular(self, native: Native) -> None:
        moves = native.node.moves
        letters = Domain.of(value for out in moves for value in out)
        lo, hi = letters.lo, letters.hi
        if (hi - lo) * len(moves) > MAX_TERMS or max(-lo, hi) > MAX_TERMS:
            raise Declined("an automaton's values are too far apart for Gecode's table of moves")
        xs = self.numbers(self.shifted(variable, 1 - lo) for variable in native.variables)
        following = [out.get(value, -1) + 1 for out in moves for value in range(lo, hi + 1)]
        final = _spelt(Domain.of(native.node.accepting).shifted(1))
        self.post("gecode_regular", xs, len(moves), hi - lo + 1, following, 1, final)

    def circuit(self, native: Native) -> None:
        self.post("gecode_circuit", 0, self.numbers(native.variables), level=self.level)

    def inverse(self, native: Native) -> None:
        xs, ys = map(self.numbers, native.groups())
        self.post("inverse_offsets", xs, 0, ys, 0, level=self.level)

    def cumulative(self, native: Native) -> None:
        *columns, capacity = native.groups()
        self.post("cumulatives", *map(self.numbers, columns), self.number(capacity))

    def number(self, variable: int) -> str:
        self.used_as_int.add(variable)
        return f"X_i{variable}"


POSTERS: dict[type, Callable[[_Writer, Any], None]] = {
    Linear: _Writer.linear,
    Member: _Writer.member,
    Clause: _Writer.clause,
    Times: _Writer.times,
    Lookup: _Writer.lookup,
    Extreme: _Writer.extreme,
}
GECODE_POSTERS: dict[type, Callable[[_Writer, Any], None]] = {
    AllDifferent: Poster(_Writer.all_different, offsets=True),
    Table: _Writer.table,
    Regular: _Writer.regular,
    Circuit: _Writer.circuit,
    Inverse: _Writer.inverse,
    Cumulative: Poster(_Writer.cumulative, when=_suits_gecode),
}
