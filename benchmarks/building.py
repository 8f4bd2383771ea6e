"""Prints the seconds that it takes to build and lower a model with this many constraints.

It uses only what the release 1dbe2f7 has too, so that it can time either.
"""

import sys
import time

from unriddle import Model
from unriddle.lowering import lower
from unriddle.runtime.clock import Clock


def chain(size):
    model = Model()
    x = model.int_array("x", size, 0, 9)
    model.add((x[i] + x[i + 1] != x[i + 2]) | (x[i] * x[i + 1] < 20) for i in range(size - 2))
    model.add(sum(x) <= 4 * size)
    return model


def build_and_lower(size):
    return len(lower(chain(size), (), Clock()).primitives) > size


if __name__ == "__main__":
    started = time.perf_counter()
    assert build_and_lower(int(sys.argv[1]))
    print(time.perf_counter() - started, sys.modules["unriddle"].__file__)
