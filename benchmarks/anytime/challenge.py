"""MiniZinc Challenge problems, and whether Chuffed finds a solution to one in the time."""

import subprocess
import tempfile
from pathlib import Path

from timing import on_one_core

from .running import LIMIT


def chuffed_solves(configuration, files):
    """With the model's own search or with `-f`. Flattening is not timed, as it is not for us."""
    with tempfile.TemporaryDirectory() as folder:
        flat, shown = Path(folder, "model.fzn"), Path(folder, "model.ozn")
        minizinc = ["minizinc", "--solver", configuration]
        flatten = [*minizinc, "-c", "--fzn", flat, "--ozn", shown, *files]
        if subprocess.run(flatten, capture_output=True, check=False).returncode:
            return False
        for flags in ["-f"], []:
            command = [*minizinc, "-a", "-t", str(int(1000 * LIMIT)), *flags, flat]
            with subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                preexec_fn=on_one_core,  # noqa: PLW1509 (there are no threads)
            ) as process:
                if any(line.startswith("----------") for line in process.stdout):
                    process.terminate()
                    return True
    return False
