"""Random models with the structure that one pass of presolve looks for, and their solutions.

Each rule is a function of the values, which serves twice: on variables it makes the constraint,
and on numbers it is the plain Python that brute force runs.
"""

from __future__ import annotations

import functools
import itertools
import math
import operator
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias

import unriddle as u

_Rule: TypeAlias = Callable[[Sequence[Any]], Any]


def _either(on_terms: Any, on_numbers: Any) -> Callable[[Iterable[Any]], Any]:
    def function(items: Iterable[Any]) -> Any:
        items = list(items)
        return (on_numbers if all(isinstance(x, int) for x in items) else on_terms)(items)

    return function


_any = _either(u.any_of, any)
_max, _min = _either(u.maximum, max), _either(u.minimum, min)
_differ = _either(u.all_different, lambda xs: len(set(xs)) == len(xs))
_and = _either(lambda pair: u.bit_and(*pair), lambda pair: pair[0] & pair[1])
_or = _either(lambda pair: u.bit_or(*pair), lambda pair: pair[0] | pair[1])
_xor = _either(lambda pair: u.bit_xor(*pair), lambda pair: pair[0] ^ pair[1])


class Structured:
    """`expected` holds its solutions, or its optimal ones. The seed also picks the `aim`.

    Most rules are made to hold for a *planted* assignment, or nearly every model would have none.
    """

    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.model = u.Model()
        self.planted: list[int] = []
        self.rules: list[_Rule] = []
        #: Assignments among which are all the solutions, if there are too many to try every one.
        self.candidates: Iterable[tuple[int, ...]] | None = None
        self.aim = list(AIMS)[seed % len(AIMS)]
        AIMS[self.aim](self)
        variables = self.model.variables
        if rng.random() < 0.3:
            self.on(2, lambda a, b: a <= b + 1)
        self.model.add(rule(variables) for rule in self.rules)
        found = self.candidates or itertools.product(*(x.domain for x in variables))
        self.expected = {values for values in found if all(rule(values) for rule in self.rules)}
        if rng.random() < 0.25:
            cost = self.weighted([rng.randint(-2, 2) for _ in variables])
            self.model.minimize(cost(variables))
            least = min(map(cost, self.expected), default=0)
            self.expected = {values for values in self.expected if cost(values) == least}
        some = rng.sample(variables, rng.randrange(len(variables)))
        self.over = some if rng.random() < 0.2 else None
        self.is_alone, self.is_sampled = rng.random() < 1 / 3, rng.random() < 0.2

    def declare(self, count: int, lo: int, hi: int, gaps: float = 0) -> None:
        for _ in range(count):
            name, gap = f"x{len(self.planted)}", self.rng.randint(lo, hi)
            if (lo, hi) == (0, 1):
                self.model.bool_var(name)
            elif hi > lo and self.rng.random() < gaps:
                self.model.int_var(name, values=[x for x in range(lo, hi + 1) if x != gap])
            else:
                self.model.int_var(name, lo, hi)
            domain = self.model.variables[-1].domain
            self.planted.append(domain.nth(self.rng.randrange(domain.size)))

    def places(self, count: int) -> list[int]:
        return self.rng.sample(range(len(self.planted)), min(count, len(self.planted)))

    def on(self, count: int, condition: Callable[..., Any]) -> None:
        """A rule on so many random variables, of a few tried, that the planted values satisfy."""
        for _ in range(5 if count <= len(self.planted) else 0):
            rule = functools.partial(_applied, condition, self.places(count))
            if rule(self.planted) or self.rng.random() < 0.03:
                self.rules.append(rule)
                return

    def keep(self, term: _Rule) -> None:
        """Nearly always, the term keeps its planted value."""
        value = term(self.planted) + (self.rng.random() < 0.04)
        self.rules.append(lambda x: term(x) == value)

    def weighted(self, weights: Sequence[int], places: Sequence[int] | None = None) -> _Rule:
        terms = list(zip(weights, places or range(len(weights)), strict=False))
        return lambda x: sum(weight * x[place] for weight, place in terms)


def _applied(condition: Callable[..., Any], places: list[int], values: Sequence[Any]) -> Any:
    return condition(*(values[place] for place in places))


def _remainder(total: _Rule, modulus: int) -> _Rule:
    return lambda x: total(x) % modulus


def _clauses(case: Structured) -> None:
    rng = case.rng
    case.declare(rng.randint(4, 8), 0, 1)

    def clause(signs: list[bool]) -> Callable[..., Any]:
        return lambda *xs: _any(x == sign for x, sign in zip(xs, signs, strict=True))

    for _ in range(rng.randint(3, 14)):
        size = rng.choice([2, 2, 2, 3, 4])
        case.on(size, clause([rng.random() < 0.5 for _ in range(size)]))
    ring = case.places(rng.randint(2, 4))
    for a, b in itertools.pairwise([*ring, ring[0]]):
        signs = [not case.planted[a], bool(case.planted[b])]
        case.rules.append(functools.partial(_applied, clause(signs), [a, b]))
    for condition in rng.sample(_ON_BOOLEANS, 3):
        case.on(3, condition)


