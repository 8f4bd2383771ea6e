import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]

# Makes an empty file for whatever it is asked to build, until it meets the frontier's library.
FAILING_COMPILER = """#!/bin/sh
case "$*" in *frontier*) exit 1;; esac
while [ $# -gt 0 ]; do [ "$1" = -o ] && : >"$2" && echo "$2" >>built.log; shift; done
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with a source distribution, and a wheel made by a compiler that fails half way."""
    source = tmp_path_factory.mktemp("package") / "source"
    made = shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "*.so", "__pycache__")
    shutil.copytree(ROOT, source, ignore=made)
    (compiler := source / "cc").write_text(FAILING_COMPILER)
    compiler.chmod(0o755)
    build = "from setuptools.build_meta import *; build_wheel('dist'); build_sdist('dist')"
    tools = {"CC": str(compiler), "LDSHARED": str(compiler)}
    subprocess.run([sys.executable, "-c", build], cwd=source, env=os.environ | tools, check=True)
    assert ".so" in (source / "built.log").read_text()
    return source / "dist"


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the compiler is a shell script")
def test_the_wheel_is_plain_python_and_the_source_distribution_is_whole(built):
    with zipfile.ZipFile(next(built.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if name.endswith(".so")]
        wheel.extractall()
    count = [sys.executable, "-m", "unriddle", "count", "queens", "6", "--solver", "backtrack"]
    assert subprocess.check_output(count, text=True) == "4\n"

    shutil.unpack_archive(next(built.glob("*.tar.gz")), "unpacked")
    (unpacked,) = Path("unpacked").iterdir()
    for folder in "tests", "docs", "scripts":
        files = [path for path in (ROOT / folder).rglob("*.*") if path.suffix != ".pyc"]
        assert all((unpacked / path.relative_to(ROOT)).exists() for path in files)
