"""Finds the examples in a manual, and runs them."""

import doctest
import re
import subprocess
from pathlib import Path

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def pages_in(root):
    """All but the reference, whose text and examples are in the docstrings."""
    pages = [*sorted(root.glob("*.md")), *sorted((root / "docs").rglob("*.md"))]
    return [page for page in pages if root / "docs/reference" not in page.parents]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def write_named_file(text):
    path = Path(text.partition("\n")[0].removeprefix("# ").removeprefix("% "))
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


def run_session(text):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        done = subprocess.run(command, shell=True, capture_output=True, text=True, check=False)
        assert done.returncode == int(command.partition("# exit")[2] or 0), command + done.stderr
        assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), (
            f"{command}\n{done.stdout}"
        )


def run_examples(page, examples):
    names = {"__name__": "manual"}
    for language, text in examples:
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            run_session(text)
        elif language == "diff":
            apply_diff(text)
        elif language != "sh":
            write_named_file(text)
