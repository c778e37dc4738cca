"""What a result means to a student before the teacher has seen it."""

from grader.i18n import _
from grader.reports import wording
from grader.results import CheckResult, Result


def automatic(result: Result) -> Result:
    """The result without what only a person marks."""
    return result.model_copy(update={"checks": tuple(check for check in result.checks if not check.manual)})


def passes(result: Result) -> bool:
    return not broken(result) and automatic(result).passed


def broken(result: Result) -> bool:
    return any(check.status == "grader-error" for check in result.checks)


def headline(result: Result) -> str:
    if broken(result):
        return _("The grader could not finish, which says nothing about your work.")
    if passes(result):
        return _("The automatic checks are passed.")
    return _("The automatic checks are not passed yet.")


def remarks(result: Result) -> list[str]:
    """What stands between this result and a grade."""
    lines = [] if passes(result) or broken(result) else [wording.pass_rule(automatic(result))]
    if waiting := [str(c.title) for c in result.checks if c.status == "review" and c.kind != "hold"]:
        lines.append(_("Only the teacher can decide: {checks}.", checks="; ".join(waiting)))
    if result.pending:
        lines.append(_("This result is pending: the score counts only what is settled."))
    return lines


def figure_lines(check: CheckResult) -> list[str]:
    lines = []
    for figure in (figure for figure in check.figures if figure.measured is not None):
        measured, needed = wording.measured_and_needed(figure)
        values = {"metric": figure.label, "measured": measured, "needed": needed}
        lines.append(_("{metric}: measured {measured}, needed {needed}", **values))
    return lines


def explanation(check: CheckResult) -> str:
    """What was measured, what was needed and what to try."""
    return "\n".join(filter(None, [*figure_lines(check), wording.beside_figures(check)]))
