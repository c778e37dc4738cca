"""What a Dask worker does for us: it hands each job to a sandbox on its own machine, and runs none itself."""

import asyncio
import io
import tarfile
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from distributed import Worker, get_worker

from grader.base import digest
from grader.errors import GraderError
from grader.i18n import _
from grader.job import Job
from grader.permissions import open_to_all
from grader.sandbox import Order, Sandbox, open_sandbox
from grader.sandbox.contents import PACKAGE, worker_digest
from grader.sandbox.host import cache

IDLE_SECONDS = 120
"""After this long with no job a sandbox is closed, since its grader may have been killed."""


@dataclass(frozen=True)
class Batch:
    id: str
    kind: str
    packages: tuple[str, ...]
    version: str
    environment: str = ""
    """That of the machines which were there at the start."""


@dataclass(frozen=True)
class Parcel:
    """All that a machine learns of a hand-in."""

    job: str
    files: dict[str, bytes]
    data: str | None
    """The served folder's name, which is a digest of its content."""


@dataclass(frozen=True)
class Reply:
    worker: str
    evidence: str | None
    """None if the machine lacks the data."""


def version() -> str:
    """Of the code that turns a job into evidence."""
    sources = sorted((*PACKAGE.glob("sandbox/*.py"), *PACKAGE.glob("cluster/*.py")))
    return digest(worker_digest(), *(path.read_bytes() for path in sources))


@dataclass
class _Lease:
    sandbox: Sandbox
    jobs: int = 0
    expiry: threading.Timer | None = None


_leases: dict[str, _Lease] = {}
_lock = threading.Lock()


@contextmanager
def _sandbox(batch: Batch, threads: int) -> Iterator[Sandbox]:
    with _lock:
        if batch.id not in _leases:
            if batch.version != version():
                raise GraderError(
                    _("It has another version of the grader. Install the same on every machine.")
                )
            _leases[batch.id] = _Lease(open_sandbox(batch.kind, workers=threads, packages=batch.packages))
        lease = _leases[batch.id]
        lease.jobs += 1
        if lease.expiry:
            lease.expiry.cancel()
    try:
        yield lease.sandbox
    finally:
        with _lock:
            lease.jobs -= 1
            if not lease.jobs:
                lease.expiry = threading.Timer(IDLE_SECONDS, _close, (batch, False))
                lease.expiry.daemon = True
                lease.expiry.start()


def _close(batch: Batch, even_if_busy: bool) -> None:
    with _lock:
        lease = _leases.get(batch.id)
        if lease is None or (lease.jobs and not even_if_busy):
            return
        del _leases[batch.id]
    lease.sandbox.close()


# Dask runs these two in its event loop, which must go on sending heartbeats.
async def greet(batch: Batch, dask_worker: Worker) -> tuple[str, int]:
    """The environment in which jobs would run here, and how many at once."""

    def environment() -> str:
        with _sandbox(batch, dask_worker.state.nthreads) as sandbox:
            return sandbox.environment

    return await asyncio.to_thread(environment), dask_worker.state.nthreads


async def dismiss(batch: Batch) -> None:
    await asyncio.to_thread(_close, batch, True)


def run(batch: Batch, parcel: Parcel, archive: bytes | None) -> Reply:
    worker = get_worker()
    try:
        with _sandbox(batch, worker.state.nthreads) as sandbox, tempfile.TemporaryDirectory() as folder:
            if sandbox.environment != batch.environment:
                raise GraderError(_("Its sandbox or libraries differ from the other machines'. Stop it."))
            data = cache() / "cluster" / parcel.data if parcel.data else None
            if data and not data.is_dir():
                if archive is None:
                    return Reply(worker.address, None)
                _keep(archive, data)
            for name, content in parcel.files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            order = Order(Job.model_validate_json(parcel.job), Path(folder), tuple(parcel.files), data)
            return Reply(worker.address, sandbox.run(order).model_dump_json())
    except GraderError as error:
        raise GraderError(unfit(worker.address, error)) from None


def unfit(worker: str, cause: object) -> str:
    return _("The Dask worker {worker} cannot run hand-ins. {cause}", worker=worker, cause=cause)


def pack(folder: Path) -> bytes:
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w", dereference=True, encoding="utf-8") as archive:
        archive.add(folder, ".")
    return file.getvalue()


def _keep(archive: bytes, folder: Path) -> None:
    """The folder appears whole or not at all, whoever else on this machine is making it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "draft")
        with tarfile.open(fileobj=io.BytesIO(archive), encoding="utf-8") as files:
            files.extractall(draft, filter="data")
        open_to_all(draft)
        with suppress(OSError):
            draft.rename(folder)
    if not folder.is_dir():
        raise OSError(f"cannot make {folder}")
