"""Whatever worked with a release, or was stored by it, still works. `record.py` adds a release."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import interface
import pytest
import specimens
import stored_models

from unriddle.formats.fingerprint import fingerprint

RELEASES = {
    path.stem: json.loads(path.read_text()) for path in Path(__file__).parent.glob("*.json")
}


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


def test_names_and_signatures(release):
    now = interface.names()
    assert [name for name in release["names"] if name not in now] == []
    for name, old in release["names"].items():
        assert old is None or interface.accepts(now[name], old.split(", ")), name


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a, b=1, *, c=2, d=3", True),
        ("a, b=1, d=3, *, c=2", True),
        ("a, d=3, b=1, *, c=2", False),
        ("a, b=2, *, c=2", False),
        ("a, *, b=1, c=2", False),
        ("a, b=1", False),
        ("a, b=1, *, c=2, d", False),
        ("z, b=1, *, c=2", False),
    ],
)
def test_a_changed_signature_would_be_noticed(new, fits):
    assert interface.accepts(new.split(", "), ["a", "b=1", "*", "c=2"]) == fits


def test_verbs_and_flags(release):
    now = interface.flags()
    for verb, flags in release["flags"].items():
        for flag, takes in flags.items():  # It does no harm if a flag may now be repeated.
            assert takes in (now[verb][flag], now[verb][flag].replace(", repeated", "")), verb
        assert not [flag for flag in now[verb].keys() - flags if "required" in now[verb][flag]]


@pytest.mark.parametrize("command", interface.COMMANDS)
def test_json_keys_and_exit_codes(release, command):
    old, now = release["json"][command], interface.printed(command)
    assert now["exit"] == old["exit"]
    assert set(old["keys"].split()) <= set(now["keys"].split())


def resumed(cli, stored, words, text):
    Path("c.json").write_text(stored)
    (record,) = cli(*specimens.arguments(words, text), "--json").records
    before, after = (json.loads(each)["pieces"] for each in (stored, Path("c.json").read_text()))
    assert [piece for piece, _ in before] == [piece for piece, _ in after]
    return int(record["count"])


@pytest.mark.parametrize("name", specimens.CHECKPOINTS)
def test_checkpoints_resume(cli, release, name):
    words, text, expected = specimens.CHECKPOINTS[name]
    assert resumed(cli, release["checkpoints"][name], words, text) == expected


@pytest.mark.parametrize("name", specimens.CHECKPOINTS_WITH_CODE)
def test_checkpoints_of_predicates_and_users_constraints_resume(cli, with_code, name):
    words, text, expected = specimens.CHECKPOINTS_WITH_CODE[name]
    assert resumed(cli, with_code["checkpoints"][name], words, text) == expected


@pytest.mark.parametrize(
    ("build", "stored"),
    [
        (stored_models.with_every_built_in, "5c408735ecfa3715d453ceaf"),
        (stored_models.with_every_route, "1d21c46fc248d7f71dbf25da"),
    ],
)
def test_version_2_fingerprints_stay_as_they_were_stored(build, stored):
    """Renaming a node's class or one of its parameters would strand users' checkpoints."""
    assert fingerprint(build(), None).startswith(stored)


def test_a_stored_disagreement_still_shows(cli, with_code):
    Path("stored.py").write_text(with_code["disagreement.py"])
    assert subprocess.check_output([sys.executable, "stored.py"], text=True).startswith("disagree")
    cli("check", "stored.py", "--solver", "backtrack", "--solver", "exhaustive", code=4)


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


@pytest.mark.parametrize(
    "path",
    [
        "constraints.routes.EitherWay",
        "constraints.routes.UndirectedCircuit",
        "constraints.routes.walk",
        "tasks.asking.count",
        "tasks.asking.solve",
        "tasks.checking.check",
        "tasks.knowledge.Dialogue",
        "tasks.results.Result",
        "tasks.uniqueness.unique",
    ],
)
def test_a_pickle_finds_what_has_moved(path):
    module, _, name = f"unriddle.{path}".rpartition(".")
    assert pickle.loads(f"c{module}\n{name}\n.".encode()).__name__ == name
