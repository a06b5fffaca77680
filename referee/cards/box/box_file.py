"""The box on disk: a TinyDB database that is replaced whole, under a lock. See docs/save-format.md."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from tinydb import Query, Storage, TinyDB

from referee.cards.card import Lesson
from referee.common import files
from referee.common.errors import Damaged, SaveError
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


_CONTENTS = TypeAdapter(Contents)


def mark_of(path: Path) -> Mark | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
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
    """Every method raises `SaveError`, which names the file. A damaged one is never written to."""

    def __init__(self, path: Path, kinds: Collection[str]) -> None:
        self.path, self._kinds = path, kinds

    @property
    def mark(self) -> Mark | None:
        with files.explained("read the card box", self.path):
            return mark_of(self.path)

    def read(self) -> Contents:
        return self._load()[1]

    def note(self, games: Sequence[Taught]) -> None:
        with self._changing() as database:
            table = database.table("games")
            table.remove(Query().game.one_of(frozenset(taught.game for taught in games)))
            table.insert_multiple(
                taught._asdict() | {"lessons": [_document(lesson) for lesson in taught.lessons]} for taught in games
            )

    def teach(self, lessons: Sequence[Lesson]) -> None:
        latest = {lesson.key: lesson for lesson in lessons}
        with self._changing() as database:
            table = database.table("own")
            table.remove(lambda document: _is_superseded(Lesson(**document), latest))
            table.insert_multiple(map(_document, lessons))

    @contextmanager
    def _changing(self) -> Iterator[TinyDB]:
        with files.one_at_a_time("write the card box", self.path):
            tables = self._load()[0]
            tables["about"]["1"]["format"] = FORMAT
            yield TinyDB(tables, storage=_InMemory)
            files.replace(self.path.resolve(), json.dumps(tables, ensure_ascii=False).encode() + b"\n")

    def _load(self) -> tuple[dict[str, Any], Contents]:
        if self.mark is None:
            return {"about": {"1": {"app": _APP, "format": FORMAT}}}, Contents()
        with files.explained("read the card box", self.path):
            data = self.path.read_bytes()
        try:
            tables = json.loads(data)
            about = tables["about"]["1"]
            if about["app"] == _APP and about["format"] > FORMAT:
                raise SaveError(f"The card box {self.path} is from a newer Table Referee. Upgrade to use it.")
            contents = _CONTENTS.validate_python([list(tables.get(name, {}).values()) for name in Contents._fields])
            numbered = all(number.isdecimal() for name in Contents._fields for number in tables.get(name, ()))
            lessons = [*contents.own, *(lesson for taught in contents.games for lesson in taught.lessons)]
            if about["app"] == _APP and numbered and all(map(self._is_sound, lessons)):
                return tables, contents
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        raise Damaged(
            f"The card box {self.path} is damaged, and is left as it is. "
            "Move it away, and a new one learns from your saved games."
        )

    def _is_sound(self, lesson: Lesson) -> bool:
        words = " ".join(
            [lesson.name, *lesson.details.values(), *lesson.basis.values(), lesson.origin.text, *lesson.origin.doubts]
        )
        return lesson.kind in self._kinds and bool(lesson.key) and printable(words) == words


def _document(lesson: Lesson) -> dict[str, Any]:
    usual = Lesson._field_defaults
    return {field: value for field, value in lesson._asdict().items() if field not in usual or value != usual[field]}


def _is_superseded(old: Lesson, latest: Mapping[str, Lesson]) -> bool:
    """So that importing a list again doesn't make the file grow."""
    if not (new := latest.get(old.key)):
        return False
    if new.how == "notes":
        return False
    return new.how != "adds" or (
        old.how == "adds" and old.kind == new.kind and old.details.keys() <= new.details.keys()
    )
