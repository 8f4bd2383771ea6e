import io
import warnings
from collections.abc import Iterator
from typing import NamedTuple

import pytest

from unriddle import ModelError


class Reading(NamedTuple):
    instances: list
    errors: list[str]
    warnings: list[str]

    @property
    def messages(self):
        return "\n".join(self.errors + self.warnings)


@pytest.fixture
def reading():
    """Runs a reader on a text, and sorts out all that it gives and says."""

    def run(read, text):
        results = []
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                found = read(io.StringIO(text, newline=None))
                results.extend(found if isinstance(found, Iterator) else [found])
            except ModelError as error:
                results.append(error)
        return Reading(
            [result for result in results if not isinstance(result, ModelError)],
            [str(result) for result in results if isinstance(result, ModelError)],
            [str(warning.message) for warning in caught],
        )

    return run


@pytest.fixture(
    params=[
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: "\n" + text.replace("\n", "  \n\n "),
        lambda text: text.replace(" ", ",").replace("\n", ",,\n"),
        lambda text: text.replace(" ", ";"),
        lambda text: "#++++\n# 3 by 3, small\n" + text.replace("\n", " # checked\n"),
        lambda text: "Instance 7 of our 10, from week 3\n++++++\nft03\n" + text,
        str.lower,
        str.upper,
    ]
)
def resave(request):
    """Changes a file of numbers and keywords as people and their programs do."""
    return request.param
