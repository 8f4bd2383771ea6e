import subprocess
import sys

import pytest

SCRIPT = """
import sys
from importlib.machinery import FileFinder, SourceFileLoader

import unriddle.solvers.learn as learn
from unriddle.testing import Conformance

folder = learn.__path__[0]
sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, [".py"]))
suite = Conformance()
suite.backend, suite.random_models = "learn", 150
suite.test_random_models()
suite.test_routes("wheel")
print(learn.Learn().version())
"""


@pytest.mark.slow
def test_it_also_runs_as_plain_python():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert output.startswith("plain Python")
