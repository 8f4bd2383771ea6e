"""Propagators for constraints that list what is allowed: tables and automata."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from ...constraints.automata import Regular
from ...constraints.tables import Table
from ...lowering.builder import Infeasible
from ...lowering.flat import Native
from ...lowering.posters import Poster, columns, letters
from .bits import WORD, bit, highest
from .network import LONG, SEGMENT, Network
from .store import ON_CHANGE, Cell, Propagator, Store, Var


@final
class _Support:
    """The rows that have one value in one column, as the non-zero words of a bit set."""

    def __init__(self, value: i64) -> None:
        self.value = value
        self.words = vec[i64]()
        self.bits = vec[i64]()
        self.hint: i64 = 0

    def include(self, row: i64) -> None:
        if len(self.words) == 0 or self.words[-1] != row // WORD:
            self.words = append(self.words, row // WORD)
            self.bits = append(self.bits, 0)
        self.bits[-1] |= bit(row % WORD)

    def alive(self, rows: vec[Cell]) -> bool:
        if rows[self.words[self.hint]].value & self.bits[self.hint]:
            return True
        for place in range(i64(len(self.words))):
            if rows[self.words[place]].value & self.bits[place]:
                self.hint = place
                return True
        return False


@final
class _Column:
    """The supports of the variable's present values are kept at the front."""

    def __init__(self, var: Var, rows: list[tuple[int, ...]], column: int) -> None:
        supports: dict[int, _Support] = {}
        for number, row in enumerate(rows):
            if row[column] not in supports:
                supports[row[column]] = _Support(row[column])
            supports[row[column]].include(number)
        self.var = var
        self.supports = vec[_Support](supports.values())
        self.present = Cell(len(supports))
        self.cut = False

    def cut_rows(self, store: Store, rows: vec[Cell]) -> bool:
        """Remove the rows of the values that have gone. Were there any?"""
        cut = False
        place = self.present.value
        store.spend(place)
        while self.present.value > self.var.size:
            place -= 1
            support = self.supports[place]
            if not self.var.has(support.value):
                self._drop(store, place)
                for word in range(i64(len(support.words))):
                    cell = rows[support.words[word]]
                    if cell.value & support.bits[word]:
                        store.write(cell, cell.value & ~support.bits[word])
                        cut = True
        return cut

    def prune(self, store: Store, rows: vec[Cell]) -> bool:
        """Remove the values that have no row left."""
        place = self.present.value
        while place:
            place -= 1
            if not self.supports[place].alive(rows):
                if not store.remove(self.var, self.supports[place].value):
                    return False
                self._drop(store, place)
        return True

    def _drop(self, store: Store, place: i64) -> None:
        last = self.present.value - 1
        self.supports[place], self.supports[last] = self.supports[last], self.supports[place]
        store.write(self.present, last)


@final
class CompactTable(Propagator):
    """Keeps the rows still possible as a bit set. No variable may have a value that no row has."""

    def __init__(self, variables: list[Var], rows: list[tuple[int, ...]]) -> None:
        super().__init__(variables, ON_CHANGE)
        self.columns = vec[_Column]([_Column(var, rows, i) for i, var in enumerate(variables)])
        self.rows = vec[Cell]([Cell(-1) for _ in range(0, len(rows), WORD)])
        self.costly = len(rows) > WORD
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        cutters: i64 = 0
        for column in self.columns:
            column.cut = column.cut_rows(store, self.rows)
            cutters += 1 if column.cut else 0
        unfixed: i64 = 0
        for column in self.columns:
            # A value can lose its rows only through another column.
            if cutters > (1 if column.cut else 0) and not column.prune(store, self.rows):
                return False
            unfixed += 1 if column.var.size > 1 else 0
        return unfixed > 1 or store.retire(self)


@final
class Supports(Propagator):
    """A table of two small variables: for each value of either, the other's values that suit it."""

    def __init__(self, x: Var, y: Var, rows: list[tuple[int, ...]]) -> None:
        super().__init__([x, y], ON_CHANGE)
        self.x, self.y = x, y
        self.suiting = vec[i64]([0] * int(x.span))
        for row in rows:
            first, second = row[0] - int(x.base), row[1] - int(y.base)
            if 0 <= first < x.span and 0 <= second < y.span:
                self.suiting[first] |= bit(second)
        self.idempotent = True

    def propagate(self, store: Store) -> bool:
        xs, ys, suiting = self.x.bits, self.y.bits, self.suiting
        x_kept: i64 = 0
        y_kept: i64 = 0
        always: i64 = -1
        while xs:
            own = xs & -xs
            xs ^= own
            if partners := suiting[highest(own)] & ys:
                x_kept |= own
                y_kept |= partners
                always &= partners
        if not (store.keep(self.x, x_kept) and store.keep(self.y, y_kept)):
            return False
        return always != y_kept or store.retire(self)


@final
class _Move:
    def __init__(self, source: i64, value: i64, target: i64) -> None:
        self.source = source
        self.value = value
        self.target = target


@final
class _Layer:
    """The moves that one position can make. Those on some accepted path are kept at the front."""

    def __init__(self, var: Var, moves: list[_Move]) -> None:
        self.var = var
        self.moves = vec[_Move](moves)
        self.live = Cell(len(moves))
        self.size_seen = Cell(-1)


