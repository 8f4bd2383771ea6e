"""What `check` can compare in place of the solutions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Any

from ..core.distribution import Distribution
from ..core.errors import ModelError
from ..core.numbers import spelt
from ..solvers.verification.questions import Answer, Question
from ..solvers.verification.search import VerifiedSearch
from .count import counted
from .distribution import distribution_of, single_term
from .marginals import Marginals


def check_one_question(*asked: object) -> None:
    if sum(map(bool, asked)) > 1:
        raise ModelError(
            "ask for one at a time of a distribution, the marginals and a count up to symmetry"
        )


def question_for(
    search: VerifiedSearch, by: Any, marginals: bool, up_to_symmetry: bool
) -> Question | None:
    """What is wrong with a question is refused here, and not once by each back end."""
    check_one_question(by is not None, marginals, up_to_symmetry)
    if by is not None:
        return Question("distribution", partial(_distribution, single_term(search, by)))
    if up_to_symmetry:
        from ..solvers.symmetry.classes import check_symmetries  # Late: few runs need it.

        check_symmetries(search)
        return Question("classes", _classes)
    return Question("marginals", _marginals) if marginals else None


def _distribution(term: Any, search: VerifiedSearch) -> Answer:
    counts = distribution_of(search, term)
    return sum(counts.values()), _in_words([(repr(term), counts)])


def _marginals(search: VerifiedSearch) -> Answer:
    found = Marginals(search)
    return found.total, _in_words(each for name in found for each in _named(name, found[name]))


def _classes(search: VerifiedSearch) -> Answer:
    return counted(search, True), {}


def _named(name: str, marginals: Any) -> Iterable[tuple[str, dict[Any, int]]]:
    if isinstance(marginals, Distribution):
        yield name, marginals
    elif marginals is not None:
        for key, each in marginals.items() if isinstance(marginals, dict) else enumerate(marginals):
            yield from _named(f"{name}[{spelt(key)}]", each)


def _in_words(tallies: Iterable[tuple[str, dict[Any, int]]]) -> dict[str, dict[str, int]]:
    return {term: {spelt(value): n for value, n in counts.items()} for term, counts in tallies}
