"""Text that is stored in no language and read in the reader's."""

from typing import Any

from pydantic import GetJsonSchemaHandler, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from grader import i18n
from grader.base import Frozen

MAX_VALUE = 2000
"""Characters of one value: a job chooses the names that messages quote."""


class Text(Frozen):
    """A teacher's words: one string for every reader, or one per language."""

    en: str = ""
    ru: str = ""

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        return {"en": value} if isinstance(value, str) else value

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"anyOf": [{"type": "string"}, handler(schema)]}

    def __str__(self) -> str:
        return str(getattr(self, i18n.language()) or self.en or self.ru)

    def __bool__(self) -> bool:
        return bool(self.en or self.ru)


class Message(Frozen):
    """A gettext message with its values; `str()` translates it. Students' text goes in values, never in
    `id`."""

    id: str
    values: dict[str, "str | int | float | Message | Text"] = {}

    def __str__(self) -> str:
        return i18n._(self.id, **self.values)


def msg(text: str, /, **values: str | int | float | Message | Text) -> Message:
    """A message to store or show later. `text` must be a literal, so that Babel finds it."""
    clipped = {name: value[:MAX_VALUE] if isinstance(value, str) else value for name, value in values.items()}
    return Message(id=text, values=clipped)


def joined(*parts: str | Message | Text | None, separator: str = " ") -> Message:
    """Messages one after another; empty ones are left out."""
    values = {f"p{i}": part for i, part in enumerate(parts) if part}
    return Message(id=separator.join(f"{{{name}}}" for name in values) or "{p}", values=values or {"p": ""})


def place(cell: int, *, script: bool) -> Message:
    return msg("line {n}", n=cell) if script else msg("cell {n}", n=cell)
