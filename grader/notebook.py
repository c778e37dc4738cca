"""The self-check from a cell of Jupyter, VS Code or Colab: `from grader.notebook import check; check()`.

While a hand-in is graded this module is replaced by one that does nothing, so the cell may stay in it.
"""

import html
import importlib
import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader import i18n
from grader.errors import GraderError
from grader.i18n import _
from grader.reports import outlook, wording
from grader.rubric import load_lab
from grader.selfcheck import Checked, open_session, stated_lab


def _saved_notebook() -> Path:
    shell = get_ipython()  # type: ignore[no-untyped-call]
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


def _show(checked: Checked) -> None:
    result = checked.result
    total = _("Score: {score}", score=wording.out_of(result.score, result.max_score))
    lines = [total, outlook.headline(result), *outlook.remarks(result)]
    # The frame keeps the report's styles out of the notebook.
    frame = (
        f"<p>{html.escape(' '.join(lines[1:]))}</p>"
        f'<iframe sandbox srcdoc="{html.escape(checked.page())}" '
        'style="width:100%;height:42rem;border:1px solid #8884;border-radius:8px"></iframe>'
    )
    display({"text/html": frame, "text/plain": "\n".join(lines)}, raw=True)  # type: ignore[no-untyped-call]


def check(
    path: str | Path | None = None,
    *,
    lab: str | None = None,
    variant: int | None = None,
    language: str | None = None,
    sandbox: str | None = None,
) -> None:
    """Run a hand-in afresh and show its report. By default it is this notebook, as last saved."""
    i18n.set_language(language if language in i18n.LANGUAGES else None)
    try:
        with ExitStack() as stack:
            file = stack.enter_context(_this_notebook()) if path is None else Path(path)
            session = stack.enter_context(open_session(load_lab(lab or stated_lab(file)), variant, sandbox))
            _show(session.check(session.read(file)))
    except GraderError as error:
        print(error, file=sys.stderr)
