"""Knows a user's functions by what they answer, since their code may not show all that they read.

Version 3 of the checkpoint stores this, so the cases and their order must never change.
"""

from __future__ import annotations

import functools
import hashlib
import math
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ..constraints.base import is_users
from ..constraints.predicates import Predicate
from ..core.errors import PredicateError
from ..core.evaluator import Program
from ..core.expressions import Expr
from ..core.libraries import is_library_file
from ..core.model import Model
from ..core.walks import postorder, scope
from .fingerprint import hashes_of

_MOST_ROUNDS, _SECONDS_TO_ASK = 100_000, 0.5
_FEWEST_ROUNDS = 8

_opened: ContextVar[set[str] | None] = ContextVar("opened", default=None)


class Answers(NamedTuple):
    """In each of `rounds`, every function is asked one case. `files` has a hash of each it read."""

    rounds: int
    digest: str
    files: dict[str, str | None]

    def hold_for(self, model: Model) -> bool:
        """A file that is gone may have moved with its project, which the answers will show."""
        unchanged = all(_contents(path) in (None, old) for path, old in self.files.items())
        return unchanged and answers_of(model, self.rounds).digest == self.digest


def answers_of(model: Model, rounds: int | None = None) -> Answers:
    """By default, as many rounds as a moment allows."""
    nodes = [x for x in postorder(model.conditions) if isinstance(x, Predicate) or is_users(x)]
    if not nodes:
        return Answers(0, "", {})
    by_hash = dict(zip(hashes_of(nodes), nodes, strict=True))
    asking = [_answers(by_hash[key]) for key in sorted(by_hash)]
    digest, done = hashlib.sha256(), 0
    end = time.monotonic() + _SECONDS_TO_ASK if rounds is None else math.inf
    with _noting_files_read() as files:
        while done < (_MOST_ROUNDS if rounds is None else rounds):
            if done >= _FEWEST_ROUNDS and time.monotonic() > end:
                break
            if not (answers := b"".join(x for each in asking for x in islice(each, 1))):
                break
            digest.update(answers)
            done += 1
    return Answers(done, digest.hexdigest(), {path: _contents(path) for path in sorted(files)})


def _answers(node: Expr) -> Iterator[bytes]:
    """To every case, in an order that spreads any first few over them all."""
    variables = scope(node)
    program, cases = Program([node], variables), math.prod(v.domain.size for v in variables)
    stride = (math.isqrt(5 * cases * cases) - cases) // 2  # By the golden ratio.
    while math.gcd(stride, cases) != 1:
        stride += 1
    for turn in range(cases):
        rest, values = turn * stride % cases, []
        for variable in variables:
            rest, place = divmod(rest, variable.domain.size)
            values.append(variable.domain.nth(place))
        try:
            yield b"1" if program.holds(values) else b"0"
        except PredicateError:  # The count itself says so, if it ever meets this case.
            yield b"!"


@contextmanager
def _noting_files_read() -> Iterator[set[str]]:
    _listen()
    token = _opened.set(files := set[str]())
    try:
        yield files
    finally:
        _opened.reset(token)


@functools.cache
def _listen() -> None:
    def note(event: str, details: tuple[Any, ...]) -> None:
        if event != "open" or (files := _opened.get()) is None or isinstance(details[0], int):
            return
        name, is_written = os.fsdecode(details[0]), details[2] & (os.O_WRONLY | os.O_RDWR)
        # A late import opens code, which the fingerprint covers.
        if not (is_written or is_library_file(name) or name.endswith((".py", ".pyc"))):
            files.add(name)

    sys.addaudithook(note)  # It cannot be removed, so only a model that needs it adds it.


def _contents(path: str) -> str | None:
    if not Path(path).is_file():
        return None
    try:
        with Path(path).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
