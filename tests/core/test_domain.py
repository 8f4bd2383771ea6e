import itertools

from unriddle.core.domain import Domain

SUBSETS = [set(c) for size in range(6) for c in itertools.combinations(range(-2, 3), size)]


def test_intersection_and_difference_are_those_of_sets():
    for left, right in itertools.product(SUBSETS, repeat=2):
        assert list(Domain.of(left) & Domain.of(right)) == sorted(left & right)
        assert list(Domain.of(left) - Domain.of(right)) == sorted(left - right)