_ON_BOOLEANS: list[Callable[..., Any]] = [
    lambda a, b, c: a == b,
    lambda a, b, c: a != b,
    lambda a, b, c: (a & b) == (a & c),
    lambda a, b, c: ((a | b) == 0) | ((a | c) == 1),
    lambda a, b, c: ((a + b + c >= 2) | (a == 0)) & ((a + b + c < 2) | (a == 1)),
]


def _repeats(case: Structured) -> None:
    rng = case.rng
    case.declare(4, -1, 2, gaps=0.2)
    weights = [rng.choice([-2, -1, 1, 2]) for _ in range(3)]

    def related(compare: Any, order: list[int], shift: int) -> _Rule:
        total = case.weighted([weights[place] for place in order], order)
        bound = total(case.planted) + shift
        return lambda x: compare(total(x), bound)

    for _ in range(rng.randint(2, 5)):
        compare = rng.choice([operator.le, operator.le, operator.ge, operator.ne, operator.eq])
        case.rules.append(related(compare, rng.sample(range(3), 3), rng.choice([0, 0, 1, -1, 2])))
    for _ in range(4):
        case.on(3, lambda a, b, c: (a == 0) | (b == 1) | (c > 0))
        case.on(2, lambda a, b: (a == 0) | (b == 1))


def _modular(case: Structured) -> None:
    rng, modulus = case.rng, case.rng.choice([2, 2, 2, 3, 3, 4, 5, 6, 8, 9, 12])
    lo, size = rng.choice([0, 0, 0, -1, 1]), max(modulus + rng.choice([0, 0, 0, 1, -1]), 2)
    case.declare(count := int(math.log(1000, size)), lo, lo + size - 1, gaps=0.05)

    other = rng.choice([2, 3, 4])

    def parity(*xs: Any) -> Any:
        return functools.reduce(operator.xor, xs)

    for _ in range(rng.randint(2, count + 1)):
        places, kind = case.places(rng.randint(2, 5)), rng.random()
        total = case.weighted([rng.choice([1, 1, rng.randint(-7, 7)]) for _ in places], places)
        if (lo, size) == (0, 2) and kind < 0.5:
            case.keep(functools.partial(_applied, parity, places))
        elif kind < 0.9:
            case.keep(_remainder(total, modulus if rng.random() < 0.7 else other))
        else:
            case.on(3, lambda a, b, c: (a + b) % modulus == c)
    if rng.random() < 0.3:  # A quotient that is the model's own.
        places = case.places(2)
        case.declare(1, 0, rng.randint(1, 2))
        case.keep(case.weighted([1, 1, -modulus], [*places, count]))


def _definitions(case: Structured) -> None:
    """A variable that may have every value that a sum can make, or may lack one."""
    _modular(case)
    places, last = case.places(2), len(case.planted)
    total = case.weighted([1, case.rng.choice([1, -1, 2])], places)
    reach = total(case.model.variables)
    found = list(itertools.product(*(x.domain for x in case.model.variables)))
    case.declare(1, reach.lo + (case.rng.random() < 0.3), reach.hi + 1, gaps=0.1)
    case.rules.append(lambda x: x[last] == total(x))
    domain = case.model.variables[last].domain
    case.candidates = ((*values, total(values)) for values in found if total(values) in domain)


