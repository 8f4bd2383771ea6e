"""Prints solutions, for the verbs that give several."""

from __future__ import annotations

from typing import Any

from ..search.verified import VerifiedSearch
from .instances import Instance
from .output import as_json
from .running import Exit, Verb

EXIT_CODES = {"unsatisfiable": Exit.NO, "stopped": Exit.STOPPED}


class SolutionStream:
    """Prints solutions as they come, so that a million of them take no more memory than one."""

    def __init__(self, verb: Verb, instance: Instance) -> None:
        self.verb, self.instance, self.count = verb, instance, 0
        if not verb.json:
            verb.heading(instance)

    def add(self, solution: Any) -> None:
        self.verb.show(solution)
        if self.verb.json:
            self.verb.out.write((", " if self.count else '{"solutions": [') + as_json(solution))
        self.count += 1

    def close(self, record: dict[str, Any]) -> None:
        if self.verb.json:
            tags = {"instance": self.instance.tags} if self.instance.tags else {}
            opening = "" if self.count else '{"solutions": ['
            self.verb.out.write(f"{opening}], {as_json(record | tags)[1:]}\n")


def candidates_tried(search: VerifiedSearch) -> dict[str, int]:
    """How many assignments a brute-force back end has tried."""
    return {key: value for key, value in search.job.stats.items() if key == "candidates"}
