"""A game that writes itself to disk as it is played."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from referee.errors import Changed, Damaged, SaveError
from referee.folders import home
from referee.game import Game
from referee.history import Record, change
from referee.saves.journal import Journal

SUFFIX = ".jsonl"


def games_folder() -> Path:
    return home() / "games"


def _new_path() -> Path:
    """No name that a player typed ever reaches a path."""
    return games_folder() / f"{time.strftime('%Y%m%d-%H%M')}-{os.urandom(3).hex()}{SUFFIX}"


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turn the system's errors into words that name the cause and the file."""
    try:
        yield
    except Timeout:
        raise SaveError(f"That game is open in another window. Close it there first. Its file is {path}.") from None
    except OSError as error:
        raise SaveError(f"Can't {doing} {path}: {error.strerror or error}.") from None


def lock_for(path: Path) -> BaseFileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


class SavedGame(Game):
    """Every record is on disk before `play` returns, or else `problem` says why not and play goes on."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path or _new_path()
        self._journal = Journal(self.path)
        self._lock: BaseFileLock | None = None

    @property
    def id(self) -> str:
        return self.path.stem

    @classmethod
    def open(cls, path: Path, *, writing: bool = True) -> "SavedGame":
        game = cls(path)
        try:
            with explained("open", path):
                if writing:
                    game._lock_if_possible()
                game._read()
        except SaveError:
            game.close()
            raise
        if game._journal.file.torn:
            game.notice = f"The last move in {path} was cut short while saving, and is dropped."
        return game

    @classmethod
    def rescue(cls, path: Path) -> "SavedGame":
        """What can be read of a damaged file, as a new game. The file is left as it is."""
        old, new = cls(path), cls()
        with explained("open", path), suppress(Damaged):
            old._read()
        try:
            return new.adopt(old)
        except (ValueError, KeyError, SaveError):
            raise SaveError(f"Nothing in {path} can be rescued.") from None

    def adopt(self, other: Game) -> "SavedGame":
        """Take over another game's entries, each as a step of its own."""
        if not other.table:
            raise SaveError("There is no game to save.")
        summary = other.summary()
        for index, entry in enumerate(other.entries):
            record = change(entry.headline, index, [entry])
            self.load([record])
            self._journal.insert(record | {"summary": summary})
        self.save()
        return self

    def save(self) -> None:
        """Write whatever is pending."""
        try:
            with explained("save to", self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._acquire()
                self._journal.flush()
        except Changed as error:
            self._release()
            self.path = _new_path()
            self._journal.file.start_again(self.path)
            self.notice = f"{error} This game goes on in {self.path}."
            self.save()
        except SaveError as error:
            self.problem = str(error)
        else:
            self.problem = ""

    def close(self) -> None:
        if self.problem:
            self.save()
        self._release()

    def seated(self) -> "SavedGame":
        """Itself, if it can be played at a table."""
        if not (self.table and self.table.seats):
            self.close()
            raise SaveError(f"Nobody was ever seated in {self.path}. Start a new game instead.")
        return self

    def _release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    def _keep(self, record: Record) -> None:
        self._journal.insert(record)
        self.save()

    def _acquire(self) -> None:
        if not self._lock:
            lock = lock_for(self.path)
            lock.acquire()
            self._lock = lock  # a lock that is collected is released

    def _lock_if_possible(self) -> None:
        """A game in a read-only folder still opens; it says so, and is saved when that clears."""
        try:
            self._acquire()
        except Timeout:
            raise
        except OSError as error:
            self.problem = f"Can't save to {self.path}: {error.strerror}."

    def _read(self) -> None:
        try:
            try:
                self._journal.file.load()
            finally:
                self.load(self._journal)
            if not self.table:
                raise SaveError(f"{self.path} holds no game.")
        except (ValueError, KeyError, TypeError, IndexError):
            raise Damaged(f"{self.path} is damaged: its records don't add up to a game.") from None
