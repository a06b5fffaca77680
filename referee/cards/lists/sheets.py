"""A file as rows of text: CSV with any separator and encoding, a workbook, or JSON."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from referee.common.errors import Invalid
from referee.saves.transcript import decode

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATORS = ",;\t|:"
_HEADER_WITHIN = 200  # lines
_UNPACKED = 100_000_000  # bytes
_CELLS = 20_000_000  # between a sheet's first and last, since a workbook is opened as one full grid
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})([0-9]{1,8})"[^>]*(?<!/)>')


class Line(NamedTuple):
    where: str  # such as `Row 4`
    cells: Sequence[str]
    fault: str = ""
    header: Sequence[str] = ()  # its own, in JSON


def sheets_in(data: bytes, headers_in: Callable[[Sequence[str]], int]) -> list[list[Line]]:
    """`headers_in` says how much a row looks like a header, which tells the separator. Raises `Invalid`."""
    if data.startswith(_WORKBOOKS):
        return _workbook(data)
    lines = decode(data)
    if "\0" in "".join(lines[:_HEADER_WITHIN]).rstrip("\0"):
        raise Invalid("It is neither text nor a workbook.")
    if re.match(r"""\s*(?:\[\s*[\[\]{]|\{\s*")""", "".join(lines[:_HEADER_WITHIN])):
        return [list(_json(lines))]
    declared = re.fullmatch(r'"?sep=(.)"?\W*', lines[0], re.IGNORECASE)

    def fit(separator: str) -> int:
        return max((headers_in(line.cells) for line in islice(_separated(lines, separator), _HEADER_WITHIN)), default=0)

    separators = declared[1] if declared and declared[1] not in '" ' else _SEPARATORS
    return [list(_separated(lines, max(separators, key=fit)))]


def _separated(lines: list[str], separator: str) -> Iterator[Line]:
    """Rows are counted as a spreadsheet does. A stray quotation mark spoils its own row, and no other."""
    start, number = 0, 0
    while start < len(lines):
        number += 1
        rest = (f"{lines[index]}\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            line, length = Line(f"Row {number}", next(reader)), reader.line_num
        except csv.Error:
            line, length = _loosely(f"Row {number}", lines[start], separator), 1
        yield line
        start += length


def _loosely(where: str, line: str, separator: str) -> Line:
    if line.count('"') % 2:
        return Line(where, (), "A quotation mark has no partner.")
    try:
        return Line(where, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    except csv.Error:
        return Line(where, (), "A cell is too long, or is not text.")


def _json(lines: list[str]) -> Iterator[Line]:
    try:
        found = json.loads("\n".join(lines), strict=False)
    except (ValueError, RecursionError) as error:
        found = None
        with suppress(ValueError, RecursionError):  # one object a line, as `referee cards --json` prints them
            found = [json.loads(line) for line in lines if line.strip()]
        if found is None:
            raise Invalid(f"Its JSON can't be read: {error}.") from None
    if isinstance(found, dict):
        arrays = [value for value in found.values() if isinstance(value, list) and value and isinstance(value[0], dict)]
        found = [card for array in arrays for card in array] or [found]
    for number, card in enumerate(found, 1):
        if isinstance(card, dict):
            yield Line(f"Row {number}", [_text(value) for value in card.values()], header=list(card))
        elif isinstance(card, list):
            yield Line(f"Row {number}", [_text(value) for value in card])
        elif card is not None:
            yield Line(f"Row {number}", (), "It is not an object.")


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return " ".join(str(part) for part in value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _workbook(data: bytes) -> list[list[Line]]:
    from python_calamine import CalamineWorkbook  # only workbooks pay for this import

    try:
        _require_modest(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except (Invalid, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in its Rust code is no `Exception`
        raise Invalid(f"It can't be read as a workbook: {str(error).rstrip('.')}.") from None
    filled = {name: rows for name, rows in sheets.items() if rows}
    return [
        [
            Line(f"Row {number}" + (f" of {name}" if len(filled) > 1 else ""), [_text(cell) for cell in cells])
            for number, cells in enumerate(rows, 1)
        ]
        for name, rows in filled.items()
    ]


def _require_modest(data: bytes) -> None:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED:
            raise Invalid(f"The workbook is too large: it unpacks to more than {_UNPACKED // 10**6} MB.")
        for name in archive.namelist():
            cells = _FILLED_CELL.findall(archive.read(name)) if "worksheets/" in name else []
            if cells and max(26 ** len(column) for column, _ in cells) * max(int(row) for _, row in cells) > _CELLS:
                raise Invalid("A sheet has a cell far out from the rest. Remove it, or save the sheet as CSV.")
