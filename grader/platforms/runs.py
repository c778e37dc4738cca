"""One hand-in graded on a platform's machine. A low score is a finished job, not a failed one."""

import json
import os
import time
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from grader import datasets
from grader.datasets.pinned import cache_folder
from grader.errors import GraderError
from grader.i18n import _
from grader.measurements import Measurements
from grader.message import joined, msg
from grader.platforms import allowance, classroom50, common, github, gradescope
from grader.reports import outlook, terminal, wording
from grader.reports.files import write_text
from grader.reports.records import results_json
from grader.results import Result
from grader.rubric import BUILT_IN, Lab, load_lab
from grader.score import score
from grader.selfcheck import Checked, open_session, stated_lab
from grader.submission import Submission


def _publish_log(checked: Checked) -> None:
    table = terminal.check_table(checked.heading, checked.graded)
    Console(width=120).print(table, terminal.outlook_lines(checked.result))


def _grade(lab: Lab, hand_in: Path, variant: int | None, sandbox: str, seconds: float) -> tuple[Result, str]:
    """The result and its page. At its own limit a platform gives 0 with no reason, so this stops earlier."""
    try:
        with open_session(allowance.fitted(lab, seconds), variant, sandbox) as session:
            with allowance.within(seconds):
                checked = session.check(session.read(hand_in))
            checked = replace(checked, graded=allowance.explained(checked.graded))
            _publish_log(checked)
            return checked.result, checked.page()
    except allowance.TimeUp:
        problem = msg(
            "The time that this platform allows ran out before the work did. "
            "Run `grader check` on your own computer; the teacher's run has the lab's full time."
        )
    except GraderError as error:
        problem = joined(str(error))
    return score(lab, Submission(student=hand_in.name), Measurements(run="grader-error", problem=problem)), ""


def on_github(hand_in: Path, name: str | None, variant: int | None, out: Path) -> None:
    with open_session(load_lab(name or stated_lab(hand_in)), variant, "bubblewrap") as session:
        submission = session.read(hand_in)
        checked = session.check(submission)
        write_text(out / "report.html", checked.page())
    write_text(out / "results.json", results_json(checked.heading.name, [checked.result]))
    _publish_log(checked)
    file = (
        (hand_in / submission.entry if hand_in.is_dir() else hand_in).as_posix() if submission.entry else None
    )
    print(*github.annotations(checked.result, file), sep="\n")
    github.publish(checked.heading, checked.result)
    github.set_outputs(report=out / "report.html", json=out / "results.json")


def on_classroom50(name: str, variant: int | None, seconds: float) -> None:
    identity, lab = classroom50.identity(os.environ), load_lab(name)
    result, page = _grade(lab, Path.cwd(), variant, "bubblewrap", seconds)
    if outlook.broken(result):
        # The runner then records an error, with no score and no maximum.
        raise GraderError(
            str(next(check.message for check in result.checks if check.status == "grader-error"))
        )
    write_text(Path("result.json"), json.dumps(identity | classroom50.scores(result), indent=1))
    write_text(Path("release-body.md"), common.markdown(lab.heading, result))
    write_text(Path("grader-report.html"), page)
    total = _("Score: {score}", score=wording.out_of(result.score, result.max_score))
    status = "success" if outlook.passes(result) else "failure"
    github.set_outputs(status=status, summary=f"{total}. {outlook.headline(result)}")


def on_gradescope(root: Path, name: str, variant: int | None, seconds: float) -> None:
    started, lab = time.monotonic(), load_lab(name)
    cache_folder().mkdir(parents=True, exist_ok=True)
    gradescope.close(root, root / "results", root / "source", cache_folder(), BUILT_IN, *datasets.__path__)
    result, _page = _grade(lab, root / "submission", variant, "user", seconds)
    document = gradescope.document(lab.heading, result, time.monotonic() - started)
    write_text(root / "results" / "results.json", json.dumps(document, allow_nan=False, indent=1))


def prepare(name: str) -> None:
    """Fetch the data while an image is built, where a failure reaches the teacher and not a student."""
    lab = load_lab(name)
    lab.baseline  # noqa: B018
    datasets.serve(lab.data_sets(), lab.rubric.seed)
