"""Tables as people save them: CSV with any separator and encoding, or XLSX, with titles and empty rows."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path

from grader.errors import GraderError
from grader.i18n import _
from grader.text import encoding_of

MAX_MB = 200
_SAMPLE_ROWS = 200
_SEPARATORS = "\t;,|"
_GROUPING = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")

Row = list[str]
IsHeader = Callable[[Row], bool]


@dataclass(frozen=True)
class Dialect:
    """How a CSV file was saved."""

    encoding: str = "utf_8"
    separator: str = ","
    newline: str = "\n"
    preamble: str = ""
    """Excel's `sep=;` line."""


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: list[Row]
    """The rows below the header that hold anything: stripped, and as wide as the header."""
    lines: list[int]
    """The number of each of `rows`, as a spreadsheet shows it."""
    grid: list[Row]
    """Every cell as it was saved; row number `n` is `grid[n - 1]`."""
    dialect: Dialect | None
    """`None` for a workbook."""
    sheet: str = ""

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that is there, in any case and punctuation."""
        header = [plain(cell) for cell in self.header]
        return next((header.index(name) for name in map(plain, names) if name in header), None)

    def numbers(self, index: int) -> list[float | None]:
        """A column's values, in the column's own decimal mark; `None` where a cell holds no number."""
        cells = self.column(index)
        mark = decimal_mark(cells)
        if mark is None and any("," in cell and number(cell) is not None for cell in cells):
            mark = decimal_mark(cell for row in self.rows for cell in row)
            if mark is None and not (self.dialect and self.dialect.separator == ";"):
                line, cell = next((n, c) for n, c in zip(self.lines, cells, strict=True) if "," in c)
                raise GraderError(
                    _(
                        "{file}, row {row}: the comma in “{value}” may mark decimals or thousands. "
                        "Save the column without thousands separators and with a decimal point.",
                        file=self.path.name,
                        row=line,
                        value=cell,
                    )
                )
            mark = mark or ","
        return [number(cell, mark) for cell in cells]


def plain(text: str) -> str:
    """A header's words, without case or punctuation."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).casefold().replace("ё", "е")))


