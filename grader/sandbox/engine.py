"""Workers in Docker containers. The SDK is imported only when this kind is tried."""

import json
import random
import socket
import tarfile
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil

from grader.base import digest
from grader.errors import GraderError
from grader.evidence import Evidence
from grader.i18n import _
from grader.sandbox import contents
from grader.sandbox.framed import LAST_WORDS, Framed
from grader.sandbox.host import UIDS
from grader.sandbox.image import Image
from grader.sandbox.kind import Kind, LostError, Worker
from grader.sandbox.order import Order, Shape
from grader.sandbox.reader import Reader
from grader.worker.protocol import Ending

LABEL = "grader.owner"
DATA = "/data"


def _place() -> str:
    """Where a process id means one process: this machine, or the container that the grader runs in."""
    with suppress(OSError):
        return f"{socket.gethostname()}/{Path('/proc/self/ns/pid').readlink()}"
    return socket.gethostname()


def owner(process: psutil.Process) -> str:
    # Linux counts a start from the boot time, which moves whenever the clock is set.
    started = process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)
    return json.dumps([_place(), process.pid, started])


def abandoned(label: str) -> bool:
    """Whether the grader that the label names is known to be gone."""
    try:
        place, pid, started = json.loads(label)
        if place != _place():
            return False
        process = psutil.Process(pid)
        another = abs(json.loads(owner(process))[2] - started) > 5
        return bool(another or process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
    except (ValueError, TypeError, psutil.Error):
        return False


class Docker(Kind):
    name = "docker"

    def __init__(self, packages: tuple[str, ...] = ()) -> None:
        super().__init__(packages)
        self.image = Image(packages)
        self._built: set[str] = set()
        self._no_r: Evidence | None = None
        self._info: dict[str, Any] = {}
        self._closed = threading.Event()

    @cached_property
    def api(self) -> Any:
        import docker

        return docker.from_env(max_pool_size=256).api

    def obstacle(self) -> str:
        from docker.errors import DockerException

        try:
            self._info = self.api.info()
        except (DockerException, OSError) as error:
            if "Permission denied" in str(error):
                return _("Docker refuses this user: `sudo usermod -aG docker $USER`, then log in again.")
            return _("No Docker engine answers. Start it, or install it: https://docs.docker.com/get-docker/")
        if self._info.get("OSType") != "linux":
            return _("Docker is set to Windows containers. Switch it to Linux containers.")
        self._sweep()
        return ""

    def _sweep(self) -> None:
        """A worker ends with its grader, but one that was created and not yet started would stay."""
        with suppress(OSError):
            for container in self.api.containers(all=True, filters={"label": LABEL}):
                if abandoned(container["Labels"][LABEL]):
                    _remove(self.api, container["Id"])

    @property
    def enforces_limits(self) -> bool:
        """A rootless engine without cgroups accepts limits and ignores them."""
        return bool(self._info.get("MemoryLimit") and self._info.get("PidsLimit", True))

    def fingerprint(self) -> str:
        return digest(self.image.digest, str(contents.environment("")))

    def memory_mb(self) -> int:
        # Docker Desktop's machine has its own memory, set aside already.
        engine = int(self._info["MemTotal"] * 0.9) >> 20
        return min(engine, super().memory_mb()) if psutil.LINUX else engine

    def prepare(self, shape: Shape) -> Evidence | None:
        if not shape.r:
            self._provide("python")
            return None
        if self._no_r is None:
            try:
                self._provide("r")
            except GraderError as error:
                # The rest of the class does not need it.
                self._no_r = Evidence(outcome="grader-error", detail=str(error), repeatable=False)
        return self._no_r

    def _provide(self, target: str) -> None:
        from urllib3.exceptions import HTTPError

        try:
            if target not in self._built and not self.image.exists(self.api, target):
                self.image.build(self.api, target, self._closed)
        except (OSError, HTTPError) as error:
            raise GraderError(_("The Docker engine failed: {said}", said=str(error))) from error
        self._built.add(target)

    def start(self, order: Order) -> Worker:
        shape, uid = order.shape, random.SystemRandom().choice(UIDS)
        setup = {
            "scratch": "/tmp",
            "shared": ["/dev/shm", "/dev/mqueue"],
            "data": shape.data and DATA,
            "own_count": not self.enforces_limits,
            "processes": shape.processes,
            "disk_mb": shape.disk_mb,
        }
        # The worker's own poll comes first and names the cause; this limit is for what hides from it.
        memory = (shape.memory_mb + shape.idle_mb + shape.disk_mb) << 20
        limits = self.api.create_host_config(
            auto_remove=True,
            init=False,
            read_only=True,
            network_mode="none",
            ipc_mode="private",
            cap_drop=["ALL"],
            security_opt=["no-new-privileges"],
            mem_limit=memory,
            memswap_limit=memory,
            pids_limit=shape.processes,
            shm_size=shape.disk_mb << 20,
            tmpfs={"/tmp": f"size={shape.disk_mb}m,mode=1777,exec"},
            log_config={"type": "none"},
        )
        container = self.api.create_container(
            self.image.tag(_target(shape)),
            ["python", "-m", "grader.worker", "fork", json.dumps(setup)],
            hostname="sandbox",
            user=f"{uid}:{uid}",
            # With it, the input closes when this process goes, however it goes, and the worker follows.
            stdin_open=True,
            environment=contents.environment("/tmp"),
            volumes=[DATA] if shape.data else None,
            labels={LABEL: owner(psutil.Process())},
            host_config=limits,
            use_config_proxy=False,
        )["Id"]
        try:
            if shape.data:
                _put_data(self.api, container, shape.data)
            return Container(self.api, container)
        except BaseException:
            _remove(self.api, container)
            raise

    def close(self) -> None:
        self._closed.set()
        if "api" in vars(self):
            self.api.close()


def _target(shape: Shape) -> str:
    return "r" if shape.r else "python"


def _put_data(api: Any, container: str, folder: Path) -> None:
    """A copy that root owns, once per worker. A bind would need the engine to see this machine's folders."""

    def readable(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.mode, entry.uid, entry.gid, entry.mtime = (
            0o755 if entry.isdir() else 0o644,
            0,
            0,
            int(entry.mtime),
        )
        return entry

    with tempfile.TemporaryFile() as file:
        with tarfile.open(fileobj=file, mode="w", dereference=True, encoding="utf-8") as archive:
            archive.add(folder, ".", filter=readable)
        file.seek(0)
        api.put_archive(container, DATA, file)


def _remove(api: Any, container: str) -> None:
    # The SDK's errors are all OSErrors. The engine may be removing it already, and then says so at once.
    with suppress(OSError):
        api.remove_container(container, v=True, force=True)
    with suppress(OSError):
        api.wait(container, timeout=30, condition="removed")


class Container(Framed):
    def __init__(self, api: Any, container: str) -> None:
        from docker.utils.socket import frames_iter

        self._api, self._id, self._said = api, container, b""
        self._stream = api.attach_socket(container, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1})
        self._socket = getattr(self._stream, "_sock", self._stream)
        self._socket.settimeout(None)
        self._frames: Iterator[tuple[int, bytes]] = frames_iter(self._stream, tty=False)
        api.start(container)
        super().__init__()

    def _receive(self) -> bytes:
        for stream, data in self._frames:
            if stream == 1:
                return data
            self._said = (self._said + data)[-LAST_WORDS:]
        return b""

    def _send(self, data: bytes) -> None:
        self._socket.sendall(data)

    def _last_words(self) -> str:
        return self._said.decode("utf-8", "replace")

    def run(self, order: Order, reader: Reader) -> Ending:
        began = int(time.time())
        try:
            return super().run(order, reader)
        except LostError:
            # The container's state went with it, but the engine remembers its events.
            wanted = {"container": self._id, "event": "oom"}
            if any(self._api.events(since=began, until=int(time.time()) + 1, filters=wanted)):
                return Ending(status=-9, breach="memory")
            raise

    def abort(self) -> None:
        _remove(self._api, self._id)

    def close(self) -> None:
        self._gone.set()
        self.abort()
        self._stream.close()
        self._socket.close()
