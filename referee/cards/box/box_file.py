"""The box on disk: a TinyDB database that is replaced whole, under a lock. See docs/save-format.md."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from tinydb import Query, Storage, TinyDB

from referee.cards.card import Lesson
from referee.cards.deck import Deck
from referee.common import files
from referee.common.errors import SaveError
from referee.language.words import printable

FORMAT = 2
_APP = "table-referee cards"
Mark = tuple[int, int]  # a file's size and its time of change


class Taught(NamedTuple):
    """What a saved game taught, when its file had this mark."""

    game: str
    mark: Mark
    lessons: Sequence[Lesson]


class Contents(NamedTuple):
    own: Sequence[Lesson] = ()  # imported, corrected or forgotten
    games: Sequence[Taught] = ()
    damage: str = ""  # if these are only what could still be read


_TABLES = ("own", "games")
_CONTENTS, _LESSON = TypeAdapter(Contents), TypeAdapter(Lesson)
_RESCUED = "rescued"  # stands for the games of a damaged file
_UNREAD: Mark = (0, 0)


def mark_in(status: os.stat_result) -> Mark:
    return status.st_size, status.st_mtime_ns


class _InMemory(Storage):
    """TinyDB's stock storage rewrites its file in place at every change. This one leaves the writing to `BoxFile`."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = tables

    def read(self) -> dict[str, Any]:
        return self.tables

    def write(self, data: dict[str, Any]) -> None:
        self.tables.update(data)


class BoxFile:
    """Every method raises `SaveError`, which names the file. A damaged one is copied before it is written again."""

    def __init__(self, path: Path, deck: Deck[Any]) -> None:
        self.path, self._deck = path, deck

    @property
    def mark(self) -> Mark | None:
        with files.explained("read the card box", self.path), suppress(FileNotFoundError):
            return mark_in(self.path.stat())
        return None

    def read(self) -> Contents:
        return self._load()[1]

    def note(self, games: Sequence[Taught]) -> None:
        with self._changing() as database:
            table = database.table("games")
            table.remove(Query().game.one_of(frozenset(taught.game for taught in games)))
            table.insert_multiple(map(_game_document, games))

    def teach(self, lessons: Sequence[Lesson]) -> None:
        latest = {self._card_of(lesson): lesson for lesson in lessons}

        def is_superseded(document: Mapping[str, Any]) -> bool:
            old = _LESSON.validate_python(document)
            return _is_superseded(old, latest.get(self._card_of(old)))

        with self._changing() as database:
            table = database.table("own")
            table.remove(doc_ids=[document.doc_id for document in table if is_superseded(document)])
            table.insert_multiple(map(_document, lessons))

    def _card_of(self, lesson: Lesson) -> tuple[str, str]:
        return lesson.key, self._deck.sort_of(lesson.kind)

    @contextmanager
    def _changing(self) -> Iterator[TinyDB]:
        with files.one_at_a_time("write the card box", self.path):
            tables, contents = self._load()
            tables["about"]["1"]["format"] = FORMAT
            if contents.damage:
                files.create(self._aside, self.path.read_bytes(), like=self.path)
            yield TinyDB(tables, storage=_InMemory)
            files.replace(self.path, json.dumps(tables, ensure_ascii=False).encode() + b"\n")

    def _load(self) -> tuple[dict[str, Any], Contents]:
        if self.mark is None:
            return _tables_of(Contents()), Contents()
        with files.explained("read the card box", self.path):
            data = self.path.read_bytes()
        try:
            tables = json.loads(data)
            about = tables["about"]["1"]
            if about["app"] == _APP and about["format"] > FORMAT:
                raise SaveError(f"The card box {self.path} is from a newer Table Referee. Upgrade to use it.")
            for game in tables.get("games", {}).values() if about["format"] == 1 else ():
                game["mark"] = _UNREAD  # so that its lessons gain their `history`
            contents = _CONTENTS.validate_python([list(tables.get(name, {}).values()) for name in _TABLES])
            numbered = all(number.isdecimal() for name in _TABLES for number in tables.get(name, ()))
            lessons = [*contents.own, *(lesson for taught in contents.games for lesson in taught.lessons)]
            if about["app"] == _APP and numbered and all(map(self._is_sound, lessons)):
                return tables, contents
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        contents = self._remains(data.decode(errors="replace"))
        return _tables_of(contents), contents

    def _remains(self, text: str) -> Contents:
        """Every lesson that is whole, wherever it stands."""
        lessons = []
        for found in re.finditer(r'\{\s*"name"\s*:', text):
            with suppress(ValueError, RecursionError):
                lessons.append(_LESSON.validate_python(json.JSONDecoder().raw_decode(text, found.start())[0]))
        lessons = [*filter(self._is_sound, lessons)]
        damage = (
            f"The card box {self.path} is damaged, so cards may be missing. "
            f"When you next change the box, the damaged file is kept as {self._aside.name}."
        )
        played = Taught(_RESCUED, _UNREAD, [lesson for lesson in lessons if lesson.ruleset])
        return Contents([lesson for lesson in lessons if not lesson.ruleset], [played], damage)

    @property
    def _aside(self) -> Path:
        copies = (self.path.with_suffix(f".damaged-{number}") for number in count(1))
        return next(copy for copy in copies if not copy.exists())

    def _is_sound(self, lesson: Lesson) -> bool:
        words = " ".join(
            [lesson.name, *lesson.details.values(), *lesson.basis.values(), lesson.origin.text, *lesson.origin.doubts]
        )
        return lesson.kind in self._deck.kinds and bool(lesson.key) and printable(words) == words


def _tables_of(contents: Contents) -> dict[str, Any]:
    rows = {
        "about": [{"app": _APP, "format": FORMAT}],
        "own": [*map(_document, contents.own)],
        "games": [*map(_game_document, contents.games)],
    }
    return {name: {str(number): row for number, row in enumerate(table, 1)} for name, table in rows.items()}


def _game_document(taught: Taught) -> dict[str, Any]:
    return taught._asdict() | {"lessons": [*map(_document, taught.lessons)]}


def _document(lesson: Lesson) -> dict[str, Any]:
    usual = Lesson._field_defaults
    return {field: value for field, value in lesson._asdict().items() if field not in usual or value != usual[field]}


def _is_superseded(old: Lesson, new: Lesson | None) -> bool:
    """So that importing a list again doesn't make the file grow."""
    if not new or new.how == "notes" or (old.how in ("replaces", "forgets") and not old.spares_namesakes):
        return False
    return new.how != "adds" or (
        old.how == "adds" and old.kind == new.kind and old.details.keys() <= new.details.keys()
    )
