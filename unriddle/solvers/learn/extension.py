"""Tables and automata, as clauses on which unit propagation removes every unsupported value.

See Bacchus, "GAC via unit propagation". A Boolean for each row, or each state at each step, gives
far shorter reasons than the values alone could.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from ...constraints.automata import Regular
from ...constraints.tables import Table
from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Native
from ...lowering.posters import Poster
from .network import Network
from .store import TRUE


def post_rows(network: Network, variables: list[int], rows: Sequence[tuple[int, ...]]) -> None:
    """The variables take one of the rows, which are distinct."""
    domains = [network.domains[variable] for variable in variables]
    columns: list[dict[int, list[int]]] = [{} for _ in variables]
    possible: list[tuple[int, ...]] = []
    for row in rows:
        network.store.spend(5 * len(row))
        if all([value in domains[place] for place, value in enumerate(row)]):
            for place, value in enumerate(row):
                columns[place].setdefault(value, []).append(len(possible))
            possible.append(row)
    if not possible:
        raise Infeasible
    if len(variables) == 2:  # Each value's supports are the other variable's values.
        for side in range(2):
            others = [network.equals(variables[1 - side], row[1 - side]) for row in possible]
            _post_supports(network, variables[side], columns[side], others)
        return
    chosen = []
    for row in possible:
        taken = [network.equals(variables[place], value) for place, value in enumerate(row)]
        alone = [taken[place] for place, value in enumerate(row) if len(columns[place][value]) == 1]
        chosen.append(alone[0] if alone else network.new_boolean())
        for literal in taken:
            if literal != chosen[-1]:
                network.clause([chosen[-1] ^ 1, literal])
    for place, variable in enumerate(variables):
        _post_supports(network, variable, columns[place], chosen)


def _post_supports(
    network: Network, variable: int, supports: dict[int, list[int]], literals: list[int]
) -> None:
    """The variable takes only a value one of whose supports has a true literal."""
    network.restrict(variable, Domain.of(supports))
    for value, places in supports.items():
        taken, reasons = network.equals(variable, value), [literals[place] for place in places]
        if taken not in reasons:
            network.clause([taken ^ 1, *reasons])


def _table(network: Network, native: Native) -> None:
    post_rows(network, native.variables, native.node.rows.ordered)


def _regular(network: Network, native: Native) -> None:
    states = {0: TRUE}
    for place, edges in enumerate(_unrolled(network, native)):
        variable = native.variables[place]
        leaving: dict[int, list[int]] = {}
        entering: dict[int, list[int]] = {}
        supports: dict[int, list[int]] = {}
        for number, (tail, head, values) in enumerate(edges):
            leaving.setdefault(tail, []).append(number)
            entering.setdefault(head, []).append(number)
            for value in values:
                supports.setdefault(value, []).append(number)
        taken = []
        for tail, _, values in edges:
            taken.append(states[tail] if len(leaving[tail]) == 1 else network.new_boolean())
            network.clause([taken[-1] ^ 1, *[network.equals(variable, value) for value in values]])
        _post_supports(network, variable, supports, taken)
        for tail, numbers in leaving.items():
            post_any_of(network, [taken[number] for number in numbers], states[tail])
        states = {
            head: post_any_of(network, [taken[number] for number in numbers])
            for head, numbers in entering.items()
        }


def _unrolled(network: Network, native: Native) -> list[list[tuple[int, int, list[int]]]]:
    """For each step, the edges that lie on an accepted path, each as (tail, head, values)."""
    moves: list[dict[int, int]] = native.node.moves
    layers: list[dict[tuple[int, int], list[int]]] = []
    reached = {0}
    for variable in native.variables:
        domain, layer = network.domains[variable], dict[tuple[int, int], list[int]]()
        for tail in reached:
            network.reserve(len(moves[tail]))
            for value, head in moves[tail].items():
                if value in domain:
                    layer.setdefault((tail, head), []).append(value)
        layers.append(layer)
        reached = {head for _, head in layer}
    alive = reached & set(native.node.accepting)
    if not alive:
        raise Infeasible
    steps = []
    while layers:
        steps.append([(*edge, values) for edge, values in layers.pop().items() if edge[1] in alive])
        alive = {tail for tail, _, _ in steps[-1]}
    return steps[::-1]


def post_any_of(network: Network, literals: list[int], into: int | None = None) -> int:
    """A Boolean for their disjunction. If there is but one, it is that, and so must `into` be."""
    if len(literals) == 1:
        return literals[0]
    result = network.new_boolean() if into is None else into
    network.clause([result ^ 1, *literals])
    for literal in literals:
        network.clause([literal ^ 1, result])
    return result


def _columns(node: Any) -> list[Domain]:
    return list(node.rows.columns)


def _letters(node: Any) -> list[Domain]:
    return [Domain.of([value for out in node.moves for value in out])] * len(node.args)


POSTERS: Final = {
    Table: Poster(_table, domains=_columns),
    Regular: Poster(_regular, domains=_letters),
}
