"""Asking which column of a card list is which."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from referee.cards.lists.importing import tidy_cell
from referee.cards.lists.layout import Layout
from screens.terminal.actions import Action
from screens.terminal.screen import KeyScreen
from screens.terminal.text import ACCENT, GOOD, MUTED, WARN, Text, fit, hanging, row, styled
from screens.terminal.widgets.cached import retitle
from screens.terminal.widgets.lines import Lines
from screens.terminal.widgets.long_list import LongList

_TITLES = {"": "left out", "bad": "Bad Stuff", "run": "to run away", "only": "only for"}


class ColumnsPage(KeyScreen):
    def __init__(self, file: str, layout: Layout, columns: Sequence[str], then: Callable[[Layout], object]) -> None:
        super().__init__()
        self._file, self._said, self._choices, self._then = file, layout, ["", *columns], then
        self._header, self._advice = Lines(id="header"), Lines(id="verdict")
        self._list = LongList[tuple[int, Layout]](self._line, classes="fill boxed")
        self._list.on_enter = ""

    def parts(self) -> ComposeResult:
        yield from (self._header, self._list, self._advice)

    def begin(self) -> None:
        self._take(self._said)

    def _take(self, layout: Layout) -> None:
        self._said = layout
        self._list.fill([(index, layout) for index in range(len(layout.columns))], None)

    def _line(self, place: tuple[int, Layout], width: int) -> Text:
        index, layout = place
        column, cells = layout.columns[index], [tidy_cell(cells[index]) or "–" for cells in layout.sample]
        title = styled(f"{cells.pop(0)}: ", MUTED) if layout.has_titles else ""
        holds = fit(styled(f"‹ {_TITLES.get(column, column)} ›", GOOD if column else MUTED), 17)
        return row(holds, title, ", ".join(cells))

    def draw(self) -> None:
        self._header.show(row(styled("Import", ACCENT), f" · {self._file}", styled(" · nothing is added yet", MUTED)))
        retitle(self._list, "Which column is which?")
        first = "The first row holds titles." if self._said.has_titles else "The first row is a card."
        advice = first if "name" in self._said.columns else styled("One column must hold the name.", WARN)
        self._advice.show(hanging("  ", advice, self.width - 2))

    def actions(self) -> Iterator[Action]:
        said = self._said
        if "name" in said.columns:
            yield Action("enter", "preview", self._accept)
        yield from self._list.actions("column")
        yield Action("right", "what it holds", partial(self._step, 1), shown="←→")
        yield Action("left", "", partial(self._step, -1))
        other = "first row is a card" if said.has_titles else "first row is titles"
        yield Action("t", other, partial(self._take, said._replace(has_titles=not said.has_titles)))
        yield Action("escape", "cancel", self.close)
        yield from super().actions()

    def _step(self, step: int) -> None:
        if chosen := self._list.chosen:
            at = self._choices.index(self._said.columns[chosen[0]]) + step
            self._take(self._said.with_column(chosen[0], self._choices[at % len(self._choices)]))

    def _accept(self) -> None:
        self.close()
        self._then(self._said)
