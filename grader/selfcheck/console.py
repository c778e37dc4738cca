"""The self-check at a terminal: once, or again on each save."""

import time
import webbrowser
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console

from grader.errors import GraderError
from grader.i18n import _
from grader.measurements import Measurements
from grader.reports import outlook, terminal
from grader.reports.files import write_text
from grader.reports.junit import junit_xml
from grader.reports.records import results_json
from grader.selfcheck import libraries
from grader.selfcheck.session import Checked, Session
from grader.submission import Submission

POLL_SECONDS = 0.05


@dataclass
class Outputs:
    as_json: bool = False
    html: Path | None = None
    junit: Path | None = None
    browser: bool = False

    def show(self, checked: Checked) -> None:
        result, lab = checked.result, checked.heading.name
        if self.as_json:
            # Escaped, so that it is the same JSON in any console's encoding.
            print("".join(results_json(lab, [result], ascii_only=True)), end="", flush=True)
        else:
            Console().print(
                terminal.check_table(checked.heading, checked.graded), terminal.outlook_lines(result)
            )
        if self.junit:
            write_text(self.junit, junit_xml(lab, result))
        if self.html:
            write_text(self.html, checked.page())
            _say(_("The report: {path}", path=self.html))
            if self.browser:
                webbrowser.open(self.html.resolve().as_uri())
                self.browser = False


def report_beside(path: Path) -> Path:
    """Not in a temporary folder, which a browser installed as a snap cannot read."""
    return path / "grader-report.html" if path.is_dir() else path.with_suffix(".report.html")


def _say(words: object, style: str = "dim") -> None:
    Console(stderr=True, soft_wrap=True).print(terminal.text(words, style))


def _check(session: Session, submission: Submission, outputs: Outputs) -> int:
    if submission.problem:
        raise GraderError(str(submission.problem))
    if submission.entry:
        unconfined = session.sandbox.kind == "none"
        words = _("Running {file} with no sandbox...") if unconfined else _("Running {file}...")
        _say(words.format(file=submission.entry))
    checked = session.check(submission)
    outputs.show(checked)
    measurements = session.pipeline.store.get(Measurements, checked.graded.key)
    if measurements and (absent := libraries.to_install(measurements)):
        command = " ".join(["python -m pip install", *(f'"{name}"' for name in absent)])
        advice = _(
            "The teacher has a library that this computer lacks. Install it: {command}", command=command
        )
        Console(stderr=outputs.as_json, soft_wrap=True).print(terminal.text(advice, "yellow"))
    return 2 if outlook.broken(checked.result) else 0 if outlook.passes(checked.result) else 1


def check_once(session: Session, path: Path, outputs: Outputs) -> int:
    """Returns the exit code."""
    return _check(session, session.read(path), outputs)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int] | None]:
    return {path: _stamp(path) for path in paths}


def _wait_for_save(seen: dict[Path, tuple[int, int] | None]) -> None:
    """Until the files have changed and then stand still: an editor saves in several steps."""
    last = seen
    while (now := _stamps(seen)) == seen or now != last:
        last = now
        # A folder of photos is looked at less often.
        time.sleep(POLL_SECONDS + len(seen) / 10_000)


def watch(session: Session, path: Path, outputs: Outputs) -> int:
    """Check on each save until Ctrl-C, and return the last exit code."""
    code, written = 2, {output.resolve() for output in (outputs.html, outputs.junit) if output}
    with suppress(KeyboardInterrupt):
        while True:
            # Taken before the run, so that a save in the middle of it is not missed.
            seen = _stamps([path])
            try:
                submission = session.read(path)
                if submission.folder and submission.entry:
                    files = {submission.folder / name for name in submission.files} - written
                    # Writing a report changes its folder's time.
                    seen = _stamps(files) | ({} if path.is_dir() else seen)
                code = _check(session, submission, outputs)
            except GraderError as error:
                code = 2
                _say(error, "red")
            _say(_("Waiting for you to save again. Ctrl-C stops."))
            _wait_for_save(seen)
    return code
