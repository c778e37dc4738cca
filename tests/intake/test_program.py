import json
import subprocess
import sys
import unicodedata

import jupytext
import pytest

from grader.intake import Unreadable, limits, read_cells, read_file
from tests.intake.making import notebook, saved

RUSSIAN = "# Сеть учится на зашумлённых данных\nVARIANT = 4\nprint('ошибка на тестовой выборке')\n"
PERCENT = '''# ---
# jupyter:
#   jupytext: {}
# ---

# %% [markdown]
# # Title
#
# Some words.

# %% tags=["solution", "slow"]
text = """
# %%
"""

# %% [markdown]
"""
Quoted words.
"""

# %%
x = 1
'''


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "cp866"])
@pytest.mark.parametrize("name", ["Моя работа.py", "a.R", "a.ipynb"])
def test_any_encoding_and_line_end(tmp_path, name, encoding):
    text = notebook(RUSSIAN) if name.endswith("ipynb") else RUSSIAN.replace("\n", "\r\n")
    program = read_file(saved(tmp_path, name, text.encode(encoding)))
    assert (program.code, program.variant) == ((RUSSIAN,), 4)


def test_letters_as_macos_spells_them_split_no_word(tmp_path):
    text = unicodedata.normalize("NFD", "# Слой обучён")
    assert read_file(saved(tmp_path, "a.py", text)).prose == "Слой обучён"


@pytest.mark.parametrize(("code", "language"), [("import torch", "python"), ("library(nnet)", "r")])
def test_a_file_under_the_other_kinds_suffix(tmp_path, code, language):
    script = read_file(saved(tmp_path, "a.ipynb", f"# Some words\n{code}\n"))
    assert (script.script, script.language, script.prose) == (True, language, "Some words")
    assert read_file(saved(tmp_path, "a.py", notebook(code).encode("utf-8-sig"))).code == (code,)


def test_nbformat_3(tmp_path):
    cells = [
        {"cell_type": "heading", "level": 1, "source": ["Title"]},
        {"cell_type": "code", "input": ["a = 1\n", "b = 2"]},
        {"cell_type": "raw", "source": "skipped"},
    ]
    program = read_file(
        saved(tmp_path, "a.ipynb", json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}))
    )
    assert (program.code, program.prose, program.script) == (("a = 1\nb = 2",), "# Title", False)


@pytest.mark.parametrize(
    ("code", "kernel", "language"),
    [
        ("print(1)", {"name": "ir"}, "r"),
        ("print(1)", {"name": "my-env"}, "python"),
        ("print(1)", None, "python"),
        ("library(nnet)", None, "r"),
        ("import torch", {"name": "ir"}, "python"),
    ],
)
def test_language(tmp_path, code, kernel, language):
    assert read_file(saved(tmp_path, "a.ipynb", notebook(code, kernelspec=kernel))).language == language


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (notebook()[:-30], "cut short"),
        ("", "is empty"),
        ("<!DOCTYPE html>", "web page"),
        ("[1, 2]", "not a Jupyter notebook"),
        ('{"cells": [7]}', "not a Jupyter notebook"),
        ("[" * 100_000, "damaged"),
        (notebook(*[""] * (limits.CELLS + 1)), "over 5000 cells"),
        ("[" + "0," * limits.NOTEBOOK_VALUES + "0]", "too much output"),
    ],
    ids=range(8),
)
def test_what_is_no_notebook_gets_its_reason(tmp_path, content, reason):
    with pytest.raises(Unreadable, match=reason):
        read_file(saved(tmp_path, "a.ipynb", content))


def test_a_30_mb_notebook_is_read_and_one_over_the_limit_is_not(tmp_path, monkeypatch):
    path = saved(tmp_path, "a.ipynb", notebook("x = 1", picture="A" * (30 << 20)))
    assert read_file(path).code == ("x = 1",)
    monkeypatch.setattr(limits, "NOTEBOOK_MB", 29)
    with pytest.raises(Unreadable, match="limit of 29 MB"):
        read_file(path)


def test_percent_cells_are_jupytexts(tmp_path):
    ours = read_cells(saved(tmp_path, "a.py", PERCENT))
    theirs = jupytext.reads(PERCENT, "py:percent").cells
    assert [(c.kind, c.text, list(c.tags)) for c in ours.cells] == [
        (c.cell_type, c.source, c.metadata.get("tags", [])) for c in theirs
    ]
    assert not ours.script


def test_a_marker_loses_no_code_of_a_script(tmp_path):
    text = "# %% [markdown]\n# Words\nx = 1\n#%%\nif x:\n    y = 2\n# %%\nelse:\n    y = 3\n"
    assert read_file(saved(tmp_path, "a.py", text)).code == ("x = 1", "if x:\n    y = 2\nelse:\n    y = 3")


def test_prose_is_not_code_put_out_of_use(tmp_path):
    text = '''# -*- coding: utf-8 -*-
"""The network has two layers."""
!pip install torch
# model.fit(x, y)
# for i in range(3):
#     loss = f(i)
name = "# not a comment"  # it overfits
print(
    "not free-standing"
)
"""
import os
"""
# accuracy = 0.97 on the test rows
'''
    program = read_file(saved(tmp_path, "a.py", text))
    assert program.prose.split("\n") == [
        "The network has two layers.",
        "it overfits",
        "accuracy = 0.97 on the test rows",
    ]
    assert program.script


def test_r_markdown(tmp_path):
    text = "\n--- \ntitle: x\n--- \nWords\n```{r a, echo=FALSE}\nVARIANT <- 7L\n```\n"
    text += "```{r, eval=FALSE}\nstop()\n```\n"
    program = read_file(saved(tmp_path, "a.Rmd", text))
    assert (program.language, program.code, program.prose, program.variant) == (
        "r",
        ("VARIANT <- 7L",),
        "Words",
        7,
    )


@pytest.mark.parametrize(
    ("line", "variant"),
    [("VARIANT=0", 0), ("VARIANT: int = 3  # mine", 3), ("# VARIANT = 3", None), ("VARIANT = 1 + 2", None)],
)
def test_settings(tmp_path, line, variant):
    program = read_file(saved(tmp_path, "a.py", f'LAB = "sine"\n{line}\n'))
    assert (program.lab, program.variant) == ("sine", variant)


def test_the_usual_path_imports_nothing_heavy(tmp_path):
    saved(tmp_path, "class/a.py", PERCENT), saved(tmp_path, "class/b.ipynb", notebook())
    code = (
        "import sys, pathlib; from grader.intake import *; here = pathlib.Path(sys.argv[1]);"
        "[read_program(s) for s in read_class(here / 'class', here / 'work').submissions];"
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True
    )
    heavy = {"nbformat", "jupytext", "pandas", "openpyxl", "dulwich", "pypdf", "charset_normalizer"}
    assert heavy.isdisjoint(loaded.stdout.split())
