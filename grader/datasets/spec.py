"""A rubric's `data:` entry."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, GetJsonSchemaHandler, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from grader.base import Frozen
from grader.datasets.catalogue import SOURCES
from grader.i18n import _


class DataSet(Frozen):
    """A data set that comes with the grader, or a teacher's own. A bare string names a source."""

    source: str | None = Field(None, description="A name from `grader data list`.")
    file: Path | None = Field(None, description="A CSV or XLSX table, or a folder with a folder per class.")
    target: str | None = Field(None, description="The column to predict: classes, numbers, or the series.")
    numeric: bool | None = Field(
        None, description="Whether the target is a quantity. By default, up to 20 whole numbers are classes."
    )
    withhold: float = Field(0, ge=0, description="Rows kept from students: below 1 a share, else a count.")
    period: int | None = Field(
        None, ge=1, description="Makes a table a time series: values in a season, or 1 if it has none."
    )

    @model_validator(mode="before")
    @classmethod
    def _plain(cls, value: Any) -> Any:
        return {"source": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.source is None) == (self.file is None):
            raise ValueError(_("Give either `source` or `file`."))
        if self.source is not None and self.source not in SOURCES:
            raise ValueError(
                _(
                    "There is no source “{name}”. For your own data write `file:`. The sources are: {names}.",
                    name=self.source,
                    names=", ".join(SOURCES),
                )
            )
        return self

    @property
    def is_series(self) -> bool:
        return bool(self.period or (self.source and SOURCES[self.source].tail))

    @property
    def is_generated(self) -> bool:
        return bool(self.source and SOURCES[self.source].generated)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return {"anyOf": [{"enum": list(SOURCES)}, handler(schema)]}
