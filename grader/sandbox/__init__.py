"""The host's side of running a hand-in: warm workers, confined in one of several ways."""

from collections.abc import Sequence

from grader.errors import GraderError
from grader.i18n import _
from grader.sandbox.bubblewrap import Bubblewrap
from grader.sandbox.engine import Docker
from grader.sandbox.kind import Kind
from grader.sandbox.local import OtherUser, Unconfined
from grader.sandbox.order import Order
from grader.sandbox.pool import Sandbox

__all__ = ["KINDS", "Order", "Sandbox", "open_sandbox"]

KINDS: dict[str, type[Kind]] = {kind.name: kind for kind in (Docker, Bubblewrap, OtherUser, Unconfined)}


def open_sandbox(
    kind: str = "auto",
    *,
    workers: int,
    packages: Sequence[str] = (),
    unconfined_ok: bool = False,
    keep_warm: bool = False,
) -> Sandbox:
    """A sandbox of that kind, with no worker started yet.

    `auto` is Docker, else bubblewrap, else `none` if `unconfined_ok`. With `keep_warm`, a worker that cannot
    take another job is replaced at once and not when the next job comes.
    """
    if kind != "auto" and kind not in KINDS:
        raise GraderError(
            _("There is no sandbox called {kind}. Choose one of: {kinds}.", kind=kind, kinds=", ".join(KINDS))
        )
    names = [kind] if kind != "auto" else ["docker", "bubblewrap", *(["none"] if unconfined_ok else [])]
    obstacles = []
    for name in names:
        candidate = KINDS[name](tuple(packages))
        if not (obstacle := candidate.obstacle()):
            return Sandbox(candidate, workers, keep_warm=keep_warm)
        candidate.close()
        obstacles.append(obstacle)
    if kind == "auto":
        obstacles.insert(0, _("There is no sandbox to run the hand-ins in."))
        obstacles.append(_("To run code that you trust without one, add `--sandbox none`."))
    raise GraderError("\n".join(obstacles))
