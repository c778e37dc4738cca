"""Reading the YAML files that teachers write, with errors that name the line, the key and the cure."""

import difflib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from grader.errors import GraderError
from grader.i18n import _
from grader.text import decode

MAX_BYTES = 2**20
MAX_FAULTS = 8

M = TypeVar("M", bound=BaseModel)
Location = Sequence[str | int]


class _Loader(yaml.CSafeLoader):
    """Plain values mean what they look like. YAML 1.1 reads `23:59` as 1439, `0123` as 83, `no` as false."""

    yaml_implicit_resolvers = {}


for _tag, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]*(_[0-9]{3})*)",
    "float": r"[-+]?(([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+|\.inf)",
    "merge": r"<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


def read_yaml(path: Path) -> Any:
    """The file's data, `None` if it has none. Dates stay strings."""
    text = _text(path)
    loader = _Loader(text)
    try:
        root = loader.get_single_node()
        if root is None:
            return None
        _refuse_repeats(root, path, set())
        return loader.construct_document(root)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise GraderError(_syntax_fault(error, text, path)) from error


def validate(model: type[M], data: Any, path: Path, *, context: Any = None) -> M:
    """`data`, read from `path`, as a `model`. A validator's `ValueError` is shown in its own words."""
    try:
        return model.model_validate({} if data is None else data, context=context)
    except ValidationError as error:
        faults = [(fault["loc"], _explain(fault, model, data)) for fault in error.errors()]
        lines = dict.fromkeys(located(path, location, words) for location, words in faults[:MAX_FAULTS])
        raise GraderError("\n".join(lines)) from error


def located(path: Path, location: Location, words: str) -> str:
    """`words` after the file, line and keys that `location` leads to, as far as the file has them."""
    node = yaml.compose(_text(path), _Loader) if path.is_file() else None
    line, keys = 0, []
    for part in location:
        # A part that is not in the file is a missing key, or the name of a union's member.
        for key, start, child in _children(node):
            if key == str(part):
                node, line = child, start
                keys.append(key)
                break
    if not keys:
        return f"{path}: {words}"
    return _("{file}, line {n} ({keys}): {fault}", file=path, n=line + 1, keys=".".join(keys), fault=words)


def suggestion(word: str, known: Sequence[str]) -> str:
    """What to offer someone who wrote `word`: the nearest of `known`, or all of them."""
    if close := difflib.get_close_matches(word.lower(), known, n=1):
        return _("Did you mean “{name}”?", name=close[0])
    return _("Choose from: {names}.", names=", ".join(known))


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GraderError(_("Cannot read {file}: {cause}.", file=path, cause=error.strerror)) from error
    if len(data) > MAX_BYTES:
        raise GraderError(_("{file} is over 1 MB, which no YAML file of ours is. Check the path.", file=path))
    # Text pasted from a web page is indented with no-break spaces, which YAML takes for letters.
    return decode(data).replace("\N{NO-BREAK SPACE}", " ")


def _children(node: yaml.Node | None) -> Iterator[tuple[str, int, yaml.Node]]:
    """The key or index, the line and the node of each entry."""
    if isinstance(node, yaml.MappingNode):
        yield from ((str(key.value), key.start_mark.line, value) for key, value in node.value)
    elif isinstance(node, yaml.SequenceNode):
        yield from ((str(i), item.start_mark.line, item) for i, item in enumerate(node.value))


def _refuse_repeats(node: yaml.Node, path: Path, visited: set[int]) -> None:
    """PyYAML would keep the last of two equal keys in silence."""
    if id(node) in visited:
        return
    visited.add(id(node))
    lines: dict[str, int] = {}
    for key, line, child in _children(node):
        if key in lines:
            text = _("{file}, line {n}: “{key}” is already set on line {first}. Keep one of the two.")
            raise GraderError(text.format(file=path, n=line + 1, key=key, first=lines[key] + 1))
        lines[key] = line
        _refuse_repeats(child, path, visited)


def _syntax_fault(error: Exception, text: str, path: Path) -> str:
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return _("{file} is not YAML: {cause}", file=path, cause=str(error).partition("\n")[0])
    source = "".join(text.splitlines()[mark.line : mark.line + 1])
    cure = (
        _("Indent with spaces, not tabs.")
        if "\t" in source
        else _("Check the indentation here and just above, and put text that holds “: ” or “#” in quotes.")
    )
    cause = getattr(error, "problem", "")
    return _(
        "{file}, line {n}: not YAML ({cause}). {cure}", file=path, n=mark.line + 1, cause=cause, cure=cure
    )


def _explain(fault: ErrorDetails, model: type[BaseModel], data: Any) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    key = str(fault["loc"][-1]) if fault["loc"] else ""
    if kind in ("extra_forbidden", "invalid_key"):
        hint = suggestion(key, _keys_beside(fault["loc"], model, data))
        return _("There is no setting “{key}”. {hint}", key=key, hint=hint)
    if kind in ("value_error", "assertion_error"):
        return str(context["error"])
    if kind in ("literal_error", "enum", "union_tag_invalid"):
        known = re.findall(r"[^', ]+", str(context.get("expected") or context["expected_tags"]))
        value = str(context.get("tag", fault["input"]))
        hint = suggestion(value, [name for name in known if name != "or"])
        return _("“{value}” is not allowed here. {hint}", value=value, hint=hint)
    if kind in ("missing", "union_tag_not_found"):
        return _("“{key}” is missing. Add it.", key=context.get("discriminator", key).strip("'"))
    needed = _needed(kind)
    if needed is None:
        return f"{fault['msg']}."
    if fault["input"] is None:
        return _("The value is empty. {needed}", needed=needed.format(**context))
    return _(
        "“{value}” does not fit. {needed}", value=str(fault["input"])[:60], needed=needed.format(**context)
    )


def _needed(kind: str) -> str | None:
    pairs = _("Write “key: value” lines, indented alike, with a space after the colon.")
    items = _("Write a list, such as [a, b].")
    bounds = {
        "greater_than": _("It must be above {gt}."),
        "greater_than_equal": _("It must be at least {ge}."),
        "less_than": _("It must be below {lt}."),
        "less_than_equal": _("It must be at most {le}."),
    }
    types = {
        "int": _("Write a whole number."),
        "float": _("Write a number, such as 0.5."),
        "bool": _("Write true or false."),
        "string": _("Write text, in quotes if it looks like something else."),
        "path": _("Write the path of a file or folder."),
        "dict": pairs,
        "model": pairs,
        "list": items,
        "tuple": items,
    }
    return bounds.get(kind) or types.get(kind.partition("_")[0])


def _keys_beside(location: Location, model: type[BaseModel], data: Any) -> list[str]:
    """The keys allowed where an unknown one stands. Of a union's members, those of the best fitting."""
    models = [model]
    for part in location[:-1]:
        fields = [f for m in models for name, f in m.model_fields.items() if part in (name, f.alias)]
        models = [m for field in fields for m in _models(field.annotation)] or models
        if (isinstance(data, dict) and part in data) or (isinstance(data, list) and isinstance(part, int)):
            data = data[part]  # type: ignore[index]
    tagged = [m for m in models if any(f.default in location for f in m.model_fields.values())]
    keys = [[field.alias or name for name, field in m.model_fields.items()] for m in tagged or models]
    return max(keys, key=lambda names: sum(isinstance(data, dict) and name in data for name in names))


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models(argument)
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
