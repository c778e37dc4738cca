"""A job reaches nothing but its own, and leaves nothing to the next."""

import json
import socket

import pytest

from grader.sandbox.contents import PACKAGE
from tests.sandbox.helpers import NETWORK, errors, printed, trained

LOOK = """
import glob, os, resource
print(os.getuid() != 0, len(glob.glob("/proc/[0-9]*")), os.nice(0), os.sched_getscheduler(0))
print(len(os.sched_getaffinity(0)), resource.getrlimit(resource.RLIMIT_FSIZE))
print(open("/proc/1/oom_score_adj").read())
for folder in (os.environ["HOME"], ".", "/dev/shm", "/dev/mqueue"):
    print(sorted(os.listdir(folder)), oct(os.stat(folder).st_mode))
print(open("/proc/sysvipc/shm").read())
"""
TRACES = {
    "files and a process": """
        import os, time
        for path in ("left", os.environ["HOME"] + "/left", "/dev/shm/left"):
            open(path, "w").close()
        if not os.fork():
            os.setsid(); time.sleep(600)
        """,
    "a locked folder": "import os; os.makedirs('a/b'); os.chmod('a', 0)",
    "ipc": "import ctypes; assert ctypes.CDLL(None).shmget(7, 4096, 0o1600) >= 0",
    "limits": "import resource; resource.prlimit(1, resource.RLIMIT_FSIZE, (10**6, 10**6))",
    "priority": "import os; os.setpriority(os.PRIO_PROCESS, 1, 19); os.sched_setaffinity(1, {0})",
    "signals": "import os\nfor number in (2, 15, 19, 9): os.kill(1, number)",
}


@pytest.mark.parametrize("trace", TRACES)
def test_nothing_reaches_the_next_student(confined, trace):
    before = confined(LOOK)
    assert printed(before).startswith("True 2 ")
    assert confined(TRACES[trace]).outcome == "finished"
    assert printed(confined(LOOK)) == printed(before)


def test_no_earlier_hand_in_is_in_memory(confined):
    confined(
        "print('sample-secret-' + 'one' * 3)",
        "x = 'sample-secret-oneoneone'",
        files={"a.txt": "sample-secret-oneoneone"},
    )
    evidence = confined(
        """
        import re
        own, found = "sample-secret-" + "two" * int("3"), set()
        with open("/proc/self/mem", "rb", 0) as memory:
            for line in open("/proc/self/maps").readlines():
                if line.split()[1].startswith("rw"):
                    start, end = (int(part, 16) for part in line.split()[0].split("-"))
                    memory.seek(start)
                    found.update(re.findall(b"sample-secret-([a-z]{9})", memory.read(end - start)))
        print(b"twotwotwo" in found, len(found))
        """
    )
    assert printed(evidence) == "True 1\n"


def test_frames_cannot_be_forged(confined):
    evidence = confined(
        NETWORK % 1,
        "import os; os.open('/proc/1/fd/1', os.O_WRONLY)",
        """
        from grader.worker.protocol import DONE, READY, frame
        for descriptor in range(1, 64):
            try: os.write(descriptor, frame(DONE, b"{}") + frame(READY) + b"\\n")
            except OSError: pass
        """,
    )
    assert (evidence.outcome, trained(evidence)) == ("failed", [1])
    assert errors(evidence) == {2: "PermissionError", 3: "MalformedEvidence"}
    assert printed(confined("print('next')")) == "next\n"


def test_a_forged_end_does_not_stop_the_clock(confined):
    forge = "get_ipython()._channel._event(event='end')\nwhile True: pass"
    assert confined(forge, seconds=0.2).outcome == "timeout"


def test_nothing_of_the_host_is_in_sight(confined, tmp_path, served):
    (tmp_path / "other-student.py").write_text("", encoding="utf-8")
    paths = [
        tmp_path,
        served,
        PACKAGE / "sandbox",
        *(PACKAGE.parent / name for name in ("rubrics", "reference")),
    ]
    evidence = confined(
        f"""
        import json, os, subprocess, grader
        seen = [path for path in {["/dev", *map(str, paths)]} if not subprocess.call(["test", "-e", path])]
        package = sorted(set(os.listdir(grader.__path__[0])) - {{"__pycache__"}})
        print(json.dumps([seen, package, list(os.environ)]))
        """
    )
    seen, package, variables = json.loads(printed(evidence))
    assert seen == ["/dev"]
    assert package == ["__init__.py", "base.py", "evidence.py", "job.py", "network", "worker"]
    assert not {"GRADER_LANGUAGE", "GRADER_DATA", "DOCKER_HOST", "PYTEST_CURRENT_TEST"} & set(variables)


def test_there_is_no_network(confined):
    with socket.create_server(("127.0.0.1", 0)) as server:
        evidence = confined(f"import _socket; _socket.socket().connect({server.getsockname()})")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert errors(evidence) == {1: "ConnectionRefusedError"}


def test_only_the_scratch_folders_are_writable(confined):
    evidence = confined(
        """
        import os, subprocess, sys, grader.worker
        data = os.path.dirname(os.readlink(f"/proc/self/fd/{(file := open('table.csv')).fileno()}"))
        places = ["/", "/dev", "/usr", sys.prefix, *grader.worker.__path__, data, f"{data}/table.csv", "."]
        writable = [place for place in places if not subprocess.call(["test", "-w", place])]
        print(writable, open("table.csv").read().split())
        rights = ("CapEff", "CapPrm", "NoNewPrivs")
        print([line.split()[1] for line in open("/proc/self/status") if line.startswith(rights)])
        """
    )
    assert printed(evidence) == "['.'] ['a,b', '1,2']\n['0000000000000000', '0000000000000000', '1']\n"
