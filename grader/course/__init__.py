"""The course file: what a teacher would otherwise repeat in every command, and the term's rules."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, ValidationInfo, field_validator

from grader.course.lateness import Calendar, Dates, LateRule
from grader.course.scale import Scale, Setting, Total
from grader.errors import GraderError
from grader.i18n import _
from grader.job import Limits
from grader.results import Result
from grader.submission import Submission
from grader.yamlfile import located, read_yaml, suggestion, validate

FILE = "course.yaml"
RUBRIC_SUFFIXES = (".yaml", ".yml")

T = TypeVar("T")


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    # A course begun on Windows must open elsewhere.
    return Path(info.context or "") / Path(str(path).replace("\\", "/")).expanduser()


def _lower(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


Place = Annotated[Path, AfterValidator(_beside_the_file)]
AnyCase = Annotated[T, BeforeValidator(_lower)]
Counts = AnyCase[Literal["last", "best"]]


class CourseLab(Dates):
    weight: float = Field(1, ge=0)
    hand_ins: Place | None = None
    """What `grader grade` reads when it is given no path."""
    roster: Place | None = None
    """Read with the course's: Moodle's worksheet, which holds the times, is one per assignment."""
    limits: Limits | None = None
    attempts: Counts | None = None
    late: LateRule | None = None

    def limited(self, limits: Limits) -> Limits:
        """The rubric's `limits`, with those that the course file sets."""
        return limits.model_copy(update=self.limits.model_dump(exclude_unset=True)) if self.limits else limits


class Course(Setting):
    language: AnyCase[Literal["en", "ru"]] | None = None
    roster: Place | None = None
    out: Place = Field(Path("grades"), validate_default=True)
    sandbox: AnyCase[Literal["auto", "docker", "bubblewrap", "none"]] = "auto"
    packages: tuple[str, ...] = ()
    time_zone: str | None = None
    attempts: Counts = "last"
    late: LateRule = LateRule()
    scale: Scale = Scale()
    labs: dict[str, CourseLab] = Field(default_factory=dict)
    """In the file, by a lab's name or its rubric's path. Once read, by the name that the gradebook knows."""

    _rubrics: dict[str, Path] = PrivateAttr(default_factory=dict)

    @field_validator("packages", mode="before")
    @classmethod
    def _one_or_several(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @field_validator("labs", mode="before")
    @classmethod
    def _names_alone(cls, value: Any) -> Any:
        names = isinstance(value, list) and all(isinstance(name, str) for name in value)
        return dict.fromkeys(value) if names else value

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            city = name.rpartition("/")[2].replace(" ", "_").lower()
            like = [zone for zone in available_timezones() if zone.rpartition("/")[2].lower() == city]
            text = _("There is no time zone “{name}”. Write a region and a city, such as {example}.")
            raise ValueError(text.format(name=name, example=min(like, default="Europe/Moscow"))) from None
        return name

    def names(self) -> list[str]:
        """Of the labs, as the gradebook knows them, in the file's order."""
        return list(self.labs)

    def source(self, lab: str) -> str:
        """What to give `load_lab` for a lab that a user named: a teacher's own lab may go by its name."""
        return str(self._rubrics.get(_full(lab, self.labs) or lab, lab))

    def named(self, lab: str) -> str:
        """The name of a lab that a user gave by its rubric's path."""
        return next(
            (name for name, path in self._rubrics.items() if path.resolve() == Path(lab).resolve()), lab
        )

    def lab(self, name: str) -> CourseLab:
        """A lab that the file's list leaves out has no dates and no weight."""
        return self.labs.get(name) or CourseLab(weight=0 if self.labs else 1)

    def rosters(self, lab: str, given: Sequence[Path] = ()) -> list[Path]:
        """Those `given` replace the lab's own, and join the course's: a worksheet holds no variants."""
        paths = [*given, self.roster] if given else [self.roster, self.lab(lab).roster]
        return list({path.resolve(): path for path in paths if path}.values())

    def counts(self, lab: str) -> str:
        return self.lab(lab).attempts or self.attempts

    def calendar(self, lab: str, students: Sequence[Submission]) -> Calendar:
        from tzlocal import get_localzone

        own = self.lab(lab)
        rule = self.late.model_copy(update=own.late.model_dump(exclude_unset=True) if own.late else {})
        return Calendar(own, rule, ZoneInfo(self.time_zone) if self.time_zone else get_localzone(), students)

    def total(self, results: Mapping[str, Result | None]) -> Total:
        """One student's term over the labs graded so far, by name; `None` where they have no result."""
        return self.scale.total((self.lab(name).weight, result) for name, result in results.items())


def find_course(path: Path | None = None) -> Course | None:
    """The course file at `path`, or the nearest in that folder (by default the current one) and above."""
    start = (path or Path()).absolute()
    if not start.is_dir():
        return read_course(start)
    files = (folder / name for folder in (start, *start.parents) for name in (FILE, "course.yml"))
    return next((read_course(file) for file in files if file.is_file()), None)


def read_course(file: Path) -> Course:
    course = validate(Course, read_yaml(file), file, context=file.parent)
    labs: dict[str, CourseLab] = {}
    for key, lab in course.labs.items():
        try:
            name, rubric = (
                _own_lab(key, file) if key.lower().endswith(RUBRIC_SUFFIXES) else (_our_lab(key), None)
            )
            if name in labs:
                raise ValueError(_("The lab {name} is listed twice. Keep one of the two.", name=name))
        except ValueError as error:
            # A misspelt lab would have no deadline and no weight.
            raise GraderError(located(file, ("labs", key), str(error))) from None
        labs[name] = lab
        course._rubrics |= {name: rubric} if rubric else {}
    return course.model_copy(update={"labs": labs})


def _full(lab: str, names: Collection[str]) -> str | None:
    found = [name for name in names if name.lower() == lab.lower()]
    found = found or [name for name in names if name.lower().partition("-")[0] == lab.lower()]
    return found[0] if len(found) == 1 else None


def _own_lab(key: str, file: Path) -> tuple[str, Path]:
    rubric = file.parent / key.replace("\\", "/")
    if not rubric.is_file():
        text = _("There is no rubric {file}. Its path starts from the course file's folder.", file=rubric)
        raise ValueError(text)
    data = read_yaml(rubric)
    return str((isinstance(data, dict) and data.get("name")) or rubric.stem), rubric


def _our_lab(key: str) -> str:
    from grader.rubric import lab_names

    if name := _full(key, lab_names()):
        return name
    raise ValueError(_("There is no lab “{name}”. {hint}", name=key, hint=suggestion(key, lab_names())))
