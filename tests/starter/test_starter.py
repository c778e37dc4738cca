"""The starter: what it says, and that it runs and finds its data with nothing of ours installed."""

import ast
import io
import json
import re
import tarfile
import urllib.request
from pathlib import Path
from urllib.parse import unquote

import nbformat
import numpy as np
import pytest
from click.testing import CliRunner

from grader import datasets, i18n
from grader.cli import cli
from grader.rubric import lab_names, load_lab
from grader.starter import own_words, starter_text
from grader.starter.cells import data_sets
from grader.starter.given import given_cells

HEAVY = re.compile(r"^(from|import) (tensorflow|keras|torch)", re.MULTILINE)


@pytest.fixture
def lab_at_hand(need):
    def load(name):
        lab = load_lab(name)
        need(*(spec.source for spec in lab.data_sets()))
        return lab

    return load


def notebook(lab, variant):
    book = nbformat.reads(starter_text(lab, variant), 4)
    nbformat.validate(book)
    return {kind: [c.source for c in book.cells if c.cell_type == kind] for kind in ("code", "markdown")}


@pytest.fixture
def publishers(monkeypatch):
    """The pinned addresses, answered from the files at hand."""

    def urlopen(url):
        pinned = [f for source in datasets.SOURCES.values() for f in source.files if f.url == unquote(url)]
        if not pinned[0].member:
            return io.BytesIO(pinned[0].find().read_bytes())
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=0) as archive:
            for file in pinned:
                archive.add(file.find(), file.member)
        return io.BytesIO(packed.getvalue())

    monkeypatch.setattr(urllib.request, "urlopen", urlopen)


def tree(path):
    files = sorted(path.rglob("*.*")) if path.is_dir() else [path]
    return {file.relative_to(path): file.read_bytes() for file in files}


@pytest.mark.parametrize("name", lab_names())
def test_runs_alone_and_brings_the_served_data(name, lab_at_hand, publishers, tmp_path, monkeypatch):
    lab = lab_at_hand(name)
    for variant in lab.distinct_variants():
        (folder := tmp_path / str(variant)).mkdir()
        monkeypatch.chdir(folder)
        names = {}
        for cell in notebook(lab, variant)["code"]:
            imports = [
                ast.unparse(node) for node in ast.walk(ast.parse(cell)) if "Import" in type(node).__name__
            ]
            assert not any("grader" in line for line in imports)
            if not HEAVY.search(cell):
                exec(cell, names)
        assert (names["LAB"], names["VARIANT"]) == (lab.name, variant)
        for spec in data_sets(lab, variant):
            data = datasets.load(spec, lab.rubric.seed)
            made, served = folder / data.files[0], data.folder / data.files[0]
            if made.suffix == ".npz":
                with np.load(made) as ours, np.load(served) as theirs:
                    assert {k: ours[k].shape for k in ours} == {k: theirs[k].shape for k in theirs}
            else:
                assert tree(made) == tree(served)


@pytest.mark.parametrize("name", lab_names())
def test_states_the_task_and_holds_no_solution(name, lab_at_hand):
    lab = lab_at_hand(name)
    variant = lab.variants[-1]
    for language in i18n.LANGUAGES:
        with i18n.speaking(language):
            cells = notebook(lab, variant)
            prose = "\n".join(cells["markdown"])
            assert all(lab.statement(task, variant).strip() in prose for task in lab.rubric.tasks)
        assert bool(re.search("[а-я]{5}", prose)) == (language == "ru")
        assert "{{" not in prose
        assert sum(map(float, re.findall(r"\| ([\d.]+) \|$", prose, re.MULTILINE))) == pytest.approx(100)
        assert own_words(lab, variant, prose) == 0
    code = "\n".join(cells["code"])
    assert not re.search(r"\.(fit|backward|train|train_random)\(", code)
    given = "\n".join(cell.code for cell in given_cells(lab))
    solution = {line.strip() for line in lab.reference.read_text("utf-8").splitlines() if len(line) > 60}
    assert [line for line in solution if line in code and line not in given] == []


def test_a_variant_states_its_own_task_and_the_class_starter_all():
    lab = load_lab("lab1")
    statements = {variant: lab.statement("function", variant).strip() for variant in lab.variants}
    own, whole = ("\n".join(notebook(lab, variant)["markdown"]) for variant in (3, None))
    assert [variant for variant, text in statements.items() if text in own] == [3]
    assert all(text in whole for text in statements.values())
    assert "VARIANT = None" in notebook(lab, None)["code"][0]


def test_own_words_are_counted_beside_the_starters():
    lab = load_lab("sine")
    prose, added = "\n".join(notebook(lab, 0)["markdown"]), "Fifty units were enough for three whole waves."
    assert own_words(lab, 0, f"{prose}\n{added}\n{added}") == 8


@pytest.fixture
def grader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(cli, words)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["lab1", "--variant", "12"], "12"),
        (["sine", "-o", "work.docx"], ".ipynb"),
        (["sine", "-o", "mine.py"], "--force"),
        (["no-such-lab"], "no-such-lab"),
    ],
)
def test_refusals_name_the_cause_and_write_nothing(grader, words, cause):
    Path("mine.py").write_text("mine")
    result = grader("starter", *words)
    assert (result.exit_code, cause in result.output) == (2, True), result.output
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("mine.py", "mine")]


@pytest.mark.parametrize("file", ["start.ipynb", "start.py"])
def test_the_bare_starter_runs_under_the_grader_and_earns_nothing(grader, file):
    assert grader("starter", "lab4", "--variant", "1", "-o", file).exit_code == 0
    result = grader("check", file, "--json")
    (graded,) = json.loads(result.stdout)["results"]
    assert (result.exit_code, graded["run"], graded["score"], graded["pending"]) == (1, "finished", 0, False)
