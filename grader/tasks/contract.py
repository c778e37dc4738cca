"""The lines of a starter that mark the answer and make the claims."""

from collections.abc import Mapping

from grader.i18n import _
from grader.job import Language
from grader.tasks.base import Setting


def contract(setting: Setting, language: Language, answer: str, claims: Mapping[str, str]) -> str:
    """`answer` and each claim's text say what belongs there."""
    widths = {"architecture": _("the widths of the input and of each layer")}
    r = language == "r"
    assign, blank = ("<-", "NULL") if r else ("=", "None")
    lines = [f"# {answer}", f"{setting.marker('answer')} {assign} {blank}", ""]
    lines.append(f"{setting.marker('reported')} {assign} {'list(' if r else '{'}")
    entries = list({**widths, **claims}.items())
    for index, (key, hint) in enumerate(entries, 1):
        comma = "" if r and index == len(entries) else ","
        lines.append(f"  {key} = NULL{comma}  # {hint}" if r else f'    "{key}": None,  # {hint}')
    return "\n".join([*lines, ")" if r else "}"])


def test_rows() -> str:
    return _("the pair (inputs, targets) on which you got these figures, before any scaling")
