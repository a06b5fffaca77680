"""The table's cards: those that its saved games teach, and those that it has imported or corrected."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

from referee.cards.box.box_file import BoxFile, Contents, Mark, Taught, mark_of
from referee.cards.box.learning import Learner
from referee.cards.card import Card, Lesson, Origin, cards_from, lesson_of
from referee.cards.deck import Deck, deck_of
from referee.cards.search import words_in
from referee.common import limits
from referee.common.errors import Damaged, Invalid, SaveError
from referee.common.folders import home
from referee.common.progress import Progress, unwatched
from referee.engine.entry import Entry
from referee.rulesets import RULESETS
from referee.saves import catalog, clock, paths
from referee.saves.store import read_game, read_remains

OpenGame = Callable[[], tuple[str, Sequence[Entry]]]  # its id, and its entries as they are now


class Box:
    """`refresh` may run on any thread. An `open_game` teaches from memory, move by move, in place of its file."""

    def __init__(self, deck: Deck[Any], open_game: OpenGame = lambda: ("", ())) -> None:
        self.deck = deck
        self.cards: dict[str, Card] = {}  # by key, as of the last `refresh`
        # New cards as they were typed. An entry that is refused or undone teaches nothing, but is seldom mistyped.
        self.drafts: dict[str, Card] = {}
        self.problem = ""  # why there are none
        self._open_game, self._learner = open_game, Learner(deck)
        self._file = BoxFile(home() / "cards" / f"{deck.id}.json", deck.kinds)
        self._is_read = False
        self._mark: Mark | None = None
        self._contents = Contents()
        self._games: dict[str, Taught] = {}  # the file's, and those that it lacks
        self._lessons: list[Lesson] = []
        self._busy = RLock()

    @property
    def is_fresh(self) -> bool:
        """Whether `refresh` has no file to read, and so is quick."""
        try:
            return self._is_read and self._file.mark == self._mark and not self._changed_games()
        except SaveError:
            return True

    def refresh(self, progress: Progress = unwatched) -> None:
        with self._busy:
            try:
                self._read_file()
            except SaveError as error:
                self.problem, self.cards, self._lessons = str(error), {}, []
            if self.problem:
                return
            self._read_games(progress)
            open_id, entries = self._open_game()
            lessons = [lesson for taught in self._games.values() if taught.game != open_id for lesson in taught.lessons]
            lessons += [*self._learner.lessons(list(entries), progress), *self._contents.own]
            if lessons != self._lessons:
                self.cards = {
                    key: self.deck.fitted(self.deck.improved(card)) for key, card in cards_from(lessons).items()
                }
                self._lessons = lessons
                for card in self.cards.values():  # now, and not at the first letter that looks for one
                    words_in(card.name)

    def require_whole(self) -> None:
        if self.problem:
            raise SaveError(self.problem)

    def add(self, cards: Sequence[Card]) -> None:
        self._teach([lesson_of(card) for card in cards])

    def replace(self, card: Card) -> None:
        """A whole new face takes the place of the old reading."""
        self.require_room(self.cards.get(card.key), card)
        self._teach([lesson_of(card, "replaces")])

    def expect(self, card: Card) -> None:
        """A new card is about to be played. Its entry will teach its details, but not the words that were typed."""
        self.drafts[card.key] = card
        if card.origin.doubts or self.deck.reminders_of(card):  # else its details say it all
            with suppress(SaveError):
                self._teach([lesson_of(card, "notes")])

    def require_room(self, old: Card | None, new: Card) -> None:
        """For `new` in the place of `old`."""
        if new.key in self.cards and not (old and old.key == new.key):
            raise Invalid(f"The box has a card called {self.cards[new.key].name} already.")
        if not old and len(self.cards) >= limits.BOX:
            raise Invalid(f"The box is full: its limit is {limits.BOX:,} cards.")

    def correct(self, old: Card | None, new: Card) -> None:
        """All of it, whatever games taught before."""
        self.require_room(old, new)
        self.drafts.pop(old.key if old else "", None)
        forgetting = [Lesson(old.name, old.kind, how="forgets")] if old and old.key != new.key else []
        self._teach(
            [
                *forgetting,
                lesson_of(new._replace(origin=Origin(old.origin.text if old else new.origin.text)), "replaces"),
            ]
        )

    def forget(self, card: Card) -> None:
        self.drafts.pop(card.key, None)
        self._teach([Lesson(card.name, card.kind, how="forgets")])

    def _teach(self, lessons: list[Lesson]) -> None:
        with self._busy:
            self.refresh()
            self.require_whole()
            # Past every lesson so far, though a game may have come from a machine whose clock is ahead.
            stamp = clock.next_stamp(after=max((lesson.stamp for lesson in self._lessons), default=0))
            self._file.teach([lesson._replace(stamp=stamp) for lesson in lessons])
            self._is_read = False
            self.refresh()

    def _read_file(self) -> None:
        mark = self._file.mark
        if not self._is_read or mark != self._mark:
            self._is_read, self._mark = True, mark
            self._contents, self.problem = self._file.read(), ""
            self._games |= {taught.game: taught for taught in self._contents.games}

    def _changed_games(self) -> list[tuple[Path, Mark]]:
        """A game's file that is gone altogether keeps what it taught."""
        found: dict[str, tuple[Path, Mark]] = {}
        for folder in () if self.problem else (paths.trash_folder(), paths.games_folder()):
            with suppress(OSError):
                marks = ((path, mark_of(path)) for path in sorted(folder.glob(f"*{paths.SUFFIX}")) if path.is_file())
                found |= {path.stem: (path, mark) for path, mark in marks if mark}
        found.pop(self._open_game()[0], None)
        return [file for game, file in found.items() if game not in self._games or self._games[game].mark != file[1]]

    def _read_games(self, progress: Progress) -> None:
        changed = self._changed_games()
        for done, (path, mark) in enumerate(changed):
            progress(done, len(changed))
            self._games[path.stem] = Taught(path.stem, mark, self._lessons_in(path))
        if changed and (self._mark or any(taught.lessons for taught in self._games.values())):
            noted = {taught.game: taught for taught in self._contents.games}
            with suppress(SaveError):  # they are read from the games again next time
                self._file.note([taught for game, taught in self._games.items() if taught != noted.get(game)])
                self._read_file()

    def _lessons_in(self, path: Path) -> Sequence[Lesson]:
        """A game that can no longer be read keeps what it taught."""
        before = self._games[path.stem].lessons if path.stem in self._games else []
        ruleset = catalog.listing_of(path).ruleset
        if ruleset and RULESETS[ruleset].package != self.deck.id:
            return []
        with suppress(SaveError):
            try:
                return Learner(self.deck).lessons(read_game(path)[0].entries)
            except Damaged:
                return before or Learner(self.deck).lessons(read_remains(path).entries)
        return before


def box_of(ruleset: str) -> Box | None:
    deck = deck_of(ruleset)
    return Box(deck) if deck else None
