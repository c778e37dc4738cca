"""The lines of a starter that mark the answer and make the claims."""

from collections.abc import Mapping

from grader.i18n import _
from grader.job import Language
from grader.tasks.base import Setting


def contract(setting: Setting, language: Language, answer: str, claims: Mapping[str, str]) -> str:
    """`answer` and each claim's text say what belongs there."""
    widths = {"architecture": _("the widths of the input and of each layer")}
    marking = f"# {answer}\n{setting.marker('answer')} {'<- NULL' if language == 'r' else '= None'}"
    return f"{marking}\n\n{_block(setting.marker('reported'), language, {**widths, **claims})}"


def parts_contract(
    setting: Setting, language: Language, parts: Mapping[str, str], claims: Mapping[str, str]
) -> str:
    """The starter's lines for such an answer and its claims. Each text says what belongs there."""
    blocks = (
        _block(setting.marker(word), language, hints)
        for word, hints in (("answer", parts), ("reported", claims))
    )
    return "\n\n".join(blocks)


def _block(marker: str, language: Language, hints: Mapping[str, str]) -> str:
    if language == "r":
        commas = [","] * (len(hints) - 1) + [""]
        lines = [f"  {key} = NULL{comma}  # {hints[key]}" for key, comma in zip(hints, commas, strict=True)]
        return "\n".join([f"{marker} <- list(", *lines, ")"])
    return "\n".join(
        [f"{marker} = {{", *(f'    "{key}": None,  # {hint}' for key, hint in hints.items()), "}"]
    )


def test_rows() -> str:
    return _("the pair (inputs, targets) on which you got these figures, before any scaling")
