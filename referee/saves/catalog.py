"""The folder of saved games: listing, finding, deleting."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from referee.common import files
from referee.common.errors import SaveError
from referee.common.files import explained
from referee.common.prose import listed
from referee.language.names import did_you_mean
from referee.language.words import printable
from referee.rulesets import RULESETS
from referee.saves import clock
from referee.saves.journal import Journal
from referee.saves.paths import SUFFIX, games_folder, lock, trash_folder
from referee.saves.records import last_summary
from referee.saves.store import read_game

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
    stamp: float = 0  # its place in the order of saving: see `clock`
    winners: list[str] = field(default_factory=list)
    house: dict[str, str] | None = None  # None if the game never made a house rule
    options: dict[str, int] = field(default_factory=dict)
    group: list[str] = field(default_factory=list)  # with those who left early, if any did

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def is_deleted(self) -> bool:
        return self.path.parent == trash_folder()

    @property
    def stage(self) -> str:
        """`round 3`, or how it ended."""
        if not self.over:
            return f"round {self.round}"
        if len(self.winners) == len(self.players) > 1:
            return "all won"
        return f"{listed(self.winners)} won" if self.winners else "lost"

    @property
    def title(self) -> str:
        return RULESETS[self.ruleset].title if self.ruleset else "Unreadable"


def saved_games() -> list[Listing]:
    """Latest first, and the unreadable last."""
    return _games_in(games_folder())


def deleted_games() -> list[Listing]:
    return _games_in(trash_folder())


def _games_in(folder: Path) -> list[Listing]:
    with explained("list", folder):
        paths = [path for path in folder.iterdir() if path.suffix == SUFFIX] if folder.exists() else []
    listings, credible = [listing_of(path) for path in paths], clock.latest_credible()

    def rank(listing: Listing) -> tuple[bool, bool, float, str]:
        return not listing.problem, listing.stamp <= credible, listing.stamp, listing.id

    return sorted(listings, key=rank, reverse=True)


def listing_of(path: Path) -> Listing:
    try:
        with explained("read", path):
            if not path.is_file():
                raise SaveError(f"{path} is not a file.")
            summary = last_summary(path) or _last_whole_summary(path)
        listing = Listing(path, **{"stamp": summary["time"], **summary})  # format 1 has no stamp
        if listing.over and "winners" not in summary:  # nor winners
            listing = replace(listing, winners=_winners_in(path))
        if listing.ruleset in RULESETS and 0 <= listing.time < _YEAR_3000:
            players, winners, group = (
                [printable(name) for name in names] for names in (listing.players, listing.winners, listing.group)
            )
            house = None if listing.house is None else dict(listing.house)
            listing = replace(listing, winners=winners, group=group, house=house)
            listing = replace(listing, options={name: int(value) for name, value in dict(listing.options).items()})
            return replace(listing, players=players, round=int(listing.round), stamp=float(listing.stamp))
    except SaveError as error:
        return Listing(path, problem=printable(str(error)))
    except (ValueError, TypeError, KeyError):
        pass
    return Listing(path, problem=printable(f"{path} is damaged at its end."))


def _winners_in(path: Path) -> list[str]:
    """From the last record's own state, if it has one: opening the whole game would be slow for a list."""
    with suppress(OSError, ValueError, KeyError, IndexError, TypeError):
        state = json.loads(json.loads(path.read_bytes().rstrip().rpartition(b"\n")[2])["entries"][-1]["state"])
        return [seat["name"] for seat in state["seats"] if seat["id"] in state.get("winners", ())]
    with suppress(SaveError):
        return [seat.name for seat in table.champions] if (table := read_game(path)[0].table) else []
    return []


def _last_whole_summary(path: Path) -> Any:
    journal = Journal(path)
    with suppress(SaveError):
        journal.storage.load()
    if not len(journal):
        raise SaveError(f"{path} holds no game.")
    return journal.storage.lines[str(len(journal))]["summary"]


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
    groups = dict.fromkeys(tuple(game.group or game.players) for game in games if game.players)
    return [list(group) for group in groups][:most]


def export(path: Path, target: Path) -> Path:
    """Write a game's transcript to a new file, never over an old one. Returns where it went."""
    game, _ = read_game(path)
    with explained("write to", target):
        files.create(target, game.transcript().encode())
    return target.absolute()


def delete(path: Path) -> Path:
    """Move a game to the trash folder, and return the path from which `restore` brings it back."""
    with explained("delete", path):
        held = lock(path)
        try:
            trash_folder().mkdir(exist_ok=True)
            deleted = path.rename(_free_name(trash_folder() / path.name))
        finally:
            held.release()
    with suppress(OSError):
        path.with_suffix(".lock").unlink()
    return deleted


def restore(deleted: Path) -> Path:
    """Returns where the game is now."""
    with explained("restore", deleted):
        games_folder().mkdir(exist_ok=True)
        return deleted.rename(_free_name(games_folder() / deleted.name))


def _free_name(path: Path) -> Path:
    """A sync tool can bring a deleted game back, and neither copy may take the other's place."""
    while path.exists():
        path = path.with_stem(f"{path.stem}-2")
    return path
