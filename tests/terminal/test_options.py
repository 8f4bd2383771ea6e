"""A verb claims no more than it knows, ignores no option in silence, and destroys no file."""

import stat
from pathlib import Path

import pytest
from samples import LATIN

import unriddle as u
from unriddle.models.queens import queens


def test_a_stray_stop_iteration_is_an_error(cli):
    Path("empty.py").write_text("from unriddle import *\n@puzzle\ndef empty(): next(iter([]))")
    assert "empty.py:3" in cli("count", "empty.py", code=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("check queens 4 --solver backtrack --solver exhaustive --workers 2", "--workers"),
        ("explain queens 4 --seed 1", "--seed"),
        ("explain queens 4 --workers 2", "--workers"),
        ("sample queens 4 --workers 2", "--workers"),
        ("solve queens 4 --solver backtrack --workers 2", "--workers"),
        ("solve queens 4 --over queens", "--over"),
        ("trials knight-tour 5 --runs 2 --workers 2", "--workers"),
        ("trials knight-tour 5 --table --runs 2", "--runs"),
    ],
)
def test_an_option_without_effect_is_named(cli, command, option):
    over = next(iter(queens(4).named))
    done = cli(*command.replace("--over queens", f"--over {over}").split())
    assert f"warning: {option} is ignored" in done.stderr


@pytest.mark.parametrize(
    "command", ["count queens 6", "solve queens 6 --all", "explain queens 4..5"]
)
def test_workers_that_are_used_get_no_warning(cli, command):
    assert cli(*command.split(), "--workers", 2).stderr == ""


def test_a_picture_that_was_not_written_is_named(cli):
    assert "q.svg was not written" in cli("solve", "queens", 3, "--svg", "q.svg", code=1).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "export q.fzn --to dimacs -o q.fzn",
        "export q.fzn --to dimacs -o link",
        "export latin.py:latin --to dimacs -o ./latin.py",
        "solve queens -f n.txt --svg n.txt",
        "solve queens -f n-2.txt --all --svg n.txt",
        "count queens -f n.txt --checkpoint n.txt",
        "compare queens -f n.txt --csv n.txt",
        "compare queens 4 --csv new.svg --plot new.svg",
    ],
)
def test_no_output_replaces_an_input(cli, command):
    texts = {"q.fzn": u.export(queens(4), "flatzinc"), "latin.py": LATIN, "n-2.txt": "4"}
    texts |= {"n.txt": "4"} if "n-2" not in command else {}
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("link").symlink_to("q.fzn")
    assert "name another file" in cli(*command.split(), code=2).stderr
    assert {name: Path(name).read_text() for name in texts} == texts


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(cli, mode):
    (path := Path("q.cnf")).touch()
    path.chmod(mode)
    cli("export", "queens", 4, "--to", "dimacs", "-o", path)
    assert (stat.S_IMODE(path.stat().st_mode), "p cnf" in path.read_text()) == (mode, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "count queens 4 --by q[0] --by q[1]",
        "hint sudoku --known a.txt --known b.txt",
        "export queens 4 --to dimacs -o a --output=b",
        "solve queens 4 --svg a.svg --svg b.svg",
        "solve queens 4 --time-limit 1 --time-limit=9",
        "sample queens 4 -k 1 -k2",
        "fuzz --models 1 --models 2",
        "count queens 4 --solver backtrack:cache=true,cache=false",
    ],
)
def test_an_option_that_takes_one_value_is_refused_twice(cli, command):
    assert "is given twice: keep one" in cli(*command.split(), code=2).stderr
    assert list(Path().iterdir()) == []


def test_a_flag_or_an_option_that_takes_several_may_be_repeated(cli):
    done = cli("count", "SEND + MORE = MONEY", "--over", "S", "--over", "M", "--json", "--json")
    assert done.records[0]["count"] == "1"


def test_further_pictures_replace_only_those_that_were_written_that_way(cli):
    Path("out-2.svg").write_text("mine")
    for _ in range(2):
        done = cli("solve", "queens", 6, "--all", "--svg", "out.svg")
        assert "out-2.svg" in done.stderr and Path("out-2.svg").read_text() == "mine"
        assert sorted(path.stem[3:] for path in Path().iterdir()) == ["", "-2", "-3", "-4", "-5"]
    edited = Path("out-3.svg").read_text().replace("white", "ivory")
    Path("out-3.svg").write_text(edited)
    cli("solve", "queens", 6, "--all", "--svg", "out.svg")
    assert Path("out-3.svg").read_text() == edited and Path("out-6.svg").exists()
