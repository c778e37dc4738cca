"""The teacher's end of a cluster: it sends each job out, and waits for its evidence."""

import logging
import threading
import time
import uuid
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import dask
from distributed import Client, KilledWorker, Security
from distributed.client import FutureCancelledError

from grader.cluster import machine
from grader.cluster.machine import Batch, Parcel, Reply
from grader.errors import GraderError
from grader.evidence import Evidence
from grader.i18n import _
from grader.sandbox import Order

CONNECT_SECONDS = 10
PATIENCE = 60.0
"""Seconds for which a cluster may have no worker."""


def _require_certificates() -> None:
    with suppress(OSError):
        if Security().get_connection_args("client")["ssl_context"]:
            return
    raise GraderError(
        _(
            "A tls:// address needs a certificate. Set DASK_DISTRIBUTED__COMM__TLS__CA_FILE and "
            "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT to the path of the cluster's PEM file."
        )
    )


class Cluster:
    def __init__(self, address: str, kind: str, packages: tuple[str, ...]) -> None:
        # A hand-in with its pictures is a large graph, and is meant to be. Failures are told by us, once.
        dask.config.set({"distributed.admin.large-graph-warning-threshold": "100GB"})
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address = address
        self._batch = Batch(uuid.uuid4().hex, kind, packages, machine.version())
        self._archives: dict[Path, Any] = {}
        self._packing = threading.Lock()
        if address.startswith("tls:"):
            _require_certificates()
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, RuntimeError) as error:
            raise GraderError(
                _(
                    "No Dask scheduler answers at {address}. Check that it runs, and for tls:// that it "
                    "has the same certificate.\n{said}",
                    address=address,
                    said=error.__cause__ or error,
                )
            ) from error
        try:
            self.environment, self.workers = self._greet()
        except BaseException:
            self.close()
            raise
        self._batch = replace(self._batch, environment=self.environment)

    def _greet(self) -> tuple[str, int]:
        try:
            self._client.wait_for_workers(1, PATIENCE)
            answers = self._client.run(machine.greet, self._batch, on_error="return")
        except TimeoutError:
            raise self._deserted() from None
        except Exception as error:
            raise self._broken(error) from error
        environments: dict[str, list[str]] = {}
        threads = 0
        for worker, answer in answers.items():
            # One that was lost just now is no more a fault than one that is lost later.
            if isinstance(answer, OSError) and worker not in self._client.nthreads():
                continue
            if isinstance(answer, Exception):
                raise GraderError(machine.unfit(worker, answer))
            environments.setdefault(answer[0], []).append(worker)
            threads += answer[1]
        if not environments:
            raise self._deserted()
        if len(environments) > 1:
            raise GraderError(
                _(
                    "These Dask workers differ in their sandbox or libraries, so a grade would depend on the "
                    "machine: {workers}. Install the same on all, and name the sandbox with --sandbox.",
                    workers=", ".join(workers[0] for workers in environments.values()),
                )
            )
        return next(iter(environments)), threads

    def run(self, order: Order) -> Evidence:
        files = {name: (order.folder / name).read_bytes() for name in order.sizes}
        parcel = Parcel(order.job.model_dump_json(), files, order.data.name if order.data else None)
        try:
            reply = self._call(parcel, None)
            if reply.evidence is None and order.data:
                nearby = {"workers": [reply.worker], "allow_other_workers": True}
                reply = self._call(parcel, self._archive(order.data), **nearby)
        except KilledWorker:
            detail = _("Each machine that was given this work was lost before it ended.")
            return Evidence(outcome="grader-error", detail=detail, repeatable=False)
        return Evidence.model_validate_json(reply.evidence or "")

    def _archive(self, data: Path) -> Any:
        """Sent once, if a machine lacks it. A task outlives a lost worker; scattered data would not."""
        with self._packing:
            if data not in self._archives:
                self._archives[data] = self._submit(bytes, machine.pack(data))
            return self._archives[data]

    def _submit(self, *call: object, **where: object) -> Any:
        try:
            return self._client.submit(*call, pure=False, **where)
        except Exception as error:
            raise self._broken(error) from error

    def _call(self, parcel: Parcel, archive: Any, **where: object) -> Reply:
        """Dask runs it again on another worker if this one is lost, and would wait for ever for one."""
        future, staffed = self._submit(machine.run, self._batch, parcel, archive, **where), time.monotonic()
        while time.monotonic() - staffed < PATIENCE:
            try:
                reply: Reply = future.result(PATIENCE / 10)
            except (CancelledError, FutureCancelledError, OSError, RuntimeError) as error:
                if future.status == "error":
                    raise
                if not isinstance(error, TimeoutError) or self._client.status != "running":
                    raise self._broken(error) from error
                with suppress(Exception):
                    staffed = time.monotonic() if self._client.nthreads() else staffed
            else:
                return reply
        raise self._deserted()

    def _deserted(self) -> GraderError:
        return GraderError(
            _(
                "The Dask cluster has no worker. Start one with `dask worker {address}`, and grade again: "
                "finished results are kept.",
                address=self._address,
            )
        )

    def _broken(self, error: BaseException) -> GraderError:
        return GraderError(
            _(
                "The Dask scheduler at {address} failed. Check that it runs and has this grader installed, "
                "and grade again: finished results are kept.\n{said}",
                address=self._address,
                said=error,
            )
        )

    def close(self) -> None:
        # Machines that cannot be told close their sandboxes by themselves, a little later.
        if self._client.status == "running":
            with suppress(Exception):
                self._client.run(machine.dismiss, self._batch, on_error="ignore")
        self._client.close()
