import os
import tarfile
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake import files as files_module
from grader.intake import limits, read_class, single
from grader.intake.archives import member
from tests.fuzzing import seeded
from tests.intake.making import CODE, OTHER, notebook, saved, tarred, tree, zipped

JUNK = {
    "__MACOSX/._a.py": "\0",
    ".ipynb_checkpoints/a-checkpoint.ipynb": notebook(OTHER),
    "venv/lib/b.py": OTHER,
    "my env/pyvenv.cfg": "",
    "my env/bin/c.py": OTHER,
    "~$report.docx": "",
}


@pytest.fixture
def one(read):
    """Reads one student's files beside a classmate's, who must be untouched."""

    def one(files):
        found = read(
            {f"sample-01/{name}": content for name, content in files.items()} | {"sample-02.py": CODE}
        )
        assert (found["sample-02"].entry, found["sample-02"].doubt, len(found)) == ("sample-02.py", None, 2)
        return found["sample-01"]

    return one


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({"run.py": "from nets.mlp import Net", "nets/mlp.py": CODE, "test_run.py": OTHER}, "run.py"),
        ({"a.R": "source('b.R')", "b.R": "f <- function() nnet(x)"}, "a.R"),
        ({"ЛР №3.ipynb": notebook(), "ЛР №2.ipynb": notebook(OTHER)}, "ЛР №3.ipynb"),
        ({"mine.ipynb": notebook(), "lab2.ipynb": notebook(OTHER)}, "mine.ipynb"),
        ({"Untitled1.ipynb": notebook(OTHER), "work.ipynb": notebook()}, "work.ipynb"),
        ({"lab3.ipynb": notebook('LAB = "lab3-vertebral"'), "mine.py": CODE}, "mine.py"),
        ({"a.ipynb": notebook(), "a.py": "get_ipython()\n" + CODE}, "a.ipynb"),
        ({"a.ipynb": notebook(), "a (1).ipynb": notebook("# again\n" + CODE)}, "a (1).ipynb"),
        ({"a.zip": zipped({"b.tar": tarred({"c/d.py": CODE}, "w")})}, "c/d.py"),
    ],
)
def test_the_real_program_is_taken(one, files, entry):
    found = one(files)
    assert (found.entry, found.doubt, found.problem) == (entry, None, None)


def test_a_true_tie_is_the_teachers_call(one):
    found = one({"a.ipynb": notebook(), "b.ipynb": notebook(OTHER)})
    assert found.entry and "b.ipynb, a.ipynb" in str(found.doubt)


def test_a_module_is_not_silently_graded_for_a_broken_notebook(one):
    assert "cut short" in str(one({"a.ipynb": notebook()[:-20], "helpers.py": CODE}).doubt)


def test_junk_is_left_out_and_not_entered(one, monkeypatch):
    entered, scandir = [], os.scandir
    monkeypatch.setattr(files_module.os, "scandir", lambda path: entered.append(str(path)) or scandir(path))
    assert one(JUNK | {"a.py": CODE}).files == ("a.py",)
    assert not [path for path in entered if Path(path).name in ("venv", "bin", "__MACOSX")]
    assert one(
        {"a.zip": zipped({f"w/{name}": text for name, text in (JUNK | {"a.py": CODE}).items()})}
    ).files == ("w/a.py",)


def test_a_folder_that_is_also_an_environment_keeps_its_work(one):
    files = {
        "pyvenv.cfg": "",
        "bin/activate_this.py": OTHER,
        "Lib/a.py": OTHER,
        "a.py": CODE,
        "src/b.txt": "",
    }
    assert one(files).files == one({"a.zip": zipped(files)}).files == ("a.py", "src/b.txt")


def test_a_heap_of_code_is_not_read_to_its_end(one, monkeypatch):
    monkeypatch.setattr(limits, "CODE_MB", 1)
    heap = {f"{n}.py": f"x = '{'x' * 900_000}'" for n in range(5)}
    assert one({"a.py": CODE, "0.py": heap["0.py"]}).doubt is None
    assert "too much code" in str(one({"0.py": CODE} | {f"data/{k}": v for k, v in heap.items()}).doubt)


