"""Every entry by round, to look back at, strike or amend."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from textual.app import ComposeResult

from referee import views
from referee.history import SEATED, Entry
from referee.language.names import fold
from referee.ruling import table_after
from screens.frame.chooser import Chooser
from screens.frame.desk import Desk
from screens.frame.ink import BAD, MUTED, Ink, Pane, fit, flow, ink, retitle, row
from screens.frame.keys import Act
from screens.frame.move_bar import Field
from screens.frame.play import PlayScreen
from screens.frame.table import SEAT_KEYS
from screens.frame.verdict import mark, rule_links, ruling_lines


class HistoryScreen(PlayScreen[Any]):
    DEFAULT_CSS = "HistoryScreen #then { height: 6; }"
    brief = True

    def __init__(self, at: PlayScreen[Any]) -> None:
        super().__init__(at.desk)
        self._filter = Field("a player's name, or any words")
        self._filter.display = self._filter.can_focus = False
        self._list = Chooser[int](self._line, classes="fill boxed")
        self._list.empty = "No entry has those words."
        self._then = Pane(id="then", classes="boxed")
        self._listed: object = None

    def body(self) -> ComposeResult:
        yield from (self._filter, self._list, self._then)

    def heading(self) -> Ink:
        return "history"

    def _entry(self, number: int) -> Entry:
        return self.desk.entries[number - 1]

    def _line(self, number: int, width: int) -> Ink:
        entry = self._entry(number)
        moved = fit(entry.move, min(48, width * 2 // 5))
        return row(ink(f"{number:>4} ", MUTED), mark(entry), moved, " ", ink(entry.text, MUTED))

    def _relist(self) -> None:
        entries, wanted = self.desk.entries, fold(self._filter.value.strip())
        if self._listed == (listing := (wanted, len(entries), id(entries[-1]))):
            return
        numbers = [n for n, e in enumerate(entries, 1) if not wanted or wanted in fold(f"{e.move} {e.text}")]
        rows: list[int | str] = []
        for number, members in groupby(numbers, lambda n: entries[n - 1].round):
            rows += [f"Round {number}", *members]
        same_filter = isinstance(self._listed, tuple) and self._listed[0] == wanted
        self._list.fill(rows, None if same_filter else len(rows))
        self._listed = listing

    def draw_body(self) -> None:
        self._relist()
        retitle(self._list, "History", "! marks a ruling of the table")
        if not (number := self._list.chosen):
            retitle(self._then, "")
            self._then.show("")
            return
        entry, width = self._entry(number), self.width - 4
        owners = groupby(views.counts(table_after(entry))[:-1], lambda count: count.owner)
        numbers = [
            row(ink(owner, "bold"), " ", ink(told, MUTED))
            for owner, counts in owners
            if (told := ", ".join(f"{count.label}: {count.value}" for count in counts if count.value))
        ]
        retitle(self._then, f"After entry {number}", rule_links(entry.rules))
        self._then.show(ruling_lines(mark(entry), entry.text, (), width, 2) + flow(numbers, width))

    def acts(self) -> Iterator[Act]:
        if self.focused is not self._filter:
            yield from super().acts()
            return
        self._relist()
        yield from self._list.acts()
        yield Act("enter", "keep the filter", partial(self.set_focus, None))
        yield Act("escape", "clear it", partial(self._filter_by, ""))

    def own_acts(self) -> Iterator[Act]:
        self._relist()
        yield from self._list.acts()
        if number := self._list.chosen:
            entry = self._entry(number)
            if number >= SEATED:
                yield Act("enter", "table then", partial(self._look_back, number), help="see the table as it was")
            if number > SEATED:
                yield Act("s", "strike", partial(self._strike, number), help="remove it, after seeing what changes")
            amend = partial(self.bar.open, f"amend {number} {entry.move}")
            yield Act("a", "amend", amend, help="correct it, seeing what changes as you type")
            yield Act("r", "rule", partial(self.open_rules, entry.rules), row=int(bool(entry.rules)))
        yield Act("f", "find", self._find_text, help="show only entries with some words")
        for key, seat in zip(SEAT_KEYS, self.table.players, strict=False):
            name = "" if self._filter.value == seat.name else seat.name
            shown = f"1-{min(9, len(self.table.players))}"
            yield Act(key, "by player" * (key == "1"), partial(self._filter_by, name), shown=shown)
        if self._filter.value:
            yield Act("escape", "show all", partial(self._filter_by, ""), row=2)

    def _look_back(self, number: int) -> None:
        self.referee.open(self.referee.table_screen(Desk(self.desk.game, past=number)))

    def _find_text(self) -> None:
        self._filter.display = self._filter.can_focus = True
        self.set_focus(self._filter)

    def _filter_by(self, text: str) -> None:
        self.set_focus(None)
        self._filter.set(text)
        self._filter.display = self._filter.can_focus = bool(text)

    def _play_typed(self) -> None:
        super()._play_typed()
        if not self.bar.failed:
            self.bar.close()

    def _strike(self, number: int) -> None:
        line, key, label, warning = f"strike {number}", "enter", "strike it", ""
        if not (answer := self.desk.game.check(line)).ok:
            line, key, label, warning = f"force {line}", "!", "strike it anyway", f"{answer.text} Anyway: "
            answer = self.desk.game.check(line)
        outcome = answer.text.removeprefix(f"Entry {number} is struck: {self._entry(number).move}.").strip()
        question = row(ink(warning, BAD) if warning else f"Without entry {number}: ", outcome)
        self.ask(question, [Act(key, label, partial(self.play, line))])
