"""The cells of a notebook, a percent script, an R Markdown file or a plain script."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from grader.intake import limits
from grader.intake.limits import Unreadable
from grader.intake.prose import TOKENS
from grader.job import Language
from grader.message import msg
from grader.text import decode

SUFFIXES = (".ipynb", ".py", ".r", ".rmd")

_MARKER = re.compile(r"# ?%%(?:\s.*)?")
_HEADER = re.compile(r"\A(?:#[^\n]*\n){0,2}?# ---\n(?:#[^\n]*\n)*?# ---\n")
_CONTINUES = re.compile(r"(?:[ \t]*(?:#.*)?\n)*+(?:[ \t]+\S|(?:else|elif|except|finally)\b|[)\]}])")
_PYTHON = re.compile(r"^(import \w|from [\w.]+ import |def \w+\()", re.M)
_R = re.compile(r"^(library\(|[\w.]+ *<- )", re.M)
_CHUNK = re.compile(r"[ \t]*`{3,}[ \t]*\{(\w++)(.*)\}[ \t]*")


@dataclass(frozen=True)
class Cell:
    kind: Literal["code", "markdown"]
    text: str
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Document:
    language: Language
    script: bool
    cells: tuple[Cell, ...]


def read_cells(path: Path) -> Document:
    suffix = path.suffix.lower()
    text = decode(_read(path, limits.NOTEBOOK_MB if suffix == ".ipynb" else limits.CODE_MB))
    # Browsers and people rename files, so a notebook and a script are also known by their text.
    renamed = suffix == ".ipynb" and _is_script(text)
    if (suffix == ".ipynb" and not renamed) or re.match(r'\s*\{\s*"(cells|nbformat|metadata)"\s*:', text):
        return _notebook(path.name, text.strip())
    _within_cells(path.name, len(re.findall(r"^(?:# ?%%|[ \t]*+`{3,}+[ \t]*+\{)", text, re.M)))
    if suffix == ".rmd":
        return Document("r", False, _chunks(text))
    language: Language = "r" if suffix == ".r" or (renamed and not _PYTHON.search(text)) else "python"
    cells = _percent(text, language)
    return Document(language, not cells, cells or (Cell("code", text),))


def _is_script(text: str) -> bool:
    if re.match(r"\s*[{<]", text) or len(text) > limits.CODE_MB << 20:
        return False
    return bool(_PYTHON.search(text) or _R.search(text))


def _read(path: Path, limit: int) -> bytes:
    try:
        if path.stat().st_size <= limit << 20:
            return path.read_bytes()
    except OSError as error:
        raise Unreadable(
            msg("Cannot read {file}: {reason}.", file=path.name, reason=error.strerror or "")
        ) from error
    raise Unreadable(
        msg(
            "{file} is over the limit of {mb} MB. Clear its outputs, or move its data to a separate file.",
            file=path.name,
            mb=limit,
        )
    )


def _within_cells(name: str, cells: int) -> None:
    if cells > limits.CELLS:
        raise Unreadable(
            msg("{file} has over {n} cells. Leave only this lab's work in it.", file=name, n=limits.CELLS)
        )


def _notebook(name: str, text: str) -> Document:
    if not text:
        raise Unreadable(msg("{file} is empty. Save the notebook and hand it in again.", file=name))
    if text.startswith("<"):
        raise Unreadable(
            msg("{file} is a web page, not a notebook. Download the notebook itself as .ipynb.", file=name)
        )
    if sum(map(text.count, ",[{")) > limits.NOTEBOOK_VALUES:
        raise Unreadable(msg("{file} holds too much output to be read. Clear its outputs.", file=name))
    try:
        book = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise Unreadable(
            msg(
                "{file} is not a whole notebook: it is cut short or damaged at line {line}. "
                "Save it again from Jupyter or Colab.",
                file=name,
                line=getattr(error, "lineno", 1),
            )
        ) from error
    try:
        stored = book["cells"] if "cells" in book else [c for s in book["worksheets"] for c in s["cells"]]
        _within_cells(name, len(stored))
        cells = tuple(filter(None, map(_cell, stored)))
    except (KeyError, TypeError, AttributeError) as error:
        raise Unreadable(
            msg("{file} is not a Jupyter notebook. Save it again from Jupyter or Colab.", file=name)
        ) from error
    if sum(len(cell.text) for cell in cells) > limits.CODE_MB << 20:
        raise Unreadable(
            msg(
                "The cells of {file} hold over {mb} MB of text. Move the data to a separate file.",
                file=name,
                mb=limits.CODE_MB,
            )
        )
    return Document(_language(book, cells), False, cells)


def _cell(stored: dict[str, Any]) -> Cell | None:
    text = "".join(stored.get("source") or stored.get("input") or "").replace("\r\n", "\n")
    # JSON can spell half of a surrogate pair, which no later writer accepts.
    text = text.encode("utf-8", "replace").decode()
    listed = _at(stored, "metadata", "tags")
    tags = tuple(map(str, listed)) if isinstance(listed, list) else ()
    match stored["cell_type"]:
        case "code":
            return Cell("code", text, tags)
        case "markdown":
            # Colab pastes pictures into the text itself.
            return Cell("markdown", re.sub(r"(data:image/[\w+]+;base64,)[\w+/=]{100000,}", r"\1", text), tags)
        case "heading":
            return Cell("markdown", f"# {text}", tags)
    return None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _language(book: dict[str, Any], cells: tuple[Cell, ...]) -> Language:
    """The code decides where it is plain, since a notebook's metadata may be missing or left from another."""
    code = "\n".join(cell.text for cell in cells if cell.kind == "code")
    python, r = _PYTHON.search(code), _R.search(code)
    if bool(python) != bool(r):
        return "r" if r else "python"
    places = (("kernelspec", "language"), ("kernelspec", "name"), ("language_info", "name"), ("language",))
    return (
        "r" if any(str(_at(book, "metadata", *keys)).lower() in ("r", "ir") for keys in places) else "python"
    )


