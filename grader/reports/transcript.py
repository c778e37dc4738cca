"""The executed notebook, as blocks ready for its template."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup, escape

from grader.evidence import Cell, CellError, Output
from grader.i18n import _
from grader.measurements import Transcript
from grader.reports.escaping import printable
from grader.reports.markup import from_html, from_markdown
from grader.submission import Source

HEAD_LINES, TAIL_LINES, LINE_LENGTH = 40, 25, 2000
# Some of Pygments' patterns are quadratic, so past these sizes code is shown without colours.
COLOURED_CELL, COLOURED_TOTAL = 12_000, 60_000
# Reading Markdown and HTML is costly; past this size in one notebook they are shown as text.
PARSED_TOTAL = 300_000
_EMBEDDED = re.compile(r"base64,[A-Za-z0-9+/=]+")


@dataclass(frozen=True)
class Block:
    body: Markup
    cell: int | None = None
    """`None` for Markdown; in a script, the first line's number."""
    outputs: tuple[tuple[str, str], ...] = ()
    error: CellError | None = None


@cache
def _highlighter(language: str) -> Callable[[str], str]:
    import pygments
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers import get_lexer_by_name

    lexer = get_lexer_by_name(language, stripnl=False, ensurenl=False)
    formatter = HtmlFormatter(nowrap=True)
    return lambda source: pygments.highlight(source, lexer, formatter)


@lru_cache(maxsize=256)
def highlight(source: str, language: str) -> Markup:
    """Code in `<span>`s that the style sheet colours inside `.code`."""
    return Markup(_highlighter(language)(source).removesuffix("\n"))


def as_on_screen(text: str) -> str:
    """What a terminal would be left showing, with the middle of a long output taken out."""
    lines = text.rstrip().split("\n")
    if (left_out := len(lines) - HEAD_LINES - TAIL_LINES) > 1:
        lines[HEAD_LINES:-TAIL_LINES] = [_("[lines left out: {n}]", n=left_out)]
    return "\n".join(printable(line.rstrip("\r").rpartition("\r")[2])[:LINE_LENGTH] for line in lines)


def _listings(transcript: Transcript) -> Iterator[Cell | str]:
    """Markdown and code."""
    if transcript.script and isinstance(transcript.cells[0], Source):
        ran = [cell for cell in transcript.cells if isinstance(cell, Cell)]
        yield from _pieces(re.split(r"\r\n?|\n", transcript.cells[0].text), ran)
        return
    for cell in transcript.cells:
        if isinstance(cell, Cell):
            yield cell
        else:
            yield cell.text if cell.kind == "markdown" else Cell(cell=0, source=cell.text)


def _pieces(lines: list[str], ran: list[Cell]) -> Iterator[Cell]:
    """A script as it was handed in, cut after each statement that showed something."""

    def piece(cell: Cell, start: int, end: int) -> Cell:
        start = next((n for n in range(start, end) if lines[n].strip()), end)
        return cell.model_copy(update={"cell": start + 1, "source": "\n".join(lines[start:end])})

    start = 0
    for cell, following in zip(ran, [*ran[1:], None], strict=False):
        if cell.outputs or cell.error:
            # The last that ran may be followed by others that did not.
            end = following.cell - 1 if following else cell.cell + cell.source.count("\n")
            end = max(start, min(end, len(lines)))
            while end > start and lines[end - 1].lstrip()[:1] in ("", "#"):
                end -= 1
            yield piece(cell, start, end)
            start = end
    yield piece(Cell(cell=0, source=""), start, len(lines))


class _Allowance:
    def __init__(self, size: int) -> None:
        self.left = size

    def covers(self, text: str) -> bool:
        size = len(_EMBEDDED.sub("", text))
        if size > self.left:
            return False
        self.left -= size
        return True


def _output(output: Output, parsed: _Allowance) -> tuple[str, str]:
    if output.kind == "png":
        return "png", "".join(output.data.split())
    if output.kind == "html" and parsed.covers(output.data):
        return "html", from_html(output.data)
    return "stderr" if output.kind == "stderr" else "text", as_on_screen(output.data)


def blocks(transcript: Transcript) -> Iterator[Block]:
    coloured, parsed = _Allowance(COLOURED_TOTAL), _Allowance(PARSED_TOTAL)
    for item in _listings(transcript):
        if isinstance(item, str):
            plain = not parsed.covers(item)
            yield Block(Markup("<pre>{}</pre>").format(as_on_screen(item)) if plain else from_markdown(item))
            continue
        source = printable(item.source).strip("\n")
        if not (source or item.outputs or item.error):
            continue
        small = len(source) <= COLOURED_CELL and coloured.covers(source)
        error = item.error and item.error.model_copy(update={"traceback": as_on_screen(item.error.traceback)})
        yield Block(
            highlight(source, transcript.language) if small else escape(source),
            item.cell,
            tuple(_output(output, parsed) for output in item.outputs),
            error,
        )
