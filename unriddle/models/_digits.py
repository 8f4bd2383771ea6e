"""For maps that ignore the order of digits: one step stands for all of its rearrangements."""

from collections import Counter
from collections.abc import Iterable
from math import factorial, prod
from typing import Any

from unriddle import Expr, Model, Solution, map_graph, map_report


def ascending(n: int, width: int) -> tuple[int, ...]:
    return tuple(sorted(map(int, str(n).zfill(width))))


def arrangements(digits: tuple[int, ...]) -> int:
    return factorial(len(digits)) // prod(map(factorial, Counter(digits).values()))


def report(solutions: Iterable[Solution], model: Model) -> dict[str, Any]:
    steps = ((tuple(step["digits"]), step["image"]) for step in solutions)
    width = len(model["digits"])
    return map_report(map_graph(steps, lambda n: ascending(n, width), arrangements))


def draw(step: Solution) -> str:
    return f"{''.join(map(str, step['digits']))}, in any order → {step['image']}"


def digits_of(n: Expr, width: int) -> list[Expr]:
    return [n // 10**place % 10 for place in reversed(range(width))]
