import unicodedata

import openpyxl
import pytest

from grader.errors import GraderError
from grader.intake.dates import read_time
from grader.intake.roster import read_roster
from grader.tables import read_table
from tests.intake.making import CODE, OTHER, saved

ROSTER = """ФИО,Группа,Номер зачётной книжки
Образцов Пётр Первый,ИВТ-1,21-017
Примерова Анна Вторая,ИВТ-1,21-020
"""
SHEET = "Идентификатор,Полное имя,Адрес электронной почты,Последнее изменение (ответ)\n"


def people(path):
    return [(person.name, person.group, person.variant) for person in read_roster(path)]


@pytest.mark.parametrize(
    "content",
    [
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1251"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        "\ufeffСписок группы, 2027\n\n" + ROSTER.replace("\n", "\n,,\n") + "Итого: 2\n",
        "```csv\n" + ROSTER.replace("Первый", "Первый\0") + "```\n",
        unicodedata.normalize("NFD", ROSTER).replace(" ", "\xa0"),
        "sep=|\n" + ROSTER.replace(",", "|"),
        (
            "№,Фамилия,Имя,Отчество,Group,№ варианта\n1,Образцов,Пётр,Первый,ИВТ-1,7.0\n"
            "2,Примерова,Анна,Вторая,ИВТ-1,Вариант 0"
        ),
    ],
    ids=range(7),
)
def test_a_roster_as_people_save_it(tmp_path, content):
    expected = [("Образцов Пётр Первый", "ИВТ-1", 7), ("Примерова Анна Вторая", "ИВТ-1", 0)]
    assert people(saved(tmp_path, "r.csv", content)) == expected


def test_a_workbook_with_a_sheet_for_each_group(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name in ("Sample One", "Sample Two", "Sample One"):
        sheet = book.create_sheet()
        for row in (["Spring term"], [], [None, "Student", "Record book"], [None, name, 210014.0]):
            sheet.append(row)
    book.save(tmp_path / "r.xlsx")
    assert people(tmp_path / "r.xlsx") == [("Sample One", "", 4), ("Sample Two", "", 4)]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "is empty"),
        ("a,b\n1,2\n", "no column of students"),
        ("Name,Variant\n", "lists no students"),
        ("Name,Variant\nSample,three\n", "row 2: the variant “three”"),
        ("Name,Variant\nSample,-1\n", "row 2: the variant “-1”"),
        ("Name;Record book\nSample;2,10017E+11\n", "last digit is lost"),
        ("Name,Submitted\nSample,01/02/2027 10:00\n", "only one way"),
        (b"\xd0\xcf\x11\xe0", "not a CSV or XLSX"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, content, reason):
    with pytest.raises(GraderError, match=reason):
        read_roster(saved(tmp_path, "r.csv", content))


@pytest.mark.parametrize(
    "text",
    [
        "Wednesday, 10 February 2027, 9:14 PM",
        "среда, 10 февраля 2027, 21:14",
        "10.02.2027 21:14",
        "2027-02-10 21:14",
    ],
)
def test_times(text):
    assert read_time(text).isoformat() == "2027-02-10T21:14:00"


@pytest.mark.parametrize(
    "folder",
    [
        "пЕтр первый ОБРАЗЦОВ",
        unicodedata.normalize("NFD", "Образцов_Пётр"),
        "Образцов П.П.",
        "Oбразцов Петр",
        "ОбразцовПетрПервый",
        "Образцов Пётр Первый лаб 3",
        "Образцов Пётр ИВТ-1 лаб 3",
        "21-017",
    ],
)
def test_one_name_in_many_spellings(read, folder):
    found = read({f"{folder}/a.py": CODE, "sample-09.py": CODE}, ROSTER)
    assert {name: (one.entry, one.variant, one.doubt) for name, one in found.items()} == {
        "Образцов Пётр Первый": ("a.py", 7, None),
        "Примерова Анна Вторая": (None, 0, None),
        "sample-09": ("sample-09.py", None, None),
    }
    assert "not on the roster: sample-09" in read.notes and "no hand-in: Примерова" in read.notes


@pytest.mark.parametrize("name", ["Образцов", "obraztsov_petr", "Обрасцов Пётр", "Образцова Анна"])
def test_a_doubtful_match_is_reported_and_can_be_settled(read, name):
    found = read({f"{name}.py": CODE}, "Name,Variant\nОбразцов Пётр,7\n")
    assert found[name].variant is None and found["Образцов Пётр"].folder is None
    assert all(one.doubt and "Образцов" not in str(one.doubt) for one in found.values())
    assert f"“{name}” may be that of Образцов Пётр" in read.notes
    settled = read({f"{name}.py": CODE}, f"Name,Variant,Folder\nОбразцов Пётр,7,{name}\n")
    assert [(s, one.variant, one.doubt) for s, one in settled.items()] == [("Образцов Пётр", 7, None)]


