"""Reading a list of cards as people keep them, and what adding it would do to the box."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from referee.cards.card import Card, lesson_of, taught
from referee.cards.deck import Deck
from referee.cards.lists.exporting import unguarded
from referee.cards.lists.sheets import Line, sheets_in
from referee.common import limits
from referee.common.errors import Invalid, RefereeError
from referee.common.progress import Progress, unwatched
from referee.common.prose import count, listed
from referee.language.names import fold
from referee.language.words import printable
from referee.saves.transcript import read_bytes

_LONGEST_CELL = 3 * limits.LONG_MOVE
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_QUOTED = 200  # characters of a cause


@dataclass
class CardList:
    cards: dict[str, Card] = field(default_factory=dict)  # by key; an empty detail is one that the list denies
    problems: list[str] = field(default_factory=list)  # a row that couldn't be read, with its cause
    notices: list[str] = field(default_factory=list)

    def effect_on(self, box: Mapping[str, Card]) -> dict[str, str]:
        """`new`, `changed` or `known`, by key."""
        effects = {}
        for key, card in self.cards.items():
            after = taught(box.get(key), lesson_of(card))
            effects[key] = "new" if key not in box else "known" if after and after[:3] == box[key][:3] else "changed"
        return effects

    def summary(self, box: Mapping[str, Card]) -> str:
        effects = Counter(self.effect_on(box).values())
        parts = [f"{effects[effect]:,} {effect}" for effect in ("new", "changed", "known") if effects[effect]]
        unread = f" {count(len(self.problems), 'row')} can't be read." if self.problems else ""
        return f"{count(len(self.cards), 'card')}{': ' if parts else ''}{', '.join(parts)}.{unread}"


def read_list(path: Path, deck: Deck[Any], box: Mapping[str, Card], progress: Progress = unwatched) -> CardList:
    """Raises `RefereeError` for a file that is no list at all."""
    data, reader = read_bytes(path, "a card list"), _Reader(deck, box)
    try:
        for sheet in sheets_in(data, reader.headers_in):
            reader.read(sheet, progress)
    except Invalid as error:
        raise RefereeError(f"{path} is not a card list. {error}") from None
    if not (reader.has_header or reader.found.problems):
        raise RefereeError(f"{path} is not a card list. It needs a header row with a “name” column.")
    if reader.ignored:
        reader.found.notices.insert(0, printable(f"Columns that are ignored: {listed(reader.ignored)}."))
    return reader.found


def tidy_cell(cell: str) -> str:
    text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", cell[:_LONGEST_CELL]))
    return " ".join(printable(" ".join(text.split())).split())


class _Reader:
    def __init__(self, deck: Deck[Any], box: Mapping[str, Card]) -> None:
        self.found = CardList()
        self.has_header = False
        self.ignored: dict[str, None] = {}
        self._deck, self._box = deck, box
        self._room = limits.BOX - len(box)
        self._columns = {header: column for column, headers in deck.columns.items() for header in (column, *headers)}

    def _column(self, header: str) -> str:
        """`Bad_Stuff`, `Gold (gp)` and `Big?` are all known."""
        words = re.sub(r"\(.*\)|\[.*\]|[\W_]+", "", fold(header[: limits.NAME]))
        return self._columns.get(words, "")

    def headers_in(self, cells: Sequence[str]) -> int:
        columns = {self._column(cell) for cell in cells} - {""}
        return len(columns) if "name" in columns else 0

    def _is_header(self, cells: list[str], current: Sequence[str]) -> bool:
        known, filled = self.headers_in(cells), [cell for cell in cells if cell]
        if not current or not known:
            return known > 1 or (known == 1 and any(fold(cell) == "name" for cell in cells))
        is_repeated = [*map(fold, filled)] == [fold(cell) for cell in current if cell]
        return is_repeated or (known > 1 and not any(cell in self._deck.kinds or cell.isdigit() for cell in filled))

    def read(self, sheet: list[Line], progress: Progress) -> None:
        header: Sequence[str] = ()
        for done, line in enumerate(sheet):
            progress(done, len(sheet))
            cells = [tidy_cell(cell) for cell in line.cells]
            if line.header:
                self.has_header = True
                self._read_row(line, [tidy_cell(key) for key in line.header], cells)
            elif self._is_header(cells, header):
                header, self.has_header = cells, True
            elif (header and (any(cells) or line.fault)) or (line.fault and any(other.header for other in sheet)):
                self._read_row(line, header, cells)

    def _read_row(self, line: Line, header: Sequence[str], cells: list[str]) -> None:
        notices: list[str] = []
        try:
            if line.fault:
                raise Invalid(line.fault)
            if card := self._deck.from_row(self._by_column(header, cells), notices):
                self._keep(card, notices)
        except Invalid as error:
            cause = str(error) if len(str(error)) <= _QUOTED else f"{str(error)[:_QUOTED]}…"
            self.found.problems.append(printable(f"{line.where}: {cause}"))
        else:
            self.found.notices += [printable(f"{line.where}: {notice}") for notice in notices]

    def _by_column(self, header: Sequence[str], cells: list[str]) -> dict[str, str]:
        if any(cells[len(header) :]):
            raise Invalid("It has more cells than the header. A cell that holds the separator needs quotes.")
        row: dict[str, str] = {}
        for index, (title, cell) in enumerate(zip(header, map(unguarded, cells), strict=False), 1):
            column = self._column(title)
            if not column and (title or cell):
                self.ignored[f"“{title[: limits.NAME]}”" if title else f"number {index}"] = None
            elif cell and column == "text" and row.get(column, cell) != cell:
                row[column] = f"{row[column].rstrip('.')}. {cell}"
            elif cell and row.setdefault(column, cell) != cell:
                self.ignored[f"“{title}” (a second for {column})"] = None
        return row

    def _keep(self, card: Card, notices: list[str]) -> None:
        cards = self.found.cards
        if (fitted := self._deck.fitted(card)) != card:
            notices.append(f"{card.name} has too much text for one move, so its reminders are cut.")
        if (copy := cards.get(card.key)) and copy[:3] != fitted[:3]:
            notices.append(f"{card.name} is listed again with other values, which replace the earlier ones.")
            fitted = fitted._replace(details={**copy.details, **fitted.details}) if copy.kind == card.kind else fitted
        elif not copy and card.key not in self._box:
            if self._room <= 0:
                raise Invalid(f"The box is full: its limit is {limits.BOX:,} cards.")
            self._room -= 1
        cards[card.key] = fitted
