"""A fault in any of `learn`'s propagators is caught whenever it changes an answer."""

import functools
import importlib
import os
import random
import sys
import types
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path

import pytest
from families import AT_WORK, automata, instance, rooted_pieces, solutions_of, tables
from harder import HARDER, cages, job_shop, knapsack, preferences

import unriddle as u
from unriddle.lowering.provable import lower_provably
from unriddle.proofs.derivation import Derivation
from unriddle.proofs.primitives import Primitives
from unriddle.runtime.clock import Clock
from unriddle.solvers import learn

#: Each fault is tried until it has changed this many answers. The environment can ask for more.
CHANGES = int(os.environ.get("UNRIDDLE_CHANGES", "2"))
SOURCE = f"{learn.__name__}_source"


@functools.cache
def source(name):
    """One of the engine's modules as plain Python, which can be patched."""
    if SOURCE not in sys.modules:
        folder, package = str(Path(learn.__file__).parent), types.ModuleType(SOURCE)
        package.__path__, sys.modules[SOURCE] = [f"{folder}/."], package
        sys.path_importer_cache[f"{folder}/."] = FileFinder(folder, (SourceFileLoader, [".py"]))
    return importlib.import_module(f"{SOURCE}.{name}")


class FromSource(learn.Learn):
    def _engine(self, job, proving=False, any_solution=False):
        flat = lower_provably(job.model, Clock())
        steps = Derivation(Primitives(flat, Clock()), list(range(len(job.model.variables))))
        make = functools.partial(source("network").Network, poll=job.clock.tick)
        return source("engine").Engine(job, flat, make, True, steps)


@functools.cache
def case(family, seed):
    """A model, with its count or its optimum."""
    if family not in HARDER:
        model, holds = instance(family, seed)
        return model, len(solutions_of(model, holds))
    family(model := u.Model(), random.Random(seed))
    if model.objective is None:
        return model, u.count(model, solver="backtrack")
    return model, u.solve(model, solver="cpsat").objective


def changed_answers(family):
    """Whenever the faulty engine proves a wrong answer, the proof must be invalid."""
    changes = 0
    for seed in range(30 * CHANGES):
        model, expected = case(family, seed)
        try:
            proof = u.prove(model, "p.proof", solver=FromSource(), time_limit=5)
        except (u.WrongAnswer, AssertionError, IndexError):  # It gave no answer.
            continue
        if proof and (proof.count if model.objective is None else proof.objective) != expected:
            assert u.verify(model, "p.proof").status == "invalid"
            changes += 1
        if changes == CHANGES:
            break
    return changes


def is_of(cause, kind):
    if kind == "Relaxation":  # Its inferences are those of a sum of its own, on terms of any width.
        return type(cause).__name__ == "Sum" and cause.threshold == source("store").HUGE
    return type(cause).__name__ == kind


FAMILY = AT_WORK | {"Radius": rooted_pieces, "Relaxation": knapsack, "Clauses": tables}
# A reason matters only where there are conflicts to learn from.
WITH_CONFLICTS = FAMILY | {"Disjunctive": job_shop, "Matching": cages}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*FAMILY, "Lemma"])
def test_a_propagator_that_now_and_then_infers_too_much(kind, monkeypatch):
    store, rng = source("store").Store, random.Random(0)
    infer = store.infer

    def faulty(self, view, bound, cause, note):
        if not is_of(cause, kind) or bound <= self.lo[view] or rng.random() < 0.7:
            return infer(self, view, bound, cause, note)
        if bound > self.hi(view):  # A conflict cannot be stronger, but can have less to it.
            start = self.top
            self.explain(cause, view, bound, note, self.now)
            self.top = start
            stand_in = source("store").Lemma(0)
            return infer(self, view, bound, stand_in, cause.step_for(note))
        return infer(self, view, bound + 1, cause, note)

    monkeypatch.setattr(store, "infer", faulty)
    assert changed_answers(FAMILY.get(kind, preferences)) == CHANGES


@pytest.mark.slow
@pytest.mark.parametrize("kind", FAMILY)
def test_a_propagator_whose_reasons_leave_out_half(kind, monkeypatch):
    store = source("store").Store
    explain = store.explain

    def faulty(self, cause, view, bound, note, time):
        start = self.top
        explain(self, cause, view, bound, note, time)
        places = [at for at in range(start, self.top, 2) if self.reasons[at]]  # Hints stay.
        for at in places[len(places) // 2 :] if is_of(cause, kind) else []:
            self.reasons[at], self.reasons[at + 1] = 0, 1

    monkeypatch.setattr(store, "explain", faulty)
    assert changed_answers(WITH_CONFLICTS[kind]) == CHANGES


@pytest.mark.parametrize("family", [tables, automata], ids=lambda family: family.__name__)
def test_a_constraint_whose_clauses_lack_a_literal(family, monkeypatch):
    network = source("network").Network
    clause = network.clause
    monkeypatch.setattr(network, "clause", lambda self, each, *rest: clause(self, each[:2], *rest))
    assert changed_answers(family) == CHANGES
