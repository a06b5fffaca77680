"""The folder of saved games: listing, finding, deleting."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee import transcript
from referee.errors import SaveError
from referee.game import Game
from referee.language.names import did_you_mean
from referee.language.words import printable
from referee.prose import count, listed
from referee.rulesets import RULESETS
from referee.saves.journal import Journal, last_summary
from referee.saves.saved_game import SUFFIX, SavedGame, explained, games_folder, lock_for

_YEAR_3000 = 32_503_680_000


@dataclass(frozen=True)
class Listing:
    """A saved game at a glance. A file that can't be read is listed too, with its `problem`."""

    path: Path
    time: float = 0
    ruleset: str = ""
    players: list[str] = field(default_factory=list)
    round: int = 0
    over: bool = False
    entries: int = 0
    problem: str = ""

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def title(self) -> str:
        return RULESETS[self.ruleset].title if self.ruleset else "Unreadable"


def saved_games() -> list[Listing]:
    """Latest first, and the unreadable last."""
    folder = games_folder()
    with explained("list", folder):
        paths = [path for path in folder.iterdir() if path.suffix == SUFFIX] if folder.exists() else []
    return sorted(map(_listing, paths), key=lambda listing: (listing.time, listing.id), reverse=True)


def _listing(path: Path) -> Listing:
    try:
        with explained("read", path):
            if not path.is_file():
                raise SaveError(f"{path} is not a file.")
            summary = last_summary(path) or _last_whole_summary(path)
        listing = Listing(path, **summary)
        if listing.ruleset in RULESETS and 0 <= listing.time < _YEAR_3000:
            return replace(listing, players=[printable(name) for name in listing.players], round=int(listing.round))
    except SaveError as error:
        return Listing(path, problem=printable(str(error)))
    except (ValueError, TypeError, KeyError):
        pass
    return Listing(path, problem=printable(f"{path} is damaged at its end."))


def _last_whole_summary(path: Path) -> Any:
    journal = Journal(path)
    with suppress(SaveError):
        journal.file.load()
    if not len(journal):
        raise SaveError(f"{path} holds no game.")
    return journal.file.records[str(len(journal))]["summary"]


def find_game(wanted: str | None, *, seated: bool = False) -> Path:
    """By its id, a unique start of it, or its path; by default the latest, or the latest with players."""
    if wanted and wanted.endswith(SUFFIX) and os.path.isfile(wanted):  # noqa: PTH113 - this one never raises
        return Path(wanted).absolute()
    games = saved_games()
    if wanted is None:
        if not games:
            raise SaveError(f"There are no saved games in {games_folder()}.")
        return next((game for game in games if game.players or not seated), games[0]).path
    found = [game for game in games if wanted == game.id]
    found = found or [game for game in games if wanted and game.id.startswith(wanted)]
    if len(found) > 1:
        raise SaveError(f"“{wanted}” could be {listed((game.id for game in found[:5]), 'or')}.")
    if not found:
        hint = did_you_mean(wanted, [game.id for game in games]) or " `referee games` lists them."
        raise SaveError(f"There is no saved game called “{wanted}”.{hint}")
    return found[0].path


def recent_groups(games: list[Listing], most: int = 3) -> list[list[str]]:
    groups = dict.fromkeys(tuple(game.players) for game in games if game.players)
    return [list(group) for group in groups][:most]


def export(path: Path, target: Path) -> Path:
    """Write a game's transcript to a new file, never over an old one. Returns where it went."""
    moves = SavedGame.open(path, writing=False).transcript()
    with explained("write to", target), target.open("x", encoding="utf-8") as file:
        try:
            file.write(moves)
            file.flush()
        except OSError:
            target.unlink()  # half a game would pass for a whole one
            raise
    return target.absolute()


def open_transcript(path: Path) -> SavedGame:
    """Save every game in a transcript, and return the last."""
    games: dict[Game, None] = {}
    failed, first = 0, ""
    for number, answer, game in transcript.run(transcript.read_file(path)):
        if game.table and game.table.seats:
            games[game] = None
        if not answer.ok:
            failed, first = failed + 1, first or f" Line {number}: {answer.text}"
    if not games:
        raise SaveError(f"{path} holds no game with players.{first}")
    *earlier, last = games
    for game in earlier:
        (saved := SavedGame().adopt(game)).close()
        if saved.problem:
            raise SaveError(saved.problem)
    saved = SavedGame().adopt(last)
    saved.notice = f"{count(failed, 'line')} of the file did not stand.{first}" if failed else ""
    return saved


def _in_trash(path: Path) -> Path:
    return path.parent.with_name("trash") / path.name


def delete(path: Path) -> None:
    """Move a game to the trash folder, from which `restore` brings it back."""
    with explained("delete", path), lock_for(path):
        _in_trash(path).parent.mkdir(exist_ok=True)
        path.replace(_in_trash(path))
    with suppress(OSError):
        path.with_suffix(".lock").unlink()


def restore(path: Path) -> None:
    with explained("restore", path):
        if path.exists():
            raise SaveError(f"{path} is there again, so the deleted game stays in {_in_trash(path).parent}.")
        _in_trash(path).rename(path)
