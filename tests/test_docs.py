"""The manual's examples run, in order, in one folder for each page."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def write_named_file(text):
    path = Path(text.partition("\n")[0].removeprefix("# "))
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)


def apply_diff(text):
    """Its first line names the file. In each part, the lines that start with + are added."""
    name, _, parts = text.partition("\n")
    source = (path := Path(name.removeprefix("# "))).read_text()
    for lines in (part.splitlines(keepends=True) for part in parts.split("@@\n")):
        before = "".join(line[1:] for line in lines if line[0] != "+")
        assert source.count(before) == 1
        source = source.replace(before, "".join(line[1:] for line in lines))
    path.write_text(source)


def work_in_a_copy_of_the_source(monkeypatch):
    built = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    for folder in "unriddle", "tests":
        shutil.copytree(ROOT / folder, folder, ignore=built)
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


def run_session(text):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        assert done.returncode == int(command.partition("# exit")[2] or 0), command + done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), (
            f"{command}\n{done.stdout}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, monkeypatch):
    if page.name == "contributing.md":
        work_in_a_copy_of_the_source(monkeypatch)
    names = {"__name__": "manual"}
    for language, text in blocks(page):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            run_session(text)
        elif language == "diff":
            apply_diff(text)
        elif language != "sh":
            write_named_file(text)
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
