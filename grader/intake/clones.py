"""Git clones: whose each is, and when it was last committed to."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from os.path import commonprefix
from pathlib import Path

CLASS_FOLDER = re.compile(r"(.+?)(?:-submissions|_submissions_\d{4}_.*)")


def shared_prefix(repositories: Sequence[str], folder: str, logins: Sequence[str], lab: str) -> str:
    """What Classroom put before each login. Both parts may hold hyphens, so a name is never split."""
    named = CLASS_FOLDER.fullmatch(folder)
    if named and any(name.startswith(f"{named[1]}-") for name in repositories):
        return f"{named[1]}-"
    known = {login.casefold() for login in logins}
    before = Counter(
        name[:start]
        for name in repositories
        for start in (0, *(hyphen.end() for hyphen in re.finditer("-", name)))
        if name[start:].casefold() in known
    )
    if before:
        return before.most_common(1)[0][0]
    common = commonprefix(list(repositories))  # noqa: RUF071
    for slug in filter(None, (lab, lab.partition("-")[0])):
        if f"{slug}-" in common:
            return common[: common.index(f"{slug}-") + len(slug) + 1]
    return common[: common.rfind("-") + 1] if len(repositories) > 1 else ""


def commit_time(clone: Path) -> datetime | None:
    """From the objects alone: git itself would obey the clone's configuration, which can name programs."""
    from dulwich.object_store import DiskObjectStore
    from dulwich.objects import Commit
    from dulwich.refs import DiskRefsContainer

    git = clone / ".git"
    if git.is_symlink() or not (git / "HEAD").is_file():
        return None
    store = DiskObjectStore(str(git / "objects"))
    try:
        commit = store[DiskRefsContainer(str(git))[b"HEAD"]]  # type: ignore[index]
        return datetime.fromtimestamp(commit.commit_time, UTC) if isinstance(commit, Commit) else None
    except Exception:  # An empty or damaged clone has no time, and its files are graded all the same.
        return None
    finally:
        store.close()
