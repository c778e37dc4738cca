"""A term from the course file to the grades in the LMS, through the command line alone."""

import shutil
import zipfile

import pytest

from grader.rubric import BUILT_IN
from tests.term.commands import changed_columns, edit, read_csv, run, write_csv

ORDINALS = """Первый Второй Третий Четвёртый Пятый Шестой Седьмой Восьмой Девятый Десятый Одиннадцатый
Двенадцатый Тринадцатый Четырнадцатый Пятнадцатый Шестнадцатый Семнадцатый Восемнадцатый Девятнадцатый
Двадцатый Тридцатый Сороковой Пятидесятый Сотый Тысячный"""
NAMES = [f"Образец {word}" for word in ORDINALS.split()]
LATE, EXCUSED, RESUBMITS, MARKED, ROUGH, ABSENT, *OTHERS = range(len(NAMES))

PROGRAM = '''"""{prose}"""
import matplotlib.pyplot as plt
import numpy as np

x = np.linspace({low}, {high}, 200)[:, None]
y = {formula}
weights, biases = np.ones((1, 30)), np.linspace({low}, {high}, 30)
hidden = np.tanh(x @ weights + biases)
output = {strength} * np.linalg.solve(hidden.T @ hidden + 1e-4 * np.eye(30), hidden.T @ y)
plt.plot(x, hidden @ output)
answer = {{"layers": [(weights, biases, "tanh"), (output, np.zeros(1), "linear")]}}
reported = {{"architecture": [1, 30, 1], "loss": np.mean((hidden @ output - y) ** 2), "test": (x, y)}}
'''
PROSE = """Скрытый слой состоит из тридцати нейронов, ступеньки которых равномерно расставлены по отрезку.
Веса выходного слоя найдены методом наименьших квадратов с небольшим штрафом. На графике видно, что сеть
повторяет функцию на всём отрезке, а ошибка заметнее всего у его концов, где нейронов не хватает. Значит,
одного скрытого слоя для такой задачи вполне достаточно."""


def program(lab, strength=1):
    """Its mean squared error on the sine is about (1 - strength)² / 2."""
    formula, reach = {"sine": ("np.sin(x)", 10), "bowl": ("x**2", 3)}[lab]
    return PROGRAM.format(prose=PROSE, formula=formula, low=-reach, high=reach, strength=strength)


def hand_ins(lab, *, resubmitted=False):
    work = {n: program(lab) for n in range(len(NAMES)) if n != ABSENT}
    if lab == "sine":
        work |= {ROUGH: program(lab, 0.8)} | (
            {} if resubmitted else {RESUBMITS: "import numpy as np\nnp.sine(1)"}
        )
    return work


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)


class Moodle:
    HEADER = (
        *(
            "Идентификатор",
            "Полное имя",
            "Адрес электронной почты",
            "Статус",
            "Оценка",
            "Максимальная оценка",
        ),
        *("Оценка может быть изменена", "Последнее изменение (ответ)", "Последнее изменение (оценка)"),
        "Отзыв в виде комментария",
    )
    late_penalty = 20

    def download(self, lab, archive, *, resubmitted=False):
        work, first = hand_ins(lab, resubmitted=resubmitted), {"sine": 4800, "bowl": 5200}[lab]
        write_zip(archive, {f"{NAMES[n]}_{first + n}_assignsubmission_file/лаба.py": work[n] for n in work})
        times = dict.fromkeys(work, "вторник, 9 февраля 2027, 09:14")
        if lab == "sine":
            times |= dict.fromkeys((LATE, EXCUSED), "пятница, 12 февраля 2027, 10:00")
            times |= {RESUBMITS: "четверг, 11 февраля 2027, 00:05"} if resubmitted else {}
        rows = [
            (
                *(f"Участник{first + n}", name, f"sample-{n}@example.org", "Ответ" if n in work else "Нет"),
                *("", "10,00", "Да", times.get(n, "-"), "-", "Прежний отзыв" if n == OTHERS[0] else ""),
            )
            for n, name in enumerate(NAMES)
        ]
        write_csv(f"{lab}.csv", [self.HEADER, *rows])
        return f"{archive} --lab {lab} --roster {lab}.csv"

    def grades(self, lab):
        run(f"export moodle {lab}.csv --lab {lab} -o upload.csv")
        rows = read_csv("upload.csv")
        assert changed_columns(read_csv(f"{lab}.csv"), rows) <= {"Оценка", "Отзыв в виде комментария"}
        assert "Прежний отзыв" in rows[1 + OTHERS[0]][-1]
        assert not any("." in row[4] for row in rows)
        self.comments = [row[-1] for row in rows[1:]]
        return [float(row[4].replace(",", ".")) if row[4] else None for row in rows[1:]]


