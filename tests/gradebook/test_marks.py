import pytest

from grader.course import Course
from grader.errors import GraderError
from grader.gradebook.marking import Decision, Marker, described
from tests.gradebook.samples import DEFENCE, ESSAY, HOLD, SINE, absent, check, doubted, graded

RUNS = check("runs", 20, 20)


class Desk:
    def __init__(self, book, course=None):
        self.book, self.marker = book, Marker(book, "sine", course)

    @property
    def result(self):
        return self.marker.find("sample-01").graded.result

    @property
    def state(self):
        return self.result.score, self.result.pending

    def grade(self, digest="a", *rest, **fields):
        self.book.record(SINE, graded("sample-01", digest, *rest, **fields))
        return self.state

    def mark(self, *decision, **fields):
        self.marker.decide("sample-01", Decision(*decision, **fields))
        return self.state


@pytest.fixture
def desk(book):
    return Desk(book)


def test_a_mark_survives_a_regrade_and_lies_apart(desk):
    desk.grade("a", 40)
    assert desk.mark("loss", "72,5", "Good plots.") == (92.5, False)
    assert desk.grade("a", 10) == (92.5, False)
    loss = desk.result.checks[1]
    assert (loss.marked, loss.stale, loss.status, loss.comment) == (True, False, "partial", "Good plots.")
    assert desk.book.attempts("sine")[0].result.score == 30
    assert desk.mark("loss", "auto") == (30, False)


@pytest.mark.parametrize(
    ("decision", "score"),
    [(("", "accept"), 30), (("loss", "accept"), 30), (("earlier-marks", "auto"), 100), (("loss", "50%"), 60)],
)
def test_a_mark_on_changed_files_is_flagged_and_waits(desk, decision, score):
    desk.grade("a", 0)
    desk.mark("loss", "10")
    assert desk.grade("b", 80) == (30, True)
    assert desk.result.checks[1].stale
    assert desk.mark(*decision) == (score, False)
    assert not desk.result.checks[1].stale


def test_an_old_mark_that_changes_nothing_does_not_wait(desk):
    desk.grade("a", 0)
    desk.mark("loss", "pass")
    assert desk.grade("b", 80) == (100, False)


def test_a_mark_given_for_no_files_is_flagged_when_they_come(desk):
    desk.book.record(SINE, absent())
    desk.mark("loss", "40")
    desk.book.record(SINE, absent())
    assert desk.state == (40, False)
    assert desk.grade("a", 80) == (60, True)


def test_an_accepted_figure_follows_the_threshold_but_not_new_files(desk):
    assert desk.grade(checks=[RUNS, doubted(70)]) == (20, True)
    assert desk.mark("", "accept") == (90, False)
    assert desk.grade(checks=[RUNS, doubted(50)]) == (70, False)
    assert desk.grade("b", checks=[RUNS, doubted(80)]) == (20, True)
    assert desk.grade("c", 5) == (25, False)


@pytest.mark.parametrize("word", ["accept", "pass"])
def test_a_hold_is_released_only_for_the_files_seen(desk, word):
    assert desk.grade("a", 60, HOLD) == (80, True)
    assert desk.mark("copy", word) == (80, False)
    assert desk.grade("a", 60) == (80, False)
    assert desk.grade("b", 60, HOLD) == (80, True)
    assert desk.mark("copy", "fail") == (0, False)
    assert desk.grade("b", 60) == (80, True), "the verdict must not vanish with its check"


def test_rejecting_takes_the_doubted_figures_and_nothing_else(desk):
    broken = check("sine.test", 0, 5, "grader-error")
    desk.grade(checks=[RUNS, doubted(70), HOLD, ESSAY, broken])
    desk.mark("", "reject")
    assert [one.status for one in desk.result.checks] == [
        "passed",
        "failed",
        "review",
        "review",
        "grader-error",
    ]
    with pytest.raises(GraderError, match="No figure"):
        desk.mark("", "reject")


def test_manual_checks_and_the_gate(desk):
    assert desk.grade("a", 60, ESSAY, DEFENCE) == (80, True)
    with pytest.raises(GraderError, match="Nothing here is waiting"):
        desk.mark("", "accept")
    assert desk.mark("essay", "7") == (87, True)
    assert desk.mark("defence", "fail") == (0, False)
    assert desk.mark("defence", "pass") == (87, False)
    assert desk.grade("b", 80, ESSAY, DEFENCE) == (107, True)
    assert desk.mark("", "accept") == (107, False)


