"""Proofs and checkpoints that the release bf6bc64 wrote, before alphametics used `fraction`."""

import json
import random
from pathlib import Path

import pytest

import unriddle as u
from unriddle.migration.alphametics import forms_of
from unriddle.models.alphametic import alphametic

STORED = json.loads(Path(__file__).with_name("alphametics.json").read_bytes())


@pytest.mark.parametrize("text", STORED)
def test_they_open_for_their_own_model_and_no_other(text, tmp_path):
    stored, proof, checkpoint = STORED[text], tmp_path / "proof", tmp_path / "checkpoint"
    proof.write_text(stored["proof"])
    checkpoint.write_text(json.dumps(stored["checkpoint"]))
    model, narrowed = (alphametic(text, stored["base"]) for _ in range(2))
    narrowed.add(narrowed["A"] != 1)
    widened = alphametic(text, stored["base"])
    widened.rules.pop()
    for other in narrowed, widened, alphametic(text, stored["base"] + 1):
        with pytest.raises(u.ModelError, match="another model"):
            u.verify(other, proof)
        with pytest.raises(u.ModelError, match="different model"):
            u.count(other, checkpoint=checkpoint)
    expected = u.count(model, solver="exhaustive")
    verdict = u.verify(model, proof)
    assert verdict and verdict.count == expected
    assert u.count(model, checkpoint=checkpoint) == expected


def test_both_forms_have_the_same_solutions():
    rng, solvable = random.Random(0), 0

    def side(depth):
        if not depth:
            return rng.choice(["A", "B", "C", "2", "-A"])
        return f"({side(depth - 1)} {rng.choice('+-*//^')} {side(rng.randrange(min(depth, 2)))})"

    for _ in range(60):
        new, old = forms_of(alphametic(f"{side(2)} = {side(rng.randrange(2))}", base=3))
        found = [{x.assignment for x in u.solutions(m, solver="exhaustive")} for m in (new, old)]
        assert found[0] == found[1]
        solvable += bool(found[0])
    assert solvable > 20
