"""Tables and automata, as clauses on which unit propagation removes every unsupported value.

See Bacchus, "GAC via unit propagation". A Boolean for each row, or each state at each step, gives
far shorter reasons than the values alone could.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...constraints.automata import Regular
from ...constraints.tables import Table
from ...core.domain import Domain
from ...lowering.builder import Infeasible
from ...lowering.flat import Native
from ...lowering.views import TRUE, mirrored
from .inequalities import new_condition
from .justification import Justifier
from .network import Network


def post_rows(
    network: Network, variables: list[int], rows: Sequence[tuple[int, ...]], row_name: int = 0
) -> None:
    """The variables take one of the rows, which are distinct. A proof has a name for which."""
    domains = [network.domains[variable] for variable in variables]
    columns: list[dict[int, list[int]]] = [{} for _ in variables]
    possible: list[tuple[int, ...]] = []
    numbers: list[int] = []
    for number, row in enumerate(rows):
        network.store.spend(5 * len(row))
        if all([value in domains[place] for place, value in enumerate(row)]):
            for place, value in enumerate(row):
                columns[place].setdefault(value, []).append(len(possible))
            possible.append(row)
            numbers.append(number)
    if not possible:
        raise Infeasible
    if len(variables) == 2:  # Each value's supports are the other variable's values.
        for side in range(2):
            others = [network.equals(variables[1 - side], row[1 - side]) for row in possible]
            _post_supports(network, variables[side], columns[side], others)
        return
    chosen = []
    for at, row in enumerate(possible):
        taken = [network.equals(variables[place], value) for place, value in enumerate(row)]
        alone = [taken[place] for place, value in enumerate(row) if len(columns[place][value]) == 1]
        chosen.append(alone[0] if alone else network.new_value(row_name, numbers[at]))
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
    name = 0 if network.proof is None else network.proof.views_of(network.proof.rule)[-1]
    post_rows(network, native.variables, native.node.rows.ordered, name)


def _regular(network: Network, native: Native) -> None:
    states, count, proof = {0: TRUE}, len(native.node.moves), network.proof
    for place, edges in enumerate(_unrolled(network, native)):
        variable = native.variables[place]
        _, _, state_name, edge_name = _at_step(proof, native, place)
        leaving: dict[int, list[int]] = {}
        entering: dict[int, list[int]] = {}
        supports: dict[int, list[int]] = {}
        for number, (tail, head, values) in enumerate(edges):
            leaving.setdefault(tail, []).append(number)
            entering.setdefault(head, []).append(number)
            for value in values:
                supports.setdefault(value, []).append(number)
        taken = []
        for tail, head, values in edges:
            alone = len(leaving[tail]) == 1
            taken.append(
                states[tail] if alone else network.new_value(edge_name, tail * count + head)
            )
            network.clause([taken[-1] ^ 1, *[network.equals(variable, value) for value in values]])
        _post_supports(network, variable, supports, taken)
        for tail, numbers in leaving.items():
            post_any_of(network, [taken[number] for number in numbers], states[tail])
        states = {}
        for head, numbers in entering.items():
            ways = [taken[number] for number in numbers]
            states[head] = network.new_value(state_name, head) if len(ways) > 1 else ways[0]
            post_any_of(network, ways, states[head])
            if proof is not None and len(ways) == 1:
                proof.link(ways[0], state_name, head, proof.chain())


def _at_step(proof: Justifier | None, native: Native, place: int) -> list[int]:
    """Cite the proof's table for this step, and return its state, letter, next state and edge."""
    if proof is None:
        return [0, 0, 0, 0]
    proof.first = proof.last = proof.found = proof.rule = proof.primitives.places[native][2] + place
    return proof.views_of(proof.rule)


def _narrow_state(
    proof: Justifier | None, native: Native, place: int, column: int, states: set[int]
) -> None:
    if proof is not None:
        proof.narrow(_at_step(proof, native, place)[column], Domain.of(states), proof.chain())


def _unrolled(network: Network, native: Native) -> list[list[tuple[int, int, list[int]]]]:
    """For each step, the edges that lie on an accepted path, each as (tail, head, values)."""
    moves: list[dict[int, int]] = native.node.moves
    layers: list[dict[tuple[int, int], list[int]]] = []
    reached = {0}
    for place, variable in enumerate(native.variables):
        domain, layer = network.domains[variable], dict[tuple[int, int], list[int]]()
        for tail in reached:
            network.reserve(len(moves[tail]))
            for value, head in moves[tail].items():
                if value in domain:
                    layer.setdefault((tail, head), []).append(value)
        layers.append(layer)
        reached = {head for _, head in layer}
        _narrow_state(network.proof, native, place, 2, reached)
    alive = reached & set(native.node.accepting)
    if not alive:
        raise Infeasible
    steps = []
    while layers:
        steps.append([(*edge, values) for edge, values in layers.pop().items() if edge[1] in alive])
        alive = {tail for tail, _, _ in steps[-1]}
        _narrow_state(network.proof, native, len(layers), 0, alive)
    return steps[::-1]


def post_any_of(network: Network, literals: list[int], into: int | None = None) -> int:
    """A Boolean for their disjunction. If there is but one, it is that, and so must `into` be."""
    if len(literals) == 1:
        return literals[0]
    result = (
        new_condition(network, mirrored(literals), [1] * len(literals), len(literals) - 1)
        if into is None
        else into
    )
    network.clause([result ^ 1, *literals])
    for literal in literals:
        network.clause([literal ^ 1, result])
    return result


POSTERS: Final = {Table: _table, Regular: _regular}
