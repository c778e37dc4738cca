"""The JSON Schema of rubrics, for editors. It also allows the short forms that the models expand."""

import json
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from grader.rubric.model import Rubric
from grader.tasks import KINDS, task_class


def schema_text() -> str:
    classes = {kind: task_class(kind) for kind in KINDS}
    models: list[type[BaseModel]] = [Rubric, *classes.values()]
    _, whole = models_json_schema([(model, "validation") for model in models])
    definitions = whole["$defs"]
    rubric, assignment = definitions.pop("Rubric"), definitions["Assignment"]
    for holder in (rubric, assignment):
        _shorten(holder["properties"]["checks"], definitions)
    # A setting may stand in the task or in its variants, so none is required in either place.
    common = dict.fromkeys(assignment["properties"], True)
    assignment["allOf"] = []
    for kind, model in classes.items():
        settings = definitions.pop(model.__name__)["properties"]
        variant = {"properties": settings | {"say": {"type": "object"}}, "additionalProperties": False}
        properties = settings | common | {"variants": {"items": variant}}
        assignment["allOf"].append(
            {
                "if": {"properties": {"kind": {"const": kind}}},
                "then": {"properties": properties, "additionalProperties": False},
            }
        )
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **rubric, "$defs": definitions}
    return json.dumps(schema, indent=1, ensure_ascii=False)


def _shorten(checks: dict[str, Any], definitions: dict[str, Any]) -> None:
    """A check may be its points alone, and takes its kind from its key."""
    kinds = checks["additionalProperties"]["oneOf"]
    for kind in kinds:
        definition = definitions[kind["$ref"].rpartition("/")[2]]
        definition["required"] = [key for key in definition["required"] if key != "kind"]
    checks["additionalProperties"] = {"anyOf": [{"type": "number", "minimum": 0}, *kinds]}
