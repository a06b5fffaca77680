"""Every entry by round, to look back at, strike or amend."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from textual.app import ComposeResult

from referee.common.errors import Invalid
from referee.engine import reports
from referee.engine.history import SEATED, Entry
from referee.engine.ruling import table_after
from referee.language.names import fold
from referee.live.amending import form_to_amend
from referee.live.client import Client
from referee.live.mending import Plan
from referee.live.old_table import OldTable
from referee.live.taking_back import whose_phone
from referee.verdicts import Answer
from screens.terminal.actions import Action, Listed
from screens.terminal.play.bindings import SEAT_KEYS
from screens.terminal.play.play_screen import PlayScreen
from screens.terminal.play.verdict import citations, mark, ruling_lines
from screens.terminal.styles import STYLES
from screens.terminal.text import MUTED, Text, flow, join, row, spread, styled
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList
from screens.terminal.widgets.text_field import TextField


class Page(PlayScreen):
    CSS_PATH = STYLES / "pages.tcss"
    brief = True

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._filter = TextField("a player's name, or any words")
        self._filter.reveal(False)
        self._list = LongList[int](self._line, classes="fill boxed")
        self._list.empty = "No entry has those words."
        self._then = Lines(id="then", classes="boxed")
        self._listed: tuple[str, int] | None = None

    def body(self) -> ComposeResult:
        yield from (self._filter, self._list, self._then)

    def heading(self) -> Text:
        return "history"

    def _entry(self, number: int) -> Entry:
        return self.live.entries[number - 1]

    def _line(self, number: int, width: int) -> Text:
        entry = self._entry(number)
        line, source = (
            row(styled(f"{number:>4} ", MUTED), mark(entry), entry.text),
            whose_phone(entry.tap, self.live.table),
        )
        return spread(line, styled(source, f"not bold {MUTED}"), width) if source else line

    def _words_of(self, entry: Entry) -> str:
        return f"{entry.move} {entry.text} {whose_phone(entry.tap, self.live.table)}"

    def _relist(self) -> None:
        entries, wanted = self.live.entries, fold(self._filter.value.strip())
        if self._listed == (wanted, self.live.revision):
            return
        numbers = [n for n, e in enumerate(entries, 1) if not wanted or wanted in fold(self._words_of(e))]
        rows: list[int | str] = []
        for number, members in groupby(numbers, lambda n: entries[n - 1].round):
            rows += [f"Round {number}", *members]
        same_filter = self._listed and self._listed[0] == wanted
        self._list.fill(rows, None if same_filter else len(rows))
        self._listed = wanted, self.live.revision

    def draw_body(self) -> None:
        self._relist()
        retitle(self._list, "History", "! a ruling of the table  △ a caution")
        if not (number := self._list.chosen):
            retitle(self._then, "")
            self._then.show("")
            return
        entry, width = self._entry(number), self.width - 4
        owners = groupby(reports.counts(table_after(entry))[:-1], lambda count: count.owner)
        numbers = [
            row(styled(owner, "bold"), " ", styled(told, MUTED))
            for owner, counts in owners
            if (told := ", ".join(f"{count.label}: {count.value}" for count in counts if count.value))
        ]
        retitle(
            self._then,
            f"Entry {number}, and the table after it",
            join(citations(entry.rules, entry.ruleset), "  "),
        )
        self._then.show(ruling_lines(mark(entry), entry.text, (), width, 3) + flow(numbers, width))

    def actions(self) -> Iterator[Action]:
        if self.focused is not self._filter:
            yield from super().actions()
            return
        self._relist()
        yield from self._list.actions()
        yield Action("enter", "keep the filter", partial(self.set_focus, None))
        yield Action("escape", "clear it", partial(self._filter_by, ""))

    def own_actions(self) -> Iterator[Action]:
        self._relist()
        yield from self._list.actions()
        if number := self._list.chosen:
            yield from self._actions_on(number)
        yield Action("f", "find", self._find_text, help="show only entries with some words")
        players = self.live.table.players[:9]
        for key, seat in zip(SEAT_KEYS, players, strict=False):
            name = "" if self._filter.value == seat.name else seat.name
            label = "by player" if key == "1" else ""
            yield Action(key, label, partial(self._filter_by, name), shown=f"1-{len(players)}")
        if self._filter.value:
            yield Action("escape", "show all", partial(self._filter_by, ""), Listed.ALWAYS)

    def _actions_on(self, number: int) -> Iterator[Action]:
        rules = self._entry(number).rules
        if number >= SEATED:
            look_back = partial(self.shell.look_back, self.client, number)
            yield Action("enter", "look", look_back, help="see the table as it was")
        if number > SEATED:
            strike = partial(self.mend, [f"strike {n}" for n in self._one_thing(number)], "strike it")
            yield Action("s", "strike", strike, help="remove it, after seeing what changes")
            insert = partial(self._at_the_table, Plan(number))
            yield Action("i", "insert", insert, help="enter something that was forgotten before it")
        yield Action("a", "amend", partial(self._amend, number), help="correct it, seeing what would change")
        yield Action(
            "E", "retype", partial(self._retype, number), Listed.IN_HELP, help="replace it with any typed move"
        )
        yield Action("r", "rule", partial(self.open_rules, rules), Listed.NOW if rules else Listed.IN_HELP)

    def _one_thing(self, number: int) -> Sequence[int]:
        """The entry, with those that belong to it, such as a roll's choice of hex."""
        plan = self.live.presenter.mending.plan_to_amend(self.live.entries, number)
        return plan.replaces if plan and plan.number == number else [number]

    def _retype(self, number: int) -> None:
        self.bar.open(f"amend {number} {self._entry(number).move}")

    def _amend(self, number: int) -> None:
        if plan := self.live.presenter.mending.plan_to_amend(self.live.entries, number):
            self._at_the_table(plan)
            return
        try:
            self.open_form(form_to_amend(self.live.entries, number, self.live.presenter.mending))
        except Invalid:
            self._retype(number)

    def _find_text(self) -> None:
        self._filter.reveal(True)
        self.set_focus(self._filter)

    def _filter_by(self, text: str) -> None:
        self.set_focus(None)
        self._filter.set(text)
        self._filter.reveal(bool(text))

    def played_typed(self, answer: Answer) -> None:
        super().played_typed(answer)
        if not self.bar.line:
            self.bar.close()

    def _at_the_table(self, plan: Plan) -> None:
        doing = "amend it" if plan.replaces else "insert it"
        self.shell.mend_at_the_table(OldTable(self.live, plan, lambda moves, cure: self.mend(moves, doing, cure)))
