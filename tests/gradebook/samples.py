"""Small results to record."""

from pathlib import Path

from grader.message import Text, msg
from grader.results import CheckResult, Graded, Heading, Result
from grader.submission import Submission

SINE = Heading(name="sine", title=Text(en="Sine", ru="Синус"))


def check(name, score, most, status=None, **fields):
    status = status or ("passed" if score == most else "partial" if score else "failed")
    fields = {"kind": name.rpartition(".")[2], "title": msg(name), "message": msg("Measured.")} | fields
    return CheckResult(id=name, status=status, score=score, max_score=most, **fields)


def graded(student="sample-01", digest="a", loss=60, *extra, checks=None, run="finished", **fields):
    """Worth 20 for running, and `loss` of 80."""
    checks = checks or (check("runs", 20, 20), check("sine.loss", loss, 80, quality=True), *extra)
    fields = {"folder": Path("/downloads", digest, student).absolute(), "entry": "lab.py"} | fields
    submission = Submission(student=student, digest=digest, **fields)
    result = Result(student=student, name=submission.name, variant=0, run=run, checks=tuple(checks))
    return Graded(submission=submission, result=result, key=digest)


def absent(student="sample-01"):
    checks = [check("runs", 0, 20), check("sine.loss", 0, 80, "skipped")]
    return graded(student, "", checks=checks, run="missing", folder=None, entry=None)


def doubted(provisional=70):
    return check("sine.loss", 0, 80, "review", quality=True, provisional=provisional)


HOLD = check("copy", 0, 0, "review", kind="hold")
ESSAY = check("essay", 0, 10, "review", kind="manual", manual=True)
DEFENCE = check("defence", 0, 0, "review", kind="manual", manual=True, gate=True)
