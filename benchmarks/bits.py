"""Bit puzzles beside z3.

Each puzzle is written once, on a kind of word: Python's, ours or z3's. Both times run from building
the model to the answer, in one warm process, and each is the median of three. z3 has the quickest
of its default solver, its solver for bit vectors, and plain bit-blasting. A run is cut off at 10
seconds, and then counts as 10.
"""

import operator
import statistics
import time
from functools import reduce

from timing import report

import unriddle as u

LIMIT = 10


class Plain:
    """Unsigned words of so many bits. `cut` brings a result back within one."""

    xor, both, either = operator.xor, operator.and_, operator.or_
    right = operator.rshift

    def __init__(self, bits):
        self.bits = bits

    def cut(self, x):
        return x % 2**self.bits


class Ours(Plain):
    xor, both, either = map(staticmethod, (u.bit_xor, u.bit_and, u.bit_or))


class Theirs(Plain):
    def cut(self, x):
        return x

    def right(self, x, places):
        import z3

        return z3.LShR(x, places)


def xorshift(w, x, a, b, c):
    x = w.xor(x, w.cut(x << a))
    x = w.xor(x, w.right(x, b))
    return w.xor(x, w.cut(x << c))


def rounds(w, x):
    return [reduce(lambda x, _: xorshift(w, x, 13, 17, 5), range(20), x)]


def low_bytes(w, x):
    return [w.both(x := xorshift(w, x, 13, 17, 5), 0xFF) for _ in range(5)]


def xorshift128(w, a, b):
    """The top 52 bits of each state, as browsers make random numbers of."""
    seen = []
    for _ in range(4):
        a = w.xor(a, w.cut(a << 23))
        a, b = b, w.xor(w.xor(a, w.right(a, 17)), w.xor(b, w.right(b, 26)))
        seen.append(w.right(a, 12))
    return seen


def tempering(w, y):
    y = w.xor(y, w.right(y, 11))
    y = w.xor(y, w.both(y << 7, 0x9D2C5680))
    y = w.xor(y, w.both(y << 15, 0xEFC60000))
    return [w.xor(y, w.right(y, 18))]


def mixer(*steps):
    def mixed(w, x):
        for places, factor in steps:
            x = w.cut(w.xor(x, w.right(x, places)) * factor)
        return [x]

    return mixed


def crc(w, x):
    for _ in range(32):
        x = w.xor(w.right(x, 1), w.both(x, 1) * 0xEDB88320)
    return [x]


def congruential(w, x):
    return [w.right(x := w.cut(x * 0x5DEECE66D + 11), 12) for _ in range(2)]


def feistel(w, a, b):
    for turn in range(1, 9):
        mix = w.xor(w.cut(b << 4), w.right(b, 5)) + b
        a, b = b, w.cut(a + w.xor(w.cut(mix), 0x9E3779B9 * turn % 2**32))
    return [a, b]


def ones(w, x):
    return sum(w.both(w.right(x, place), 1) for place in range(w.bits))


def ones_in_parallel(w, x):
    for place, mask in enumerate([0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0xFFFF]):
        x = w.both(x, mask) + w.both(w.right(x, 1 << place), mask)
    return x


#: The bits in a word, the secrets, and what is seen of them.
TO_UNDO = {
    "xorshift, 32 bits": (32, [0xDEADBEEF], lambda w, x: [xorshift(w, x, 13, 17, 5)]),
    "xorshift, 64 bits": (64, [0xFEEDFACECAFEBEEF], lambda w, x: [xorshift(w, x, 13, 7, 17)]),
    "20 rounds of xorshift": (32, [0x1BADB002], rounds),
    "xorshift from five low bytes": (32, [0xC0FFEE42], low_bytes),
    "xorshift128": (64, [0x0123456789ABCDEF, 0xF0E1D2C3B4A59687], xorshift128),
    "The Mersenne Twister's tempering": (32, [0x8BADF00D], tempering),
    "MurmurHash's finaliser": (32, [0x600DCAFE], mixer((16, 0x85EBCA6B), (13, 0xC2B2AE35))),
    "SplitMix64": (
        64,
        [0x9E3779B97F4A7C15],
        mixer((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)),
    ),
    "CRC-32": (32, [0x31337ABC], crc),
    "A congruential generator": (48, [0x1234ABCD5678], congruential),
    "Eight Feistel rounds": (32, [0x01234567, 0x89ABCDEF], feistel),
    "A sum and an xor": (64, [2**63 + 12345, 3**39], lambda w, a, b: [w.cut(a + b), w.xor(a, b)]),
}
#: The bits, the number of words, and two terms that are always equal.
TO_PROVE = {
    "An adder's identity": (
        32,
        2,
        lambda w, a, b: (w.cut(w.xor(a, b) + 2 * w.both(a, b)), w.cut(a + b)),
    ),
    "The lowest bit": (64, 1, lambda w, x: (w.both(x, -x), w.xor(x, w.both(x, x - 1)))),
    "Counting ones in parallel": (32, 1, lambda w, x: (ones(w, x), ones_in_parallel(w, x))),
}


def ours(bits, count, rules):
    model = u.Model()
    words = model.int_array("x", count, 0, 2**bits - 1)
    model.add(rules(Ours(bits), *words))
    result = u.solve(model, time_limit=LIMIT, workers=1)
    return result.solution[words] if result.solution else result.status


def theirs(bits, count, rules, make):
    import z3

    solver, words = make(), [z3.BitVec(f"x{n}", bits) for n in range(count)]
    solver.set(timeout=1000 * LIMIT)
    solver.add(rules(Theirs(bits), *words))
    if (verdict := solver.check()) != z3.sat:
        return "unsatisfiable" if verdict == z3.unsat else "stopped"
    return [solver.model().eval(word, model_completion=True).as_long() for word in words]


def seconds(work, is_right):
    times = []
    while len(times) < 3 and sum(times) < LIMIT / 3:
        started, answer = time.perf_counter(), work()
        times.append(time.perf_counter() - started)
        assert answer == "stopped" or is_right(answer), answer
    return min(statistics.median(times), LIMIT)


def cases():
    for name, (bits, secrets, seen) in TO_UNDO.items():
        wanted = seen(Plain(bits), *secrets)
        yield (
            name,
            (bits, len(secrets), lambda *x, f=seen, ys=wanted: [*map(operator.eq, f(*x), ys)]),
            lambda answer, f=seen, bits=bits, ys=wanted: f(Plain(bits), *answer) == ys,
        )
    for name, (bits, count, sides) in TO_PROVE.items():
        question = bits, count, lambda *x, f=sides: [operator.ne(*f(*x))]
        yield name, question, lambda answer: answer == "unsatisfiable"


def bits():
    import z3

    solvers = [
        z3.Solver,
        lambda: z3.SolverFor("QF_BV"),
        lambda: z3.Then("simplify", "bit-blast", "sat").solver(),
    ]

    def row(name, question, is_right):
        peer = min(seconds(lambda: theirs(*question, make), is_right) for make in solvers)  # noqa: B023
        return name, seconds(lambda: ours(*question), is_right), peer

    row(*next(cases()))  # Loads each side's modules.
    report("Bit puzzles", "auto", "z3", (row(*case) for case in cases()))
