from collections import Counter
from collections.abc import Iterator, Sequence

from unriddle import Declined, Model, ModelError, cardinality, increasing, puzzle, specialist
from unriddle.formats import read_numbers as read


@puzzle(read=read)
def sort(values: Sequence[int] = (97, 3, 100, 58, 3, 712, 26, 9)) -> Model:
    """Put the same numbers in ascending order.

    Args:
        values: The numbers.

    All the numbers in a file are one list. If a column is headed `values` or `numbers`, only that
    is read. The reader refuses a first column that only counts 1, 2, 3 unless there is such a
    heading, and `1,200` among plain numbers unless it is quoted.

    >>> from unriddle import solve
    >>> solve(sort([3, 1, 2])).solution["sorted"]
    [1, 2, 3]
    """
    if len(values) == 0:
        raise ModelError("there are no numbers to sort: write values=3,1,2")
    model = Model()
    ordered = model.int_array("sorted", len(values), values=values)
    model.add(increasing(ordered), cardinality(ordered, Counter(values)))
    return model


def passes(values: Sequence[int]) -> Iterator[list[int]]:
    """Invariant: after k passes, the numbers are in the order of their last k digits."""
    gathered = list(values)
    for place in range(len(str(max(values)))):
        buckets: list[list[int]] = [[] for _ in range(10)]
        for value in gathered:
            buckets[value // 10**place % 10].append(value)
        gathered = [value for bucket in buckets for value in bucket]
        yield gathered


@specialist(sort)
def bucket_sort(values: Sequence[int]) -> Iterator[dict[str, list[int]]]:
    """Ten buckets, by each digit in turn from the units."""
    if min(values) < 0:
        raise Declined("it takes no negative numbers")
    *_, last = passes(values)
    yield {"sorted": last}
