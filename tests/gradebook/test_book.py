import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from grader.course import Course
from grader.errors import GraderError
from grader.gradebook import Gradebook, Store
from grader.gradebook.marking import Decision, Marker
from grader.gradebook.publish import publish
from grader.measurements import Measurements, Transcript
from grader.reports import write_reports
from tests.gradebook.samples import SINE, absent, check, doubted, graded

ROOT = Path(__file__).parents[2]
BEST = Course(attempts="best")
WRITER = """
import sys
from pathlib import Path
from grader.gradebook import Gradebook
from grader.gradebook.marking import Decision, Marker
from tests.gradebook.samples import SINE, graded

print(flush=True)
sys.stdin.readline()
with Gradebook(Path(sys.argv[1])) as book:
    for i in range(int(sys.argv[3])):
        student = f"{sys.argv[2]}-{i}"
        book.record(SINE, graded(student))
        book.record(SINE, graded("shared", student))
        Marker(book, "sine").decide(student, Decision("loss", "75"))
        print(student, flush=True)
"""


def writer(folder, name, count):
    command = [sys.executable, "-c", WRITER, str(folder), name, str(count)]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def scores(book, course=None):
    return [one.result.score for one in book.results("sine", course)]


def day(n):
    return datetime(2027, 2, n, tzinfo=UTC)


def test_store_keeps_types_apart_and_misses_what_it_cannot_read(tmp_path):
    store, model = Store(tmp_path), Measurements(run="finished", words=3)
    store.put("../k", model)
    assert store.get(Measurements, "../k") == model
    assert store.get(Transcript, "../k") is None
    (file,) = tmp_path.rglob("*.json")
    for content in (b"", b"\xff\x00", file.read_bytes()[:20], b'{"run": "finished", "gone": 1}'):
        file.write_bytes(content)
        assert store.get(Measurements, "../k") is None


def test_store_never_shows_half_an_entry(tmp_path):
    store = Store(tmp_path)

    def put_and_get(n):
        store.put("k", Measurements(run="finished", copy_of="x" * 10000 * n))
        return store.get(Measurements, "k")

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(put_and_get, range(40)))


def test_a_regrade_replaces_and_changed_files_are_an_attempt(book):
    book.record(SINE, graded(loss=80))
    book.record(SINE, graded(loss=70))
    assert (len(book.attempts("sine")), scores(book)) == (1, [90])
    book.record(SINE, graded(digest="b", loss=50))
    assert (len(book.attempts("sine")), scores(book), scores(book, BEST)) == (2, [70], [90])
    assert "Attempt 1 of 2" in str(book.results("sine", BEST)[0].result.notes[-1])


def test_grading_an_old_download_again_keeps_the_resubmission(book, tmp_path):
    for digest, loss in [("a", 10), ("b", 50), ("a", 20)]:
        book.record(SINE, graded(digest=digest, loss=loss), tmp_path / f"{digest}.zip")
    assert scores(book) == [70]


def test_files_put_back_in_the_same_folder_count_again(book, tmp_path):
    for digest, loss in [("a", 10), ("b", 50), ("a", 10)]:
        book.record(SINE, graded(digest=digest, loss=loss), tmp_path / "class")
    assert scores(book) == [30]


def test_a_download_graded_by_mistake_can_be_forgotten(book, tmp_path):
    book.record(SINE, graded(), tmp_path / "right.zip")
    book.record(SINE, graded("sample-02"), tmp_path / "right.zip")
    for one in (graded(digest="b", loss=0), graded("sample-02"), graded("sample-03")):
        book.record(SINE, one, tmp_path / "wrong.zip")
    Marker(book, "sine").decide("sample-03", Decision(comment="Who?"))
    assert book.forget("sine", tmp_path / "wrong.zip") == 2
    assert scores(book) == [80, 80]
    assert len(book.history("sine", "sample-03")) == 1


def test_the_times_of_the_lms_order_attempts(book):
    book.record(SINE, graded(digest="b", loss=50, submitted_at=day(5)))
    book.record(SINE, graded(digest="a", loss=10, submitted_at=day(1)))
    assert scores(book) == [70]
    book.record(SINE, graded(digest="a", loss=10, submitted_at=day(9)))
    (one,) = book.results("sine")
    assert (one.result.score, one.submission.submitted_at) == (30, day(1))


def test_a_regrade_without_the_roster_forgets_nothing(book):
    known = {"name": "Образец Первый", "group": "A", "ids": {"moodle": "7"}, "submitted_at": day(1)}
    book.record(SINE, graded(**known))
    book.record(SINE, graded())
    assert book.results("sine")[0].submission.model_dump(include=set(known)) == known


