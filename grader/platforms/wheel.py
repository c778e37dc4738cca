"""The grader that is running, packed as a wheel again, so that a platform grades with the teacher's own code.

It needs no network and no build tools, and it leaves behind all of a checkout that a built wheel does.
"""

import base64
import hashlib
import io
import zipfile
from importlib import metadata
from pathlib import Path

from grader.rubric import BUILT_IN
from grader.sandbox.contents import PACKAGE
from grader.sandbox.image import dockerfile

Files = dict[str, bytes]
"""By POSIX path."""

_WHEEL = "Wheel-Version: 1.0\nGenerator: grader\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def action() -> bytes:
    """Inside the package once installed; at the root of a checkout."""
    packaged = Path(__file__).with_name("action.yml")
    return (packaged if packaged.exists() else PACKAGE.parent / "action.yml").read_bytes()


def wheel() -> Files:
    installed = metadata.distribution("grader")
    stem = f"grader-{installed.version}"
    files = _tree(PACKAGE, "grader") | _tree(BUILT_IN, "grader/rubrics")
    files |= {"grader/sandbox/Dockerfile": dockerfile().read_bytes(), "grader/platforms/action.yml": action()}
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        if text := installed.read_text(name):
            files[f"{stem}.dist-info/{name}"] = text.encode()
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_checksum(data)},{len(data)}\n" for name, data in files.items()]
    files[record] = "".join([*lines, f"{record},,\n"]).encode()
    return {f"{stem}-py3-none-any.whl": zipped(files)}


def _tree(folder: Path, place: str) -> Files:
    inside = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        f"{place}/{path.as_posix()}": (folder / path).read_bytes()
        for path in inside
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    }


def _checksum(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def zipped(files: Files) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            # Unix's modes, also when the zip is made on Windows.
            entry.create_system, entry.external_attr = 3, (0o100755 if data[:2] == b"#!" else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
