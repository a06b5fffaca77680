"""The save file: JSON Lines, append only, behind TinyDB's extension points. See docs/save-format.md.

TinyDB's stock storage rewrites the file in place, so one failed write would lose all of it.
"""

import json
import os
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tinydb import Storage, TinyDB
from tinydb.table import Table

from referee.errors import Changed, Damaged, SaveError
from referee.history import Record

FORMAT = 1
_APP = "table-referee"
_HEADER = json.dumps({"app": _APP, "format": FORMAT}).encode() + b"\n"
_SUMMARY = b',"summary":'
_TAIL = 16_384  # holds any summary: twelve names, each character escaped
_CRC = b',"crc":"%08x"}'
_CRC_LENGTH = len(_CRC % 0)


def _encode(number: int, record: Mapping[str, Any]) -> bytes:
    body = json.dumps({"n": number, **record}, ensure_ascii=False, separators=(",", ":")).encode()[:-1]
    return body + _CRC % zlib.crc32(body) + b"\n"


def _decode(number: int, line: bytes) -> Record:
    line = line.rstrip(b"\r\n")
    if line[-_CRC_LENGTH:] != _CRC % zlib.crc32(line[:-_CRC_LENGTH]):
        raise ValueError("the checksum differs")
    record: Record = json.loads(line)
    if record.pop("n") != number:
        raise ValueError("a record is missing or repeated")
    del record["crc"]
    return record


def _check_header(path: Path, line: bytes) -> None:
    if not line:
        raise SaveError(f"{path} is empty.")
    try:
        header = json.loads(line)
        ours, newer = header["app"] == _APP, header["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        ours = newer = False
    if not ours:
        raise SaveError(f"{path} is not a game saved by Table Referee.")
    if newer:
        raise SaveError(f"{path} was saved by a newer Table Referee (format {header['format']}). Upgrade to open it.")


def last_summary(path: Path) -> dict[str, Any] | None:
    """The summary that ends the last record, read from the file's two ends. None if the end is not whole."""
    with path.open("rb") as file:
        _check_header(path, file.readline(_TAIL))
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL))
        tail = file.read()
    with suppress(ValueError, KeyError, RecursionError):
        if tail.endswith(b"\n"):
            summary: dict[str, Any] = json.loads(b"{" + tail[tail.rindex(_SUMMARY) + 1 :])["summary"]
            return summary
    return None


class JournalStorage(Storage):
    """Holds the records in memory, and appends those that the file lacks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.records: dict[str, Any] = {}
        self.torn = False  # the file ended in part of a line, which was dropped
        self._saved = 0  # records on disk
        self._length = 0  # bytes on disk that are whole lines

    def load(self) -> None:
        """Raises `Damaged` with the records before the damage loaded."""
        with self.path.open("rb") as file:
            _check_header(self.path, file.readline(_TAIL))
            self._length = file.tell()
            for line in file:
                number = self._saved + 1
                if not line.endswith(b"\n"):
                    self.torn = bool(line.strip())
                    break
                if not line.strip():  # as an editor may leave at the end
                    self._length += len(line)
                    continue
                try:
                    self.records[str(number)] = _decode(number, line)
                except (ValueError, KeyError, RecursionError) as error:
                    raise Damaged(f"{self.path} is damaged at line {number + 1}: {error}.") from None
                self._saved, self._length = number, self._length + len(line)

    def start_again(self, path: Path) -> None:
        """The next write puts the whole game in a new file."""
        self.path, self._saved, self._length = path, 0, 0

    def read(self) -> dict[str, dict[str, Any]]:
        return {Journal.default_table_name: self.records}

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        """All or nothing. After an `OSError` the records stay pending, and the next write tries them again."""
        records = data[Journal.default_table_name]
        if self._length and not self.path.exists():
            self.start_again(self.path)  # it was deleted under us
        if lines := b"".join(_encode(n, records[str(n)]) for n in range(self._saved + 1, len(records) + 1)):
            self._append(lines if self._length else _HEADER + lines)
            self._saved = len(records)

    def _append(self, lines: bytes) -> None:
        # A new file appears under its name only once it is whole.
        target = self.path if self._length else self.path.with_suffix(".new")
        with target.open("r+b" if self._length else "wb", buffering=0) as file:
            self._drop_torn_end(file)
            try:
                rest = memoryview(lines)
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(self._length)
                    if not self._length:
                        target.unlink()
                raise
        if not self._length:
            target.replace(self.path)
            _sync_folder(self.path.parent)
        self._length += len(lines)

    def _drop_torn_end(self, file: Any) -> None:
        size = file.seek(0, os.SEEK_END)
        if size != self._length:
            file.seek(self._length)
            if size < self._length or b"\n" in file.read():
                raise Changed(f"{self.path} was changed by another program, so it is left alone.")
            file.truncate(self._length)
            file.seek(self._length)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class _AppendOnlyTable(Table):
    def insert(self, document: Mapping[str, Any]) -> int:
        """Add a record in memory without copying the table, as the stock insert does. `Journal.flush` writes it."""
        records = (self.storage.read() or {})[self.name]
        records[str(len(records) + 1)] = document
        self.clear_cache()
        return len(records)


class Journal(TinyDB):
    table_class = _AppendOnlyTable

    def __init__(self, path: Path) -> None:
        super().__init__(path, storage=JournalStorage)

    @property
    def file(self) -> JournalStorage:
        assert isinstance(self.storage, JournalStorage)
        return self.storage

    def flush(self) -> None:
        self.file.write(self.file.read())
