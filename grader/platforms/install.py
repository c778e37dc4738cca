"""Installs the grader on a platform's machine, with no more libraries than a hand-in imports.

It runs before anything is installed and travels alone in bundles, so it imports only the standard library.

    install.py plan HAND_IN SOURCE LAB [PACKAGE...]     prints lines for $GITHUB_OUTPUT
    install.py grader VENV SOURCE EXTRAS [PACKAGE...]
    install.py sandbox

SOURCE is the project's folder, or a bundle's, which holds a wheel and `versions.txt`.
"""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterator, Sequence
from pathlib import Path

EXTRAS = {"torch": "torch|torchvision", "keras": "keras|tensorflow", "som": "minisom"}
ALWAYS = "plots"
"""Small, and some labs' pictures come with it."""
# PyPI's torch for Linux brings gigabytes of CUDA.
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
PROFILE = "abi <abi/4.0>,\nprofile grader-bwrap {} flags=(unconfined) {{\n  userns,\n}}\n"


def _files(hand_in: Path, *suffixes: str) -> Iterator[Path]:
    for folder, folders, files in os.walk(hand_in.parent if hand_in.is_file() else hand_in):
        folders[:] = [n for n in folders if n[0] != "." and not Path(folder, n, "pyvenv.cfg").exists()]
        paths = (Path(folder, name) for name in files if name.lower().endswith(suffixes))
        yield from (path for path in paths if path.is_file() and not path.is_symlink())


def _text(path: Path) -> str:
    # Without its zero bytes, ASCII reads the same in UTF-16.
    return path.read_bytes().replace(b"\0", b"").decode("latin-1")


def extras(hand_in: Path) -> list[str]:
    """It errs towards more: a library too many costs a minute, and one too few a result."""
    if any(_files(hand_in, ".zip", ".tar", ".tgz", ".tar.gz")) and not any(_files(hand_in, ".py", ".ipynb")):
        return list(EXTRAS)
    found = {
        extra
        for text in map(_text, _files(hand_in, ".py", ".ipynb"))
        for extra, modules in EXTRAS.items()
        if re.search(rf"(import|from)[\w ,.(\\'\"]{{0,200}}?\b({modules})\b", text)
    }
    return [extra for extra in EXTRAS if extra in found]


def needs_r(hand_in: Path) -> bool:
    notebooks = map(_text, _files(hand_in, ".ipynb"))
    return any(_files(hand_in, ".r", ".rmd")) or any(re.search(r'"name": *"(ir|R)"', t) for t in notebooks)


def _key(*parts: bytes | str) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part if isinstance(part, bytes) else os.fsencode(part)).digest())
    return total.hexdigest()[:24]


def plan(hand_in: Path, source: Path, lab: str, packages: Sequence[str]) -> dict[str, str]:
    """What to install, and the keys under which it is cached."""
    patterns = ("grader-*.whl", "versions.txt", "pyproject.toml", "grader/**/*", "rubrics/*")
    paths = sorted(path for pattern in patterns for path in source.glob(pattern) if path.is_file())
    grader = _key(*(path.read_bytes() for path in paths if "__pycache__" not in path.parts))
    # An environment works only with the Python that made it.
    python = f"{sys.version} {sys.base_prefix} {platform.machine()}"
    wanted = ",".join(extras(hand_in))
    return {
        "extras": wanted,
        "r": str(needs_r(hand_in)).lower(),
        "grader-key": grader,
        "environment-key": _key(grader, python, wanted, *packages),
        "data-key": _key(grader, lab or str(hand_in)),
    }


def _run(*command: str | Path, check: bool = True, text: str | None = None) -> bool:
    return subprocess.run(command, check=check, input=text, encoding="utf-8").returncode == 0


def install(folder: Path, source: Path, wanted: Sequence[str], packages: Sequence[str] = ()) -> Path:
    """Returns the new environment's Python."""
    venv.create(folder, with_pip=True, symlinks=True)
    python, grader = folder / "bin" / "python", next(source.glob("grader-*.whl"), source).resolve()
    pip = (python, "-I", "-m", "pip", "install", "--quiet", "--no-cache-dir", "--disable-pip-version-check")
    if {"torch", "all"} & {*wanted}:
        _run(*pip, "--no-deps", grader)
        listing = "import importlib.metadata as m; print(*m.requires('grader'))"
        required = subprocess.check_output([python, "-Ic", listing], encoding="utf-8")
        torch = re.findall(r"\btorch==[\w.]+", required)[0]
        # A wheel that the machine already offers comes first.
        offered = os.environ.get("PIP_FIND_LINKS")
        if not (offered and _run(*pip, "--no-deps", "--no-index", torch, check=False)):
            _run(*pip, "--no-deps", "--index-url", CPU_TORCH, torch)
    everything: list[str | Path] = [*pip, f"{grader}[{','.join([*wanted, ALWAYS])}]", *packages]
    # One of the teacher's versions may have no build for this machine.
    versions = source / "versions.txt"
    if not (versions.exists() and _run(*everything, "--constraint", versions, check=False)):
        _run(*everything)
    return python


def sandbox() -> None:
    """Get bubblewrap working. Where this fails, the grader's own message says what is missing."""
    root = ("sudo", "--non-interactive") if os.geteuid() else ()
    if not shutil.which("bwrap") and shutil.which("apt-get"):
        _run(*root, "apt-get", "update", "-qq", check=False)
        _run(*root, "apt-get", "install", "-y", "-qq", "bubblewrap", check=False)
    bwrap = shutil.which("bwrap")
    restricted = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
    # Ubuntu 24.04 lets a program make namespaces only if it has a profile that says so. This one is for
    # bubblewrap alone and lasts until the machine stops; a teacher's own runner is left as it is.
    throwaway = os.environ.get("RUNNER_ENVIRONMENT") == "github-hosted"
    if bwrap and throwaway and restricted.exists() and restricted.read_text(encoding="ascii").strip() == "1":
        _run(*root, "apparmor_parser", "--replace", "--skip-cache", text=PROFILE.format(bwrap), check=False)


def main(arguments: Sequence[str]) -> None:
    match arguments:
        case ["plan", hand_in, source, lab, *packages]:
            for name, value in plan(Path(hand_in), Path(source), lab, packages).items():
                print(f"{name}={value}")
        case ["grader", folder, source, names, *packages]:
            install(Path(folder), Path(source), names.split(",") if names else [], packages)
        case ["sandbox"]:
            sandbox()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
