import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from grader.gradebook import Gradebook
from grader.gradebook.marking import Decision, Marker
from tests.gradebook.samples import HOLD, SINE, absent, graded
from tests.term.commands import changed_columns, read_csv, run, write_csv

GOOD, WEAK, HELD, ABSENT = NAMES = ["Sample One", "Sample Two", "Sample Three", "Sample Four"]
ON_TIME, LATE = "Tuesday, 9 February 2027, 9:14 AM", "Friday, 12 February 2027, 4:00 PM"
ENGLISH = {
    "Identifier": "",
    "Full name": "",
    "Grade": "",
    "Maximum Grade": "10.00",
    "Grade can be changed": "Yes",
    "Last modified (submission)": "-",
    "Last modified (grade)": "-",
    "Feedback comments": "",
}
RUSSIAN = (
    "Идентификатор;Полное имя;Оценка;Максимальная оценка;Оценка может быть изменена;"
    "Последнее изменение (ответ);Последнее изменение (оценка);Отзыв в виде комментария"
)


def handed_in(n, *checks, **fields):
    ids = {"moodle": str(70 + n), "moodle_folder": f"{NAMES[n]}_{70 + n}_assignsubmission_file"}
    return graded(NAMES[n], fields.pop("digest", "a"), *checks, name=NAMES[n], ids=ids, **fields)


@pytest.fixture(autouse=True)
def book(here):
    with Gradebook(Path("grades")) as book:
        for one in (handed_in(0, 80), handed_in(1, 13.33), handed_in(2, 80, HOLD), absent(ABSENT)):
            book.record(SINE, one)
        yield book


def worksheet(cells=None, **everywhere):
    rows = [
        ENGLISH
        | {"Identifier": f"Participant {70 + n}", "Full name": name}
        | everywhere
        | (cells or {}).get(name, {})
        for n, name in enumerate(NAMES)
    ]
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def moodle(rows, flags=""):
    write_csv("sheet.csv", rows)
    said = run(f"export moodle sheet.csv -o up.csv {flags}")
    filled = read_csv("up.csv")
    assert changed_columns(rows, filled) <= {"Grade", "Feedback comments"}
    return [row[2] for row in filled[1:]], said


def test_pending_and_missing_are_blank_and_named():
    grades, said = moodle(worksheet())
    assert grades == ["10.00", "3.33", "", ""]
    assert HELD in said
    assert ABSENT in said
    assert moodle(worksheet(), "--zero-missing")[0][3] == "0.00"
    assert moodle(worksheet({ABSENT: {"Grade": "7.00"}}), "--zero-missing")[0][3] == "7.00"


def test_what_moodle_would_skip_in_silence_is_said():
    cells = {GOOD: {"Grade can be changed": "No"}, WEAK: {"Grade": "9.00", "Last modified (grade)": ON_TIME}}
    grades, said = moodle(worksheet(cells))
    assert grades[:2] == ["", "3.33"]
    assert all(words in said for words in ("Locked", "9.00 → 3.33", "Allow updating"))
    assert f"not get these grades: {ABSENT}" in moodle(worksheet()[:-1])[1]


def test_no_grade_is_rounded_over_the_maximum():
    assert moodle(worksheet(**{"Maximum Grade": "6.666"}))[0][0] == "6.66"


def test_comments_stay_text_and_a_second_export_replaces_only_ours(book):
    marker = Marker(book, "sine")
    marker.decide(WEAK, Decision(comment="<b>First</b>"))
    moodle(worksheet({WEAK: {"Feedback comments": "Typed in Moodle."}}))
    assert "&lt;b&gt;First" in read_csv("up.csv")[2][-1]
    marker.decide(WEAK, Decision(comment="Second"))
    moodle(read_csv("up.csv"))
    comment = read_csv("up.csv")[2][-1]
    assert comment.startswith("Typed in Moodle. [grader] 33.33 / 100. Second")
    assert "First" not in comment


def test_a_sheet_saved_by_russian_excel_stays_as_it_was_saved(book):
    Marker(book, "sine").decide(GOOD, Decision(comment="ε мало"))
    rows = [[f"Участник{70 + n}", name, "", "10,00", "Да", "-", "-", ""] for n, name in enumerate(NAMES)]
    write_csv("sheet.csv", [RUSSIAN.split(";"), *rows], "cp1251", delimiter=";")
    assert "WINDOWS-1251" in run("export moodle sheet.csv -o up.csv")
    filled = read_csv("up.csv", "cp1251", delimiter=";")
    assert [row[2] for row in filled[1:]] == ["10,00", "3,33", "", ""]
    assert "&#949; мало" in filled[1][-1]


