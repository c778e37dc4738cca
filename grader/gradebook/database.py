"""The SQLite file: its format, its version, and transactions that several commands can share."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _

WAIT_SECONDS = 60

# Step n takes a file from format n to n + 1. A released step is never edited: add another.
STEPS = (
    (
        "CREATE TABLE labs (name TEXT PRIMARY KEY, heading TEXT NOT NULL)",
        """CREATE TABLE attempts (
            lab TEXT NOT NULL, student TEXT NOT NULL, digest TEXT NOT NULL,
            number INTEGER NOT NULL, origin TEXT NOT NULL, seen_at TEXT NOT NULL, uploaded_at TEXT,
            graded TEXT NOT NULL, UNIQUE (lab, student, digest))""",
        """CREATE TABLE marks (
            id INTEGER PRIMARY KEY, lab TEXT NOT NULL, student TEXT NOT NULL,
            change INTEGER NOT NULL, undone_at TEXT, mark TEXT NOT NULL)""",
        "CREATE INDEX marks_by_student ON marks (lab, student)",
    ),
)
VERSION = len(STEPS)


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, WAIT_SECONDS, isolation_level=None, check_same_thread=False)
            try:
                if self._version() < VERSION:
                    self._upgrade()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self, *, write: bool = False, precious: bool = False) -> Iterator[sqlite3.Connection]:
        """Every commit outlives a killed process. A `precious` one also outlives a power cut."""
        with self._lock, self._explained():
            if self._db.in_transaction:
                yield self._db
                return
            self._db.execute("PRAGMA synchronous = FULL" if precious else "PRAGMA synchronous = NORMAL")
            # A writer takes its lock first: SQLite does not wait for one that a reader asks for later.
            self._db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._db:
                yield self._db

    @property
    def revision(self) -> int:
        """Changes whenever another command has written."""
        with self.transaction() as db:
            return int(db.execute("PRAGMA data_version").fetchone()[0])

    def _version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            text = _("{file} has format {found}, and this grader reads up to {known}. Upgrade the grader.")
            raise GraderError(text.format(file=self.path, found=version, known=VERSION))
        return version

    def _upgrade(self) -> None:
        give_up = time.monotonic() + WAIT_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                break
            except sqlite3.OperationalError as error:
                # This one statement does not wait when two commands create the file at once.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)
        with self.transaction(write=True) as db:
            for step in STEPS[self._version() :]:
                for statement in step:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {VERSION}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.OperationalError, OSError) as error:
            text = _(
                "Cannot use the gradebook {file}: {cause}. Check that its folder can be written, that the "
                "disk has room, and that no other program holds the file."
            )
            raise GraderError(text.format(file=self.path, cause=error)) from error
        except sqlite3.DatabaseError as error:
            text = _(
                "{file} is not a gradebook, or is damaged ({cause}). Restore it, or choose another --out."
            )
            raise GraderError(text.format(file=self.path, cause=error)) from error
