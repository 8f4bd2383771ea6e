import base64
import csv
import io
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
import scripted
from matplotlib.figure import Figure

import unriddle as u
from unriddle.models.queens import queens
from unriddle.pictures.tables import in_latex, in_markdown

NAMES = [r"=a_b & 5% $x$ \input{y} #~^", "[<script>|*c*`--", "_d"]


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("experiment"))
        scripted.run("s", "ABC")
        return Path("s").absolute()


@pytest.fixture(scope="module")
def awkward():
    models = {name: queens(4).restricted() for name in NAMES}
    for model in models.values():
        model.origin = None  # So that each is a problem, by that name.
    return u.compare(models, [f"backtrack:name={name}" for name in NAMES], repeats=1)


def test_the_tables_have_the_scores_with_the_best_in_bold(experiment):
    result = u.Comparison.load(experiment)
    assert "| B | **2** | **1100** | **5.6" in result.report("markdown")
    latex = result.report("latex")
    assert "virtual best & 3 & 700 &  \\\\" in latex
    assert r"plain & 1 & 0.5 & \textbf{1} & 0 & 1 \\" in latex


def test_one_csv_has_each_run_and_the_other_each_row(experiment):
    result = u.Comparison.load(experiment, instances=["plain"], solvers=["A"])
    runs, rows = (csv.DictReader(io.StringIO(x)) for x in (result.report("csv"), result.to_csv()))
    assert [(x["problem"], x["seed"], x["status"]) for x in runs] == [
        ("plain", "0", "complete"),
        ("plain", "1", "stopped"),
    ]
    assert [(x["problem"], x["seed"], x["seeds"]) for x in rows] == [("plain", "0", "2")]


def test_names_stay_text(awkward):
    assert in_latex(NAMES[0]) == (
        r"=a\_b \& 5\% \$x\$ \textbackslash{}input\{y\} \#\textasciitilde{}\textasciicircum{}"
    )
    assert in_latex(NAMES[1]) == r"{[}\textless{}script\textgreater{}\textbar{}{*}c{*}{`}-{}-"
    assert in_markdown(NAMES[1]) == r"\[&lt;script&gt;\|\*c\*\`--"
    for to in "latex", "markdown":
        assert not any(name in awkward.report(to).replace("\\_", "") for name in NAMES)
    for text in awkward.report("csv"), awkward.to_csv():
        row = next(csv.DictReader(io.StringIO(text)))
        assert row["instance"] == row["solver"] == row["problem"] == f"'{NAMES[0]}"


@pytest.mark.slow
def test_the_page_needs_nothing_else(awkward):
    class Page(HTMLParser):
        def handle_starttag(self, tag, attrs):
            tags.add(tag)
            links.extend(value for name, value in attrs if name in ("src", "href"))

        def handle_data(self, data):
            texts.add(data)

    tags, links, texts = set(), [], set()
    Page().feed(awkward.report("html"))
    assert "script" not in tags and texts >= set(NAMES)
    assert [link.partition(",")[0] for link in links] == ["data:image/svg+xml;base64"] * 2
    assert b"_d" in base64.b64decode(links[0].partition(",")[2])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_tables_compile_and_fit(awkward):
    preamble = r"\documentclass{article}\usepackage{booktabs,graphicx}\begin{document}"
    Path("p.tex").write_text(f"{preamble}\n{awkward.report('latex')}\\end{{document}}")
    log = subprocess.check_output(["pdflatex", "-interaction=nonstopmode", "p.tex"], text=True)
    assert "Overfull" not in log


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["cactus", "scatter", "anytime", "progress", "overview"])
def test_a_plot_shows_the_time_limit_and_no_legend_covers_it(experiment, kind, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    u.Comparison.load(experiment).plot("p.pdf", kind)
    (figure,) = figures
    figure.draw_without_rendering()
    (legend,) = figure.legends
    assert "time limit, 1000 s" in [text.get_text() for text in legend.texts]
    assert not any(legend.get_window_extent().overlaps(x.get_tightbbox()) for x in figure.axes)
    lines = {line.get_label(): line for line in figure.axes[0].lines}
    if kind == "cactus":
        assert lines["A"].get_xdata().tolist() == [0.5, 1, 1.5]
        assert lines["A"].get_ydata() == pytest.approx([100, 100, 300], rel=0.01)
    if kind == "scatter":  # B is across and A is up, and neither finishes "high" or "tie".
        assert lines["extreme"].get_xydata()[0] == pytest.approx([300, 100], rel=0.01)
        assert (lines["extreme"].get_xydata()[1:] > 1000).all()
    if kind == "anytime":  # A ends at 0, 7 and 5, where the best are 0, 9 and 5.
        assert lines["A"].get_ydata()[-1] == pytest.approx(100 * (2 / 9) / 3)


@pytest.mark.slow
def test_the_command(cli, experiment):
    shutil.copy(experiment, "s")
    assert re.search(r"\nB +2 +1100 +5.6", cli("report", "s").stdout)
    assert cli("report", "s", "--to", "csv").stdout.count("\n") == 25
    assert not cli("report", "s", "-o", "t.tex", "--cactus", "c.pdf").stdout
    assert r"\toprule" in Path("t.tex").read_text() and Path("c.pdf").read_bytes()[:4] == b"%PDF"
    for words, message in [
        (["-o", "s"], "already read"),
        (["--to", "word"], "cannot report as"),
        (["--solver", "D"], "no back end 'D'"),
        (["--solver", "A", "--scatter", "x.pdf"], "only one"),
        (["--instance", "some", "--anytime", "x.pdf"], "no run here optimised"),
    ]:
        assert message in cli("report", "s", *words, code=2).stderr
    assert "cannot read t" in cli("report", "t", code=2).stderr
    assert Path("s").read_bytes() == experiment.read_bytes()