def test_a_scale_takes_the_courses_bands():
    rows = worksheet(**{"Maximum Grade": "Fail\nPass"})
    rows[0][3] = "Scale"
    write_csv("sheet.csv", rows)
    assert "bands: Fail, Pass" in run("export moodle sheet.csv -o up.csv", 2)
    Path("course.yaml").write_text("scale: {bands: {pass: 60, fail: 0}}")
    assert moodle(rows)[0] == ["Pass", "Fail", "", ""]


def test_lateness_that_only_the_sheet_knows_is_not_exported_as_on_time():
    times = {GOOD: {"Last modified (submission)": LATE}, WEAK: {"Last modified (submission)": ON_TIME}}
    assert moodle(worksheet(times))[0][:2] == ["10.00", "3.33"]
    Path("course.yaml").write_text("late: {rate: 10%}\nlabs: {sine: {deadline: 2027-02-10}}")
    grades, said = moodle(worksheet(times))
    assert grades[:2] == ["", "3.33"]
    assert "--roster" in said


def test_work_handed_in_after_the_download_gets_no_old_grade(book):
    book.record(SINE, handed_in(0, 80, submitted_at=datetime.fromisoformat("2027-02-09 09:14")))
    assert moodle(worksheet({GOOD: {"Last modified (submission)": ON_TIME}}))[0][0] == "10.00"
    later = {name: {"Last modified (submission)": LATE} for name in (GOOD, ABSENT)}
    assert moodle(worksheet(later), "--zero-missing")[0] == ["", "3.33", "", ""]


@pytest.mark.parametrize(
    ("kind", "rows", "words"),
    [
        ("moodle", [["Name"], [GOOD]], "not Moodle's grading worksheet"),
        ("moodle", worksheet(Identifier="Participant 9"), "another assignment"),
        ("moodle", worksheet(**{"Maximum Grade": "many"}), "no positive number"),
        ("canvas", worksheet(), "not Canvas's gradebook"),
        ("canvas", [["Student", "ID", "Section", "Sine (1)"], [GOOD, "1", "", ""]], "no Points Possible"),
        (
            "canvas",
            [["Student", "ID", "Section", "Essay (1)", "Exam (2)"], [GOOD, "1", "", "", ""]],
            "--column",
        ),
    ],
)
def test_a_wrong_sheet_is_named_and_nothing_is_written(kind, rows, words):
    write_csv("sheet.csv", rows)
    assert words in run(f"export {kind} sheet.csv -o up.csv", 2)
    assert not Path("up.csv").exists()


def test_canvas_keeps_excuses_and_the_grades_of_those_pending():
    before = ["", "EX", "4.00", ""]
    rows = [
        ["Student", "ID", "Section", "Essay (1)", "Work (2)"],
        ["    Points Possible", "", "", "5.00", "20.00"],
    ]
    rows += [[", ".join(name.split()[::-1]), str(n), "A", "1.00", before[n]] for n, name in enumerate(NAMES)]
    write_csv("sheet.csv", rows)
    run("export canvas sheet.csv --column work -o up.csv")
    assert changed_columns(rows, read_csv("up.csv")) == {"Work (2)"}
    assert [row[-1] for row in read_csv("up.csv")[2:]] == ["20.00", "EX", "4.00", ""]


def test_the_feedback_zip_has_names_that_moodle_takes(book):
    book.record(SINE, graded("x", name="~Sample_Five/..", ids={"moodle": "99"}))
    assert HELD in run("export feedback -o feedback.zip")
    with zipfile.ZipFile("feedback.zip") as archive:
        folders = [name.split("/")[0].split("_") for name in archive.namelist()]
    assert sorted(parts[1:] for parts in folders) == [
        [n, "assignsubmission", "file"] for n in ("70", "71", "99")
    ]
    assert not any(parts[0].startswith((".", "~")) for parts in folders)


def test_the_term_sheet_weighs_labs_and_keeps_names_as_text(book):
    other, formula = SINE.model_copy(update={"name": "lab3-vertebral"}), '=HYPERLINK("x")'
    for one in (handed_in(0, 40), handed_in(2, 80), graded(formula, "a", 80)):
        book.record(other, one)
    Path("course.yaml").write_text("labs: {sine: {weight: 3}, lab3: , lab4: }\nscale: {points: 10}")
    assert "not in the total: lab4-autoencoder" in run("export term -o term.xlsx")
    page = openpyxl.load_workbook("term.xlsx").active
    rows = {row[0]: row[2:] for row in page.values}
    assert rows[GOOD] == (10, 6, 90, 9, None)
    assert rows[HELD] == (None, 10, None, None, "sine")
    assert rows[formula] == (0, 10, 25, 2.5, None)
    assert all(cell.data_type != "f" for cell in page["A"])
    run("export term -o term.csv")
    assert [f"'{formula}", "", "0", "10", "25", "2.5", ""] in read_csv("term.csv")
    assert ".xlsx or .csv" in run("export term -o term.ods", 2)