@final
class Automaton(Propagator):
    """Sweeps the unrolled automaton forwards and backwards from wherever a domain has changed."""

    def __init__(self, layers: list[_Layer], states: int) -> None:
        variables = [layer.var for layer in layers]
        super().__init__(variables, ON_CHANGE)
        self.layers = vec[_Layer](layers)
        self.marks = vec[i64]([0] * states)
        self.mark: i64 = 0
        self.thinned = vec[bool]([False] * len(variables))
        self.idempotent = self.costly = True

    def propagate(self, store: Store) -> bool:
        cut = False
        for place in range(self.arity):
            layer = self.layers[place]
            changed = layer.size_seen.value != layer.var.size
            if cut or changed:
                cut = self._thin(store, layer, self.layers[place - 1] if cut else None, True)
            self.thinned[place] = cut or changed
        cut = False
        for place in range(self.arity - 1, -1, -1):
            layer = self.layers[place]
            if cut and self._thin(store, layer, self.layers[place + 1], False):
                self.thinned[place] = True
            cut = self.thinned[place]
            if cut and not _keep_moved_values(store, layer):
                return False
        return True

    def residue(self, key: list[int]) -> None:
        started = False
        for layer in self.layers:
            if layer.var.size > 1 and not started:
                started = True
                key.append(layer.moves[0].source)
            elif layer.var.size == 1 and started:
                key.append(layer.var.lo)

    def _thin(self, store: Store, layer: _Layer, neighbour: _Layer | None, forwards: bool) -> bool:
        """Drop the moves whose value is gone, or that the neighbour does not meet. Any dropped?"""
        self.mark += 1
        if neighbour is not None:
            for place in range(neighbour.live.value):
                move = neighbour.moves[place]
                self.marks[move.target if forwards else move.source] = self.mark
        live = place = layer.live.value
        store.spend(live)
        while place:
            place -= 1
            move = layer.moves[place]
            met = self.marks[move.source if forwards else move.target] == self.mark
            if not (met or neighbour is None) or not layer.var.has(move.value):
                live -= 1
                layer.moves[place] = layer.moves[live]
                layer.moves[live] = move
        if live == layer.live.value:
            return False
        store.write(layer.live, live)
        return True


def _keep_moved_values(store: Store, layer: _Layer) -> bool:
    var = layer.var
    if var.small:
        bits: i64 = 0
        for place in range(layer.live.value):
            bits |= bit(layer.moves[place].value - var.base)
        consistent = store.keep(var, bits)
    else:
        values = {int(layer.moves[place].value) for place in range(layer.live.value)}
        consistent = all([v in values or store.remove(var, v) for v in var.values()])
    store.write(layer.size_seen, var.size)
    return consistent


def _table(network: Network, native: Native) -> None:
    post_rows(network, native.variables, native.node.rows.ordered)


def post_rows(network: Network, indices: list[int], allowed: list[tuple[int, ...]]) -> None:
    store, variables = network.store, network.each(indices)
    if len(variables) == 2 and variables[0].small and variables[1].small:
        store.spend(len(allowed))
        store.add(Supports(variables[0], variables[1], allowed))
        return
    domains = [set(network.domains[variable]) for variable in indices]
    rows: list[tuple[int, ...]] = []
    for row in allowed:
        store.spend(10 * len(domains))
        if all([row[column] in domain for column, domain in enumerate(domains)]):
            rows.append(row)
    if not rows:
        raise Infeasible
    for column, var in enumerate(variables):
        for value in domains[column].difference([row[column] for row in rows]):
            if not store.remove(var, value):
                raise Infeasible
    store.add(CompactTable(variables, rows))


def _regular(network: Network, native: Native) -> None:
    store, states = network.store, len(native.node.moves)
    layers = _unrolled(store, native.node, network.each(native.variables))
    length = SEGMENT if len(layers) > LONG else len(layers)
    segment: list[_Layer] = []
    for place, layer in enumerate(layers):
        if not len(layer.moves):
            raise Infeasible
        if place and place % length == 0:
            # The state reached is a new variable, which ends one segment and begins the next.
            reached = sorted({int(move.target) for move in layers[place - 1].moves})
            state = store.new_listed_var(reached)
            segment.append(_Layer(state, [_Move(each, each, 0) for each in reached]))
            store.add(Automaton(segment, states))
            segment = [_Layer(state, [_Move(0, each, each) for each in reached])]
        segment.append(layer)
    store.add(Automaton(segment, states))


def _unrolled(store: Store, node: Regular, variables: list[Var]) -> list[_Layer]:
    """For each position, the moves out of the states that can be reached by then."""
    lo, hi = min([int(v.lo) for v in variables]), max([int(v.hi) for v in variables])
    leaving = [
        [_Move(state, value, to) for value, to in out.items() if lo <= value <= hi]
        for state, out in enumerate(node.moves)
    ]
    layers: list[_Layer] = []
    states = {0}
    for place, var in enumerate(variables):
        possible = [move for state in states for move in leaving[state]]
        store.spend(10 * len(possible))
        if place == len(variables) - 1:
            possible = [move for move in possible if move.target in node.accepting]
        states = {int(move.target) for move in possible}
        layers.append(_Layer(var, possible))
    return layers


POSTERS: Final = {
    Table: Poster(_table, domains=columns),
    Regular: Poster(_regular, domains=letters),
}
