"""Compiles the hot modules with mypyc. Without a C compiler they are installed as plain Python."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

# Each group is one C library, inside which calls are direct.
GROUPS = {
    "evaluator": ["unriddle/core/evaluator.py"],
    "backtrack": sorted(map(str, Path("unriddle/solvers/backtrack").glob("[!_]*.py"))),
    "frontier": ["unriddle/solvers/frontier/layers.py", "unriddle/solvers/frontier/pairing.py"],
    "flatzinc": ["unriddle/formats/flatzinc/syntax.py"],
    "heuristics": ["unriddle/solvers/heuristics/walking.py"],
}

# The build environment lacks the run-time dependencies, which these modules do not use.
MYPY_FLAGS = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]

extensions = mypycify(
    MYPY_FLAGS + [path for paths in GROUPS.values() for path in paths],
    opt_level="2",
    debug_level="0",
    separate=[(paths, f"unriddle._{name}") for name, paths in GROUPS.items()],
)
for extension in extensions:
    extension.optional = True

setup(ext_modules=extensions)