def test_an_archive_beside_the_code_stays_packed_and_a_report_beside_an_archive_counts(one):
    assert one({"a.py": CODE, "photos.zip": zipped({"1.png": ""})}).files == ("a.py", "photos.zip")
    assert one({"r.pdf": "", "work.zip": zipped({"a.py": CODE})}).files == ("a.py", "r.pdf")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Образец/лаб работа.py", e) for e in ("cp866", "cp1251", "utf-8")]
    + [("Ejemplo/regresión.py", "cp437")],
)
def test_names_in_a_zip_that_does_not_state_its_encoding(one, name, encoding):
    raw = name.encode(encoding)
    stand_in = "x" * len(raw)
    assert one({"a.zip": zipped({stand_in: CODE}).replace(stand_in.encode(), raw)}).entry == name


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


@pytest.mark.parametrize(
    ("files", "reason", "pending"),
    [
        ({"a.pdf": ""}, "write-up but no code", False),
        ({"a.docx": ""}, "write-up but no code", False),
        ({"a.m": ""}, "MATLAB", False),
        ({"a.png": ""}, "no program among a.png", False),
        ({"a.ipynb": notebook()[:-20]}, "cut short", False),
        ({"a.rar": ""}, "RAR", True),
        ({"a.zip": "PK\3\4 no"}, "damaged", True),
        ({"a.zip": zipped({"../../sample-02.py": CODE})}, "leads outside", True),
        ({"a.zip": zipped({link("a.py"): "../b.py"})}, "is a link", True),
        ({"a.tgz": tarred({"a.py": None})}, "is a link", True),
    ],
)
def test_nothing_to_run_has_a_reason(one, files, reason, pending):
    found = one(files)
    assert (found.entry, bool(found.doubt)) == (None, pending)
    assert reason in str(found.problem)


def test_a_path_out_of_a_folder_in_the_classes_archive_costs_only_its_owner(read, tmp_path):
    found = read(saved(tmp_path, "c.zip", zipped({"a/../b/x.py": OTHER, "b/x.py": CODE, "../y.py": OTHER})))
    assert "leads outside" in str(found["a"].problem) and "../y.py" in read.notes
    assert (found["b"].folder / "x.py").read_text(encoding="utf-8") == CODE


@pytest.mark.skipif(os.name == "nt", reason="making links needs a privilege")
def test_a_link_in_a_folder_is_named_and_not_followed(read, tmp_path):
    folder = tree(tmp_path / "c", {"a/x.py": CODE, "b/x.py": OTHER})
    (folder / "a" / "data").symlink_to(folder / "b")
    found = read(folder)["a"]
    assert found.files == ("x.py",) and "data is a link" in str(found.doubt)


def test_bombs(one, monkeypatch):
    monkeypatch.setattr(limits, "NOTEBOOK_MB", 1)
    monkeypatch.setattr(limits, "HAND_IN_MB", 4)
    monkeypatch.setattr(limits, "HAND_IN_FILES", 50)
    zeros = bytes(1 << 20)
    assert "times its packed size" in str(one({"a.zip": zipped({"a.py": 2 * zeros})}).problem)
    for bomb in (
        {"a.zip": zipped({f"{n}.zip": zipped({"a": zeros, "b": zeros}) for n in range(3)})},
        {"a.zip": zipped({f"{n}.py": "" for n in range(51)})},
        {"a.tgz": tarred({"a.py": 5 * zeros})},
        {"a.tgz": tarred({"1" * 1_000_000: ""})},
    ):
        assert "over the limit" in str(one(bomb).problem)


def test_2000_photos(one):
    found = one({"a.zip": zipped({"a.py": CODE} | {f"cats/{n}.jpg": "x" for n in range(2000)})})
    assert (len(found.files), found.doubt) == (2001, None)


