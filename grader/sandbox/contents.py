"""What a job is given in every kind of sandbox: the worker's code and a fixed environment."""

import os
import re
from pathlib import Path

from grader.base import digest
from grader.errors import GraderError
from grader.i18n import _
from grader.sandbox import r

PACKAGE = Path(__file__).resolve().parent.parent
RECORDS = ("__init__.py", "base.py", "evidence.py", "job.py", "network/__init__.py", "network/format.py")
"""All of the package that the worker imports besides itself."""

THREADS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "TF_NUM_INTRAOP_THREADS",
    "TF_NUM_INTEROP_THREADS",
    "LOKY_MAX_CPU_COUNT",
)
PROCESSOR = (
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
    "MKL_CBWR",
    "ATEN_CPU_CAPABILITY",
    "NPY_DISABLE_CPU_FEATURES",
)
"""A machine's choice of arithmetic. It changes the last bits of the weights, so every kind follows it."""


def worker_files() -> list[str]:
    """Paths inside the package."""
    own = (
        path for path in (PACKAGE / "worker").rglob("*") if path.is_file() and "__pycache__" not in path.parts
    )
    return [*RECORDS, *sorted(path.relative_to(PACKAGE).as_posix() for path in own)]


def worker_digest() -> str:
    return digest(*(part for name in worker_files() for part in (name, (PACKAGE / name).read_bytes())))


def environment(scratch: str) -> dict[str, str]:
    return {
        **dict.fromkeys(THREADS, "1"),
        **{name: os.environ[name] for name in PROCESSOR if name in os.environ},
        **dict.fromkeys(
            ("HOME", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR", "KERAS_HOME"), scratch
        ),
        "USER": "student",
        "LANG": "C.UTF-8",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONBREAKPOINT": "0",
        "PYTHONSAFEPATH": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "MPLBACKEND": "agg",
        "CUDA_VISIBLE_DEVICES": "-1",
        "KERAS_BACKEND": "tensorflow",
        "TF_CPP_MIN_LOG_LEVEL": "3",
    }


def requirements(packages: tuple[str, ...]) -> list[str]:
    """A teacher's packages as pip's arguments, none of which can be an option."""
    names = sorted({"".join(package.split()) for package in packages if not r.is_package(package)})
    for name in names:
        if not re.fullmatch(r"[A-Za-z0-9][\w.\-\[\],<>=!~*+]*", name):
            raise GraderError(
                _(
                    "`{name}` in `packages` is not a pip requirement such as `xgboost` or `xgboost==3.0`.",
                    name=name,
                )
            )
    return names
