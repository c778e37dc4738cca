"""The student's claims are true. One that is false costs the check; one that is missing, its share."""

from typing import Literal

from pydantic import Field

from grader.checks.base import Case, Check
from grader.i18n import _
from grader.message import Message, joined, msg
from grader.results import CheckResult
from grader.tasks.base import Task


class Reported(Check):
    kind: Literal["reported"]
    claims: tuple[str, ...] = Field(
        (), description="The claims asked for; by default all that the task knows."
    )

    def name(self) -> Message:
        return msg("Reported figures")

    def suit(self, task: Task) -> None:
        if not task.claims or set(self.claims) - set(task.claims):
            raise ValueError(
                _("This task can check only these claims: {known}.", known=", ".join(task.claims) or "—")
            )

    def judge(self, case: Case) -> CheckResult:
        found, asked = case.about.measurement, self.claims or case.about.task.claims
        if not found.found:
            return self.result(case, "skipped", msg("There is no network to check the figures against."))
        if found.doubt and not found.claims and not found.structure:
            return self.result(case, "review", found.doubt)
        if false := {
            verdict.message.model_dump_json(): verdict
            for verdict in found.claims.values()
            if not verdict.true
        }:
            return self.earned(case, 0, joined(*(verdict.message for verdict in false.values())))
        said = [verdict.message for verdict in found.claims.values()]
        if missing := [key for key in asked if key not in found.claims]:
            keys = ", ".join(f"`{key}`" for key in missing)
            said.append(msg("Add to the dictionary `{name}`: {keys}.", name=case.about.marker, keys=keys))
        return self.earned(case, 1 - len(missing) / len(asked), joined(*said))