def test_a_changed_maximum_keeps_the_share_and_says_so(desk):
    desk.grade("a", 0)
    desk.mark("loss", "60")
    assert desk.grade(checks=[RUNS, check("sine.loss", 0, 40)]) == (50, False)
    assert "out of 80, and is scaled to 40" in str(desk.result.notes[0])


def test_a_mark_whose_check_is_gone_waits_and_returns_with_it(desk):
    desk.grade("a", 60, ESSAY)
    desk.mark("essay", "9")
    assert desk.grade("a", 60) == (80, True)
    assert "9 for “essay”" in str(desk.result.checks[-1].message)
    assert desk.grade("a", 60, ESSAY) == (89, False)
    desk.grade("a", 60)
    assert desk.mark("", "accept") == (80, False)


def test_under_best_each_attempt_has_its_own_marks(book):
    desk = Desk(book, Course(attempts="best"))
    desk.grade("a", 40, ESSAY)
    assert desk.mark("essay", "8") == (68, False)
    assert desk.grade("b", 10, ESSAY) == (68, False), "it cannot win whatever its essay gets"
    assert desk.grade("c", 70, ESSAY) == (98, True)
    assert desk.mark("essay", "2") == (92, False)
    assert desk.mark("loss", "0") == (68, False)
    assert desk.mark(attempt=3) == (22, False)
    assert desk.grade("d", 80, ESSAY)[1], "a new attempt ends the choice"


def test_a_comment_says_when_it_was_about_other_files(desk):
    desk.grade()
    desk.mark(comment="Train longer.")
    desk.grade("b")
    assert desk.result.comment == "On another attempt: Train longer."
    desk.mark(comment="")
    assert desk.result.comment == ""


def test_a_penalty_can_be_set_and_dropped(desk):
    desk.grade()
    assert desk.mark(penalty="15") == (65, False)
    assert desk.grade("b") == (65, True)
    assert desk.mark(penalty="auto") == (80, False)


def test_undo_takes_back_whole_changes_and_the_history_keeps_them(desk):
    desk.grade()
    desk.mark("loss", "10")
    desk.mark("loss", "20", "Oops.")
    desk.book.undo("sine", "sample-01")
    assert (desk.state, desk.result.checks[1].comment) == ((30, False), "")
    assert [(described(mark), undone) for mark, undone in desk.book.history("sine", "sample-01")] == [
        ("sine.loss: 10 of 80", False),
        ("sine.loss: 20 of 80", True),
        ("sine.loss: comment: Oops.", True),
    ]
    desk.book.undo("sine", "sample-01")
    assert desk.state == (80, False)
    with pytest.raises(GraderError, match="no mark to undo"):
        desk.book.undo("sine", "sample-01")


def test_a_mark_meant_for_other_files_is_refused(desk):
    desk.grade("a")
    desk.grade("b")
    with pytest.raises(GraderError, match="nothing was saved"):
        desk.marker.decide("sample-01", Decision("loss", "1"), seen="a")


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        *[("loss", value, "from 0 to 80") for value in ("81", "-1", "nan", "inf", "", "101%", "good")],
        ("sine.los", "1", "mean “sine.loss”"),
        ("defence", "1", "pass or fail"),
        ("runs", "accept", "no provisional figure"),
        ("", "5", "Name the check"),
    ],
)
def test_a_bad_mark_saves_nothing(desk, name, value, words):
    desk.grade("a", 60, DEFENCE)
    with pytest.raises(GraderError, match=words):
        desk.mark(name, value, "A comment.")
    assert desk.book.history("sine", "sample-01") == []


def test_students_are_found_by_any_name_but_never_guessed(book):
    book.record(SINE, graded("1", name="Образец Четвёртый", ids={"email": "s4@example.org"}))
    book.record(SINE, graded("2", name="Образец Пятый"))
    marker = Marker(book, "sine")
    for name in ("1", "четвертый образец", "S4@example.org", "Четвёртый"):
        assert marker.find(name).graded.submission.student == "1"
    for name, words in [
        ("Образец", "several"),
        ("Образец Пятой", "mean “Образец Пятый”"),
        ("", "no student"),
    ]:
        with pytest.raises(GraderError, match=words):
            marker.find(name)
