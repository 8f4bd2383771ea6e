"""What any release stored still opens, and the latest one's manual still holds.

`record.py` adds a release.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import interface
import pytest
import specimens
from manual import run_examples

RELEASES = {
    path.stem: json.loads(path.read_text()) for path in Path(__file__).parent.glob("*.json")
}
LATEST = RELEASES["bf6bc64"]
ROOT = Path(__file__).resolve().parents[2]
#: A line from each example of that manual which no longer runs. The changelog must quote it.
BROKEN = ["shaded r1c3 = 0"]


@pytest.fixture(params=sorted(RELEASES))
def release(request):
    return RELEASES[request.param]


@pytest.fixture
def with_code(release):
    if specimens.PYTHON not in release:
        pytest.skip("the stored bytecode is that of another version of Python")
    return release[specimens.PYTHON]


@pytest.fixture
def files(release):
    for name, text in release["files"].items():
        Path(name).write_text(text)


# The page for contributors edits the package's own files, of which nothing is promised.
@pytest.mark.slow
@pytest.mark.parametrize("page", sorted(LATEST["manual"].keys() - {"contributing.md"}))
def test_the_released_manuals_examples_still_run(page):
    assert all(line in (ROOT / "CHANGELOG.md").read_text() for line in BROKEN)
    examples = LATEST["manual"][page]
    if any(kind == "minizinc" for kind, _ in examples) and not shutil.which("minizinc"):
        pytest.skip("MiniZinc is not installed")
    kept = [
        # A traceback prints the module of an error, which no program names.
        (kind, text.replace("core.errors.ModelError", "runtime.errors.ModelError"))
        for kind, text in examples
        if not any(line in text for line in BROKEN)
    ]
    run_examples(page, kept)


def test_verbs_and_flags():
    now = interface.flags()
    for verb, flags in LATEST["flags"].items():
        for flag, takes in flags.items():  # It does no harm if it may now be repeated, or left out.
            harmless = now[verb][flag].replace(", repeated", ""), f"{now[verb][flag]}, required"
            assert takes in (now[verb][flag], *harmless), verb
        assert not [flag for flag in now[verb].keys() - flags if "required" in now[verb][flag]]


@pytest.mark.slow
@pytest.mark.parametrize("command", interface.COMMANDS)
def test_json_keys_and_exit_codes(command):
    old, now = LATEST["json"][command], interface.printed(command)
    assert now["exit"] == old["exit"]
    assert set(old["keys"].split()) <= set(now["keys"].split())


def resumed(cli, stored, words, text):
    Path("c.json").write_text(stored)
    (record,) = cli(*specimens.arguments(words, text), "--json").records
    before, after = (json.loads(each)["pieces"] for each in (stored, Path("c.json").read_text()))
    assert [piece for piece, _ in before] == [piece for piece, _ in after]
    return int(record["count"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("commit", "name"),
    [(commit, x) for commit, each in RELEASES.items() for x in each["checkpoints"]],
)
def test_checkpoints_resume(cli, commit, name):
    words, text, expected = specimens.CHECKPOINTS[name]
    assert resumed(cli, RELEASES[commit]["checkpoints"][name], words, text) == expected


@pytest.mark.slow
def test_checkpoints_of_predicates_and_users_constraints_resume(cli, with_code):
    assert with_code["checkpoints"]
    for name, stored in with_code["checkpoints"].items():
        words, text, expected = specimens.CHECKPOINTS_WITH_CODE[name]
        assert resumed(cli, stored, words, text) == expected, name


def test_an_old_checkpoint_is_refused_if_a_file_that_it_could_not_see_has_changed(cli):
    if specimens.PYTHON not in LATEST:
        pytest.skip("the stored bytecode is that of another version of Python")
    name = "with_a_predicate_that_reads_a_file"
    Path("c.json").write_text(stored := LATEST[specimens.PYTHON]["checkpoints"][name])
    arguments = specimens.arguments(*specimens.CHECKPOINTS_WITH_CODE[name][:2])
    Path("most.txt").write_text("4")
    assert "different model" in cli(*arguments, code=2).stderr
    assert Path("c.json").read_text() == stored


@pytest.mark.slow
def test_a_stored_disagreement_still_shows(cli, with_code):
    Path("stored.py").write_text(with_code["disagreement.py"])
    assert subprocess.check_output([sys.executable, "stored.py"], text=True).startswith("disagree")
    cli("check", "stored.py", "--solver", "backtrack", "--solver", "exhaustive", code=4)


def test_a_stored_disagreement_and_nothing_else_finds_what_has_moved(release):
    names = "".join(f"pickle.loads({pickled(*name.split())!r})\n" for name in release["names"])
    script = f"import base64, pickle, unriddle\n{names}"
    subprocess.run([sys.executable, "-c", f"disagreement = None\n{script}"], check=True)
    assert subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=False
    ).returncode


def pickled(module, name):
    return f"c{module}\n{name}\n.".encode()


def test_a_stored_disagreement_about_routes_still_loads(cli, with_code):
    Path("stored.py").write_text(with_code["routes.py"])
    assert cli("count", "stored.py").stdout == f"{2 * 6}\n"  # Cycles with that edge, and walks.


def test_a_stored_disagreement_whose_code_holds_a_model_with_a_named_rule_still_loads(cli):
    if specimens.PYTHON not in LATEST:
        pytest.skip("the stored bytecode is that of another version of Python")
    Path("stored.py").write_text(LATEST[specimens.PYTHON]["model.py"])
    assert cli("count", "stored.py").stdout == "3\n"  # (0, 3), (1, 2) and (1, 3).


def test_a_stored_disagreement_whose_code_searches_still_loads(cli, with_code):
    Path("stored.py").write_text(with_code["search.py"])
    assert cli("count", "stored.py").stdout == "4\n"  # 0, 1, 4 and 9.


@pytest.mark.slow
@pytest.mark.parametrize("genre", specimens.GENERATED)
def test_generated_puzzles_are_still_read(cli, genre):
    done = cli("count", genre, "-f", "-", stdin=LATEST["files"][f"{genre}.txt"])
    assert (done.stdout, done.stderr) == ("1\n1\n", "")


@pytest.mark.slow
def test_what_new_and_generate_wrote_still_works(cli, files):
    subprocess.run([sys.executable, "-m", "pytest", "-q", "test_square.py"], check=True)
    for puzzle, file in [
        ("square.py", "square.txt"),
        *(("sudoku", f"sudoku-{n}.txt") for n in "49"),
    ]:
        done = cli("count", puzzle, "-f", file)
        assert (done.stdout, done.stderr) == ("1\n", "")


def test_what_export_wrote_is_read_and_keeps_its_form(cli, files):
    def comments(text):
        return [line.split()[:3] for line in text.splitlines() if line.startswith("c ")]

    assert cli("count", "queens.fzn").stdout == "2\n"
    exported, stored = cli("export", "queens", 2, "--to", "dimacs").stdout, Path("queens.cnf")
    assert exported.partition("\n")[0] == stored.read_text().partition("\n")[0]
    assert comments(exported) == comments(stored.read_text())