def test_missing_never_displaces_work(book):
    for one in (absent(), graded(), absent()):
        book.record(SINE, one)
    assert len(book.attempts("sine")) == 1
    book.record(SINE, graded(digest="only-a-pdf", checks=[check("runs", 0, 100)], run="missing"))
    assert scores(book) == [80]


def test_best_shows_a_pending_attempt_only_if_it_can_win(book):
    book.record(SINE, graded(loss=60))
    book.record(SINE, graded(digest="b", checks=[check("runs", 20, 20), doubted()]))
    assert book.results("sine", BEST)[0].result.pending
    Marker(book, "sine", BEST).decide("sample-01", Decision("loss", "30"))
    (one,) = book.results("sine", BEST)
    assert (one.result.score, one.result.pending) == (80, False)


def test_rescoring_reaches_earlier_attempts_and_keeps_their_order(book, tmp_path):
    book.record(SINE, graded(loss=80), tmp_path)
    book.record(SINE, graded(digest="b", loss=50), tmp_path)
    first = book.attempts("sine")[0]
    book.rescore("sine", first, graded(loss=10).result)
    assert scores(book) == scores(book, BEST) == [70]
    book.rescore("sine", first, None)
    assert book.results("sine", BEST)[0].result.pending


def test_labs_are_found_by_their_short_names(book):
    book.record(SINE, graded())
    assert book.heading(None) == SINE
    book.record(SINE.model_copy(update={"name": "lab3-vertebral"}), graded())
    book.record(SINE, graded())
    assert [lab.name for lab in book.labs()] == ["sine", "lab3-vertebral"]
    assert book.heading("lab3").name == "lab3-vertebral"
    with pytest.raises(GraderError, match="--lab: sine, lab3-vertebral"):
        book.heading(None)


def test_the_folder_can_be_moved(tmp_path):
    with Gradebook(tmp_path / "here") as book:
        book.record(SINE, graded(folder=tmp_path / "here" / "work" / "s"))
        book.store.put("a", Transcript())
    shutil.move(tmp_path / "here", tmp_path / "там")
    with Gradebook(tmp_path / "там") as book:
        (one,) = book.results("sine")
        assert one.submission.folder == tmp_path / "там" / "work" / "s"
        assert book.store.get(Transcript, one.key) == Transcript()


def test_what_is_no_gradebook_of_ours_is_refused_and_left_alone(tmp_path):
    with pytest.raises(GraderError, match="no gradebook"):
        Gradebook(tmp_path, create=False)
    file = tmp_path / "gradebook.sqlite"
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, words in [
        (file.read_bytes(), "format 99.*Upgrade"),
        (b"name,score\n" * 50, "not a gradebook"),
    ]:
        file.write_bytes(content)
        with pytest.raises(GraderError, match=words):
            Gradebook(tmp_path)
        assert file.read_bytes() == content


def test_commands_that_write_at_once_lose_nothing(tmp_path):
    writers = [writer(tmp_path / "new", name, 25) for name in "abc"]
    for process in writers:
        process.stdout.readline()
    for process in writers:
        print(file=process.stdin, flush=True)
    for process in writers:
        process.communicate()
        assert process.returncode == 0
    with Gradebook(tmp_path / "new") as book:
        assert sorted(scores(book)) == [80] + [95] * 75
        assert [one.number for one in book.attempts_of("sine", "shared")] == list(range(1, 76))


def test_reports_are_not_left_older_than_a_mark_made_meanwhile(book, monkeypatch):
    book.record(SINE, graded())
    marks = ["75"]

    def slowly(*arguments):
        if marks:
            with Gradebook(book.folder) as other:
                Marker(other, "sine").decide("sample-01", Decision("loss", marks.pop()))
        return write_reports(*arguments)

    monkeypatch.setattr("grader.gradebook.publish.write_reports", slowly)
    publish(book, SINE, None)
    assert json.loads((book.folder / "sine" / "results.json").read_bytes())["results"][0]["score"] == 95


def test_a_killed_command_loses_nothing_that_it_saved(tmp_path):
    with writer(tmp_path, "a", 10**6) as process:
        print(file=process.stdin, flush=True)
        saved = [process.stdout.readline().strip() for _ in range(12)][1:]
        process.kill()
    with Gradebook(tmp_path) as book:
        found = {one.result.student: one.result.score for one in book.results("sine")}
        assert [found[student] for student in saved] == [95] * 11
        book.record(SINE, graded())