def test_numbered_names_are_not_alike(read):
    found = read({"sample-01.py": CODE, "sample-03.py": CODE}, "Name\nsample-01\nsample-02\n")
    assert [one.doubt for one in found.values()] == [None] * 3


def moodle(*pairs):
    return {f"{name}_{n}_assignsubmission_file/a.py": f"{CODE}# {n}" for name, n in pairs}


def test_a_roster_with_a_worksheet(read):
    sheet = (
        SHEET
        + 'Участник41,Пётр Образцов,a@example.org,"среда, 10 февраля 2027, 09:14"\n'
        + "Участник42,Анна Примерова,,-\n"
    )
    found = read(moodle(("Участник", 41)), [sheet, ROSTER])
    first = found["Образцов Пётр Первый"]
    assert (len(found), first.entry, first.variant, first.submitted_at.hour) == (2, "a.py", 7, 9)
    assert (
        read(moodle(("Пётр Образцов", 91)), [sheet, ROSTER], lab="lab4")[first.student].submitted_at is None
    )


def test_canvas_and_classroom_rosters(read):
    canvas = (
        'Student,ID,Section,Lab (7)\n  Points Possible,,,10\n"One, Sample",51,A,\n"Student, Test",52,A,\n'
    )
    assert list(read({"renamed_51_9000_a.py": CODE}, canvas)) == ["One, Sample"]
    classroom = '"identifier","github_username","github_id","name"\n"Sample Two","two-gh","1",""\n'
    assert list(read({"two-gh/a.py": CODE}, classroom)) == ["Sample Two"]


def test_a_key_lasts_from_lab_to_lab_and_when_a_roster_comes(read):
    [key] = read(moodle(("Пётр Образцов", 41)), lab="lab1")
    assert read(moodle(("Пётр Образцов", 77)), ROSTER, lab="lab2")[key].variant == 7
    assert read({"Образцов Пётр Первый.py": CODE}, ROSTER.replace("017", "018"))[key].variant == 8


def test_namesakes_never_merge(read):
    def sheet(a, b):
        return (
            SHEET
            + f"Участник{a},Образец Первый,a@example.org,-\nУчастник{b},Образец Первый,b@example.org,-\n"
        )

    first = read(moodle(("Образец Первый", 1), ("Образец Первый", 2)), sheet(1, 2), lab="lab1")
    second = read(moodle(("Образец Первый", 8)), sheet(9, 8), lab="lab2")
    assert list(first) == list(second) == ["Образец Первый (a@example.org)", "Образец Первый (b@example.org)"]
    assert [one.entry for one in second.values()] == [None, "a.py"]
    [unknown] = read(moodle(("Образец Первый", 30)), lab="lab3").values()
    assert unknown.student not in first and unknown.doubt


def test_namesakes_with_nothing_to_tell_them_apart_wait_for_the_teacher(read):
    hand_ins = moodle(("Sample One", 1), ("Sample One", 2))
    assert len(read(hand_ins)) == 2
    found = read(hand_ins, "Name,Record book\nSample One,11\nSample One,12\n")
    assert len(found) == 4 and all(one.doubt for one in found.values())


def test_namesakes_on_the_rosters_of_two_groups(read):
    first = read({"Sample One.py": CODE}, "Name,Group,Record book\nSample One,A,11\n")
    second = read({"Sample One.py": OTHER}, "Name,Group,Record book\nSample One,B,12\n")
    assert (list(first), list(second)) == (["Sample One"], ["Sample One (12)"])


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("a;b\n1,5;2\n1 234,5;3\n?;4\n", [1.5, 1234.5, None]),
        ('a,b\n"1,234.5",2\n"1,234",3\n', [1234.5, 1234]),
        ("a\n1,5\n2,25\n", [1.5, 2.25]),
        ("a b\n1.5  2\n3 4\n", [1.5, 3]),
        ("My data\n\na,b\n1.234,2\n-1e3,3\n", [1.234, -1000]),
    ],
)
def test_numbers_in_a_table(tmp_path, content, values):
    table = read_table(saved(tmp_path, "t.csv", content))
    assert table.numbers(table.find("A")) == values


def test_a_comma_that_could_be_either_is_not_guessed(tmp_path):
    with pytest.raises(GraderError, match="row 2: the comma in “1,234”"):
        read_table(saved(tmp_path, "t.csv", 'a,b\n"1,234",2\n')).numbers(0)