def _strides(case: Structured) -> None:
    rng, lo = case.rng, case.rng.choice([0, 0, -200, 10**6, 2**64])
    case.declare(1, lo, lo + rng.randint(300, 900), gaps=0.2)
    case.declare(1, 0, rng.randint(0, 1) + 1)

    for _ in range(rng.randint(1, 3)):
        total = case.weighted([rng.choice([1, 1, -1, 2, 3, 10]), rng.choice([0, 0, 1, 6])])
        case.keep(_remainder(total, rng.choice([2, 2, 3, 3, 4, -5, 6, 7, 25, 101])))
    if rng.random() < 0.3:
        a, b = rng.randint(2, 5), rng.randint(2, 9)
        case.declare(1, -400, 400)
        made = a * case.planted[0] + b * case.planted[2]
        case.rules.append(lambda x: a * x[0] + b * x[2] == made)
        x, y, z = (each.domain for each in case.model.variables)
        case.candidates = ((i, j, k) for i in x for j in y if (k := (made - a * i) // b) in z)


def _products(case: Structured) -> None:
    rng, most = case.rng, case.rng.choice([30_000, 10**6, 10**10])
    lo = rng.choice([1, 1, 0, -most])
    case.declare(2, lo, most)
    n = math.prod(rng.choices([2, 2, 3, 5, 7, 11, 13], k=rng.randint(0, 5))) * rng.choice(
        [1, 1, -1]
    )
    case.rules.append(rng.choice([lambda x: x[0] * x[1] == n, lambda x: n == x[1] * x[0]]))
    if rng.random() < 0.5:
        case.rules[-1] = lambda x: (n % x[0] == 0) & (x[1] == n // x[0])
    small = [d for d in range(1, math.isqrt(abs(n)) + 1) if n % d == 0]
    divisors = {sign * each for d in small for each in (d, abs(n) // d) for sign in (1, -1)}
    pairs = [(d, n // d) for d in divisors if lo <= min(d, n // d) <= max(d, n // d) <= most]
    case.planted = [1, 1]
    case.candidates = iter(pairs)


def _heavy_sums(case: Structured) -> None:
    """Brute force meets in the middle, since the pass leaves any easy search alone."""
    rng, kind = case.rng, case.rng.randrange(3)
    if kind:
        lo, size = rng.choice([0, 0, -1, 5]), [0, 2, 3][kind]
        case.declare([0, 21, 13][kind], lo, lo + size - 1, gaps=0.05 * (size > 2))
    else:
        case.declare(rng.randint(1, 4), 0, 1)
        case.declare(2, rng.choice([0, -2000]), 4500)
    domains = [variable.domain for variable in case.model.variables]
    bits = sum(math.log2(domain.size) for domain in domains) + rng.choice([-5, -2, 0, 3, 12, 150])
    count = rng.choice([1, 1, 2]) if kind else 1
    heaviest = 2 ** round(bits / count - (0 if kind else 12))
    rows = [[rng.randint(-heaviest // 4, heaviest) for _ in domains] for _ in range(count)]
    totals = [sum(map(operator.mul, row, case.planted)) + (rng.random() < 0.1) for row in rows]
    for row, total in zip(rows, totals, strict=True):
        case.rules.append(functools.partial(_has_total, case.weighted(row), total))
    places = list(range(len(domains)))
    left, right = places[::2], places[1::2]
    wanted: dict[tuple[int, ...], list[tuple[int, ...]]] = {}
    for half, sums in _partial_sums(rows, domains, left):
        wanted.setdefault(tuple(map(operator.sub, totals, sums)), []).append(half)
    case.candidates = (
        tuple((one, other)[place % 2][place // 2] for place in places)
        for other, sums in _partial_sums(rows, domains, right)
        for one in wanted.get(sums, ())
    )


def _has_total(term: _Rule, total: int, values: Sequence[Any]) -> Any:
    return term(values) == total


def _partial_sums(
    rows: list[list[int]], domains: Sequence[Any], places: list[int]
) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    weights = [[row[place] for place in places] for row in rows]
    for values in itertools.product(*(domains[place] for place in places)):
        yield values, tuple([sum(map(operator.mul, row, values)) for row in weights])


def _disequalities(case: Structured) -> None:
    rng = case.rng
    case.declare(5, 0, rng.choice([2, 3, 3, 4]), gaps=0.2)

    def differs(a: int, b: int, gap: int) -> _Rule:
        forwards = rng.random() < 0.5
        return lambda x: x[a] + gap != x[b] if forwards else x[b] - x[a] != gap

    for _ in range(rng.randint(1, 2)):
        offsets = [rng.choice([0, 0, 0, 1, -2]) for _ in range(5)]
        for a, b in itertools.combinations(case.places(rng.randint(4, 5)), 2):
            if rng.random() < 0.95:
                case.rules.append(differs(a, b, offsets[a] - offsets[b]))


_ON_A_FEW: list[tuple[int, Callable[..., Any]]] = [
    (1, lambda a: a % 2 == 0),
    (1, lambda a: a * a != 4),
    (2, lambda a, b: abs(a - b) >= 2),
    (2, lambda a, b: abs(a - b) != 1),
    (2, lambda a, b: abs(a - b) == 1),
    (2, lambda a, b: (a == 2 * b) | (b == 2 * a)),
    (2, lambda a, b: (a + b != 3) & (a + b != 5)),
    (2, lambda a, b: a != b),
    (2, lambda a, b: a < b),
    (2, lambda a, b: a * b <= 6),
    (3, lambda a, b, c: ((a < b) & (b < c)) | ((c < b) & (b < a))),
    (3, lambda a, b, c: _differ([a % 3, b % 3, c % 3])),
    (3, lambda a, b, c: abs(a - b) == c),
    (3, lambda a, b, c: (a - 1) // 2 + _max([b, c]) > 3),
    (3, lambda *xs: _max(xs) - _min(xs) == 2),
    (3, lambda *xs: _max(xs) + sum(xs) <= 12),
    (4, lambda *xs: _max(xs) - _min(xs) == 3),
    (4, lambda a, b, c, d: abs(a - b) != abs(c - d)),
]


def _small_conditions(case: Structured) -> None:
    rng, lo = case.rng, case.rng.choice([0, 1, 1, -2])
    case.declare(4, lo, lo + rng.randint(3, 5), gaps=0.2)
    if rng.random() < 0.6:
        case.planted = rng.sample(range(lo, lo + 4), 4)
        case.on(rng.randint(3, 4), lambda *xs: _differ(xs))
    for count, condition in rng.choices(_ON_A_FEW, k=rng.randint(1, 4)):
        case.on(count, condition)


def _cages(case: Structured) -> None:
    """Rows that are permutations, perhaps with a value to spare, and columns that differ."""
    rng, lo = case.rng, case.rng.choice([1, 1, 0, -2])
    rows, size, spare = rng.choice(
        [(2, 4, 0), (2, 4, 0), (3, 3, 0), (1, 6, 0), (2, 3, 1), (1, 5, 1)]
    )
    case.declare(rows * size, lo, lo + size + spare - 1)
    lines = list(itertools.permutations(range(lo, lo + size + spare), size))
    case.candidates = (sum(each, ()) for each in itertools.product(lines, repeat=rows))
    first = rng.choice(lines)
    case.planted = [first[(column + row) % size] for row in range(rows) for column in range(size)]
    groups = [list(range(row * size, (row + 1) * size)) for row in range(rows)]
    groups += [list(range(column, rows * size, size)) for column in range(size * (rows > 1))]
    case.rules += [functools.partial(_applied, lambda *xs: _differ(xs), each) for each in groups]
    for _ in range(rng.randint(1, 4)):
        places = case.places(rng.randint(2, 6))
        signs = rng.choice([[1], [1], [-1], [1, -1], [1, 1, -1], [1, 2, -3]])
        case.keep(case.weighted(rng.choices(signs, k=len(places)), places))
    for count, condition in rng.choices(_ON_A_FEW, k=rng.randint(0, 1)):
        case.on(count, condition)


def _mixers(case: Structured) -> None:
    """A word is scrambled in steps, each of which is one to one, and then some bits are known."""
    rng, width = case.rng, case.rng.choice([6, 8, 9, 10, 32, 64])
    size, lo = 2**width, rng.choice([0, 0, 0, -(2 ** (width - 1))])
    case.declare(1, lo, lo + size - 1)
    is_linear = rng.random() < 0.5
    steps = [_mixing_step(rng, width, is_linear) for _ in range(rng.randint(1, 4))]
    free = sum(bits := [1 << at for at in rng.sample(range(width), rng.choice([0, 0, 1, 2, 4]))])

    def mixed(x: Sequence[Any]) -> Any:
        return functools.reduce(lambda word, step: step(word), steps, x[0] % size)

    if width <= 10:
        case.declare(1, 0, rng.choice([0, 1, 3]))
        case.keep(lambda x: _and([_xor([mixed(x), x[1] << 2]), ~free]))
        return
    near = {case.planted[0] ^ sum(each) for each in itertools.product(*((0, x) for x in bits))}
    case.candidates = [((x - lo) % size + lo,) for x in near]
    if free:  # Too wide to try in full, so the rest of the word's own bits are given.
        known, bound = case.planted[0] % size & ~free, mixed(case.planted)
        compare = rng.choice([operator.eq, operator.ne, operator.le, operator.ge])
        case.rules.append(
            lambda x: (_and([x[0] % size, ~free]) == known) & compare(mixed(x), bound)
        )
    else:
        result = mixed(case.planted)
        case.rules.append(lambda x: mixed(x) == result)


def _mixing_step(rng: random.Random, width: int, is_linear: bool) -> Callable[[Any], Any]:
    size, shift, key = 2**width, rng.randrange(1, width), rng.getrandbits(width)
    steps: list[Callable[[Any], Any]] = [
        lambda x: _xor([x, x >> shift]),
        lambda x: _xor([x, x << shift]) % size,
        lambda x: _xor([x, _and([x << shift, key])]),
        lambda x: _or([x << shift, x >> width - shift]) % size,
        lambda x: (x + key) % size,
        lambda x: (x - (x << shift)) % size,
        lambda x: _and([x * (key | 1), size - 1]),
    ]
    return rng.choice(steps[: 4 if is_linear else None])


#: For each pass, what makes a model for it.
AIMS: dict[str, Callable[[Structured], None]] = {
    "gates": _mixers,
    "equivalences": _clauses,
    "subsumption": _repeats,
    "divisors": _products,
    "elimination": _modular,
    "congruences": _strides,
    "lattices": _heavy_sums,
    "cliques": _disequalities,
    "tables": _small_conditions,
    "regions": _cages,
    "dependents": _definitions,
    "sums": _cages,
}
