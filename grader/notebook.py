"""The self-check from a cell of Jupyter, VS Code or Colab: `from grader.notebook import check; check()`.

It runs `grader check` in a process of its own: a kernel may hold older libraries than pip has just installed.
While a hand-in is graded this module is replaced by one that does nothing, so the cell may stay in it.
"""

import html
import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader import i18n
from grader.errors import GraderError
from grader.i18n import _


def _saved_notebook() -> Path:
    shell = get_ipython()
    names = shell.user_ns if shell else {}
    for name in (
        names.get("__vsc_ipynb_file__"),
        names.get("__session__"),
        os.environ.get("JPY_SESSION_NAME"),
    ):
        # Some servers give the path from their own root, not from the kernel's folder.
        for path in (Path(name), Path(Path(name).name)) if name else ():
            if path.is_file():
                return path
    raise GraderError(_('This notebook\'s file is not known. Save it, and name it: check("my.ipynb")'))


@contextmanager
def _this_notebook() -> Iterator[Path]:
    if "google.colab" not in sys.modules:
        yield _saved_notebook()
        return
    # Colab keeps the notebook in the browser. Its copy goes beside the files that it reads.
    reply = importlib.import_module("google.colab._message").blocking_request("get_ipynb", timeout_sec=60)
    if not reply:
        raise GraderError(_("Colab did not send the notebook. Run this cell again."))
    handle, name = tempfile.mkstemp(".ipynb", "notebook-", Path.cwd())
    try:
        with open(handle, "w", encoding="utf-8") as file:  # noqa: PTH123
            json.dump(reply["ipynb"], file)
        yield Path(name)
    finally:
        Path(name).unlink()


def _check(file: Path, language: str, options: dict[str, object]) -> None:
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        report = Path(folder, "report.html")
        given = [f"--{name}={value}" for name, value in options.items() if value is not None]
        # -P: a student's own `random.py` beside the notebook must not be taken for Python's.
        command = [sys.executable, "-P", "-m", "grader", f"--lang={language}", "check", f"--html={report}"]
        done = subprocess.run(
            [*command, *given, "--", file],
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "NO_COLOR": "1", "FORCE_COLOR": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if not report.exists():
            raise GraderError(done.stderr.strip())
        page = report.read_text(encoding="utf-8")
    # The frame keeps the report's styles out of the notebook.
    frame = (
        f"<details><summary>{html.escape(_('The full report'))}</summary>"
        f'<iframe sandbox srcdoc="{html.escape(page)}" '
        'style="width:100%;height:42rem;border:1px solid #8884;border-radius:8px"></iframe></details>'
    )
    print(done.stdout, end="", flush=True)
    display({"text/html": frame, "text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]


def check(
    path: str | Path | None = None,
    *,
    lab: str | None = None,
    variant: int | None = None,
    language: str | None = None,
    sandbox: str | None = None,
) -> None:
    """Run a hand-in afresh and show its report. By default it is this notebook, as last saved."""
    language = language or i18n.language()
    try:
        with i18n.speaking(language), _this_notebook() if path is None else nullcontext(Path(path)) as file:
            _check(file, language, {"lab": lab, "variant": variant, "sandbox": sandbox})
    except GraderError as error:
        print(error, file=sys.stderr)
