"""The files that set a lab up on each platform."""

import json
import math
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jinja2

from grader import i18n
from grader.errors import GraderError
from grader.i18n import _
from grader.platforms import cargo, wheel
from grader.platforms.wheel import Files, zipped
from grader.reports.files import write_bytes
from grader.rubric import Lab
from grader.sandbox.contents import requirements
from grader.sandbox.image import NEWEST_PYTHON, Image
from grader.starter import starter_text

HERE = Path(__file__).parent
CARRIED = ".github/grader"
"""Where a template repository keeps the action, the wheel and the lab."""
CLASSROOM50_BYTES = 10 * 2**20
"""Its runner fetches no larger a bundle."""
PYTHON = "{}.{}".format(*min(sys.version_info[:2], NEWEST_PYTHON))
"""That of the teacher's own run."""

# Workflows use `{{ }}` themselves.
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    variable_start_string="[[",
    variable_end_string="]]",
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals["_"] = _
_TEMPLATES.filters.update(shell=shlex.quote, python=repr)


def _under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": data for name, data in files.items()}


@dataclass(frozen=True)
class Bundle:
    lab: Lab
    variant: int | None = None
    action: str | None = None
    """`OWNER/REPOSITORY@REF`, for a template that does not carry the action."""
    extras: Sequence[str] = ("all",)
    packages: Sequence[str] = ()
    minutes: int = 10

    @cached_property
    def _wheel(self) -> Files:
        """With the versions of the libraries here, so that a platform trains the same weights."""
        versions = Image(()).arguments["VERSIONS"].split()
        return wheel.wheel() | {"versions.txt": "".join(f"{line}\n" for line in versions).encode()}

    @cached_property
    def _lab(self) -> tuple[str, Files]:
        self.lab.baseline  # noqa: B018
        return cargo.lab_files(self.lab)

    @property
    def _grader(self) -> Files:
        return self._installer | self._wheel | self._lab[1]

    @property
    def _installer(self) -> Files:
        return {"install.py": (HERE / "install.py").read_bytes()}

    @property
    def _lab_minutes(self) -> int:
        return math.ceil(self.lab.rubric.limits.seconds / 60)

    def _render(self, name: str, **values: object) -> bytes:
        usual = {
            "lab": self._lab[0],
            "variant": self.variant,
            "language": i18n.language(),
            "packages": requirements(tuple(self.packages)),
            "python": PYTHON,
        }
        return _TEMPLATES.get_template(f"{name}.j2").render(usual | values).encode()

    def _template(self, requirement: str | None = None) -> Files:
        """What a student's repository starts with: the starter, and all that the self-check needs."""
        name, carried = self._lab
        starter = f"{self.lab.name}.ipynb"
        readme = self._render(
            "README.md",
            title=self.lab.heading.title,
            starter=starter,
            rubric=f"{CARRIED}/{name}" if carried else None,
            requirement=requirement or f"./{CARRIED}/{next(iter(self._wheel))}[torch,plots]",
        )
        return {
            "README.md": readme,
            starter: starter_text(self.lab, self.variant).encode(),
            ".gitignore": b"*.report.html\ngrader-report.html\n.ipynb_checkpoints/\n__pycache__/\n.venv/\n",
            **_under(CARRIED, carried if requirement else carried | self._wheel),
        }

    def github(self) -> tuple[Files, str]:
        if not self.action:
            action = {"action.yml": wheel.action()} | _under("grader/platforms", self._installer)
            files = self._template() | _under(CARRIED, action)
        elif parts := re.fullmatch(r"([\w.-]+/[\w.-]+)@([\w./-]+)", self.action):
            files = self._template(f"grader[torch,plots] @ git+https://github.com/{parts[1]}@{parts[2]}")
        else:
            raise GraderError(_("Write --action as OWNER/REPOSITORY@REF."))
        name, carried = self._lab
        files[".github/workflows/classroom.yml"] = self._render(
            "workflow.yml",
            lab=f"{CARRIED}/{name}" if carried else name,
            action=self.action or f"./{CARRIED}",
            job_minutes=15 + 2 * self._lab_minutes,
        )
        advice = _("Push this folder to GitHub, and mark the repository as a template.")
        return _under("github", files), advice

    def classroom50(self) -> tuple[Files, str]:
        files = {"autograder.py": self._render("autograder.py")} | self._grader
        if len(zipped(files)) > CLASSROOM50_BYTES:
            raise GraderError(
                _("With this lab's data the bundle is over Classroom 50's 10 MB. Use another platform.")
            )
        runtime = {"runtime.json": json.dumps({"python": PYTHON, "apt": ["bubblewrap"]}).encode()}
        everything = _under("autograder", files) | _under("template", self._template()) | runtime
        advice = _(
            "Copy what autograder/ holds to CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 "
            "repository, make the assignment's template from template/, and add the assignment with "
            "--runtime runtime.json."
        )
        return _under("classroom50", everything), advice

    def gradescope(self) -> tuple[Files, str]:
        scripts = {
            "setup.sh": self._render("setup.sh", extras=self.extras),
            "run_autograder": self._render("run_autograder", minutes=self.minutes),
        }
        advice = _(
            "Upload it as the autograder. In its settings choose at least {memory} GB of memory, one CPU, "
            "and a timeout of {minutes} minutes. This lab allows a hand-in {needed} minutes; "
            "--minutes sets another timeout.",
            memory=math.ceil(self.lab.rubric.limits.memory_mb / 1024) + 1,
            minutes=self.minutes,
            needed=self._lab_minutes,
        )
        return {"gradescope.zip": zipped(scripts | self._grader)}, advice

    def write(self, platform: str, folder: Path) -> tuple[Path, str]:
        """Where it was written, and what to do with it."""
        if refusal := self.refusal(platform):
            raise GraderError(refusal)
        makers = {"github": self.github, "classroom50": self.classroom50, "gradescope": self.gradescope}
        files, advice = makers[platform]()
        for name, data in files.items():
            if name.endswith(".whl"):
                for earlier in (folder / name).parent.glob("grader-*.whl"):
                    earlier.unlink()
            write_bytes(folder / name, data)
        return folder / next(iter(files)).partition("/")[0], advice

    def refusal(self, platform: str) -> str | None:
        if platform == "gradescope" or not cargo.holds_hidden_rows(self.lab):
            return None
        return _(
            "Students can read what is written for {platform}, and this lab's data holds withheld rows. "
            "Use Gradescope or `grader grade`.",
            platform=platform,
        )
