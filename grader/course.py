"""The course file: what a teacher would otherwise repeat in every command, and the term's rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from grader.errors import GraderError
from grader.i18n import _
from grader.job import Limits
from grader.lateness import Calendar, Dates, LateRule
from grader.results import Result
from grader.scale import Scale, Setting, Total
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
    """Replaces the course's: Moodle's worksheet, which holds the times, is one per assignment."""
    limits: Limits | None = None
    attempts: Counts | None = None
    late: LateRule | None = None

    def limited(self, limits: Limits) -> Limits:
        """The rubric's `limits`, with those that the course file sets."""
        return limits.model_copy(update=self.limits.model_dump(exclude_unset=True)) if self.limits else limits


class Course(Setting):
    title: str = ""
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
    """By a lab's full name, or the absolute path of its rubric."""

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
        return [_name(source) for source in self.labs]

    def source(self, lab: str) -> str:
        """What to give `load_lab` for a lab that a user named: a teacher's own lab may go by its name."""
        return next((source for source in self.labs if _name(source) == lab), lab)

    def lab(self, name: str) -> CourseLab:
        """A lab that the file's list leaves out has no dates and no weight."""
        return self.labs.get(self.source(name)) or CourseLab(weight=0 if self.labs else 1)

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
    labs: dict[str, CourseLab] = Field(default_factory=dict)
    for key, lab in course.labs.items():
        source = _source(key, file)
        if _name(source) in map(_name, labs):
            twice = _("The lab {name} is listed twice. Keep one of the two.", name=_name(source))
            raise GraderError(located(file, ("labs", key), twice))
        labs[source] = lab
    return course.model_copy(update={"labs": labs})


def _name(source: str) -> str:
    return Path(source).stem if source.endswith(RUBRIC_SUFFIXES) else source


def _source(key: str, file: Path) -> str:
    """A misspelt lab would have no deadline and no weight, so it is refused."""
    if key.endswith(RUBRIC_SUFFIXES):
        rubric = file.parent / key.replace("\\", "/")
        if rubric.is_file():
            return str(rubric)
        fault = _("There is no rubric {file}. Its path starts from the course file's folder.", file=rubric)
    else:
        from grader.rubric import lab_names

        known = list(lab_names())
        found = [name for name in known if name == key.lower()]
        found = found or [name for name in known if name.partition("-")[0] == key.lower()]
        if len(found) == 1:
            return str(found[0])
        fault = _("There is no lab “{name}”. {hint}", name=key, hint=suggestion(key, known))
    raise GraderError(located(file, ("labs", key), fault))
