"""Transcripts as people save them: any common encoding, any line ends."""

import re
from pathlib import Path

from referee.common import limits
from referee.common.errors import RefereeError

# Those that people bring. Left to choose among all, chardet misreads a short Western file.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp1250", "cp1251", "cp932"),
)
_DOS_END = "\x1a"
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def require_small(size: int, name: str, what: str = "a transcript") -> None:
    if size > limits.TRANSCRIPT_BYTES:
        raise RefereeError(f"{name} is too large: the limit for {what} is {limits.TRANSCRIPT_BYTES // 10**6} MB.")


def read_bytes(path: Path, what: str) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.TRANSCRIPT_BYTES + 1)
    except (OSError, ValueError) as error:
        raise RefereeError(f"Can't read {path}: {getattr(error, 'strerror', None) or error}.") from None
    require_small(len(data), str(path), what)
    return data


def read_file(path: Path) -> list[str]:
    return decode(read_bytes(path, "a transcript"))


def decode(data: bytes) -> list[str]:
    import chardet  # not needed at the start

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, compat_names=False)[
        "encoding"
    ]
    return _LINE_END.split(data.decode(encoding or "utf-8", errors="replace").removesuffix(_DOS_END))
