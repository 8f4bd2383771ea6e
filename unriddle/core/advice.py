"""What to write instead, where Python asks an expression for a plain number."""

from __future__ import annotations

from types import FrameType

_FOR_AN_INDEX = "element(items, x) for items[x], element(costs[0], x) for costs[0, x]"
_FOR_ANY_CALL = "predicate(fn, x) to test it with a function of Python's"
#: By the name of the function that asked.
_FOR_CALLS = {
    "gcd": "unriddle's gcd(x, y) for math.gcd(x, y)",
    "lcm": "abs(x * y) // gcd(x, y) for math.lcm(x, y), with unriddle's gcd",
    "range": "a loop over all that it can be, as in sum((i < x) * i for i in range(x.hi)), or "
    "all_of(implies(i < x, ...) for i in range(x.hi))",
    "int": "x itself for int(x), since a term is a whole number and a condition counts as 0 or 1",
    "float": "fraction(x, y) for exact arithmetic on parts of a whole",
    "sqrt": "root * root == x, with a new variable for the root",
    "isqrt": "root * root <= x and x < (root + 1) ** 2, with a new variable for the root",
    "pow": "x ** y for math.pow(x, y)",
    "bin": "bit_and(x >> i, 1) for its bit i",
}
#: For the methods of an int, and a term that is not negative.
_FOR_METHODS = {
    "bit_count": "sum(bit_and(x >> i, 1) for i in range(x.hi.bit_length()))",
    "bit_length": "sum(x >= 2**i for i in range(x.hi.bit_length()))",
}


def has_no_method(term: object, name: str) -> str:
    return (
        f"{term!r} has no value until it is solved. Write {_FOR_METHODS[name]} for x.{name}(), "
        "with abs(x) for an x that may be negative"
    )


def has_no_value(term: object, asker: FrameType | None) -> str:
    """The message for a term that the code running in this frame took for a number."""
    if (function := asker and _function_called(asker)) is None:
        advice = _FOR_AN_INDEX
    else:
        advice = _FOR_CALLS.get(function, f"{_FOR_ANY_CALL}, element(items, x) to look it up")
    return (
        f"{term!r} has no value until it is solved. Write {advice}; "
        "and read a value afterwards as solution[x]"
    )


def _function_called(frame: FrameType) -> str | None:
    """The last part of the name that a frame is calling; None if it is not making a call.

    Indexing, `range` and `math.gcd` all ask by `__index__`, so only the bytecode tells them apart.
    """
    import dis  # Late: only an error needs it.

    def start(step: dis.Instruction) -> object:
        return step.positions and (step.positions.lineno, step.positions.col_offset)

    *before, now = (x for x in dis.get_instructions(frame.f_code) if x.offset <= frame.f_lasti)
    if "CALL" not in now.opname:
        return None
    loads = (x for x in reversed(before) if x.opname.startswith("LOAD") and start(x) == start(now))
    return next((x.argval for x in loads if isinstance(x.argval, str)), "")
