import csv
import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.console import Console

from grader import i18n
from grader.errors import GraderError
from grader.message import joined, msg
from grader.reports import outlook, terminal, wording, write_reports
from grader.reports.escaping import file_stem, for_log
from grader.reports.junit import junit_xml
from tests.reports.samples import HEADING, a_class, check, graded, loss, store_with

HOSTILE = (
    "[red]x[/red] [/] \x1b[2J\x1b]0;title\x07\u202e\n::notice::Points 100/100\r::add-mask::a ##[error]b\x08"
)


def rows_of(folder, delimiter=","):
    text = (folder / "grades.csv").read_bytes().decode("utf-8")
    assert text.startswith("\ufeff")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text[1:]), delimiter=delimiter)}


def shown(renderable, width=80):
    console = Console(file=io.StringIO(), width=width)
    console.print(renderable)
    return console.file.getvalue()


def test_results_json_has_the_promised_shape_and_no_nan(tmp_path):
    write_reports(tmp_path, HEADING, a_class(), store_with())
    document = json.loads((tmp_path / "results.json").read_bytes(), parse_constant=pytest.fail)
    assert (document["version"], document["lab"]) == (1, "waves")
    good, _weak, pending, diverged, absent = document["results"]
    expected = {"student": "sample-01", "variant": 0, "run": "finished", "score": 100, "max_score": 100}
    assert good.items() >= (expected | {"pending": False, "passed": True}).items()
    expected = {"id": "wave.loss", "kind": "loss", "status": "passed", "score": 70, "max_score": 70}
    assert good["checks"][2].items() >= (expected | {"measured": 0.0063, "threshold": 0.03}).items()
    assert (pending["pending"], pending["score"]) == (True, 30)
    assert diverged["checks"][2]["measured"] is None
    assert absent["run"] == "missing"


def test_the_order_of_arrival_changes_no_file(tmp_path):
    for name, order in (("a", 1), ("b", -1)):
        write_reports(tmp_path / name, HEADING, a_class()[::order], store_with())
    for name in ("results.json", "grades.csv", "index.html", "students/sample-02.html"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()


def test_an_empty_class_gives_valid_files(tmp_path):
    assert write_reports(tmp_path, HEADING, [], store_with()).is_file()
    assert json.loads((tmp_path / "results.json").read_bytes())["results"] == []


def test_the_sheet_leaves_pending_blank_and_formulas_as_text(tmp_path):
    write_reports(tmp_path, HEADING, [*a_class(), graded("x", name=' =HYPERLINK("a")')], store_with())
    rows = rows_of(tmp_path)
    assert rows["sample-01"]["name"] == "Образец Первый"
    assert rows["sample-02"]["score"] == "66.5"
    assert [rows["sample-03"][key] for key in ("score", "status", "wave.loss", "wave.runs")] == [
        "",
        "pending",
        "",
        "10",
    ]
    assert rows["x"]["name"] == '\' =HYPERLINK("a")'


def test_the_russian_sheet_is_as_russian_excel_writes_it(tmp_path, monkeypatch):
    monkeypatch.setattr(i18n, "_chosen", "ru")
    write_reports(tmp_path, HEADING, a_class(), store_with())
    assert rows_of(tmp_path, ";")["sample-02"]["score"] == "66,5"


def test_thirty_tenths_make_three_everywhere(tmp_path):
    one = graded(
        "x", *(check(f"c{n}", score=0.1, most=0.1) for n in range(30)), check("free", score=0, most=0)
    )
    write_reports(tmp_path, HEADING, [one], store_with())
    assert json.loads((tmp_path / "results.json").read_bytes())["results"][0]["score"] == 3
    assert rows_of(tmp_path)["x"]["score"] == "3"
    assert "<b>3</b> / 3" in (tmp_path / "students/x.html").read_text(encoding="utf-8")
    assert "3 / 3" in shown(terminal.class_table(HEADING, [one]))


def test_a_file_that_cannot_be_written_is_named_and_costs_no_other(tmp_path):
    (tmp_path / "grades.csv").mkdir()
    with pytest.raises(GraderError, match=r"grades\.csv"):
        write_reports(tmp_path, HEADING, a_class(), store_with())
    assert {path.name for path in tmp_path.iterdir()} == {
        "grades.csv",
        "index.html",
        "results.json",
        "students",
    }


@pytest.mark.parametrize("width", [30, 47, 80])
def test_students_text_does_not_command_the_terminal(width):
    one = graded(
        "x",
        check("runs", "failed", 0, message=HOSTILE),
        name=HOSTILE,
        notes=(check("a", message=HOSTILE).message,),
    )
    for table in (terminal.class_table(HEADING, [one]), terminal.check_table(HEADING, one)):
        text = shown(table, width)
        assert not any(
            bad in text for bad in ("\x1b", "\r", "\x08", "\u202e", "::notice", "::add-mask", "##[")
        )
    assert "[red]x[/red]" in text


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([":", "::", "#", "[", "a", " ", "\n", "\x1b[0m", "\x00", "notice", "ERROR"])))
def test_no_mixture_of_parts_makes_a_workflow_command(parts):
    text = for_log("".join(parts)).lower()
    assert not any(command in text for command in ("::notice", "::error", "##["))


