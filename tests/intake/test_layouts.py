from datetime import UTC, datetime

import pytest
from dulwich import porcelain
from dulwich.objects import Commit, Tree
from rich.console import Console

from grader.errors import GraderError
from grader.intake import read_class, read_program, shelf
from grader.reports import preview
from tests.intake.making import CODE, OTHER, notebook, saved, tarred, tree, zipped

CLASS = {"sample-01.py": CODE, "sample-01.docx": "", "sample-02/src/lab.py": OTHER, "sample-02/data.csv": "1"}


@pytest.mark.parametrize("wrapper", ["", "lab 3/"])
@pytest.mark.parametrize(("name", "pack"), [("c.zip", zipped), ("c.tar.gz", tarred)])
def test_an_archive_gives_what_its_folder_does(read, tmp_path, name, pack, wrapper):
    plain = read(CLASS)
    assert {s: (one.entry, one.files) for s, one in plain.items()} == {
        "sample-01": ("sample-01.py", ("sample-01.docx", "sample-01.py")),
        "sample-02": ("src/lab.py", ("data.csv", "src/lab.py")),
    }
    assert read(saved(tmp_path, name, pack({wrapper + k: v for k, v in CLASS.items()}))) == plain


def test_a_class_of_one(read, tmp_path):
    assert list(read({"sample-01/lab.py": "import model", "sample-01/model.py": CODE})) == ["sample-01"]
    assert read(saved(tmp_path, "alone/sample-02.py", CODE))["sample-02"].entry == "sample-02.py"


@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(read, tmp_path, joint):
    files = {
        f"Образец Первый_4821_assignsubmission_file{joint}лаб_2.ipynb": notebook(),
        f"Образец Первый_4821_assignsubmission_onlinetext{joint}onlinetext.html": "<p>",
        f"Участник_77_assignsubmission_file{joint}a.py": CODE,
    }
    found = read(saved(tmp_path, "c.zip", zipped(files)))
    first = found["Образец Первый"]
    assert (read.intake.layout, set(found)) == ("moodle", {"Образец Первый", "Participant 77"})
    assert (first.entry, first.files) == ("лаб_2.ipynb", ("onlinetext.html", "лаб_2.ipynb"))
    assert first.ids == {"moodle": "4821", "moodle_folder": "Образец Первый_4821_assignsubmission_file"}


def test_a_moodle_groups_work_is_each_members(read):
    sheet = "Identifier,Full name,Group\nParticipant 5,Sample One,Team A\nParticipant 6,Sample Two,Team A\n"
    found = read({"Team A_7_assignsubmission_file/a.py": CODE}, sheet + "Participant 7,Sample Three,Team B\n")
    assert {name: one.entry for name, one in found.items()} == {
        "Sample One": "a.py",
        "Sample Two": "a.py",
        "Sample Three": None,
    }


def test_canvas(read):
    found = read(
        {
            "onesample_50211_9930412_lab-1.ipynb": notebook("import model"),
            "onesample_50211_9930413_model-2.py": CODE,
            "twosample_LATE_50212_9930977_lab_2_1000_final.py": CODE,
            "threesample_50213_text.html": "",
            "LATE_anon_k3Xp9_9930412_a.py": CODE,
        }
    )
    assert read.intake.layout == "canvas"
    assert {name: (one.files, one.late, one.ids.get("canvas")) for name, one in found.items()} == {
        "onesample": (("lab-1.ipynb", "model.py"), False, "50211"),
        "twosample": (("lab_2_1000_final.py",), True, "50212"),
        "threesample": (("text.html",), False, "50213"),
        "anon_k3Xp9": (("a.py",), True, None),
    }


def clone(folder):
    with porcelain.init(tree(folder, {"lab.py": CODE})) as repo:
        commit = Commit()
        commit.tree, commit.message = Tree().id, b"Hand in"
        commit.author = commit.committer = b"Sample <sample@example.org>"
        commit.author_time = commit.commit_time = 1_800_000_000
        commit.author_timezone = commit.commit_timezone = 0
        repo.object_store.add_objects([(Tree(), None), (commit, None)])
        repo.refs[b"HEAD"] = commit.id


@pytest.mark.parametrize(
    ("folder", "slug", "roster"),
    [
        ("nn-hw-submissions", "nn-hw", None),
        ("nn-hw_submissions_2027_02_10_T_09_15_00", "nn-hw", None),
        ("clones", "nn-lab3", None),
        ("clones", "nn-hw", "username\nsample-a\nsample-b\n"),
    ],
)
def test_clones(read, tmp_path, folder, slug, roster):
    for login in ("sample-a", "sample-b"):
        clone(tmp_path / "all" / folder / f"{slug}-{login}")
    found = read(tmp_path / "all", roster)
    assert (read.intake.layout, list(found)) == ("clones", ["sample-a", "sample-b"])
    assert found["sample-a"].files == ("lab.py",)
    assert found["sample-a"].submitted_at == datetime.fromtimestamp(1_800_000_000, UTC)


def test_a_student_cannot_pose_as_another_through_a_folders_name(read):
    found = read({"sample-01/sample-02_5_assignsubmission_file/a.py": CODE, "sample-02/a.py": OTHER})
    assert read_program(found["sample-02"]).code == (OTHER,)


def test_an_earlier_attempts_files_stay_and_unchanged_ones_are_not_read_again(read, tmp_path, monkeypatch):
    folder = tree(tmp_path / "c", {"a.py": CODE})
    first = read(folder)["a"]
    second = read(tree(folder, {"a.py": OTHER}))["a"]
    assert (read_program(first).code, read_program(second).code) == ((CODE,), (OTHER,))
    monkeypatch.setattr(shelf, "content_hash", None)
    assert read(folder)["a"] == second


def test_grades_kept_in_the_class_folder_are_no_student(tmp_path):
    tree(tmp_path, {"a.py": CODE, "b.py": OTHER, "notes.txt": ""})
    for _run in range(2):
        found = read_class(tmp_path, tmp_path / "grades" / "work")
        assert [one.student for one in found.submissions] == ["a", "b"]
    assert "notes.txt" in str(found.notes[0])


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("c.zip", zipped(CLASS)[:-40], "damaged"),
        ("c.tgz", tarred(CLASS)[:-40], "damaged"),
        ("c.rar", "Rar!", "not a folder, a zip or a tar"),
        ("c.zip", zipped({"readme.txt": ""}), "no hand-ins"),
    ],
    ids=range(4),
)
def test_what_is_no_class(read, tmp_path, name, content, reason):
    with pytest.raises(GraderError, match=reason):
        read(saved(tmp_path, name, content))


def test_preview_shows_names_as_text(read):
    read({"[bold]a.py": "VARIANT = 3"}, "Name,Variant\nSample Absent,5\n")
    console = Console(record=True, width=150)
    console.print(preview.table(read.intake))
    shown = console.export_text()
    assert all(text in shown for text in ("[bold]a.py", "3 (from the file)", "Nothing was handed in"))
