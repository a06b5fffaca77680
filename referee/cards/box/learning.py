"""What a game's entries teach. They are read again, and never ruled on."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

from referee.cards.card import Lesson, key_of
from referee.cards.deck import Deck, Learned
from referee.common.errors import Invalid
from referee.common.progress import Progress, unwatched
from referee.engine.entry import Entry
from referee.engine.one_move import head_of, table_after, verbs_at
from referee.language import arguments as arg
from referee.language.reader import bind
from referee.rulesets import RULESETS


class Learner:
    """It keeps what it has read, so that asking again after a move costs only that move."""

    def __init__(self, deck: Deck[Any]) -> None:
        self._deck = deck
        self._read: dict[tuple[str, str], Learned | None] = {}

    def lessons(self, entries: Sequence[Entry], progress: Progress = unwatched) -> list[Lesson]:
        if not entries or RULESETS[entries[0].ruleset].package != self._deck.id:
            return []
        lessons: list[Lesson] = []
        latest: dict[str, float] = {}
        earlier, read, history = self._read, {}, blake2b(digest_size=6)
        for number, entry in enumerate(entries):
            history.update(f"{entry.move}\n".encode())
            if entry.verb not in self._deck.teaching:
                continue
            before = entries[number - 1]
            asked = entry.move, before.state if entry.verb in self._deck.table_bound else ""
            if asked not in earlier:
                progress(number, len(entries))
                earlier[asked] = self._learn(entry, before)
            read[asked] = learned = earlier[asked]
            if learned:
                # An amended entry has a newer stamp than those after it, which still have the last word on its card.
                key = learned.lesson.key
                latest[key] = max(entry.stamp, latest.get(key, 0))
                _take_back(lessons, learned.renames)
                so_far = int.from_bytes(history.digest())
                lessons.append(learned.lesson._replace(stamp=latest[key], ruleset=entry.ruleset, history=so_far))
        self._read = read
        return lessons

    def _learn(self, entry: Entry, before: Entry) -> Learned | None:
        table = table_after(before)
        try:
            head = head_of(entry.move, table, exact=True)
            player = table.actor if head.player is None else table.seat(head.player)
            bound = bind(verbs_at(table)[head.verb], head, arg.Scope(table, player, exact=True))
            return self._deck.learn(bound, table, player)
        except Invalid:
            return None


def _take_back(lessons: list[Lesson], name: str) -> None:
    """What was taught under a mistaken name, since that card was last played."""
    for index in reversed(range(len(lessons) if name else 0)):
        if lessons[index].key == key_of(name):
            lesson = lessons.pop(index)
            if lesson.how == "adds" and not lesson.basis:
                return