def test_ones_own_file_agrees_with_the_batch(one, tmp_path):
    files = {"a.py": "import b", "b.py": CODE, "photos/1.png": "", "Отчёт.docx": ""}
    folder, batch = tree(tmp_path / "own", files), one(files)
    for path in (folder, folder / "a.py", saved(tmp_path, "own.zip", zipped(files))):
        found = single(path)
        assert (found.entry, found.digest, found.write_ups) == ("a.py", batch.digest, ("Отчёт.docx",))


def test_a_crowded_folder_gives_only_what_the_code_names(tmp_path):
    code = "import b\nread('/content/drive/corpus.txt')\nopen(f'digit_{n}.png')\n"
    own = {
        "a.py": code,
        "b.py": "load('my photos/x')",
        "corpus.txt": "",
        "digit_1.png": "",
        "my photos/1.jpg": "",
        "a.pdf": "",
    }
    folder = tree(
        tmp_path / "Downloads", own | {"tax.pdf": "", "c.py": CODE, "films/1.avi": "", "me.png": ""}
    )
    assert set(single(folder / "a.py").files) == set(own)


PIECES = [
    "..",
    ".",
    "/",
    "\\",
    "C:",
    "con",
    "NUL.txt",
    "a",
    "A",
    " ",
    "\0",
    "\n",
    "я" * 150,
    ".py",
    ".zip",
    "и\u0306",
]
PIECES += ["_1_assignsubmission_file", "_12_3456_", "_"]
NAMES = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=8).map("".join)


@seeded
@given(NAMES)
def test_every_name_becomes_one_that_is_safe_everywhere(name):
    for part in member(name + "\udc80", 0, "", None).parts + member(name, 0, "", None).parts:
        assert (
            0 < len(part.encode()) <= 255 and part[-1] not in ". " and set(part).isdisjoint('/\\:\0\n*?"<>|')
        )
        assert part.lower().partition(".")[0] not in ("con", "nul")


@pytest.mark.filterwarnings("ignore:Duplicate name")
@seeded
@given(names=st.lists(NAMES, min_size=1, max_size=5), pack=st.sampled_from([zipped, tarred]), data=st.data())
def test_no_archive_escapes_or_stops_the_class(tmp_path_factory, names, pack, data):
    archive = bytearray(pack(dict.fromkeys(names, CODE)))
    for place in data.draw(st.lists(st.integers(0, len(archive) - 1), max_size=3)):
        archive[place] = data.draw(st.integers(0, 255))
    root = tmp_path_factory.mktemp("fuzz")
    inner = {"a/x.zip": bytes(archive), "b/x.py": CODE} | {f"a/{name}": CODE for name in names[3:]}
    found = read_class(saved(root, "c.zip", zipped(inner)), root / "deep" / "work")
    a, b = found.submissions
    assert (a.entry or a.problem) and b.files == ("x.py",) and found.model_dump_json()
    assert all((a.folder / name).is_file() for name in a.files)
    written = {path for path in root.rglob("*") if path.is_file() and path.suffix != ".json"} - {
        root / "c.zip"
    }
    assert all(a.folder in path.parents or b.folder in path.parents for path in written)


NUMBERS = st.sampled_from(
    ["-1", "-512", "0", "3", "600", "1e9", "9" * 30, "nan", "", "0,3,10,2", "5,-1", "a"]
)
KEYS = ["size", "mtime", "path", "hdrcharset"]
KEYS += [f"GNU.sparse.{key}" for key in ("size", "realsize", "map", "major", "minor", "offset", "numbytes")]


@seeded
@given(
    headers=st.dictionaries(st.sampled_from(KEYS), NUMBERS, max_size=4), kind=st.sampled_from(b"01257SxgL")
)
def test_no_tar_header_stops_the_class(tmp_path_factory, headers, kind):
    """A header has a checksum, so changed bytes never get this far."""
    info = tarfile.TarInfo("a.py")
    info.size, info.pax_headers, info.type = len(CODE), headers, bytes([kind])
    archive = info.tobuf() + CODE.encode().ljust(2048, b"\0")
    root = tmp_path_factory.mktemp("fuzz")
    a, b = read_class(tree(root / "class", {"a.tar": archive, "b.py": CODE}), root / "work").submissions
    assert (a.entry or a.problem) and b.entry
