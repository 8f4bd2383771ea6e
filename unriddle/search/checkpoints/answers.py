"""Knows a user's functions by what they answer, since their code may not show all that they read.

Version 3 of the checkpoint stores this, so the cases and their order must never change.
"""

from __future__ import annotations

import functools
import hashlib
import math
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ...constraints.predicates import runs_users_code
from ...core.errors import PredicateError
from ...core.evaluator import Program
from ...core.expressions import Expr
from ...core.model import Model
from ...core.walks import postorder, scope
from ...runtime.clock import Clock
from ...runtime.errors import LimitReached
from ...runtime.files import is_same_file
from ...runtime.libraries import is_library_file
from .fingerprint import hashes_and_texts

_MOST_ROUNDS, _SECONDS_TO_ASK = 100_000, 0.5
# A function may be far slower on values that no search would give it.
_SECONDS_TO_WAIT = 2
_MOST_NAMES_LOOKED_UP = 10_000

_opened: ContextVar[dict[str, bool] | None] = ContextVar("opened", default=None)


class Answers(NamedTuple):
    """In each round, every function is asked a case. `files` has a hash of each they may read."""

    rounds: int
    digest: str
    files: dict[str, str]

    def without(self, path: Path) -> Answers:
        """For the checkpoint itself, which a function may reach through `sys.argv`."""
        others = {name: each for name, each in self.files.items() if not is_same_file(name, path)}
        return self._replace(files=others)

    def hold_for(self, model: Model) -> bool:
        """A file that is gone may have moved with its project, which the answers will show."""
        unchanged = all(_contents(path) in (None, old) for path, old in self.files.items())
        return unchanged and answers_of(model, self.rounds).digest == self.digest


def answers_of(model: Model, rounds: int | None = None) -> Answers:
    """By default, as many rounds as a moment allows."""
    nodes = list(filter(runs_users_code, postorder(model.conditions)))
    if not nodes:
        return Answers(0, "", {})
    hashes, texts = hashes_and_texts(nodes)
    by_hash = dict(zip(hashes, nodes, strict=True))
    asking = [_answers(by_hash[key]) for key in sorted(by_hash)]
    clock = Clock(_SECONDS_TO_WAIT if rounds is None else None)
    state = 0, hashlib.sha256(_settings_named(texts)).digest()
    with _noting_files_opened() as opened, suppress(LimitReached), clock.interrupting():
        for done in range(1, 1 + (_MOST_ROUNDS if rounds is None else rounds)):
            if not (answers := b"".join(x for each in asking for x in islice(each, 1))):
                break
            state = done, hashlib.sha256(state[1] + answers).digest()  # At once, for the alarm.
            if rounds is None and clock.elapsed > _SECONDS_TO_ASK:
                break
    return Answers(state[0], state[1].hex(), _files_read(texts, opened))


def _settings_named(texts: set[str]) -> bytes:
    """The environment variables that they may read."""
    names = texts & set(os.environ) if texts & {"environ", "getenv"} else ()
    return ascii([(name, os.environ[name]) for name in sorted(names)]).encode()


def _files_read(texts: set[str], opened: dict[str, bool]) -> dict[str, str]:
    """Those that they only name count too, since few cases may lead to them."""
    named = sorted(text for text in texts if "." in text)[:_MOST_NAMES_LOOKED_UP]
    # The fingerprint covers code, which a late import opens.
    paths = (
        x for x in {*named, *opened} if not (is_library_file(x) or x.endswith((".py", ".pyc")))
    )
    return {x: found for x in sorted(paths) if not opened.get(x) and (found := _contents(x))}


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
def _noting_files_opened() -> Iterator[dict[str, bool]]:
    """For each, whether it is written."""
    _listen()
    token = _opened.set(files := dict[str, bool]())
    try:
        yield files
    finally:
        _opened.reset(token)


@functools.cache
def _listen() -> None:
    def note(event: str, details: tuple[Any, ...]) -> None:
        if event != "open" or (files := _opened.get()) is None or isinstance(details[0], int):
            return
        name = os.fsdecode(details[0])
        files[name] = files.get(name, False) or bool(details[2] & (os.O_WRONLY | os.O_RDWR))

    sys.addaudithook(note)  # It cannot be removed, so only a model that needs it adds it.


def _contents(path: str) -> str | None:
    with suppress(OSError, ValueError):
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
