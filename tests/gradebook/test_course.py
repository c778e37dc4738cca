from datetime import datetime

import pytest
from click.testing import CliRunner

from grader.cli import cli
from grader.course import find_course
from grader.errors import GraderError
from grader.gradebook.marking import Decision, Marker
from grader.job import Limits
from tests.gradebook.samples import ESSAY, SINE, absent, check, graded

TERM = """
time_zone: Europe/Berlin
late: {grace_minutes: 15, rate: 10%, cap: 35}
labs:
  sine:
    deadline: 2027-03-27
    groups: {ИКБО-01: 29.03.2027 18:00}
    extensions: {первый образец: 2027-04-10, 0012345: 2027-04-05}
"""


def outcome(book, course, time=None, **fields):
    book.record(SINE, graded(submitted_at=time and datetime.fromisoformat(time), **fields))
    result = next(one for one in book.results("sine", course) if one.result.student == "sample-01").result
    return result.penalty, result.pending


@pytest.mark.parametrize(
    ("time", "fields", "penalty"),
    [
        ("2027-03-27 23:59:59", {}, 0),
        ("2027-03-28 00:14:59", {}, 0),
        ("2027-03-28 00:15", {}, 10),
        ("2027-03-27 23:15Z", {}, 10),
        ("2027-03-28 02:00+03:00", {}, 0),
        ("2027-03-29 01:14", {}, 10),  # The clocks went forward that night.
        ("2027-03-29 01:15", {}, 20),
        ("2027-05-01 12:00", {}, 35),
        ("2027-03-29 18:15", {"group": "икбo 01"}, 0),
        ("2027-03-29 18:16", {"group": "ИКБО-01"}, 10),
        ("2027-04-10 12:00", {"name": "Образец Первый", "group": "ИКБО-01"}, 0),
        ("2027-04-06 12:00", {"ids": {"record_book": "0012345"}}, 10),
        (None, {"late": True}, 10),
        (None, {}, 0),
    ],
)
def test_the_late_rule(book, course, time, fields, penalty):
    book.record(SINE, graded("sample-02", group="ИКБО-01"))
    assert outcome(book, course(TERM), time, **fields) == (penalty, False)


@pytest.mark.parametrize(
    ("time", "fields"),
    [
        ("2027-04-01 12:00", {"name": "Образец Первой", "group": "B"}),
        ("2027-04-01 12:00", {"name": "Образец Первый Образцович", "group": "B"}),
        ("2027-03-29 12:00", {"group": "ИКБО-01-27"}),
        ("2027-03-29 12:00", {}),
        (None, {"name": "Образец Первый", "late": True}),
    ],
)
def test_lateness_in_doubt_waits_for_the_teacher(book, course, time, fields):
    term = course(TERM)
    assert outcome(book, term, time, **fields)[1]
    Marker(book, "sine", term).decide("sample-01", Decision(penalty="0"))
    assert outcome(book, term, time, **fields) == (0, False)


def test_dates_that_do_nothing_are_reported(course):
    warnings = course(TERM).calendar("sine", [graded().submission]).warnings()
    for words in ("первый образец", "0012345", "ИКБО-01", "no time of submission"):
        assert sum(words in line for line in warnings) == 1


def test_best_counts_the_penalty_and_no_one_goes_below_zero(book, course):
    term = course(TERM + "    attempts: best\n    late: {cap: 100}\n")
    outcome(book, term, "2027-03-20 12:00", loss=50, group="B")
    assert outcome(book, term, "2027-03-29 12:00", digest="b", loss=65, group="B") == (0, False)
    assert outcome(book, course(TERM + "    late: {cap: 100}"), "2027-06-01", digest="c", group="B") == (
        80,
        False,
    )


