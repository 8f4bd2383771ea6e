"""The manual's examples run, in order, in one folder for each page."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from manual import blocks, pages_in, run_examples, write_named_file

ROOT = Path(__file__).resolve().parents[1]
PAGES = pages_in(ROOT)


def work_in_a_copy_of_the_source(monkeypatch):
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for folder in "unriddle", "tests":
        shutil.copytree(ROOT / folder, folder, ignore=built)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, monkeypatch):
    if page.name == "contributing.md":
        work_in_a_copy_of_the_source(monkeypatch)
    if "```minizinc" in page.read_text() and not shutil.which("minizinc"):
        pytest.skip("MiniZinc is not installed")
    run_examples(page.name, blocks(page))
    for link in re.findall(r'(?:\]\(|src=")([\w/.]+\.(?:md|svg|png))', page.read_text()):
        assert (page.parent / link).exists()


def test_the_manuals_back_end_installs_and_conforms_beside_a_broken_one(cli, monkeypatch):
    for language, text in blocks(ROOT / "docs/extending.md"):
        if language in ("python", "toml"):
            write_named_file(text)
    project = Path("plain_search/pyproject.toml")
    puzzles = '[project.entry-points."unriddle.puzzles"]\n'
    puzzles += 'regina = "unriddle.models.queens:queens"\nlost = "nowhere:lost"\n'
    project.write_text(
        project.read_text().replace("[tool.", f'broken = "nowhere:Broken"\n{puzzles}[tool.')
    )
    install = "pip install --quiet --no-index --no-build-isolation --target site ./plain_search"
    subprocess.run([sys.executable, "-m", *install.split()], check=True)
    monkeypatch.setenv("PYTHONPATH", str(Path("site").resolve()), prepend=os.pathsep)
    (report,) = cli("check", "regina", 5, "--json").records
    rows = {row["name"]: row for row in report["solvers"]}
    assert (report["verdict"], rows["plain-search"]["count"]) == ("agree", "10")
    assert "is broken" in rows["broken"]["reason"]
    assert "'lost'" in cli("list").stderr
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_plain_search.py"], check=True)
