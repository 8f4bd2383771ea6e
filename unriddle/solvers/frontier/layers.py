"""The sweep: from the states of one layer, those of the next and the arcs that lead to them.

In a state, each half-decided constraint has a field, which numbers its machine's state. A packed
machine has whole words instead.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ..states import WORD, WORD_MASK, States, table_of, words_for
from .arcs import Arcs, Move
from .packed import PackedMachine

# What a machine's last state is: only not dead, a part of the cost, or a part of the term.
REQUIRED: Final = 0
COST: Final = 1
AMOUNT: Final = 2

_BETWEEN_POLLS: Final = 20_000
_DEAD: Final = -1


@final
class Tracker:
    """One constraint's machine, and where its state is kept."""

    def __init__(
        self, step: Callable[[int, object, int], object], start: object, role: int
    ) -> None:
        self.step = step
        self.role = role
        self.states: list[object] = [start]
        self.shift = 0
        self.mask = 0

    def read(self, state: int) -> int:
        return (state >> self.shift) & self.mask


@final
class Touch:
    """A tracker's turn to read the variable of a layer."""

    def __init__(self, tracker: Tracker, turn: int, layer: int, place: int, likeness: int) -> None:
        self.tracker = tracker
        self.turn = turn
        self.layer = layer
        self.place = place
        self.likeness = likeness
        self.before: Touch | None = None
        self.after: Touch | None = None


@final
class PackedTouch:
    """A packed machine's turn."""

    def __init__(self, machine: PackedMachine, turn: i64, is_last: bool) -> None:
        self.machine = machine
        self.turn = turn
        self.is_last = is_last


@final
class Layer:
    def __init__(self, values: list[int], shown: bool) -> None:
        self.values = values
        self.shown = shown
        self.touches: list[Touch] = []
        self.packed: list[PackedTouch] = []
        self.merging = True  # If not, equal states are left for a later layer to find.


@final
class _Plan:
    """What a layer's trackers do. That depends only on their fields, which are a state's *part*.

    The moves of part `p` are those from `first[p]` to `first[p + 1]`. Each has, in `changes`, a
    number to add to each of `words`.
    """

    def __init__(self) -> None:
        self.part_of = vec[i32]()
        self.first = vec[i64]([0])
        self.moves: list[Move] = []
        self.words = vec[i64]()
        self.changes = vec[i64]()


