"""The table's cards: those that its saved games teach, and those that it has imported or corrected."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

from referee.cards.box.box_file import BoxFile, Contents, Mark, Taught, mark_in
from referee.cards.box.folding import OWN, Fold
from referee.cards.box.learning import Learner
from referee.cards.card import Card, Lesson, Origin, key_of, lesson_of
from referee.cards.deck import Deck, deck_of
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
        self._file = BoxFile(home() / "cards" / f"{deck.id}.json", deck)
        self._is_read = False
        self._mark: Mark | None = None
        self._contents = Contents()
        self._games: dict[str, Taught] = {}  # the file's, and those that it lacks
        self._fold = Fold(deck)
        self._busy = RLock()

    @property
    def damage(self) -> str:
        """What the owner should know, if the file is not whole."""
        return self._contents.damage

    def called(self, name: str, kinds: Collection[str]) -> Card | None:
        found = (self.deck.held_in(self.cards, name, kind) for kind in kinds)
        return next((card for card in found if card and card.kind in kinds), None)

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
                self.problem, self.cards = str(error), {}
            if self.problem:
                return
            self._read_games(progress)
            open_id, entries = self._open_game()
            for game, taught in self._games.items():
                if game != open_id:
                    self._fold.take(game, taught.lessons)
            self._fold.take(OWN, self._contents.own)
            self._settle_with(open_id, self._learner.lessons(list(entries), progress))

    def _settle_with(self, open_id: str, lessons: Sequence[Lesson]) -> Mapping[str, Card]:
        if open_id:
            self._fold.take(open_id, lessons)
        self._fold.settle()
        self.cards = self._fold.cards
        return self.cards

    def learn(self, entry: Entry) -> str:
        """From the open game's newest entry, if the box is open. Returns how that has changed a card that it knew."""
        is_wanted = self._is_read and not self.problem and entry.verb in self.deck.teaching
        if not is_wanted or not self._busy.acquire(blocking=False):
            return ""
        try:
            game, entries = self._open_game()
            lessons = self._learner.lessons(entries)
            if not lessons or (last := lessons[-1]).stamp != entry.stamp:
                return ""
            boxes = [self._settle_with(game, some) for some in (lessons[:-1], lessons)]
        finally:
            self._busy.release()
        old, new = (self.deck.held_in(cards, last.name, last.kind) for cards in boxes)
        return self._change_from(old, new) if old and new else ""

    def _change_from(self, old: Card, new: Card) -> str:
        changed = [key for key, word in old.details.items() if new.details.get(key) != word]
        was, now = (
            self.deck.in_brief(
                card._replace(details={key: card.details[key] for key in changed if key in card.details})
            )
            for card in (old, new)
        )
        now = f", and now has {now}" if now else ", and has that no more"
        return f"The box had {was} for {new.name}{now}. Undo takes that back." if was else ""

    def require_whole(self) -> None:
        if self.problem:
            raise SaveError(self.problem)

    def add(self, cards: Sequence[Card]) -> None:
        known = (self.deck.held_in(self.cards, card.name, card.kind) for card in cards)
        self._teach([lesson_of(self.deck.over(old, card)) for old, card in zip(known, cards, strict=True)])

    def replace(self, card: Card) -> None:
        """A whole new face takes the place of the old reading."""
        self.require_room(self.deck.held_in(self.cards, card.name, card.kind), card)
        self._teach([lesson_of(card, "replaces")])

    def expect(self, card: Card) -> None:
        """A new card is about to be played. Its entry will teach its details, but not the words that were typed."""
        self.drafts[card.key] = card
        if not self.damage and (card.origin.doubts or self.deck.reminders_of(card)):  # else its details say it all
            with suppress(SaveError):
                self._teach([lesson_of(card, "notes")])

    def require_room(self, old: Card | None, new: Card) -> None:
        """For `new` in the place of `old`."""
        if (held := self.deck.held_in(self.cards, new.name, new.kind)) and not (old and self._is_the_same(old, new)):
            raise Invalid(f"The box has a card called {held.name} already.")
        if not old and len(self.cards) >= limits.BOX:
            raise Invalid(f"The box is full: its limit is {limits.BOX:,} cards.")

    def correct(self, old: Card | None, new: Card) -> None:
        """All of it, whatever games taught before."""
        self.require_room(old, new)
        self.drafts.pop(old.key if old else "", None)
        forgetting = [lesson_of(old, "forgets")] if old and not self._is_the_same(old, new) else []
        self._teach(
            [
                *forgetting,
                lesson_of(new._replace(origin=Origin(old.origin.text if old else new.origin.text)), "replaces"),
            ]
        )

    def forget(self, card: Card) -> None:
        self.drafts.pop(card.key, None)
        self._teach([lesson_of(card, "forgets")])

    def put_back(self, before: Mapping[str, Card], changed: Collection[Card]) -> None:
        """Each of the `changed` cards is again as it was `before`, or is gone."""
        pairs = ((card, self.deck.held_in(before, card.name, card.kind)) for card in changed)
        self._teach([lesson_of(old, "replaces") if old else lesson_of(card, "forgets") for card, old in pairs])

    def _is_the_same(self, one: Card, other: Card) -> bool:
        return len({(key_of(card.name), self.deck.sort_of(card.kind)) for card in (one, other)}) == 1

    def _teach(self, lessons: list[Lesson]) -> None:
        with self._busy:
            self.refresh()
            self.require_whole()
            # Past every lesson so far, though a game may have come from a machine whose clock is ahead.
            stamp = clock.next_stamp(after=self._fold.latest_stamp)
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
        found: dict[str, tuple[str, Mark]] = {}
        for folder in () if self.problem else (paths.trash_folder(), paths.games_folder()):
            with suppress(OSError), os.scandir(folder) as listing:
                saves = (file for file in listing if file.name.endswith(paths.SUFFIX) and file.is_file())
                found |= {file.name.removesuffix(paths.SUFFIX): (file.path, mark_in(file.stat())) for file in saves}
        found.pop(self._open_game()[0], None)
        known = {game: taught.mark for game, taught in self._games.items()}
        return sorted((Path(path), mark) for game, (path, mark) in found.items() if known.get(game) != mark)

    def _read_games(self, progress: Progress) -> None:
        changed = self._changed_games()
        for done, (path, mark) in enumerate(changed):
            progress(done, len(changed))
            self._games[path.stem] = Taught(path.stem, mark, self._lessons_in(path))
        if changed and not self.damage and (self._mark or any(taught.lessons for taught in self._games.values())):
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
