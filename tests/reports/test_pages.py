import base64
import io
import re
from html.parser import HTMLParser
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

from grader import i18n
from grader.evidence import Cell, CellError, Output
from grader.measurements import Measurements, Transcript
from grader.pictures import Plot, Series, UnitMap
from grader.reports import write_reports
from grader.reports.drawing import draw, grids, network, plots
from grader.reports.markup import from_html, from_markdown
from grader.reports.overview import Scale
from grader.reports.student import student_page
from grader.reports.transcript import as_on_screen, blocks
from grader.submission import Source
from tests.reports import samples
from tests.reports.samples import HEADING, a_class, check, graded, layer, loss, say, store_with, structure

HOSTILE = (
    '"><script>alert(1)</script><img src="//remote.invalid/a.png" onerror="alert(1)">'
    '<a href="javascript:alert(1)">a</a><style>main{display:none}</style><iframe src="x"></iframe>'
    '<form action="x"><input></form><meta http-equiv="refresh" content="0"><p style="position:fixed" id="a">'
    '<svg onload="alert(1)"></svg></div></main> ![a](https://remote.invalid/b.png) [b](file:///etc/passwd) '
    r"$\text{<script>alert(1)</script>} \href{javascript:alert(1)}{a}$"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [attributes[attribute] for _tag, attributes in self.tags if attribute in attributes]


def read(path):
    return Page(path.read_text(encoding="utf-8"))


def test_hostile_text_is_inert_wherever_it_comes_from(tmp_path):
    outputs = tuple(Output(kind=kind, data=HOSTILE) for kind in ("text", "stderr", "html", "png"))
    error = CellError(name=HOSTILE, text=HOSTILE, traceback=HOSTILE)
    cells = Source(kind="markdown", text=HOSTILE), Cell(cell=1, source=HOSTILE, outputs=outputs, error=error)
    store = store_with(
        *cells, shown=samples.pictures(HOSTILE), network=structure((1,), layer(2, -1, activation=HOSTILE))
    )
    one = graded(
        HOSTILE,
        loss(0.1, "review", 0, message=f"`{HOSTILE}`", comment=HOSTILE),
        name=HOSTILE,
        comment=HOSTILE,
    )
    write_reports(tmp_path, HEADING, [one], store)
    pages = [read(path) for path in tmp_path.rglob("*.html")]
    assert len(pages) == 2
    for page in pages:
        names = [tag for tag, _attributes in page.tags]
        assert not {"script", "iframe", "form", "input", "link"} & set(names)
        assert names.count("style") == 1
        assert not any(name.startswith("on") for _tag, attributes in page.tags for name in attributes)
        assert all(source.startswith("data:image/png;base64,") for source in page.values("src"))
        assert not any(":" in link for link in page.values("href"))
        assert not any("fixed" in style for style in page.values("style"))
        assert page.values("http-equiv") == ["Content-Security-Policy"]
        assert page.values("content")[0].startswith("default-src 'none'")
        assert "<script>alert(1)</script>" in page.text


def test_a_student_page_shows_the_work_and_no_one_else(tmp_path):
    write_reports(tmp_path, HEADING, a_class(), store_with())
    page = read(tmp_path / "students/sample-02.html")
    for words in (
        "66.5",
        "0.11",
        "at most 0.03",
        "Train for longer.",
        "U-matrix",
        "63-24-24-9",
        "FileNotFoundError",
    ):
        assert words in page.text
    assert not re.search(r"sample-0[1345]|Образец", page.text)
    assert page.values("href") == []


def test_the_class_page_leads_with_pending_and_its_links_resolve(tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    (work / "отчёт #1.PDF").write_bytes(b"%PDF")
    everyone = [*a_class(), graded("Образец Второй", folder=work, write_ups=("отчёт #1.PDF",))]
    write_reports(tmp_path / "out", HEADING, everyone, store_with())
    (work / "отчёт #1.PDF").unlink()
    page = read(write_reports(tmp_path / "out", HEADING, everyone, store_with()))
    links = [tmp_path / "out" / unquote(link) for link in page.values("href")]
    assert all(link.is_file() for link in links)
    assert next(link.name for link in links if link.suffix == ".html") == "sample-03.html"
    assert [link.read_bytes() for link in links if link.suffix == ".pdf"] == [b"%PDF"]
    assert page.text.index("2 of 5") < page.text.index("0 of 5")
    assert "why this architecture" in page.text
    assert "sample-05" in page.text.rpartition("No hand-in")[2]


def test_a_rescore_draws_nothing_and_rewrites_only_what_changed(tmp_path, monkeypatch):
    store = store_with()
    write_reports(tmp_path, HEADING, [graded("a"), graded("b"), graded("gone")], store)
    (tmp_path / "students/notes.html").write_text("the teacher's own", encoding="utf-8")
    before = (tmp_path / "students/a.html").stat().st_ino
    store.read.clear()
    changed = graded("b", loss(0.0063, "partial", 41, threshold=0.001))
    write_reports(tmp_path, HEADING, [graded("a"), changed], store)
    assert not {Measurements, Transcript} & set(store.read)
    assert (tmp_path / "students/a.html").stat().st_ino == before
    assert "at most 0.001" in read(tmp_path / "students/b.html").text
    assert {path.stem for path in (tmp_path / "students").iterdir()} == {"a", "b", "notes"}
    monkeypatch.setattr(i18n, "_chosen", "ru")
    write_reports(tmp_path, HEADING, [graded("a")], store)
    assert "Приближение волны" in read(tmp_path / "students/a.html").text
    assert Transcript in store.read


def test_a_page_needs_no_stored_run():
    assert "Fine." in student_page(HEADING, graded("a", check("runs")), samples.MemoryStore())


def test_markdown_keeps_tables_formulas_and_pasted_pictures():
    picture = f"data:image/png;base64,{samples.png()}"
    page = Page(from_markdown(f"| a |\n|---|\n| b |\n\n$\\frac12$ ![x]({picture}) [c](https://example.org)"))
    assert {"table", "mfrac"} <= {tag for tag, _attributes in page.tags}
    assert (page.values("src"), page.values("href")) == ([picture], ["https://example.org"])


@pytest.mark.parametrize("formula", [r"\left(", r"\newcommand{\a}{\a\a}\a", "x^2^3"])
def test_a_formula_that_cannot_be_drawn_stays_as_typed(formula):
    assert Page(from_markdown(f"${formula}$")).text.strip() == formula


def test_deeply_nested_html_is_shown_as_text():
    assert [tag for tag, _attributes in Page(from_html("<div>" * 20_000)).tags] == ["pre"]


def test_output_is_shown_as_a_terminal_would_leave_it():
    assert as_on_screen("1/3\r2/3\r\x1b[1m3/3\x1b[0m\r\ndone\n") == "3/3\ndone"
    lines = as_on_screen("\n".join(map(str, range(1000)))).split("\n")
    assert (lines[0], lines[40], lines[-1], len(lines)) == ("0", "[lines left out: 935]", "999", 66)


def test_a_script_is_shown_whole_and_cut_where_it_printed():
    text = "a\n\nprint(\n  1)\n\n# Why c.\nc\ncrash()\nnever_ran\n# Conclusions."
    printed, error = (Output(kind="text", data="1"),), CellError(name="Died", text="")
    ran = (
        Cell(cell=1, source="forged"),
        Cell(cell=3, source="print(\n  1)", outputs=printed),
        Cell(cell=7, source="c"),
        Cell(cell=8, source="crash()", error=error),
    )
    shown = blocks(Transcript(script=True, cells=(Source(kind="code", text=text), *ran)))
    assert [(block.cell, Page(block.body).text.strip(), bool(block.error)) for block in shown] == [
        (1, "a\n\nprint(\n  1)", False),
        (6, "# Why c.\nc\ncrash()", True),
        (9, "never_ran\n# Conclusions.", False),
    ]


def test_parallel_blocks_share_a_column_and_a_skip_is_an_arc():
    diagram = network.diagram(samples.WARD)
    entry, upper, lower, exit_ = diagram.blocks
    assert entry.x < upper.x == lower.x < exit_.x
    assert max(upper.neurons) < min(lower.neurons)
    assert (len(diagram.wires), len(diagram.skips)) == (4, 1)


@pytest.mark.parametrize(
    "y", [[], [1.0], [2.0, 2.0], [np.nan, np.inf], [-1e308, 1e308], [0, 1e-320], [1e20, 1e20 + 1e5]]
)
def test_any_numbers_can_be_plotted(y):
    plot = Plot(title=say("t"), series=(Series(label=say("s"), x=np.arange(len(y)), y=np.array(y)),))
    drawn = "".join(Page(draw(plot)).values("d"))
    assert drawn
    assert not re.search("nan|inf", drawn)


def test_a_long_series_is_thinned_but_keeps_its_peak():
    y = np.zeros(30_000)
    y[12_345] = 9
    chart = plots.chart(Plot(title=say("t"), series=(Series(label=say("s"), x=np.arange(y.size), y=y),)))
    assert chart.paths[0].count("L") <= plots.MOST_POINTS
    assert f" {chart.y(9):g}L" in chart.paths[0]


def test_maps_are_tiled_by_their_grid():
    square = np.array([(x, y) for x in range(3) for y in range(2)])
    assert "h1v1" in grids.tiling(UnitMap(title=say("t"), grid=square, values=np.zeros(6))).tile
    assert "h1v1" not in grids.tiling(samples.pictures()[3]).tile


def test_reconstructions_stand_under_their_originals_pixel_for_pixel():
    picture = samples.pictures()[2]
    groups = grids.image_rows(picture)
    assert [[str(row.label) for row in group] for group in groups] == [["original", "rebuilt"]] * 2
    shown = Image.open(io.BytesIO(base64.b64decode(groups[1][0].images[0][0])))
    assert np.array_equal(shown, picture.strips[0].images[13])


def test_one_diverged_network_does_not_flatten_the_scale():
    scale = Scale([loss(value).figures[0] for value in (0, 0.004, 0.03, 1e30)])
    assert scale(1e30) == 3
    assert scale(0) == 97
    assert scale(0.004) - scale(0.03) > 10
