"""Running a program once: what is asked of the sandbox, and the reuse of what it gave before."""

import hashlib
import threading
from collections import defaultdict
from pathlib import Path, PurePosixPath
from typing import Protocol

from grader import datasets
from grader.base import digest
from grader.evidence import Evidence
from grader.gradebook import Store
from grader.job import Job, Request
from grader.rubric import Lab
from grader.sandbox import Order
from grader.submission import Program, Submission

_Prepared = tuple[Path | None, tuple[str, ...], tuple[Request, ...]]


class Executor(Protocol):
    """Where jobs run: this machine's sandbox, or a cluster of machines with one each."""

    @property
    def workers(self) -> int:
        """The most jobs that run at once."""

    @property
    def environment(self) -> str:
        """Changes with all that could make the same job run differently."""

    def run(self, order: Order) -> Evidence: ...

    def close(self) -> None: ...


class Runner:
    def __init__(self, lab: Lab, sandbox: Executor, store: Store) -> None:
        self.lab, self.sandbox, self.store = lab, sandbox, store
        self._prepared: dict[int, _Prepared] = {}
        self._preparing = threading.Lock()
        self._running: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def _prepare(self, variant: int) -> _Prepared:
        with self._preparing:
            if variant not in self._prepared:
                tasks, specs = self.lab.tasks(variant), self.lab.data_sets(variant)
                seed = self.lab.rubric.seed
                self._prepared[variant] = (
                    # One folder for all variants, so that they share their workers.
                    datasets.serve(self.lab.data_sets(), seed) if specs else None,
                    tuple(datasets.load(spec, seed).files[0] for spec in specs),
                    tuple(task.request(self.lab.setting(name)) for name, task in tasks.items()),
                )
            return self._prepared[variant]

    def order(self, submission: Submission, program: Program, variant: int, seed: int = 0) -> Order:
        assert submission.folder is not None and submission.entry is not None
        data, main_files, requests = self._prepare(variant)
        job = Job(
            language=program.language,
            entry=submission.entry,
            script=program.script,
            cells=program.code,
            seed=seed,
            limits=self.lab.rubric.limits,
            requests=requests,
            main_files=main_files,
        )
        # A notebook's stored outputs and the write-up are of no use to the code, and can be large.
        unused = {
            *submission.write_ups,
            *([submission.entry] if submission.entry.lower().endswith(".ipynb") else []),
        }
        files = tuple(name for name in submission.files if name not in unused)
        return Order(job=job, folder=submission.folder, files=files, data=data)

    def run(self, order: Order) -> Evidence:
        """The same code, files, data and environment run once, under whatever file name."""
        entry = PurePosixPath(order.job.entry)
        beside = (_content(order.folder, name) for name in order.files if name != order.job.entry)
        job = order.job.model_copy(update={"entry": str(entry.parent)})
        shared = digest(job, order.data.name if order.data else None, self.sandbox.environment, *beside)
        own = digest(shared, entry.name)
        with self._running[shared]:
            evidence = self.store.get(Evidence, shared) or self.store.get(Evidence, own)
            if evidence is None:
                evidence = self.sandbox.run(order)
                if evidence.repeatable:
                    # Files are named after their authors, and one student's page must not name another.
                    self.store.put(own if _mentions(evidence, entry.stem) else shared, evidence)
        return evidence


def _content(folder: Path, name: str) -> str:
    with (folder / name).open("rb") as file:
        return digest(name, hashlib.file_digest(file, "sha256").digest())


def _mentions(evidence: Evidence, word: str) -> bool:
    return any(
        any(word in output.data for output in cell.outputs if output.kind != "png")
        or (cell.error is not None and word in cell.error.text + cell.error.traceback)
        for cell in evidence.cells
    )
