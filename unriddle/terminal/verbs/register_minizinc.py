"""`unriddle register-minizinc`."""

import json
import os
import sys
import sysconfig
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ...runtime.errors import ModelError
from ...runtime.files import write_whole
from ..command import Command, Exit


class RegisterMinizinc(Command):
    """Make `minizinc --solver unriddle` work."""

    folder: Annotated[str | None, Option(help="In place of ~/.minizinc/solvers.")] = None

    def run(self) -> Exit:
        from ...exchange.minizinc.puzzles import SOLVER  # Late: slow to import.

        windows = sys.platform == "win32"
        home = Path(os.environ["APPDATA"], "MiniZinc") if windows else Path.home() / ".minizinc"
        name = "fzn-unriddle" + ".exe" * windows
        places = Path(sys.argv[0]).resolve().parent, Path(sysconfig.get_path("scripts"))
        program = next((place / name for place in places if (place / name).exists()), None)
        if program is None:
            raise ModelError("the program fzn-unriddle is missing: install unriddle with pip")
        configuration: dict[str, Any] = {
            **SOLVER,
            "executable": str(program),
            "tags": ["cp", "int"],
            "stdFlags": ["-a", "-i", "-n", "-f", "-p", "-r", "-s", "-t", "-v"],
            "extraFlags": [["--backend", "The back end that solves the model", "string", "auto"]],
            "supportsFzn": True,
            "needsSolns2Out": True,
        }
        path = Path(self.folder or home / "solvers", "unriddle.msc")
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, json.dumps(configuration, indent=2) + "\n")
        self.out.say(f"wrote {path}: try `minizinc --solver unriddle model.mzn`")
        return Exit.ANSWERED
