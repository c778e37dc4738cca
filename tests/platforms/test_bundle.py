import io
import json
import re
import shutil
import subprocess
import zipfile

import pytest
import yaml

from grader.rubric import BUILT_IN, lab_names, load_lab
from grader.starter.given import given_text
from tests.platforms.bundles import borrow_libraries, bundle
from tests.platforms.runner import ROOT, run_action
from tests.selfcheck.work import GOOD, save, statuses

CHECK = "def test_anything():\n    assert 1 + 1 == 2\n"
SOLUTION = '# %% tags=["given"]\n# These are the words of the teacher alone\nsize = 30\n# %%\nsecret = 1\n'


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def unpacked(files):
    for name, data in files:
        if name.endswith((".zip", ".whl")):
            archive = zipfile.ZipFile(io.BytesIO(data))
            yield from unpacked((f"{name}/{inner}", archive.read(inner)) for inner in archive.namelist())
        else:
            yield name, data


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return dict(unpacked((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths))


def own_lab(folder):
    rubric = yaml.safe_load((BUILT_IN / "sine.yaml").read_text(encoding="utf-8"))
    rubric |= {"name": "wave", "reference": "solution.py"}
    own = {"kind": "pytest", "file": "tests/own.py", "test": "test_anything", "points": 5}
    rubric["tasks"]["sine"]["checks"]["own"] = own
    save(folder / "tests/own.py", CHECK)
    save(folder / "solution.py", SOLUTION)
    shutil.copy(BUILT_IN / "sine.baseline.json", folder / "wave.baseline.json")
    return save(folder / "wave.yaml", "# secret: a note to myself\n" + yaml.safe_dump(rubric))


def test_one_command_writes_all_three_and_none_holds_a_solution(tmp_path):
    assert bundle("sine").exit_code == 0
    files = contents(tmp_path / "bundles/sine")
    assert {
        "github/.github/workflows/classroom.yml",
        "github/sine.ipynb",
        "classroom50/autograder/autograder.py",
        "classroom50/template/sine.ipynb",
        "gradescope.zip/setup.sh",
        "gradescope.zip/run_autograder",
    } <= set(files)
    lines = {
        line.strip(b' \t",').removesuffix(b"\\n")
        for data in set(files.values())
        for line in data.splitlines()
    }
    for lab in map(load_lab, lab_names()):
        solution = set(lab.reference.read_bytes().splitlines()) - set(given_text(lab).encode().splitlines())
        own = {
            line.strip()
            for line in solution
            if len(line.strip()) > 30 and not re.match(rb"#|from|import", line)
        }
        assert len(own & lines) < len(own) / 4, (lab.name, own & lines)


def test_bundling_again_gives_the_same_bytes_and_drops_an_older_wheel(tmp_path):
    bundle("sine", "github", "-o", "a")
    save(tmp_path / "b/github/.github/grader/grader-0.0.1-py3-none-any.whl", "")
    bundle("sine", "github", "-o", "b")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@pytest.mark.bubblewrap
def test_a_template_grades_a_teachers_own_lab_with_what_it_carries(tmp_path):
    assert bundle(own_lab(tmp_path / "course"), "github", "-o", "out").exit_code == 0
    shutil.rmtree(tmp_path / "course")
    repository = tmp_path / "out/github"
    assert not [
        name for name, data in contents(repository).items() if ".whl" not in name and b"secret" in data
    ]
    borrow_libraries(repository)
    (repository / "wave.ipynb").unlink()
    save(repository / "wave.py", "# These are the words of the teacher alone\n# Mine too", GOOD)
    workflow = yaml.safe_load((repository / ".github/workflows/classroom.yml").read_text(encoding="utf-8"))
    step = workflow["jobs"]["run-autograding-tests"]["steps"][1]
    job = run_action(
        repository, tmp_path / "temp", step["with"], folder=repository / step["uses"], cached=False
    )
    assert (job.failed, job.outputs["passed"], job.outputs["max-score"]) == (False, "true", "105"), job.log
    (result,) = json.loads((tmp_path / job.outputs["json"]).read_bytes())["results"]
    assert statuses(result)["sine.own"] == "passed"
    assert "Words of your own: 2 " in job.summary.replace("\\", "")
    assert [key.rpartition("-")[2] for key in job.saved] == ["venv", "data"]


def test_withheld_rows_of_a_teachers_own_table_go_only_to_gradescope(tmp_path, monkeypatch):
    rubric = {
        "tasks": {
            "t": {
                "kind": "classification",
                "data": {"file": "rows.csv", "target": "y", "withhold": 0.3},
                "checks": {"architecture": 100},
            }
        }
    }
    save(tmp_path / "rows.csv", "x,y", *(f"{n},{'ab'[n > 30]}" for n in range(60)))
    save(tmp_path / "own.yaml", yaml.safe_dump(rubric))
    monkeypatch.setattr("grader.rubric.Lab.baseline", load_lab("sine").baseline)
    done = bundle("own.yaml", "classroom50")
    assert (done.exit_code, "withheld rows" in done.stderr) == (2, True), done.output
    assert bundle("own.yaml").stderr.count("withheld rows") == 2
    assert [name for name in contents(tmp_path / "bundles") if "rows.csv" in name] == [
        "own/gradescope.zip/lab/0/rows.csv"
    ]
    assert [path.name for path in (tmp_path / "bundles/own").iterdir()] == ["gradescope.zip"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["sinus"], "There is no lab"),
        (["sine", "--variant", 40], "no variant 40"),
        (["sine", "--action", "x"], "OWNER/"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, arguments, words):
    done = bundle(*arguments)
    assert (done.exit_code, words in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint")
def test_every_workflow_passes_actionlint(tmp_path):
    save(tmp_path / "course.yaml", "packages: ['xgboost>=3,<4']\nlanguage: ru")
    bundle("sine", "github", "-o", "carried", "--variant", 0)
    bundle("sine", "github", "-o", "named", "--action", "OWNER/REPOSITORY@v1")
    for folder in (ROOT, tmp_path / "carried/github", tmp_path / "named/github"):
        if folder != ROOT:
            # It reads a local action's inputs and outputs only inside a repository.
            (folder / ".git").mkdir()
        (workflow, *more) = folder.glob(".github/workflows/*.yml")
        done = subprocess.run(
            ["actionlint", workflow, *more], cwd=folder, capture_output=True, text=True, check=False
        )
        assert (done.returncode, done.stdout) == (0, "")
