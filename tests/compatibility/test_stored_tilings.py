"""Checkpoints and proofs of the two puzzles that a tiling now states still name their models."""

import pytest

from unriddle import load
from unriddle.search.checkpoints.fingerprint import fingerprint, proof_fingerprint


@pytest.mark.parametrize(
    ("puzzle", "sizes", "checkpoints", "proofs"),
    [  # How those fingerprints began, when each puzzle had rules of its own.
        ("dominoes", {"rows": 1}, "e4875e38d184", "2446ec0dc7a3"),
        ("dominoes", {"rows": 3, "cols": 5}, "1100e3c3c78c", "4eb5e519299a"),
        ("pentominoes", {}, "f09701b9ec73", "a17c5e33f133"),
        ("pentominoes", {"rows": 2, "cols": 30}, "02498e5d3f5c", "e9231ed11cd9"),
        ("pentominoes", {"rows": 8, "cols": 8}, "cdf8ed4e20eb", "c3376a1fa7c9"),
    ],
)
def test_their_fingerprints_are_as_they_were(puzzle, sizes, checkpoints, proofs):
    model = load(puzzle, **sizes)
    assert fingerprint(model, None).startswith(checkpoints)
    assert proof_fingerprint(model).startswith(proofs)
