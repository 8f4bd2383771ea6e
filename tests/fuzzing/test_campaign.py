import pytest
from samples import Forgetful

import unriddle as u
from unriddle import Backend
from unriddle.fuzzing import fuzz
from unriddle.fuzzing.examples import EvenSum
from unriddle.fuzzing.generator import Case
from unriddle.fuzzing.trial import decomposition_faults


class Fragile(Backend):
    name = "fragile"

    def solutions(self, job):
        import os

        os._exit(7)


def test_the_fuzzer_reports_faults_and_crashes_by_seed():
    assert any(": forgetful: list" in fault for fault in fuzz([Forgetful()], models=10).faults)
    crashed = fuzz([Fragile()], models=3)
    assert crashed.faults == [f"seed {seed}: its process died: exit code 7" for seed in range(3)]


@pytest.mark.slow
def test_a_quick_fuzz_finds_nothing(cli):
    (findings,) = cli("fuzz", "--models", 150, "--seed", 7600, "--workers", 2, "--json").records
    assert (findings["models"], findings["faults"]) == (150, [])
    assert findings["answered"]["backtrack"] == 150


def test_an_auxiliary_that_the_operands_do_not_determine_is_found(monkeypatch):
    def careless(self):
        return u.Decomposition(sum(self.args, u.auxiliary(0, 0)) % 2 == 0, [u.auxiliary(0, 1) >= 0])

    monkeypatch.setattr(EvenSum, "decompose", careless)
    found = (fault for seed in range(200) for fault in decomposition_faults(Case(seed).model))
    assert "can be met in 2 ways" in next(found)