@final
class Sweep:
    """`poll` is given the number of states, and how many bytes may be wanted before the next."""

    def __init__(self, poll: Callable[[int, int], None]) -> None:
        self.poll = poll
        self.states = table_of([0], 0)
        self.used = 0  # The bits that are some machine's.
        self.effort: i64 = 0

    def advance(self, layer: Layer) -> Arcs:
        for touch in layer.packed:
            if not touch.turn:
                touch.machine.move_to(self._allocate_words(touch.machine.words))
        plan = self._plan(layer)
        room = max(self.states.width, words_for(self.used.bit_length()))
        for touch in layer.packed:
            if touch.is_last:
                self.used &= ~_bits_of_words(touch.machine.base, touch.machine.words)
        return self._expand(plan, vec[PackedTouch](layer.packed), room, layer.merging)

    def restart_from(self, states: list[int]) -> None:
        self.states = table_of(states, words_for(self.used.bit_length()))

    def allocate_field(self, tracker: Tracker, states: list[object]) -> None:
        """Give the tracker these states, and the lowest free field that can number them."""
        bits = max(len(states) - 1, 0).bit_length()
        tracker.states, tracker.mask, tracker.shift = states, (1 << bits) - 1, 0
        while self.used & (tracker.mask << tracker.shift) or tracker.shift % WORD + bits > WORD:
            tracker.shift += 1
        self.used |= tracker.mask << tracker.shift

    def _allocate_words(self, count: int) -> int:
        base = 0
        while self.used & _bits_of_words(base, count):
            base += 1
        self.used |= _bits_of_words(base, count)
        return base

    def _expand(self, plan: _Plan, packed: vec[PackedTouch], room: i64, merging: bool) -> Arcs:
        states, row = self.states, vec[i64]([0] * room)
        words, width, changed = states.words, states.width, len(plan.words)
        following = States(words_for(self.used.bit_length()), states.size + states.size // 4)
        arcs, moves = Arcs(plan.moves, 2 * states.size), vec[Move](plan.moves)
        for source in range(states.size):
            part = i64(plan.part_of[source]) if len(plan.part_of) else i64(0)
            for move in range(plan.first[part], plan.first[part + 1]):
                for word in range(room):
                    row[word] = words[source * width + word] if word < width else i64(0)
                for at in range(changed):
                    row[plan.words[at]] += plan.changes[move * changed + at]
                for touch in packed:
                    if not touch.machine.step(row, touch.turn, moves[move].place):
                        break
                else:
                    arcs.add(
                        source, following.number(row) if merging else following.add(row, 0), move
                    )
            self.effort += plan.first[part + 1] - plan.first[part] + 1
            if self.effort > _BETWEEN_POLLS:
                self.effort = 0
                self.poll(max(states.size, following.size), following.bytes_to_grow())
        following.finish()
        self.states, arcs.targets = following, following.size
        return arcs

    def _plan(self, layer: Layer) -> _Plan:
        plan, read = _Plan(), 0
        for touch in layer.touches:
            read |= touch.tracker.mask << touch.tracker.shift
        parts = self._parts(read, plan)
        self.used &= ~read
        fields = [(touch.tracker.shift, touch.tracker.mask) for touch in layer.touches]
        tables = [self._table(touch, layer.values, parts) for touch in layer.touches]
        written = read
        for touch in layer.touches:
            written |= touch.tracker.mask << touch.tracker.shift
        words = _words_in(written)
        plan.words = vec[i64](words)
        roles = [touch.tracker.role if touch.after is None else REQUIRED for touch in layer.touches]
        for part in parts:
            self._spend(len(layer.values) * (len(tables) + 1))
            rows = [tables[at][(part >> shift) & bits] for at, (shift, bits) in enumerate(fields)]
            for place in range(len(layer.values)):
                after = cost = amount = 0
                for at, row in enumerate(rows):
                    if row[place] < 0:
                        break
                    if roles[at] == REQUIRED:
                        after += row[place]
                    elif roles[at] == COST:
                        cost += row[place]
                    else:
                        amount += row[place]
                else:
                    plan.moves.append(Move(place, cost, amount))
                    for word in words:
                        change = _word_of(after, word) - _word_of(part, word)
                        plan.changes = append(plan.changes, change)
            plan.first = append(plan.first, len(plan.moves))
        return plan

    def _parts(self, mask: int, plan: _Plan) -> list[int]:
        """What the states have under the mask, each once. The plan learns which each has."""
        if not mask:
            return [0]
        states, listed = self.states, _words_in(mask)
        words, masks = vec[i64](listed), vec[i64]([_word_of(mask, word) for word in listed])
        parts, row = States(len(words), 4), vec[i64]([0] * len(words))
        plan.part_of = vec[i32]([0] * states.size)
        for source in range(states.size):
            for at in range(len(words)):
                row[at] = states.words[source * states.width + words[at]] & masks[at]
            plan.part_of[source] = i32(parts.number(row))
            self._spend(1)
        return [
            sum([_word_of(part, at) << WORD * word for at, word in enumerate(listed)])
            for part in parts.as_integers()
        ]

    def _table(self, touch: Touch, values: list[int], parts: list[int]) -> dict[int, list[int]]:
        """From the tracker's present field to its next, in place, for each value."""
        tracker = touch.tracker
        numbers: dict[object, int] = {}
        table: dict[int, list[int]] = {}
        for part in parts:
            field = tracker.read(part)
            if field in table:
                continue
            table[field] = row = []
            for value in values:
                self._spend(50)
                after = tracker.step(touch.turn, tracker.states[field], value)
                if after is None:
                    row.append(_DEAD)
                elif touch.after is not None:
                    row.append(numbers.setdefault(after, len(numbers)))
                else:
                    row.append(after if tracker.role != REQUIRED and isinstance(after, int) else 0)
        self.allocate_field(tracker, list(numbers))
        if tracker.shift:
            for row in table.values():
                row[:] = [number << tracker.shift for number in row]
        return table

    def _spend(self, effort: i64) -> None:
        self.effort += effort
        if self.effort > _BETWEEN_POLLS:
            self.effort = 0
            self.poll(self.states.size, 0)


def _word_of(state: int, word: int) -> int:
    return state >> WORD * word & WORD_MASK


def _words_in(bits: int) -> list[int]:
    return [word for word in range(words_for(bits.bit_length())) if _word_of(bits, word)]


def _bits_of_words(first: int, count: int) -> int:
    return ((1 << WORD * count) - 1) << WORD * first
