"""File modes for what a job must read."""

from pathlib import Path


def open_to_all(folder: Path) -> Path:
    """Jobs run as another user, whatever this one's umask is."""
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)
    return folder
