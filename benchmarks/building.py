"""A long chain of small constraints, to show how building and lowering grow with a model."""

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
