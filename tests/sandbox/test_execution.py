"""Honest work runs as it does for its author."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from tests.sandbox.helpers import NETWORK, errors, printed, shown, trained

PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 4])\n"


def test_outputs_keep_their_cell_and_order(run):
    evidence = run(
        "print('до'); from IPython.display import HTML; display(HTML('<b>x</b>')); print('after'); 6 * 7",
        "import os; os.write(1, b'native\\n'); os.write(2, b'noise\\n');",
        "%%time\nx = 1",
    )
    first, second, third = ([(o.kind, o.data) for o in cell.outputs] for cell in evidence.cells)
    assert first == [("text", "до\n"), ("html", "<b>x</b>"), ("text", "after\n"), ("text", "42\n")]
    assert second == [("text", "native\n"), ("stderr", "noise\n")]
    assert "Wall time" in third[0][1]
    assert evidence.outcome == "finished"


def test_warnings_and_progress_bars_are_no_failure(run):
    evidence = run(
        """
        import sys, warnings
        warnings.warn("old call")
        for n in range(20001):
            print(f"\\r\\x1b[1m{n}/20000\\x1b[0m", end="")
        print()
        """
    )
    assert evidence.outcome == "finished"
    assert printed(evidence) == "20000/20000\n"
    assert "old call" in shown(evidence, "stderr")[0]


def test_a_crash_after_training_is_named_and_the_rest_runs(run):
    evidence = run(NETWORK % 1, "def load():\n    return {}['photo']\nload()", "def broken(:", "print('on')")
    assert (evidence.outcome, trained(evidence)) == ("failed", [1])
    assert errors(evidence) == {2: "KeyError", 3: "SyntaxError"}
    assert printed(evidence) == "on\n"
    trace = evidence.cells[1].error.traceback
    assert '"In [2]", line 2, in load' in trace
    assert "grader" not in trace


@pytest.mark.parametrize(
    ("death", "told"),
    [("import os; os._exit(0)", "exit(0)"), ("import ctypes; ctypes.string_at(0)", "SIGSEGV")],
)
def test_sudden_death_keeps_earlier_networks(quickest, death, told):
    evidence = quickest(NETWORK % 1, death, NETWORK % 2)
    assert (evidence.outcome, evidence.repeatable, trained(evidence)) == ("failed", True, [1])
    assert (errors(evidence), evidence.cells[1].error.text) == ({2: "Crash"}, told)


@pytest.mark.parametrize("script", [False, True])
def test_input_fails_at_once(run, script):
    evidence = run("name = input('Name? ')", "print('on')", script=script)
    assert (errors(evidence), printed(evidence)) == ({1: "NoKeyboard"}, "on\n")


@pytest.mark.parametrize(
    "before",
    [
        "",
        "%matplotlib inline",
        "%matplotlib qt",
        "%matplotlib widget",
        "%pylab inline",
        "%config InlineBackend.figure_format = 'svg'",
        "import matplotlib; matplotlib.use('TkAgg')",
    ],
)
def test_figures_are_captured_under_any_backend(quickest, before):
    evidence = quickest(before, PLOT)
    assert errors(evidence) == {}
    (picture,) = shown(evidence, "png")
    assert np.asarray(Image.open(io.BytesIO(base64.b64decode(picture)))).std() > 10


def test_a_script_shows_each_figure_once_and_never_blocks(run):
    evidence = run(
        PLOT + "plt.title('a')\nplt.savefig('a.png')\nplt.show()\n"
        "plt.plot([2]); plt.pause(600); plt.savefig('b.png'); plt.close()\n"
        "plt.plot([3]); plt.close()\n"
        "plt.plot([4])",
        script=True,
    )
    assert errors(evidence) == {}
    assert [cell.cell for cell in evidence.cells for output in cell.outputs if output.kind == "png"] == [
        5,
        6,
        8,
    ]


def test_a_legend_outside_the_axes_is_not_cut_off(quickest):
    legend = "plt.legend(['a long name of a line'], loc='upper left', bbox_to_anchor=(1, 1));"
    pictures = shown(quickest(PLOT, PLOT + legend), "png")
    plain, wide = (Image.open(io.BytesIO(base64.b64decode(picture))).width for picture in pictures)
    assert wide > plain + 50


def test_a_picture_that_cannot_be_shown_is_no_error(quickest):
    evidence = quickest(
        "from IPython.display import Image\ndisplay(Image(b'\\x89PNG\\r\\n\\x1a\\n')); print('on')"
    )
    assert (evidence.outcome, printed(evidence)) == ("finished", "on\n")


def test_cleared_output_is_gone(quickest):
    loop = "from IPython.display import clear_output\nfor n in range(3): clear_output(wait=True); print(n)"
    assert printed(quickest(loop)) == "2\n"


def test_a_script_is_the_main_program(run):
    evidence = run(
        """
        from __future__ import annotations
        import argparse, multiprocessing, os, pickle, sys
        from parts.maths import double
        class Point:
            x: NotDefined
        def square(x):
            return x * x
        if __name__ == "__main__":
            parser = argparse.ArgumentParser()
            parser.add_argument("--epochs", default=3)
            with multiprocessing.Pool(2) as pool:
                print(pool.map(square, [2, 3]), double(parser.parse_args().epochs))
            print(os.path.basename(__file__), type(pickle.loads(pickle.dumps(Point()))).__name__)
            sys.exit(0)
        print("not reached")
        """,
        script=True,
        files={"parts/maths.py": "def double(x): return 2 * x"},
    )
    assert (evidence.outcome, printed(evidence)) == ("finished", "[4, 9] 6\nwork.py Point\n")


def test_a_name_reused_under_the_main_guard_loses_nothing(quickest):
    script = f"if __name__ == '__main__':\n    {NETWORK % 1}\n    {NETWORK % 2}\n    exit(3)\n    print('no')"
    evidence = quickest(script, script=True)
    assert (trained(evidence), errors(evidence), printed(evidence)) == ([2, 3], {4: "SystemExit"}, "")


def test_a_syntax_error_in_a_script_costs_one_statement(run):
    evidence = run(
        '''
        %matplotlib inline
        !echo shell
        text = """
        not code
        """
        print "old"
        broken = (1,
        @staticmethod
        def f():
            return [
        1]
        if f():
            print(len(text))
        else:
            print("no")
        1 / 0
        ''',
        script=True,
    )
    assert errors(evidence) == {6: "SyntaxError", 7: "SyntaxError", 16: "ZeroDivisionError"}
    assert printed(evidence) == "shell\n10\n"
    assert '"work.py", line 16' in evidence.cells[-1].error.traceback


@pytest.mark.parametrize(
    ("code", "library"),
    [
        ("import catboost_sample", "catboost_sample"),
        ("from catboost_sample.core import Pool", "catboost_sample"),
        ("try: import xlrd_sample\nexcept ImportError: raise ImportError('optional')", "xlrd_sample"),
        ("import numpy.removed", ""),
        ("from numpy import removed", ""),
        ("import own", ""),
        ("import sys; sys.modules['tensorflow'] = None; exec('import ' + 'tensorflow')", "tensorflow"),
    ],
)
def test_only_an_absent_library_is_called_missing(quickest, code, library):
    (cell,) = quickest(code, files={"elsewhere/own.py": ""}).cells
    assert cell.error.missing_library == library


def test_a_failed_import_leaves_the_rest_of_its_cell(quickest):
    evidence = quickest("import catboost_sample\nimport math", "print(math.floor(1.5))")
    assert (errors(evidence), printed(evidence)) == ({1: "ModuleNotFoundError"}, "1\n")


def test_files_with_cyrillic_names_and_spaces_arrive(run):
    files = {"мои данные/ряд 1.txt": "\ufeffряд"}
    evidence = run(
        "\ufeffx = 1\r\nprint(open('мои данные/ряд 1.txt').read()[1:])\r\n", script=True, files=files
    )
    assert (evidence.outcome, printed(evidence)) == ("finished", "ряд\n")


def test_a_child_that_returns_from_fork_runs_no_cells(quickest):
    evidence = quickest("import os\nif os.fork(): os.wait();", "print('once')")
    assert (evidence.outcome, printed(evidence)) == ("finished", "once\n")
