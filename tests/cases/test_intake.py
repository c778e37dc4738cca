"""From the archive that an LMS gives to the grades, with no file touched by hand."""

import re
from urllib.parse import unquote

import pytest

from tests.cases.work import TRAIN, Graded, grader, notebook
from tests.intake.making import docx, pdf, saved, tarred, tree, zipped
from tests.sandbox.helpers import CONFINED

WORDS = [f"word{a}{b}" for a in "abcdefgh" for b in "klmnopqr"]
ROSTER = """Список группы

№;ФИО;Зачётка
1;Образцов Пётр Первый;21-017
2;Примерова Анна;21-020
3;Пробный Лев;21-031
"""


def in_cp866(files):
    """As Windows packs a folder: the names are in its own code page, and the archive does not say so."""
    stand_ins = {name: chr(ord("A") + n) * len(name) for n, name in enumerate(files)}
    archive = zipped({stand_ins[name]: content for name, content in files.items()})
    for name, stand_in in stand_ins.items():
        archive = archive.replace(stand_in.encode(), name.encode("cp866"))
    return archive


@pytest.fixture(scope="module")
def moodle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    junk = {"__MACOSX/._a.py": "", "лаб/.ipynb_checkpoints/a.ipynb": notebook("1"), "лаб/venv/lib/b.py": ""}
    work = {"лаб/моя работа.ipynb": notebook("open('мой ряд.txt')", TRAIN), "лаб/мой ряд.txt": ""}
    files = {
        "Петр Образцов_41_assignsubmission_file/работа.zip": in_cp866(junk | work),
        "Петр Образцов_41_assignsubmission_file/Отчёт.docx": docx(" ".join(WORDS)),
        "Анна Примерова_42_assignsubmission_file/a.py": TRAIN,
        "Анна Примерова_42_assignsubmission_file/report.pdf": pdf(" ".join(WORDS)),
        "Sample Stranger_43_assignsubmission_file/a.py": TRAIN,
        "Sample Stranger_43_assignsubmission_file/b.py": TRAIN + "answer = fit(np.cos)",
    }
    return saved(folder, "NN-Лаб-7.zip", zipped(files)), saved(folder, "группа.csv", ROSTER.encode("cp1251"))


def test_a_dry_run_shows_the_matches_and_writes_nothing(moodle, tmp_path):
    said = grader(
        "grade", moodle[0], "--lab", "sine", "--roster", moodle[1], "--dry-run", "--out", tmp_path / "out"
    )
    assert re.search(r"Образцов Пётр Первый\W+7\W+лаб/моя работа.ipynb", said) and "Moodle" in said
    assert "not on the roster: Sample Stranger" in said and "no hand-in: Пробный Лев" in said
    assert not list(tmp_path.iterdir())


def test_moodles_archive_with_write_ups(moodle, confinement, tmp_path):
    graded = Graded(tmp_path, moodle[0], confinement, "--roster", moodle[1])
    assert {
        student: (one["run"], one["score"], one["pending"]) for student, one in graded.results.items()
    } == {
        "Образцов Пётр Первый": ("finished", 90, False),
        "Примерова Анна": ("finished", 90, False),
        "Пробный Лев": ("missing", 0, False),
        "Sample Stranger": ("finished", graded["Sample Stranger"]["score"], True),
    }
    assert "a.py" in graded.check("Sample Stranger", "hold.hand-in")["message"]
    page = (graded.file.parent / "index.html").read_text(encoding="utf-8")
    links = re.findall(r'href="(write-ups/[^"]+)"', page)
    assert sorted((graded.file.parent / unquote(link)).read_bytes()[:4] for link in links) == [
        b"%PDF",
        b"PK\3\4",
    ]


@pytest.mark.parametrize(
    ("name", "pack", "files", "layout"),
    [
        ("submissions.zip", zipped, ["onesample_51_9001_a.py", "twosample_LATE_52_9002_a.py"], "Canvas"),
        ("nn-submissions.tar.gz", tarred, ["nn-onesample/a.py", "nn-twosample/a.py"], "Git clones"),
    ],
)
def test_other_layouts_are_recognised(tmp_path, name, pack, files, layout):
    archive = saved(tmp_path, name, pack(dict.fromkeys(files, TRAIN)))
    roster = saved(tmp_path, "roster.csv", "Name,Variant\nSample One,1\nSample Two,2\n")
    said = grader("grade", archive, "--lab", "sine", "--roster", roster, "--dry-run")
    assert layout in said and re.search(r"Sample One\W+1\W+a.py.*\n.*Sample Two\W+2\W+a.py", said)


@pytest.mark.parametrize("sandbox", CONFINED)
def test_a_30_mb_notebook_and_2000_photos(tmp_path, sandbox):
    picture = {"output_type": "display_data", "data": {"image/png": "A" * (30 << 20)}, "metadata": {}}
    count = "import os\nassert len(os.listdir('photos')) == 2000\n"
    work = {
        "large.ipynb": notebook({"cell_type": "code", "source": TRAIN, "outputs": [picture]}),
        "photos.zip": zipped(
            {"a.py": count + TRAIN} | {f"photos/{n}.jpg": bytes(20_000) for n in range(2000)}
        ),
    }
    graded = Graded(tmp_path, work, sandbox)
    assert graded.outcome("large") == graded.outcome("photos") == ("finished", "passed", False)


def test_beyond_the_limits_nothing_is_read(tmp_path):
    folder = tree(tmp_path / "class", {"sample-01/a.py": TRAIN, "sample-02.py": TRAIN})
    with (folder / "sample-01" / "model.h5").open("wb") as file:
        file.truncate(1025 << 20)
    said = grader("grade", folder, "--lab", "sine", "--dry-run")
    assert re.search(r"sample-01.*over the limit of 1024 MB", said) and "sample-02.py" in said