def number(text: str, mark: str | None = None) -> float | None:
    """The number in a cell. Its decimal mark is `mark`, or else the last comma or point in it."""
    text = _GROUPING.sub("", text.strip()).replace("−", "-")
    mark = mark or ("," if text.rfind(",") > text.rfind(".") else ".")
    thousands = re.escape("." if mark == "," else ",")
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}({thousands}\d{{3}})+({re.escape(mark)}\d*)?", text):
        text = re.sub(thousands, "", text)
    text = text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first number that can be read in only one way."""
    for cell in cells:
        marks = re.findall("[.,]", cell)
        if marks and not re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", cell) and number(cell) is not None:
            return str(marks[-1])
    return None


def read_table(path: Path, *, is_header: IsHeader | None = None) -> Table:
    """The table in a file; of a workbook, the first sheet that has one."""
    return read_tables(path, is_header=is_header)[0]


def read_tables(path: Path, *, is_header: IsHeader | None = None) -> list[Table]:
    """One table for each sheet that holds anything.

    The header is the first row that `is_header` accepts, or else the first that is as wide as the table.
    """
    data = _read(path)
    if data.startswith(b"PK\3\4"):
        tables = [_table(path, grid, None, name, is_header) for name, grid in _sheets(path, data)]
    else:
        tables = [_table(path, *_separated(path, data, is_header), "", is_header)]
    if not any(tables):
        raise GraderError(_("{file} is empty. Check that it is the file you meant.", file=path.name))
    return [table for table in tables if table]


def write_csv(grid: Iterable[Sequence[object]], dialect: Dialect) -> bytes:
    out = io.StringIO(newline="")
    out.write(dialect.preamble)
    csv.writer(out, delimiter=dialect.separator, lineterminator=dialect.newline).writerows(grid)
    return out.getvalue().encode(dialect.encoding, "replace")


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_MB << 20:
            raise GraderError(
                _("{file} is over the limit of {mb} MB for a table.", file=path.name, mb=MAX_MB)
            )
        data = path.read_bytes()
    except OSError as error:
        raise GraderError(_("Cannot read {file}: {reason}.", file=path, reason=error.strerror)) from error
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b", b"\x89PNG")):
        raise _no_table(path)
    return data


def _no_table(path: Path) -> GraderError:
    return GraderError(_("{file} is not a CSV or XLSX table. Save it as one of those.", file=path.name))


def _sheets(path: Path, data: bytes) -> list[tuple[str, list[Row]]]:
    import openpyxl

    try:
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # Other programs state them wrongly.
        return [(s.title, [[_shown(cell) for cell in row] for row in s.values]) for s in sheets]
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise _no_table(path) from error


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def _separated(path: Path, data: bytes, is_header: IsHeader | None) -> tuple[list[Row], Dialect]:
    encoding = encoding_of(data)
    text = data.decode(encoding, "replace")
    stated = re.match(r'"?sep=(.)"?[\r\n]+', text)
    preamble = stated[0] if stated else ""
    text = text.removeprefix(preamble)
    csv.field_size_limit(MAX_MB << 20)  # Moodle puts a whole online text into one cell.
    try:
        separator = stated[1] if stated else _separator(text, is_header)
        grid = list(_split(text, separator))
    except csv.Error as error:
        raise _no_table(path) from error
    line_end = re.search(r"\r\n|\n|\r", text)
    return grid, Dialect(encoding, separator, line_end[0] if line_end else "\n", preamble)


def _split(text: str, separator: str) -> Iterable[Row]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator == " ")


def _separator(text: str, is_header: IsHeader | None) -> str:
    """The one that cuts the most rows to one width. `csv.Sniffer` is misled by titles and decimal commas."""
    text = text[: 1 << 20]
    lines = [line.strip() for line in text.splitlines()[:_SAMPLE_ROWS] if line.strip()]
    if lines and "," not in lines[0] and all(re.fullmatch(r"-?\d+(,\d+)?", line) for line in lines[1:]):
        return ";"

    def merit(separator: str) -> tuple[bool, int]:
        rows = [row for row in islice(_split(text, separator), _SAMPLE_ROWS) if len(row) > 1]
        widths = Counter(map(len, rows))
        return bool(is_header and any(map(is_header, rows))), max(widths.values(), default=0)

    best = max(_SEPARATORS, key=merit)
    if merit(best)[0] or 2 * merit(best)[1] > len(lines):
        return best
    spaced = len(lines) > 1 and all(
        sum(number(x) is not None for x in line.split()) > 1 for line in lines[1:]
    )
    return " " if spaced else best


def _table(
    path: Path, grid: list[Row], dialect: Dialect | None, sheet: str, is_header: IsHeader | None
) -> Table | None:
    stripped = ((n, [cell.strip() for cell in row]) for n, row in enumerate(grid, 1))
    filled = [(n, row) for n, row in stripped if any(row)]
    if not filled:
        return None
    top = [row for _n, row in filled[:_SAMPLE_ROWS]]
    start = next((i for i, row in enumerate(top) if is_header and is_header(row)), None)
    if start is None:
        reach = [max(i for i, cell in enumerate(row) if cell) for row in top]
        usual = Counter(reversed(reach)).most_common(1)[0][0]
        start = next(i for i, last in enumerate(reach) if last >= usual)
    used = sorted({i for _n, row in filled[start:] for i, cell in enumerate(row) if cell})
    # Empty columns at the right are dropped; those at the left stay, so that indexes hold in `grid` too.
    width = used[-1] + 1
    header, *rows = ((row + [""] * width)[:width] for _n, row in filled[start:])
    return Table(path, header, rows, [n for n, _row in filled[start + 1 :]], grid, dialect, sheet)
