"""Workers without namespaces: for one's own code, and for a platform's throwaway container."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from grader.i18n import _
from grader.permissions import open_to_all
from grader.sandbox.contents import PACKAGE
from grader.sandbox.framed import Child
from grader.sandbox.host import UIDS, Hosted, remove, unused_uid, worker_command
from grader.sandbox.kind import Worker
from grader.sandbox.order import Order
from grader.sandbox.spawned import Spawned
from grader.worker.start import Setup


def can_fork() -> bool:
    """macOS has `fork`, but its system libraries do not survive one."""
    return sys.platform == "linux" and hasattr(os, "fork") and not os.environ.get("GRADER_NO_FORK")


def _folder() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
    (folder / "job").mkdir()
    return folder


class Unconfined(Hosted):
    name = "none"

    def obstacle(self) -> str:
        return ""

    def start(self, order: Order) -> Worker:
        shape, folder = order.shape, _folder()
        setup = Setup(
            scratch=folder / "job", data=shape.data, processes=shape.processes, disk_mb=shape.disk_mb
        )
        fixed = self.environment(shape, setup.scratch, PACKAGE.parent)
        # The grader's own settings say where the whole data sets are, which the batch's jobs never learn.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GRADER_")}
        environment = inherited | fixed | {"PATH": os.environ.get("PATH", fixed["PATH"])}
        if can_fork():
            return Child(worker_command("fork", setup), environment, partial(remove, folder))
        setup = setup.model_copy(update={"imports": order.imports})
        return Spawned(worker_command("spawn", setup), environment, setup.scratch, partial(remove, folder))


class Once(Child):
    """Without namespaces, a job can leave files wherever anyone may write, so no two share a uid."""

    reusable = False


class OtherUser(Hosted):
    """Root runs each job under an unused uid. What that uid must not read is the caller's to close."""

    name = "user"

    def obstacle(self) -> str:
        if not can_fork() or os.geteuid() != 0:
            return _("The sandbox `user` needs Linux and root. Use `docker` or `bubblewrap`.")
        probe = [
            sys.executable,
            "-I",
            "-c",
            "import sys; open(sys.argv[1])",
            str(PACKAGE / "worker" / "runner.py"),
        ]
        try:
            subprocess.run(
                probe, user=UIDS[0], group=UIDS[0], extra_groups=[], capture_output=True, check=True
            )
        except (OSError, subprocess.CalledProcessError):
            return _(
                "Other users cannot run {python} with the grader. "
                "Install both where anyone can read them, such as /opt.",
                python=sys.executable,
            )
        return ""

    def start(self, order: Order) -> Worker:
        shape, folder, uid = order.shape, _folder(), unused_uid()
        os.chown(folder, 0, uid)
        folder.chmod(0o750)
        os.chown(folder / "job", uid, uid)
        data = shape.data and open_to_all(shutil.copytree(shape.data, folder / "data"))
        setup = Setup(
            scratch=folder / "job", data=data, uid=uid, processes=shape.processes, disk_mb=shape.disk_mb
        )
        environment = self.environment(shape, setup.scratch, PACKAGE.parent)
        return Once(worker_command("fork", setup), environment, partial(remove, folder))
