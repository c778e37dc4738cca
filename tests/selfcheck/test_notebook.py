import html
import sys
from types import SimpleNamespace

import pytest

from grader import notebook
from tests.selfcheck import work


@pytest.fixture
def shown(tmp_path, monkeypatch):
    bundles = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    monkeypatch.setattr(notebook, "display", lambda bundle, raw: bundles.append(bundle))
    return bundles


def test_in_jupyter_the_saved_notebook_is_checked(tmp_path, monkeypatch, shown, capsys):
    work.save(tmp_path / "my.ipynb", work.GOOD, "import grader.notebook\ngrader.notebook.check()")
    work.save(tmp_path / "click.py", "raise SystemExit('imported from beside the notebook')")
    monkeypatch.setenv("JPY_SESSION_NAME", "course/my.ipynb")
    notebook.check()
    assert "The automatic checks are passed." in capsys.readouterr().out
    assert "<iframe sandbox srcdoc=" in shown[0]["text/html"]
    assert "ran to the end" in html.unescape(shown[0]["text/html"])


def test_in_colab_the_notebook_comes_from_the_browser(tmp_path, monkeypatch, shown, capsys):
    (tmp_path / "helper.py").write_text(work.GOOD, encoding="utf-8")
    reply = {"ipynb": work.notebook("from helper import answer")}
    message = SimpleNamespace(blocking_request=lambda kind, timeout_sec: {"get_ipynb": reply}[kind])
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace())
    monkeypatch.setitem(sys.modules, "google.colab._message", message)
    notebook.check(lab="sine")
    assert "The automatic checks are passed." in capsys.readouterr().out
    assert [path.name for path in tmp_path.iterdir()] == ["helper.py"]


def test_a_notebook_that_cannot_be_found_gets_the_cure_and_no_traceback(shown, capsys):
    notebook.check()
    assert not shown
    assert 'check("my.ipynb")' in capsys.readouterr().err


def test_a_wrong_lab_gets_the_message_of_the_command(tmp_path, shown, capsys):
    notebook.check(work.save(tmp_path / "-my.py", work.GOOD).name, lab="sinus")
    assert not shown
    assert "There is no lab `sinus`" in capsys.readouterr().err