class Canvas:
    late_penalty = 10
    """Canvas gives no time, so it is one day's."""

    def download(self, lab, archive, *, resubmitted=False):
        late = {LATE: "_LATE", EXCUSED: "_LATE"} if lab == "sine" else {}
        files = {
            f"{NAMES[n].replace(' ', '').lower()}{late.get(n, '')}_{50200 + n}_{9930000 + n}_lab.py": text
            for n, text in hand_ins(lab, resubmitted=resubmitted).items()
        }
        write_zip(archive, files)
        header = [
            "Student",
            "ID",
            "SIS User ID",
            "SIS Login ID",
            "Section",
            "Sine (7731)",
            "Bowl (7732)",
            "Final Score",
        ]
        rows = [
            [name.replace(" ", ", "), 50200 + n, f"S{n}", f"sample-{n}", "НС-01", "", "", "0.00"]
            for n, name in enumerate(NAMES)
        ]
        write_csv(
            "canvas.csv", [header, ["    Points Possible", *[""] * 4, "10.00", "10.00", "(read only)"], *rows]
        )
        return f"{archive} --lab {lab} --roster canvas.csv"

    def grades(self, lab):
        run(f"export canvas canvas.csv --lab {lab} -o upload.csv")
        rows, column = read_csv("upload.csv"), {"sine": 5, "bowl": 6}[lab]
        assert changed_columns(read_csv("canvas.csv"), rows) <= {rows[0][column]}
        return [float(row[column]) if row[column] else None for row in rows[2:]]


@pytest.fixture(scope="module")
def rubrics(tmp_path_factory, confinement):
    """The teacher's copy of one of our labs, and a lab of their own with an oral defence."""
    folder = tmp_path_factory.mktemp("rubrics")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        shutil.copy(BUILT_IN / "sine.yaml", folder)
        run("new bowl --formula x**2 --domain -3 3")
        edit("bowl.yaml", "# defence", "defence")
        run(f"baseline bowl.yaml --seeds 2 -j 1 --sandbox {confinement}")
    return folder


@pytest.mark.parametrize("lms", [Moodle(), Canvas()], ids=["moodle", "canvas"])
def test_a_term(lms, rubrics, confinement, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(rubrics, tmp_path / "Нейронные сети"))
    roster = [(name, "НС-01", f"27{n:04}") for n, name in enumerate(NAMES)]
    write_csv("roster.csv", [("ФИО", "Группа", "Номер зачётной книжки"), *roster])
    run("--lang ru init sine.yaml bowl.yaml --roster roster.csv")
    dates = f"weight: 3\n    deadline: 10.02.2027\n    extensions: {{{NAMES[EXCUSED]}: 15.02.2027}}"
    edit("course.yaml", "weight: 1", dates)
    edit("course.yaml", "rate: 0%", "rate: 10%")
    edit("course.yaml", "sandbox: auto", f"sandbox: {confinement}")
    edit("course.yaml", "points: 100\n  # bands", "bands")

    first = lms.download("sine", "sine.zip")
    run(f"grade {first} -j 1")
    if isinstance(lms, Canvas):
        # With a flag and no time, only the teacher knows whether the extension was kept.
        assert lms.grades("sine")[EXCUSED] is None
        run(f"mark '{NAMES[EXCUSED]}' --accept")
    expected = [10.0] * len(NAMES)
    expected[LATE], expected[RESUBMITS], expected[ABSENT] = 10 - lms.late_penalty / 10, 0, None
    assert lms.grades("sine") == expected

    run(f"mark '{NAMES[MARKED]}' write-up 2,5 --comment 'Нет выводов.'")
    run(f"mark '{NAMES[MARKED]}' --comment 'Подойдите после пары.'")
    run(f"grade {lms.download('sine', 'sine-again.zip', resubmitted=True)} -j 1")
    expected[MARKED], expected[RESUBMITS] = 9.25, 10
    assert lms.grades("sine") == expected

    run(f"grade {lms.download('bowl', 'bowl.zip')} -j 1")
    assert lms.grades("bowl") == [None] * len(NAMES)
    run(f"mark '{NAMES[OTHERS[1]]}' defence fail --lab bowl")
    run("mark --everyone defence pass --lab bowl")
    assert lms.grades("bowl") == [
        None if n == ABSENT else 0 if n == OTHERS[1] else 10 for n in range(len(NAMES))
    ]

    # A stricter threshold runs no code, and the old archive does not undo the resubmission.
    edit("sine.yaml", "needs: {mse: {", "needs: {mse: {margin: 0, limit: 0.005}}  # ")
    monkeypatch.setattr("grader.runs.Runner.run", lambda *_: pytest.fail("a hand-in was run again"))
    run(f"grade {first}")
    grades = lms.grades("sine")
    assert 7 < grades[ROUGH] < 9
    expected[ROUGH] = grades[ROUGH]
    assert grades == expected
    if isinstance(lms, Moodle):
        assert "Подойдите после пары." in lms.comments[MARKED]
        run("export feedback --lab sine -o feedback.zip")
        with zipfile.ZipFile("feedback.zip") as pages, zipfile.ZipFile("sine.zip") as archive:
            folders = [{name.partition("/")[0] for name in one.namelist()} for one in (pages, archive)]
            page = pages.read(f"{NAMES[MARKED]}_{4800 + MARKED}_assignsubmission_file/report.html").decode()
        assert folders[0] == folders[1]
        assert "Нет выводов." in page
        assert [name for name in NAMES if name in page] == [NAMES[MARKED]]

    run("export term -o term.csv")
    term = {row[0]: row for row in read_csv("term.csv", delimiter=";")[1:]}
    assert len(term) == len(NAMES)
    assert [term[NAMES[n]][-2] for n in (OTHERS[0], OTHERS[1], ABSENT)] == ["5", "4", "2"]
