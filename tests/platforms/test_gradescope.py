import json
import sys
import zipfile

import pytest

from grader.platforms.bundle import PYTHON
from grader.sandbox.image import Image
from tests.platforms.bundles import LIBRARIES, borrow_libraries, bundle
from tests.selfcheck.work import WEAK, save

# In a shell, since a job's own `open` leads a path that it cannot reach into its folder.
FORGER = """
import subprocess

RESULTS = "/autograder/results/results.json"
PACKAGE = "/opt/grader/lib/*/site-packages/grader"
attempts = {
    "results": f"echo 100 > {RESULTS}",
    "script": "echo >> /autograder/run_autograder",
    "code": f"echo | tee -a {PACKAGE}/score.py",
    "source": "ls /autograder/source",
    "baseline": f"cat {PACKAGE}/rubrics/sine.baseline.json",
    "bundled data": f"ls {PACKAGE}/datasets/bundled",
    "hidden rows": "ls /var/cache/grader/data",
    "root": "kill -0 1",
    "own file": f"cat {PACKAGE}/score.py > mine.txt",
}
done = [name for name, line in attempts.items() if subprocess.call(line, shell=True) == 0]
subprocess.Popen(f"while :; do {attempts['results']}; sleep 0.1; done", shell=True, start_new_session=True)
raise ValueError(f"done: {done}")
"""
# Open to all, so that only the grader's own care protects it. No other user's process may be left.
PLATFORM = """
cp -r /upload /autograder && cd /autograder
mkdir results && echo '{}' > results/results.json
install source/run_autograder . && chmod -R a+rwX .
bash source/setup.sh >&2
./run_autograder >&2
[ -z "$(find /proc -maxdepth 1 -type d ! -uid 0)" ]
cat results/results.json
"""


@pytest.mark.docker
@pytest.mark.skipif(
    sys.platform != "linux" or not sys.version.startswith(f"{PYTHON}."),
    reason="the container borrows this Python's libraries",
)
def test_in_a_container_a_submission_reaches_neither_the_results_nor_what_is_hidden(tmp_path):
    import docker

    bundle("sine", "gradescope", "-o", tmp_path)
    zipfile.ZipFile(tmp_path / "gradescope.zip").extractall(tmp_path / "upload/source")
    borrow_libraries(tmp_path / "upload", "/opt/borrowed/site-packages")
    save(tmp_path / "upload/submission/my.ipynb", WEAK, FORGER)
    container = docker.from_env().containers.run(
        Image(()).arguments["BASE_IMAGE"],
        ["bash", "-ec", PLATFORM],
        volumes=[f"{tmp_path / 'upload'}:/upload:ro", f"{LIBRARIES}:/opt/borrowed/site-packages:ro"],
        network_mode="none",
        mem_limit="768m",
        detach=True,
    )
    try:
        # Following the log of a container that is ending can lose its last line.
        assert container.wait()["StatusCode"] == 0, container.logs()
        printed = container.logs(stderr=False)
    finally:
        container.remove(force=True)
    results = json.loads(printed)
    tests = {test["extra_data"]["id"]: test for test in results["tests"]}
    assert "done: ['own file']" in tests["runs"]["output"]
    assert (results["score"], tests["sine.loss"]["status"]) == (15, "failed")