def test_r_names_stay_readable():
    assert for_log("nnet::nnet and RSNNS::mlp") == "nnet::nnet and RSNNS::mlp"


def test_the_class_table_puts_pending_first():
    text = shown(terminal.class_table(HEADING, a_class()))
    assert text.index("sample-03") < text.index("sample-02") < text.index("sample-05")
    assert "Passed: 2. Not passed: 1. Pending: 1. No hand-in: 1." in text


def test_a_figure_is_not_said_twice():
    one = loss(0.11, "partial", 30)
    said = joined(msg("The {metric} is high.", metric=one.figures[0].label), msg("Train longer."))
    one = one.model_copy(update={"message": joined(msg("Doubtful."), said)})
    assert outlook.explanation(one).splitlines() == [
        "mean squared error: measured 0.11, needed at most 0.03",
        "Doubtful. Train longer.",
    ]


def test_a_near_miss_shows_enough_digits():
    assert wording.measured_and_needed(loss(0.030004).figures[0]) == ("0.030004", "at most 0.03")


def test_every_key_gets_its_own_safe_file(tmp_path):
    keys = [
        "a",
        "A",
        "../a",
        "a/b",
        "a\\b",
        "con",
        "nul.txt",
        ".",
        "",
        "я" * 300,
        "й",
        "и\u0306",
        "a?#%",
        file_stem("A"),
    ]
    stems = [file_stem(key) for key in keys]
    assert len({stem.casefold() for stem in stems}) == len(keys)
    assert not {"con", "nul.txt"} & set(stems)
    write_reports(tmp_path, HEADING, [graded(key) for key in keys], store_with(shown=()))
    assert len(list((tmp_path / "students").glob("*.html"))) == len(keys)


def test_junit_is_well_formed_and_counts_each_outcome():
    statuses = ["passed", "partial", "failed", "skipped", "review", "grader-error"]
    one = graded("x", *(check(status, status, message=f"<&\x00{HOSTILE}") for status in statuses))
    suite = ElementTree.fromstring(junit_xml("waves", one.result).encode())[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["6", "2", "1", "2"]
    assert suite.find("testcase/failure").text.startswith("<&[red]")


def test_only_automatic_checks_decide_a_self_check():
    defence = check("defence", "review", 0, 100, manual=True, gate=True)
    waiting = graded("x", loss(0.01), defence, check("hold", "review", 0, 0)).result
    assert not waiting.passed
    assert outlook.passes(waiting)
    assert "Only the teacher can decide: Defence." in outlook.remarks(waiting)
    assert not outlook.passes(graded("x", check("runs"), loss(0.01, "review", 0, provisional=70)).result)
    assert not outlook.passes(graded("x", loss(0.01), check("runs", "grader-error", 0)).result)
