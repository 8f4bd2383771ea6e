"""A lowered model's primitives, as the builtins of the FlatZinc standard."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ...core.domain import Domain
from ...core.limits import MAX_TERMS
from ...lowering.flat import Clause, Extreme, Flat, Linear, Lookup, Member, Times, variable_of
from ...runtime.errors import Declined

_RELATIONS = {"<=": "le", "==": "eq", "!=": "ne"}
_NEGATED = {"<=": "le", "==": "ne", "!=": "eq"}


def spelt_set(domain: Domain) -> str:
    if len(domain.intervals) == 1:
        return f"{domain.lo}..{domain.hi}"
    if domain.size > MAX_TERMS:
        raise Declined(f"FlatZinc would have to list a set of {domain.size:,} values")
    return f"{{{', '.join(map(str, domain))}}}"


class Writer:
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
            lines.append(f"var {spelt_set(domain)}: X_i{variable};")
        return lines

    def flag(self, variable: int) -> str:
        self.used_as_bool.add(variable)
        return f"X_b{variable}"

    def constant(self, variable: int) -> str:
        """The value of one that is fixed."""
        return str(self.domains[variable].lo)

    def numbers(self, variables: Iterable[int]) -> str:
        return f"[{', '.join(map(self.number, variables))}]"

    def linear(self, linear: Linear) -> None:
        weights, relation, bound = linear.weights, linear.relation, linear.bound
        xs = self.numbers(linear.variables)
        if linear.literal is None:
            self.post(f"int_lin_{_RELATIONS[relation]}", weights, xs, bound)
            return
        if linear.literal < 0 and relation == "<=":
            weights, bound = [-weight for weight in weights], -bound - 1
        name = (_NEGATED if linear.literal < 0 else _RELATIONS)[relation]
        flag = self.flag(variable_of(linear.literal))
        self.post(f"int_lin_{name}_reif", weights, xs, bound, flag)

    def member(self, member: Member) -> None:
        values, literal = member.values, member.literal
        if literal < 0:
            values, literal = self.domains[member.variable] - values, ~literal
        x = self.number(member.variable)
        if values.size <= 1000 or len(values.intervals) == 1:
            self.post("set_in_reif", x, spelt_set(values), self.flag(literal))
            return
        parts = [self.flag(self.fresh(Domain.between(0, 1))) for _ in values.intervals]
        for part, (lo, hi) in zip(parts, values.intervals, strict=True):
            self.post("set_in_reif", x, f"{lo}..{hi}", part)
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
            values = ", ".join(map(self.constant, lookup.options))
            self.post("array_int_element", index, f"[{values}]", result)
        else:
            self.post("array_var_int_element", index, self.numbers(lookup.options), result)

    def extreme(self, extreme: Extreme) -> None:
        name = "array_int_minimum" if extreme.least else "array_int_maximum"
        self.post(name, self.number(extreme.result), self.numbers(extreme.variables))

    def shifted(self, variable: int, offset: int, copy: bool = False) -> int:
        if not offset and not copy:
            return variable
        moved = self.fresh(self.domains[variable].shifted(offset))
        pair = self.numbers([moved, variable])
        self.post("int_lin_eq", [1, -1], pair, offset, level=" :: domain")
        return moved

    def number(self, variable: int) -> str:
        self.used_as_int.add(variable)
        return f"X_i{variable}"


POSTERS: dict[type, Callable[[Writer, Any], None]] = {
    Linear: Writer.linear,
    Member: Writer.member,
    Clause: Writer.clause,
    Times: Writer.times,
    Lookup: Writer.lookup,
    Extreme: Writer.extreme,
}
