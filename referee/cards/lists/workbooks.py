"""The filled rows of a workbook's sheets."""

import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

from referee.common.errors import Invalid

_UNPACKED = 100_000_000  # bytes
_CELLS = 5_000_000  # between a sheet's first and last, since a workbook is opened as one full grid
_FEW_CELLS = 200_000  # a grid whose gaps cost nothing
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})([0-9]{1,8})"[^>]*(?<!/)>')
_ROW_NUMBER = re.compile(rb'(<(?:\w+:)?(?:c|row) [^>]*?\br="[A-Z]{0,3})([0-9]{1,8})(?=")')


class Grid(NamedTuple):
    name: str
    rows: dict[int, list[Any]]  # by number, each up to its last filled cell
    is_hidden: bool = False  # then it is not read


def grids_in(data: bytes) -> list[Grid]:
    """Raises `Invalid`."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # only workbooks pay for this import

    try:
        data, numbers = _without_gaps(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Grid(sheet.name, _filled(book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False), numbers))
            if sheet.visible == SheetVisibleEnum.Visible
            else Grid(sheet.name, {}, is_hidden=True)
            for sheet in book.sheets_metadata
        ]
    except (Invalid, KeyboardInterrupt):
        raise
    except BaseException as error:  # a panic in its Rust code is no `Exception`
        raise Invalid(f"It can't be read as a workbook: {str(error).rstrip('.')}.") from None


def _filled(rows: list[list[Any]], numbers: Sequence[int]) -> dict[int, list[Any]]:
    filled = {}
    for index, cells in enumerate(rows):
        if cells.count("") < len(cells):
            while cells[-1] == "":
                cells.pop()
            filled[numbers[index] if index < len(numbers) else index + 1] = cells
    return filled


def _without_gaps(data: bytes) -> tuple[bytes, list[int]]:
    """The workbook with its filled rows moved together if they lie far apart, and then the number that each had."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return data, []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > _UNPACKED:
            raise Invalid(f"The workbook is too large: it unpacks to more than {_UNPACKED // 10**6} MB.")
        extents = {name: _extent(archive.read(name)) for name in archive.namelist() if "worksheets/" in name}
        numbers = sorted({number for _, rows in extents.values() for number in rows})
        sizes = [(width, max(rows)) for width, rows in extents.values() if rows]
        if any(width * (bisect_left(numbers, last) + 1) > _CELLS for width, last in sizes):
            raise Invalid("A sheet has a cell far out from the rest. Remove it, or save the sheet as CSV.")
        if all(width * last <= _FEW_CELLS for width, last in sizes) or numbers[-1] == len(numbers):
            return data, []

        def moved_up(found: re.Match[bytes]) -> bytes:
            return b"%s%d" % (found[1], bisect_left(numbers, int(found[2])) + 1)

        closed = io.BytesIO()
        with zipfile.ZipFile(closed, "w") as copy:
            for name in dict.fromkeys(archive.namelist()):
                member = archive.read(name)
                copy.writestr(name, _ROW_NUMBER.sub(moved_up, member) if name in extents else member)
    return closed.getvalue(), numbers


def _extent(sheet: bytes) -> tuple[int, set[int]]:
    """How many columns wide it is, and the numbers of its filled rows."""
    cells = _FILLED_CELL.findall(sheet)
    columns = {column for column, _ in cells}
    widths = (reduce(lambda width, letter: 26 * width + letter - ord("@"), column, 0) for column in columns)
    return max(widths, default=0), {int(row) for _, row in cells}
