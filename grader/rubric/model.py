"""A rubric, as its YAML file says it."""

import re
from itertools import chain
from typing import Annotated, Any, Literal, Self

from pydantic import (
    ConfigDict,
    Field,
    PrivateAttr,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from grader.base import Frozen
from grader.checks import ByName, LabCheck, TaskCheck
from grader.i18n import _
from grader.job import Limits
from grader.message import Text
from grader.tasks import KINDS, task_class
from grader.tasks.base import Task
from grader.yamlfile import suggestion

TaskName = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
"""It ends the names of globals, such as `answer_pulses`."""


class Assignment(Frozen):
    """A task with its words and its checks. Every other key is a setting of the task's kind."""

    model_config = ConfigDict(extra="allow")

    kind: Literal[KINDS]  # type: ignore[valid-type]
    title: Text = Text()
    statement: Text = Field(
        Text(), description="Markdown; `{{name}}` quotes a setting, or an entry of `say`."
    )
    variants: tuple[dict[str, Any], ...] = Field(
        ({},),
        min_length=1,
        description="Settings that differ by variant, and `say`. A short list is repeated.",
    )
    checks: ByName[TaskCheck]

    _tasks: tuple[Task, ...] = PrivateAttr()

    @model_validator(mode="after")
    def _resolve(self, info: ValidationInfo) -> Self:
        self._tasks = tuple(self._task(index, info.context) for index in range(len(self.variants)))
        for key, check in self.checks.items():
            try:
                check.suit(self._tasks[0])
            except ValueError as error:
                raise ValueError(_("Check `{key}`: {error}", key=key, error=error)) from error
        return self

    def _task(self, index: int, context: Any) -> Task:
        own = {key: value for key, value in self.variants[index].items() if key != "say"}
        try:
            settings = {"kind": self.kind, **(self.model_extra or {}), **own}
            return task_class(self.kind).model_validate(settings, context=context)
        except ValidationError as error:
            # Point at the variant's own line, where the fault is there.
            lines: list[Any] = [
                {**line, "loc": ("variants", index, *line["loc"])}
                if set(line["loc"][:1]) & set(own)
                else line
                for line in map(self._with_known_settings, error.errors())
            ]
            raise ValidationError.from_exception_data(error.title, lines) from error

    def _with_known_settings(self, line: ErrorDetails) -> ErrorDetails:
        """Only here is it known which settings the task's kind has."""
        if line["type"] != "extra_forbidden" or len(line["loc"]) > 1:
            return line
        key, known = str(line["loc"][0]), [*Assignment.model_fields, *task_class(self.kind).model_fields]
        text = _(
            "There is no setting “{key}”. {hint}", key=key, hint=suggestion(key, list(dict.fromkeys(known)))
        )
        return line | {"type": "value_error", "ctx": {"error": ValueError(text)}}

    @property
    def tasks(self) -> tuple[Task, ...]:
        """One for each entry of `variants`."""
        return self._tasks


class Rubric(Frozen):
    version: Literal[1] = Field(1, description="Of the rubric format.")
    name: str | None = Field(None, description="By default the file's name.")
    title: Text = Text()
    statement: Text = Text()
    variants: Annotated[int, Field(ge=1, le=100)] | Annotated[tuple[int, ...], Field(min_length=1)] = Field(
        1, description="How many, counted from 0; or their numbers."
    )
    variant_by: Literal["roster", "choice"] = Field("roster", description="With `choice`, the student picks.")
    seed: int = Field(0, ge=0, description="Draws the split and the hidden cases.")
    limits: Limits = Limits()
    pass_share: float = Field(0.6, ge=0, le=1, description="The share of the points that passes.")
    reference: str | None = Field(None, description="The reference solution, relative to the rubric.")
    write_up: tuple[Text, ...] = Field((), description="What the write-up should hold.")
    tasks: dict[TaskName, Assignment] = Field(min_length=1)
    checks: ByName[LabCheck] = {}

    @field_validator("name")
    @classmethod
    def _fit_for_a_folder(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"\w[\w.-]*", name):
            raise ValueError(_("A name has only letters, digits, “-” and “_”. Put the words under `title`."))
        return name

    @property
    def variant_numbers(self) -> tuple[int, ...]:
        return tuple(range(self.variants)) if isinstance(self.variants, int) else self.variants

    @model_validator(mode="after")
    def _whole(self) -> Self:
        for name, assignment in self.tasks.items():
            if len(assignment.variants) > len(self.variant_numbers):
                raise ValueError(
                    _(
                        "Task `{name}` lists more variants than the lab has. "
                        "Set the lab's `variants` to {count}.",
                        name=name,
                        count=len(assignment.variants),
                    )
                )
        of_tasks = (check for part in self.tasks.values() for check in part.checks.values())
        if not any(check.points for check in chain(self.checks.values(), of_tasks)):
            raise ValueError(_("No check is worth any points."))
        return self
