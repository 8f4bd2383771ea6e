"""Lays a part out as layers: one for each variable, with the machines that read it."""

from __future__ import annotations

from collections.abc import Hashable

from ...core.domain import Domain
from ...core.expressions import Variable
from ...core.shapes import shape_of
from ...runtime.errors import Declined
from .expressions import ExpressionMachine
from .layers import REQUIRED, Layer, PackedTouch, Touch, Tracker
from .machines import Machine
from .problem import MAX_VALUES, Item, Part, Problem
from .table import treatment_of

# For a few layers, to carry equal states along costs less than to look for them.
_MOST_UNMERGED = 2


def layers_for(part: Part, order: list[Variable], problem: Problem) -> list[Layer]:
    layers, listed, clock = list[Layer](), dict[Domain, list[int]](), problem.clock
    for variable in clock.ticking(order):
        if (domain := problem.domains[variable.index]) not in listed:
            listed[domain] = values_to_try(variable, domain)
        layers.append(Layer(listed[domain], problem.is_shown(variable)))
    position = {variable.index: number for number, variable in enumerate(order)}
    machines: dict[Hashable, Machine] = {}
    likenesses: dict[tuple[int, int], int] = {}
    for item in clock.ticking(part.items):
        numbers = sorted(position[variable.index] for variable in item.scope)
        if make := treatment_of(item.node).packed_machine:
            packed = make(item.node, [(order[at], layers[at].values) for at in numbers])
            for turn, number in enumerate(numbers):
                layers[number].packed.append(PackedTouch(packed, turn, number == numbers[-1]))
            continue
        machine = _machine(item, [order[number] for number in numbers], machines)
        tracker, before = Tracker(machine.step, machine.start, item.role), None
        for turn, number in enumerate(clock.ticking(numbers)):
            touches = layers[number].touches
            likeness = likenesses.setdefault((id(machine), machine.likeness(turn)), len(likenesses))
            touches.append(touch := Touch(tracker, turn, number, len(touches), likeness))
            if before:
                before.after, touch.before = touch, before
            before = touch
    if problem.shown is None:
        _put_off_merging(layers)
    return layers


def values_to_try(variable: Variable, domain: Domain) -> list[int]:
    if domain.size > MAX_VALUES:
        raise Declined(f"it tries every value, and {variable.name} has over {MAX_VALUES:,}")
    return list(domain)


def _machine(item: Item, variables: list[Variable], machines: dict[Hashable, Machine]) -> Machine:
    node, weight = item.node, None if item.role == REQUIRED else item.weight
    if weight is None and (own := treatment_of(node).machine(node, variables)):
        return machines.setdefault(id(node), own)
    # Expressions of one shape, whose variables come in the same order, share a machine.
    if (shape := (shape_of([*variables, node]), weight)) not in machines:
        machines[shape] = ExpressionMachine(node, variables, weight)
    return machines[shape]


def _put_off_merging(layers: list[Layer]) -> None:
    unmerged = 0
    for layer in layers[:-1]:
        forgets = any(touch.machine.forgets(touch.turn) for touch in layer.packed)
        layer.merging = forgets or not layer.packed or unmerged == _MOST_UNMERGED
        unmerged = 0 if layer.merging else unmerged + 1
