"""Writes a proof to a file, and checks one from a file."""

from __future__ import annotations

import gzip
import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from ..core.model import Model
from ..runtime.clock import Clock
from ..runtime.errors import ModelError
from ..runtime.files import temporary_space, whole_file
from ..runtime.garbage import collector_paused
from .checker import Checker, Foreign
from .claims import Claim, NoProof, read_claim
from .derivation import Derivation
from .lines import Lines, PastLimit
from .state import Invalid
from .writer import write_proof


def save_proof(path: str | Path, claim: Claim, parts: list[Derivation], clock: Clock) -> None:
    """It is written whole or not at all, and compressed if its name ends in .gz."""
    with whole_file(path) as file:
        packed = Path(path).suffix.lower() == ".gz"
        # The quickest level, so that compressing adds little to the time of the search.
        with gzip.GzipFile("", "wb", 1, file, mtime=0) if packed else nullcontext(file) as out:
            write_proof(claim, parts, out.write, clock)


def fault_in_derivations(
    model: Model, claim: Claim, parts: list[Derivation], clock: Clock
) -> str | None:
    """Why they do not prove the claim, if they do not."""
    with temporary_space(), tempfile.TemporaryFile() as file:
        write_proof(claim, parts, file.write, clock)
        file.seek(0)
        try:
            return ProofFile(file, "it", clock).fault(model)
        except Foreign:
            return "its primitives are not the model's"


class ProofFile:
    """Its methods raise ModelError if it is no proof, or is past a limit."""

    def __init__(self, file: BinaryIO, name: str, clock: Clock) -> None:
        self.lines, self.name, self.clock = Lines(file, clock.tick), name, clock
        try:
            first = self.lines.next().removeprefix("\ufeff".encode())
        except (Invalid, PastLimit):
            first = b""
        try:
            self.claim = read_claim(first)
        except NoProof as error:
            raise ModelError(f"{name} {error}") from None
        self.lines.add_to_checksum(first)

    def fault(self, model: Model) -> str | None:
        """Where and why it is invalid, if it is. It raises Foreign if it is another model's."""
        checker = Checker(model, self.claim, self.lines, self.clock)
        try:
            with collector_paused():
                checker.check()
        except Invalid as fault:
            step = "" if checker.step is None else f", step {checker.step}"
            return f"line {self.lines.number}{step}: {fault}"
        except PastLimit as limit:
            raise ModelError(f"{self.name}: line {self.lines.number} {limit}") from None
        return None
