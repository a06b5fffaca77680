"""Keeping one game on disk as it is played."""

import time
import zlib
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock

from referee.common.errors import Changed, Damaged, SaveError
from referee.common.files import explained
from referee.engine.history import Record, change
from referee.game import Game
from referee.saves import clock, paths
from referee.saves.journal import ENCODED, Journal


class Store:
    """After `save`, the file holds the whole game, or else `problem` says why not and play can go on."""

    def __init__(self, path: Path | None = None) -> None:
        self.problem = ""
        self._journal = Journal(path or paths.new_path())
        self._lock: BaseFileLock | None = None

    @property
    def path(self) -> Path:
        return self._journal.storage.file.path

    @property
    def id(self) -> str:
        return self.path.stem

    def claim(self) -> None:
        """Raises `SaveError` if the game is open elsewhere. One in a read-only folder still opens, and says so."""
        try:
            self._lock = paths.lock(self.path)
        except OSError as error:
            self.problem = f"Can't save to {self.path}: {error.strerror}."

    def load(self, game: Game) -> str:
        """Fill an empty game, and return what its players should know. `Damaged` leaves it with what could be read."""
        try:
            try:
                with explained("open", self.path):
                    self._journal.storage.load()
            finally:
                game.load(self._journal)
                self._journal.storage.lines.compact()
            if not game.table:
                raise SaveError(f"{self.path} holds no game.")
        except (ValueError, KeyError, TypeError, IndexError, RecursionError, zlib.error):
            raise Damaged(f"{self.path} is damaged: its records don't add up to a game.") from None
        if self._journal.storage.torn:
            return f"The last move in {self.path} was cut short while saving, and is dropped."
        return ""

    def add(self, encoded: bytes, game: Game) -> None:
        """Take a record that `game` has just committed, as `records.encode` gives it. `save` writes it."""
        self._journal.insert({ENCODED: encoded, "summary": _summary(game)})

    def copy_from(self, source: Game) -> Game:
        """Start this store with another game's entries, each as a step of its own. Returns the copy."""
        copy, summary = Game(), _summary(source)
        for index, entry in enumerate(source.entries):
            record = change(entry.headline, index, [entry._replace(stamp=entry.stamp or summary["stamp"])])
            copy.load([record])
            self._journal.insert(record | {"summary": summary})
        return copy

    def save(self, *, by_reading: bool = False) -> str:
        """Make sure that the file holds the game. Returns what the players should know, if it had been touched."""
        notice, storage = "", self._journal.storage
        if not storage.has_unsaved:
            storage.lines.compact()  # while nobody waits
        try:
            with explained("save to", self.path):
                notice = self._look_at_file(by_reading)
            if storage.has_unsaved:
                with explained("save to", self.path):
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                    self._lock = self._lock or paths.lock(self.path)
                    self._journal.flush()
        except SaveError as error:
            self.problem = str(error)
        else:
            self.problem = ""
        return notice

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _look_at_file(self, by_reading: bool) -> str:
        storage = self._journal.storage
        if not storage.file.length:
            return ""
        try:
            storage.file.verify(by_reading=by_reading)
        except FileNotFoundError:
            self.release()  # its lock may be gone with it
            storage.start_again(self.path)
            return f"{self.path} had been removed, so it is written again."
        except Changed as error:
            self.release()
            storage.start_again(paths.path_after(self.path))
            return f"{error} This game goes on in {self.path}."
        return ""


def _summary(game: Game) -> Record:
    """What a list of saved games shows. Every record ends with it."""
    table = game.table
    assert table
    has_house_rules = any(entry.verb == "house" for entry in game.entries)
    return {
        "time": time.time(),
        "stamp": clock.next_stamp(),
        "ruleset": table.ruleset,
        "players": [seat.name for seat in table.players],
        **({"group": list(dict.fromkeys(seat.name for seat in table.seats))} if table.seats != table.players else {}),
        "round": table.round,
        "over": table.over,
        "winners": [seat.name for seat in table.champions],
        "house": table.house if has_house_rules else None,
        "options": table.chosen,
        "entries": len(game.entries),
    }


def read_game(path: Path) -> tuple[Game, str]:
    """A saved game to look at, though it may be open elsewhere, and what its reader should know."""
    game = Game()
    return game, Store(path).load(game)


def read_remains(path: Path) -> Game:
    """What comes before the damage in a file."""
    game = Game()
    with suppress(Damaged):
        Store(path).load(game)
    with suppress(ValueError, KeyError):
        if game.table:
            return game
    raise SaveError(f"Nothing in {path} can be rescued.")
