import contextvars
import re
import signal
import sys
from pathlib import Path

import pypdf
import pytest

import unriddle as u
from unriddle.models.kenken import kenken
from unriddle.models.killer_sudoku import killer_sudoku
from unriddle.models.sudoku import sudoku
from unriddle.terminal.verbs.generate import Generate


@pytest.mark.slow
def test_a_booklet_has_each_level_and_the_answers_at_the_back(cli):
    made = cli("generate", "sudoku", "-k", 12, "--seed", 1, "--pdf", "book.pdf", "--json").records
    *front, back = (page.extract_text() for page in pypdf.PdfReader("book.pdf").pages)
    assert len(front) == 2 and back.count("Answers") == 1
    front, back = ("".join(text.split()) for text in ("".join(front), back))
    for number, record in enumerate(made, 1):
        givens = "".join(filter(str.isdigit, record["text"]))
        answer = "".join(str(n) for row in record["solution"]["grid"] for n in row)
        assert f"{number}.{record['level'].capitalize()}{givens}" in front
        assert answer in back and answer not in front


def test_a_booklets_title_stays_text():
    made = [u.generate(sudoku(size=4), 1), u.generate(kenken(), 1, rows=3)]
    u.booklet(made, "book.pdf", title="<b>A & B</b> Судоку γρίφος łamigłówka ★")
    text = " ".join(pypdf.PdfReader("book.pdf").pages[0].extract_text().split())
    assert "<b>A & B</b> Судоку γρίφος łamigłówka ★" in text and "2. Kenken, easy" in text
    for title in "数独", "סודוקו":
        with pytest.raises(u.ModelError, match=f"cannot print .*{title[0]}"):
            u.booklet(made, "other.pdf", title=title)
    assert not Path("other.pdf").exists()


def test_a_booklet_never_lacks_a_clue():
    made = u.generate(killer_sudoku([(3, [(0, 0), (0, 1)])], size=4).restricted(), 1)
    with pytest.raises(u.ModelError, match="leave out the clue 'cage r1c1 = 3'"):
        u.booklet([made], "b.pdf")


def numbered_in(path):
    text = "\n".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    return len(re.findall(r"\d+\. (?:Easy|Medium|Hard|Expert)", text))


def test_ctrl_c_leaves_a_booklet_of_those_made_so_far(start):
    process = start("generate", "sudoku", "rows=6", "-k", "5000", "--pdf", "b.pdf", "--json")
    for _ in range(3):
        process.stdout.readline()
    process.send_signal(signal.SIGINT)
    printed = 3 + process.stdout.read().count('"unique"')
    assert process.wait() == 130
    assert numbered_in("b.pdf") in (printed, printed + 1)


def test_time_is_set_aside_for_writing_the_booklet(monkeypatch):
    """Here it is said to need all of the time, so the run stops after one puzzle."""
    monkeypatch.setattr(sys.modules["unriddle.tasks.booklet"], "_WRITING_OVER_DRAWING", 10**9)
    verb = Generate(puzzle="sudoku", values=["rows=4"], k=50, pdf="b.pdf", time_limit=100)
    assert contextvars.copy_context().run(verb.main) == 3
    assert numbered_in("b.pdf") == 1
