import json
import os
import subprocess
import sys
import textwrap

import pytest

JOB = """
import json, sys
from pathlib import Path
from IPython.core.interactiveshell import InteractiveShell
from grader.worker import habits

data, cells = json.loads(sys.argv[1])
shell = InteractiveShell.instance(colors="nocolor")
habits.install(data and Path(data), Path.cwd(), ("rows.csv",) if data else ())
sys.exit(not all(shell.run_cell(habits.clean(cell)).success for cell in cells))
"""


@pytest.fixture
def job(tmp_path):
    """Runs cells with the habits in a process of its own; a cell that raises fails the test."""

    def run(*cells, data=None, files=()):
        home, scratch = tmp_path / "home", tmp_path / "scratch"
        for folder in (home, scratch):
            folder.mkdir(exist_ok=True)
        for name, content in dict(files).items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        order = json.dumps([data and str(data), [textwrap.dedent(cell) for cell in cells]])
        names = ("TMPDIR", "TEMP", "IPYTHONDIR", "KERAS_HOME")
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-c", JOB, order],
            cwd=home,
            env=os.environ | dict.fromkeys(names, str(scratch)) | {"MPLBACKEND": "agg"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
