import signal
import time
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from unriddle.puzzles import catalogue


def test_json_keys_and_exit_codes(cli):
    (solved,) = cli("solve", "queens", 4, "--all", "--json").records
    assert sorted(each["q"] for each in solved["solutions"]) == [[1, 3, 0, 2], [2, 0, 3, 1]]
    assert {"status": "solved", "objective": None, "solver": "backtrack"}.items() <= solved.items()
    (best,) = cli("solve", "golomb", "n=5", "--json").records
    assert (best["status"], best["objective"]) == ("optimal", 11)
    swept = cli("solve", "queens", "n=3..4", "--json", code=1).records
    assert [record["status"] for record in swept] == ["unsatisfiable", "solved"]
    (stopped,) = cli("count", "queens", 30, "--time-limit", 0.3, "--json", code=3).records
    assert (stopped["status"], stopped["count"]) == ("stopped", None)
    assert cli("count", "queens", 30, "--time-limit", 0.3, code=3).stdout == ""
    (checked,) = cli("check", "queens", 3, "--json").records
    assert (checked["verdict"], checked["count"]) == ("agree", "0")
    assert set(checked["solvers"][0]) >= {"name", "status", "count", "seconds", "reason"}
    (tour,) = cli("solve", "knight-tour", 5, "start_row=2", "start_col=2", "--json").records
    assert tour["solutions"][0]["tour"][0] == [2, 2]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["2", "2\r\n", "\ufeff 2 \n\n", "N\n2\n", "# digits\nN = 2\n\x1a"])
def test_the_contest_form(cli, text):
    Path("KNIGHT.IN").write_bytes(text.encode())
    assert cli("count", "keypad", "-f", "KNIGHT.IN").stdout == "16\n"


def test_one_bad_instance_does_not_lose_the_others(cli):
    done = cli("count", "queens", "-f", "-", "--json", stdin="4\nfive\n6\n", code=2)
    assert [record.get("count") for record in done.records] == ["2", None, "4"]
    assert "line 2" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["solve", "quens"], "Did you mean 'queens'"),
        (["solve", "queens", "m=4"], "no parameter 'm'"),
        (["solve", "queens", "n=four"], "whole number"),
        (["solve", "queens", "4", "5"], "one value too many"),
        (["solve", "queens", "n=9..4"], "n=4..9"),
        (["solve", "queens", "n=1000000000"], "limit"),
        (["solve", "knight-tour", "100000"], "limit"),
        (["solve", "A^B^C^D^E = F"], "limit"),
        (["solve", "SEND + = MONEY"], "after 'SEND +'"),
        (["solve", "alphametic"], "needs text"),
        (["solve", "missing.py"], "no file"),
        (["solve", "sudoku", "-f", "missing.txt"], "cannot read"),
        (["solve", "queens", "--solver", "sieve"], "only the puzzle primes"),
        (["solve", "queens", "--svg", "no/where.svg"], "folder that exists"),
        (["generate", "zebra"], "cannot make zebra puzzles"),
        (["export", "queens", "n=4..5", "--to", "dimacs"], "one instance"),
    ],
)
def test_bad_input_gets_one_message(cli, args, message):
    done = cli(*args, code=2)
    assert done.stdout == ""
    assert message in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_users_file_runs_and_its_errors_are_shown_at_its_line(cli):
    Path("mine.py").write_text(
        "from unriddle import Model, puzzle\n"
        "@puzzle\n"
        "def pair(sizes: list[int], chained: bool = False):\n"
        "    print('noise')\n"
        "    model = Model()\n"
        "    x, y = model.int_array('[bold]<x>\\x1b', 2, *sizes)\n"
        "    model.add(x == y == 1 if chained else x < y)\n"
        "    return model\n"
    )
    assert cli("count", "mine.py:pair", "-1,1").stdout == "3\n"
    assert cli("count", "mine.py", "1,3", "chained=yes", code=2).stderr.count("mine.py:7: ") == 1
    assert cli("solve", "mine.py", "1,2", "--svg", "p.svg").stdout.startswith(
        "[bold]<x>\\x1b = [1, 2]"
    )
    assert "[bold]<x>" in "".join(ElementTree.parse("p.svg").getroot().itertext())
    Path("broken.py").write_text("\nx = (\n")
    assert "broken.py:2: SyntaxError" in cli("solve", "broken.py", code=2).stderr


@pytest.mark.slow
def test_a_wrong_specialist_gets_exit_code_4(cli):
    Path("mine.py").write_text(
        "from unriddle import specialist\n"
        "from unriddle.models.queens import queens\n"
        "@specialist(queens)\n"
        "def diagonal(n):\n"
        "    yield {'q': list(range(n))}\n"
    )
    assert "breaks falling diagonals" in cli("solve", "mine.py", code=4).stderr
    assert (
        "DISAGREE"
        in cli(
            "check", "mine.py", 4, "--solver", "diagonal", "--solver", "backtrack", code=4
        ).stdout
    )
    assert Path("disagreement.py").exists()


@pytest.mark.parametrize(
    "name", [name for name in catalogue.names() if "counterexample" not in name]
)
def test_every_puzzle_is_solved_and_drawn(name):
    from unriddle import solve

    small = {"alphametic": ["TO + GO = OUT"], "peg-solitaire": ["oo..."]}
    model = catalogue.find(name)(*small.get(name, []))
    drawing = ElementTree.fromstring(solve(model)._repr_svg_())
    assert drawing.findall(".//{*}circle" if name == "masyu" else ".//{*}text")


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "count --solver cpsat",
        "count --solver python-constraint",
        "count --solver backtrack",
        "count --solver frontier",
        "count --workers 2",
        "check",
    ],
)
def test_ctrl_c_ends_it_and_leaves_no_process(start, command):
    Path("slow.py").write_text(
        "from pathlib import Path\n"
        "from unriddle.models.queens import queens\n"
        "model = queens(24)\n"
        "Path('ready').touch()\n"
    )
    process = start(*command.split(), "slow.py")
    while process.poll() is None and not Path("ready").exists():
        time.sleep(0.05)
    time.sleep(1.5)
    children = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[1] == "interrupted\n"
    assert process.returncode == 130
    assert not [
        child for child in children if child.is_running() and child.status() != psutil.STATUS_ZOMBIE
    ]
