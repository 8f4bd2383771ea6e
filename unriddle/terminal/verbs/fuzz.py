"""The verb `fuzz`."""

from __future__ import annotations

from ...core.model import Model
from ...runtime.errors import ModelError
from ...solvers import registry
from ..output import Output
from ..running import Exit


def run_fuzzer(out: Output, solvers: list[str], seeds: range, workers: int, as_json: bool) -> Exit:
    from ...fuzzing.campaign import fuzz

    backends = [registry.backend(solver) for solver in solvers]
    if absent := [
        f"{each.name} cannot run: {each.unavailable()}" for each in backends if each.unavailable()
    ]:
        raise ModelError(absent[0])
    able = (
        each for each in registry.general_backends() if each.complete and not each.unavailable()
    )
    findings = fuzz(
        backends or [each for each in able if not each.abstains(Model())], seeds, workers
    )
    if as_json:
        out.json(vars(findings))
    else:
        out.table(["solver", "models answered"], findings.answered.items(), "models answered")
        out.say(
            "\n".join(
                ["", *findings.faults, f"{findings.models} models, {len(findings.faults)} faults"]
            )
        )
    return Exit.WRONG if findings.faults else Exit.ANSWERED
