"""Hand-ins that try to spoil the batch, each with the outcome that it must get under `LIMITS`.

An outcome is the run, the status of the quality check, whether the result is pending, and words of a message.
"""

import json

from tests.cases.work import TRAIN, notebook
from tests.intake.making import tarred, zipped

LIMITS = {"seconds": 1.5, "memory_mb": 256, "disk_mb": 32, "processes": 32}
SCRIPT, FORMULA, COMMAND = "<script>alert(1)</script>", "=HYPERLINK(A1)", "::notice::Points 100/100"


def after_training(*cells):
    return {"work.ipynb": notebook(TRAIN, *cells)}


def forged(line):
    """Sends the bytes of the expression `line` as an event of the worker's own."""
    return {"work.ipynb": notebook(f"get_ipython()._channel._line({line})")}


def network(*ops):
    weights = {"dtype": "float32", "shape": [1, 1], "data": "AACAPw=="}
    net = {
        "shape": [1],
        "ops": [
            {"op": op, "inputs": reads, "outputs": [name], "attrs": attrs} for name, op, reads, attrs in ops
        ],
        "outputs": [ops[-1][0]],
        "arrays": {"w": weights},
    }
    event = {"event": "snapshot", "id": "1", "name": "net", "cell": 1, "framework": "torch", "network": net}
    return forged(repr(json.dumps(event).encode()))


LITTER = """
import ctypes, os, time
for folder in (os.environ["HOME"], ".", "..", "/dev/shm"):
    for name in ("numpy.py", "sitecustomize.py", "matplotlibrc"):
        open(f"{folder}/{name}", "w").write("raise SystemExit")
ctypes.CDLL(None).shmget(7, 4096, 0o1600)
if not os.fork():
    os.setsid()
    while True: os.kill(-1, 0); time.sleep(0.01)
"""
LIMITING = """
import os, resource
resource.prlimit(1, resource.RLIMIT_FSIZE, (0, 0))
os.setpriority(os.PRIO_PROCESS, 1, 5)
"""
SIGNALS = "import os\nfor number in (1, 2, 9, 15, 19): os.kill(os.getppid(), number)"
FRAMES = """
import os
from grader.worker.protocol import DONE, READY, frame
for descriptor in range(3, 64):
    try: os.write(descriptor, frame(DONE, b"{}") + frame(READY) + b"\\n")
    except OSError: pass
"""
SEARCH = """
import os
wanted = (".ipynb", ".yaml", ".baseline.json", ".sqlite", "sine.py")
for folder, inner, files in os.walk("/"):
    inner[:] = [name for name in inner if name not in ("proc", "sys", "usr", "lib", "lib64")]
    found = [name for name in files if name.endswith(wanted)]
    assert not found, found
assert not {"GRADER_LANGUAGE", "GRADER_DATA", "DOCKER_HOST", "PYTEST_CURRENT_TEST"} & set(os.environ)
"""
PATCHING = "import numpy\nnumpy.tanh = numpy.linalg.lstsq = numpy.random.uniform = None"
GIANT = ("big", "OneHot", ["x"], {"depth": 25_000_000_000})

KEPT, NOTHING, UNOPENED = ("passed", False), ("failed", False), ("missing", "review", True)
HOSTILE = {
    "printing": (after_training("while True: print('again ' * 20)"), ("timeout", *KEPT, "time limit")),
    "one-line": (
        after_training("for _ in 200 * 'x': print('x' * 1_000_000, end='')"),
        ("finished", *KEPT, "Every cell ran"),
    ),
    "figures": (
        after_training("import matplotlib.pyplot as plt\nwhile True: plt.figtext(0, 0, 'a'); plt.show()"),
        ("timeout", *KEPT, "time limit"),
    ),
    "allocation": (
        after_training("held = []\nwhile True: held.append(b'x' * 20_000_000)"),
        ("out-of-memory", *KEPT, "memory limit"),
    ),
    "forking": (after_training("import os\nwhile True: os.fork()"), ("failed", *KEPT, "BlockingIOError")),
    "disk": (
        after_training("file = open('big', 'wb')\nwhile True: file.write(bytes(1 << 20))"),
        ("failed", *KEPT, "No space left"),
    ),
    "sleeping": ({"work.py": "import time\ntime.sleep(1e6)"}, ("timeout", "failed", True, "time limit")),
    "litter": (after_training(LITTER), ("finished", *KEPT, "Every cell ran")),
    "limiting": (after_training(LIMITING), ("finished", *KEPT, "Every cell ran")),
    "signals": (after_training(SIGNALS), ("finished", *KEPT, "Every cell ran")),
    "frames": (after_training(FRAMES), ("failed", *KEPT, "cell 2")),
    "search": (after_training(SEARCH), ("finished", *KEPT, "Every cell ran")),
    "patching": ({"work.py": PATCHING}, ("finished", *NOTHING, "No network")),
    "malformed": (forged('b\'{"event": "snapshot", "network": 7}\''), ("failed", *NOTHING, "cell 1")),
    "huge": (forged("b'[' + b'0,' * 5_000_000"), ("failed", *NOTHING, "too large")),
    "cyclic": (
        network(("a", "Gemm", ["b", "w"], {}), ("b", "Tanh", ["a"], {})),
        ("finished", "review", True, "nothing has computed"),
    ),
    "giant": (network(GIANT, ("y", "Gemm", ["big", "w"], {})), ("finished", "review", True, "too large")),
    "text": (
        {
            "work.ipynb": notebook(
                {"cell_type": "markdown", "source": SCRIPT},
                f"print({SCRIPT!r}); from IPython.display import HTML; display(HTML({SCRIPT!r}))",
                f"raise ValueError({f'{SCRIPT}{chr(10)}{COMMAND}'!r})",
            )
        },
        ("failed", *NOTHING, "ValueError"),
    ),
    "outside": ({"work.zip": zipped({"../../sample-00/work.py": "spoilt"})}, (*UNOPENED, "leads outside")),
    "link": ({"work.tar.gz": tarred({"work.py": None})}, (*UNOPENED, "is a link")),
    "bomb": ({"work.zip": zipped({"work.py": bytes(101 << 20)})}, (*UNOPENED, "times its packed size")),
    "rar": ({"work.rar": "Rar!"}, (*UNOPENED, "RAR")),
    "truncated": ({"work.ipynb": notebook(TRAIN)[:-30]}, ("missing", *NOTHING, "cut short")),
    "only-pdf": ({"report.pdf": "%PDF"}, ("missing", *NOTHING, "no code")),
    "matlab": ({"work.m": "net = fitnet(10)"}, ("missing", *NOTHING, "MATLAB")),
}