def _percent(text: str, language: Language) -> tuple[Cell, ...]:
    """jupytext's percent format, which Spyder and VS Code write too; importing jupytext takes too long."""
    if "%%" not in text:
        return ()
    text = _HEADER.sub("", text)
    markers = [
        token
        for token in TOKENS[language].finditer(text)
        if text[token.start() - 1 : token.start()] in ("", "\n") and _MARKER.fullmatch(token[0])
    ]
    if not markers:
        return ()
    head = text[: markers[0].start()].strip("\n")
    cells = [Cell("code", head)] if head.strip() else []
    for marker, end in zip(markers, [*(m.start() for m in markers[1:]), len(text)], strict=True):
        body = text[marker.end() : end].strip("\n")
        listed = re.search(r"tags=\[(.*?)\]", marker[0][:500])
        tags = tuple(re.findall(r"[\"']([^\"']+)[\"']", listed[1])) if listed else ()
        if re.search(r"\[(markdown|md)\]", marker[0]):
            cells += _markdown(body, tags)
        elif cells and cells[-1].kind == "code" and _CONTINUES.match(body):
            # As a script the file runs, although this marker stands inside a block.
            cells[-1] = Cell("code", f"{cells[-1].text}\n{body}", cells[-1].tags)
        elif "[raw]" not in marker[0]:
            cells.append(Cell("code", body, tags))
    return tuple(cells)


def _markdown(body: str, tags: tuple[str, ...]) -> list[Cell]:
    """A Markdown cell, and any code that follows it with no marker of its own."""
    quoted = re.match(r"r?(\"\"\"|''')(.*?)\1", body, re.S)
    commented = re.match(r"(?:#.*\n?|[ \t]*\n)*+", body)
    found = quoted or commented
    assert found
    text = quoted[2] if quoted else re.sub(r"^# ?", "", found[0], flags=re.M)
    rest = body[found.end() :].strip("\n")
    return [Cell("markdown", text.strip("\n"), tags), *([Cell("code", rest)] if rest.strip() else [])]


def _chunks(text: str) -> tuple[Cell, ...]:
    cells: list[Cell] = []
    lines = iter(re.sub(r"\A\s*---[ \t]*\n.*?\n---[ \t]*\n", "", text, flags=re.S).split("\n"))
    prose: list[str] = []
    for line in lines:
        opening = _CHUNK.fullmatch(line)
        if not opening:
            prose.append(line)
            continue
        code = []
        while (inner := next(lines, None)) is not None and not re.fullmatch(r"\s*`{3,}\s*", inner):
            code.append(inner)
        skipped = re.search(r"\beval\s*=\s*F(ALSE)?\b", opening[2]) or "#| eval: false" in code
        if opening[1].lower() == "r" and not skipped:
            cells += [Cell("markdown", "\n".join(prose).strip()), Cell("code", "\n".join(code))]
            prose = []
    cells.append(Cell("markdown", "\n".join(prose).strip()))
    return tuple(cell for cell in cells if cell.kind == "code" or cell.text)
