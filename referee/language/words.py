"""Splitting a line into words, and writing a name so that it reads back as one word."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from referee.common import limits
from referee.common.errors import Invalid
from referee.language.names import fold

_QUOTE = '["“”„]'
_QUOTED = rf'(?<![^\s,=/]){_QUOTE}(?P<inside>(?:[^"“”„]|""|““|””|„„)*){_QUOTE}'
_WORD = re.compile(
    rf"""
      (?P<comment>(?<!\S)\#)
    | (?: {_QUOTED}
        | (?<![+\-−–—\d])[+\-−–—]\ +(?=\d+(?:,\d+)*(?![^\s,]))   # "+ 2" is "+2"
        | (?<=\d),(?=\d)                                         # "1,100" is one number
        | [^\s,]
      )+
    """,
    re.VERBOSE,
)
_PIECE = re.compile(rf"{_QUOTED}|(?P<stray>{_QUOTE})| +")
_INVISIBLE = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202c\u2060\u2066-\u2069\u3164\ufeff]")
_SPACE = re.compile(r"[^\S\x00-\x08\x0a-\x1f\x85]")
# Control codes, lone surrogates, and the overrides that would turn the rest of a line around.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202d\u202e]")
_PLAIN = re.compile(r"[^\W\d_][\w'’]*(?:[-.][^\W\d_][\w'’]*)*")
_WINDOW = 4 * limits.LONG_MOVE
TOO_LONG = (
    f"That is too long: the limit for a move is {limits.MOVE_LENGTH} characters, "
    f"or {limits.LONG_MOVE:,} where it holds a reminder or effects."
)


class Word(NamedTuple):
    text: str
    quoted: bool = False  # wholly in quotes: a name, whatever it looks like
    literal: bool = False  # has quotes somewhere, as in only="high elf"
    unclosed: bool = False
    rest: str = ""  # the line from this word on, as typed, without its comment
    raw: str = ""  # this word alone, as typed

    @property
    def key(self) -> str:
        """What keywords and numbers are matched against."""
        return "" if self.quoted else fold(self.text)


def printable(text: str) -> str:
    """Text from outside, made safe to show: control characters become visible."""
    return _CONTROL.sub("\ufffd", _SPACE.sub(" ", _INVISIBLE.sub("", text)))


def _tidy(line: str) -> str:
    return unicodedata.normalize("NFC", _SPACE.sub(" ", _INVISIBLE.sub("", line))).strip(" \r\n")


def holds_a_move(line: str) -> bool:
    return _tidy(line.lstrip()[:_WINDOW])[:1] not in ("", "#")


def without_comment(line: str) -> str:
    line = line.strip(" \t\r\n")
    text = _tidy(line[:_WINDOW])
    for match in _WORD.finditer(text):
        if match["comment"]:
            return text[: match.start()].rstrip(" ")
    return text if len(line) <= _WINDOW else line[:_WINDOW]


def split(line: str) -> list[Word]:
    line = without_comment(line)
    if len(line) > limits.LONG_MOVE:
        raise Invalid(TOO_LONG)
    if control := _CONTROL.search(line):
        raise Invalid(f"A move can't hold control characters, and this has U+{ord(control[0]):04X}.")
    return [_word(match[0], line[match.start() :]) for match in _WORD.finditer(line)]


def _word(raw: str, rest: str) -> Word:
    pieces = list(_PIECE.finditer(raw))
    quotes = [piece for piece in pieces if piece["inside"] is not None]
    text = _PIECE.sub(lambda piece: re.sub(rf"({_QUOTE})\1", r"\1", piece["inside"] or ""), raw)
    whole = bool(quotes) and quotes[0][0] == raw
    return Word(text.strip(), whole, bool(quotes), any(piece["stray"] for piece in pieces), rest, raw)


@lru_cache(maxsize=1024)
def quoted(text: str) -> str:
    """Always reads back as this very name. A quotation mark inside is doubled."""
    return '"' + re.sub(f"({_QUOTE})", r"\1\1", text) + '"'


def bare_or_quoted(name: str, *, clashes: bool = False) -> str:
    return name if _PLAIN.fullmatch(name) and not clashes else quoted(name)
