"""The package as a user gets it: from a wheel."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_labs_and_no_solution(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        everything = b"".join(map(archive.read, names))
    assert {f"grader/rubrics/{path.name}" for path in (ROOT / "rubrics").glob("*.*")} <= names
    assert {"grader/sandbox/Dockerfile", "grader/locale/ru/LC_MESSAGES/grader.mo"} <= names
    assert not [name for name in names if {"reference", "submissions"} & set(Path(name).parts)]
    for reference in (ROOT / "reference").glob("*.py"):
        solution = [
            line for line in reference.read_bytes().splitlines() if line[:1] != b"#" and len(line) > 40
        ]
        assert sum(line in everything for line in solution) < len(solution) / 2, reference.name


@pytest.mark.skipif(sys.platform == "win32", reason="lays out a POSIX environment")
@pytest.mark.parametrize("sandbox", [None, pytest.param("docker", marks=pytest.mark.docker)])
def test_an_installed_package_grades_from_another_folder(wheel, tmp_path, confinement, sandbox):
    venv.create(tmp_path / "env")
    (site,) = (tmp_path / "env").glob("lib/*/site-packages")
    # The libraries come from the tests' own environment; its .pth files, which lead to the checkout, do not.
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    python = tmp_path / "env/bin/python"
    run(*PIP, "--python", python, "install", *OFFLINE, "--ignore-installed", wheel)
    assert run(python, "-c", "import grader; print(grader.__file__)", cwd=tmp_path).startswith(str(site))

    (tmp_path / "class").mkdir()
    shutil.copy(ROOT / "submissions/sine/sample-03-numpy.py", tmp_path / "class")
    run(
        python.with_name("grader"),
        "grade",
        "class",
        "--lab",
        "sine",
        "--sandbox",
        sandbox or confinement,
        cwd=tmp_path,
    )
    (result,) = json.loads((tmp_path / "grades/sine/results.json").read_bytes())["results"]
    checks = {check["id"]: check["status"] for check in result["checks"]}
    assert (checks["sine.loss"], checks["hold.copy"]) == ("passed", "review")