def test_bands_and_the_term_total(course):
    term = course("scale: {bands: {5: 90, 4: 75%, 3: 60, 2: 0}}\nlabs: {sine: {weight: 3}, lab3: }")
    results = [graded(loss=loss).result for loss in (70, 69.99, 40, 39.99)]
    assert [term.scale.grade(result) for result in results] == ["5", "4", "3", "2"]
    no_quality = graded(checks=[check("runs", 80, 80), check("loss", 5, 20, quality=True)]).result
    assert term.scale.grade(no_quality) == "2"
    total = term.total({"sine": results[0], "lab3-vertebral": results[2], "unlisted": absent().result})
    assert (total.percent, total.grade) == (82.5, "4")
    assert term.total({"sine": results[0], "lab3-vertebral": None}).percent == 67.5
    pending = graded("s", "a", 80, ESSAY).result
    assert term.scale.grade(pending) is term.total({"sine": pending}).grade is None
    assert course("scale: {points: 15}").scale.grade(results[0]) == 13.5


def test_the_file_is_found_above_and_its_paths_start_there(tmp_path, course, monkeypatch):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "rubric.yaml").write_text("name: cars", encoding="utf-8")
    assert find_course(tmp_path / "own") is None
    course("roster: lists\\a.csv\nlanguage: RU\nlate:\nlabs:\n  own/rubric.yaml: {limits: {seconds: 5}}")
    monkeypatch.chdir(tmp_path / "own")
    term = find_course()
    assert (term.rosters("cars"), term.out) == ([tmp_path / "lists" / "a.csv"], tmp_path / "grades")
    assert (term.language, term.names(), term.source("sine")) == ("ru", ["cars"], "sine")
    assert term.source("cars") == str(tmp_path / "own" / "rubric.yaml")
    assert term.lab("cars").limited(Limits(memory_mb=999)) == Limits(seconds=5, memory_mb=999)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("labs:\n  sine:\n    deadlin: 2027-02-01", "line 3.*mean “deadline”"),
        ("labs:\n  sine:\n    deadline: 01/02/2027", "line 3.*not a clear date"),
        ("labs:\n  sine:\n    deadline: 2027-02-30", "line 3.*no such day"),
        ("labs:\n  sine:\n    extensions:\n      101: soon", "line 4.*not a clear date"),
        ("labs:\n  sin:", "line 2.*mean “sine”"),
        ("labs:\n  lab3:\n  lab3-vertebral:", "line 3.*twice"),
        ("labs:\n  mine.yaml:", "line 2.*no rubric"),
        ("labs: {sine: {limits: {second: 1}}}", "mean “seconds”"),
        ("late:\n  rate: 0.1", "line 2.*10% or 0.1%"),
        ("late: {cap: 150%}", "at most 100"),
        ("time_zone: Berlin", "Europe/Berlin"),
        ("attempts: latest", "mean “last”"),
        ("scale: {bands: {pass: 60}}", "lowest starts at 0"),
        ("scale: {points: 5, bands: {a: 0}}", "not both"),
    ],
)
def test_errors_name_the_place_and_the_cure(course, text, words):
    with pytest.raises(GraderError, match=words):
        course(text)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_init_writes_a_file_whose_examples_all_work(tmp_path, monkeypatch, course, language):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(cli, ["--lang", language, "init", "lab1", "sine"]).exit_code == 0
    assert (find_course().names(), find_course().language) == (["lab1-approximation", "sine"], language)
    text = (tmp_path / "course.yaml").read_text(encoding="utf-8")
    again = CliRunner().invoke(cli, ["--lang", "en", "init"])
    assert (again.exit_code, "exists already" in again.output) == (2, True)
    for old, new in [("\n  # ", "\n  "), ("\n    # ", "\n    "), ("# roster", "roster"), ("# pack", "pack")]:
        text = text.replace(old, new)
    head, _points, bands = text.partition("  points: 100\n")
    for line in bands.splitlines():
        term = course(head + line)
        assert term.scale.bands
        assert term.lab("lab3-vertebral").extensions
