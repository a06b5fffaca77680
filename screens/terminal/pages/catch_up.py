"""All the numbers in a grid, for a game entered halfway or drifted from the table."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from referee.answer import Answer
from referee.common import limits
from referee.common.prose import count
from referee.engine.house_rules import FIXED
from referee.engine.plugin import Count
from referee.live.client import switching_off
from referee.live.forms.catch_up import LABEL, CatchUp, Cell, name_of
from screens.terminal.actions import Action, Listed
from screens.terminal.links import Link
from screens.terminal.play.bindings import seat_keys
from screens.terminal.play.offer_screen import OfferScreen
from screens.terminal.play.play_screen import ALWAYS_SO
from screens.terminal.play.verdict_line import answer_lines
from screens.terminal.screen import KeyScreen
from screens.terminal.styles import STYLES
from screens.terminal.text import ACCENT, MUTED, WARN, row, styled, wrapped
from screens.terminal.widgets.count_grid import count_grid
from screens.terminal.widgets.lines import Lines


class CatchUpPage(KeyScreen):
    CSS_PATH = STYLES / "pages.tcss"

    def __init__(self, table: OfferScreen) -> None:
        super().__init__()
        self._table, self._live = table, table.live
        self._catch_up = CatchUp(table.live.table)
        self._here = name_of(self._cells[0])
        self._digits = ""  # typed into this cell since the cursor came
        self._refused: Answer | None = None
        self._header, self._note = Lines(id="header"), Lines(id="verdict")
        self._grid = Lines(classes="fill boxed")

    def parts(self) -> ComposeResult:
        yield from (self._header, self._grid, self._note)

    @property
    def _cells(self) -> list[Cell]:
        return self._catch_up.cells

    @property
    def _cell(self) -> Cell:
        return next((cell for cell in self._cells if name_of(cell) == self._here), self._cells[-1])

    def draw(self) -> None:
        self._catch_up.follow(self._live.table)
        self._header.show(row(styled("Catch up", ACCENT), styled(" · make the numbers match the table", MUTED)))
        self._grid.show_fitted(partial(count_grid, self._catch_up, self._cell))
        width = self.width - 2
        if self._refused:
            self._note.show(answer_lines(self._refused, self._live.table.ruleset, width, 2))
        elif moves := self._catch_up.moves():
            told = f"* Enter makes {count(len(moves), 'change')}. One undo takes it all back."
            self._note.show(wrapped(styled(told, WARN), width))
        else:
            how = "Type over a number." if isinstance(self._cell, Count) else "Change it with + and -."
            self._note.show(styled(how, MUTED))

    def actions(self) -> Iterator[Action]:
        yield Action("enter", "OK", self._send)
        if self._refused and self._refused.verdict == "refused":
            yield Action("!", "do it anyway", partial(self._send, "force "))
            if not set(self._refused.rules) & set(FIXED):
                yield Action(
                    "A", ALWAYS_SO, partial(self._send, first=switching_off(self._live.table, self._refused.rules))
                )
        yield Action("tab", "next", partial(self._step, 1), shown="tab ←→↑↓")
        for key, step in (("right", 1), ("left", -1), ("shift+tab", -1)):
            yield Action(key, "", partial(self._step, step))
        for key, step in (("down", 1), ("up", -1)):
            yield Action(key, "", partial(self._step_row, step))
        yield Action("+", "more", partial(self._nudge, 1))
        yield Action("-", "less", partial(self._nudge, -1))
        for key in (*"0123456789", "backspace"):
            yield Action(key, "", partial(self._type, key))
        if (offer := self._live.presenter.beyond_the_grid) and (found := self._live.select(None, [offer])):
            yield Action(found.offer.label[0], f"OK, then the {found.offer.label}", partial(self._go_on_to, offer))
        yield Action("/", "rules", self.open_rules, Listed.ALWAYS)
        yield Action("escape", "cancel", self.close, Listed.ALWAYS)

    def follow_link(self, link: Link) -> None:
        if link.kind == "cell":
            self._here, self._digits = link.value, ""
        else:
            super().follow_link(link)

    def _go(self, cell: Cell) -> None:
        self._here, self._digits = name_of(cell), ""

    def _step(self, step: int) -> None:
        cells = self._cells
        self._go(cells[(cells.index(self._cell) + step) % len(cells)])

    def _step_row(self, step: int) -> None:
        rows, cell = list(self._catch_up.rows.values()), self._cell
        y, x = next((y, cells.index(cell)) for y, cells in enumerate(rows) if cell in cells)
        cells = rows[(y + step) % len(rows)]
        self._go(cells[min(x, len(cells) - 1)])

    def _nudge(self, step: int) -> None:
        catch_up, self._refused = self._catch_up, None
        if isinstance(cell := self._cell, Count):
            catch_up.set(cell, catch_up.value(cell) + step)
            self._digits = "-" if step < 0 and cell.signed else ""  # a digit after it is negative
        else:
            catch_up.step(cell, step)

    def _type(self, key: str) -> None:
        catch_up, self._refused = self._catch_up, None
        if not isinstance(cell := self._cell, Count):
            seat = seat_keys(catch_up.table.players).get(key)
            if seat and seat.name in cell.moves:
                catch_up.choose(cell, seat.name)
            return
        digits = (self._digits or str(catch_up.value(cell)))[:-1] if key == "backspace" else self._digits + key
        value = int(digits) if digits.strip("-") else None
        if abs(value or 0) <= limits.NUMBER:
            self._digits = digits
            catch_up.set(cell, value)

    def _go_on_to(self, offer: str) -> None:
        self._send()
        if not self._refused:
            self._table.take_path(offer)

    def _send(self, force: str = "", first: Sequence[str] = ()) -> None:
        """A refusal keeps the grid open, on the cell that caused it."""
        client, moves = self._table.client, [*first, *(force + move for move in self._catch_up.moves())]
        answer = self._live.check(moves, LABEL) if moves else None
        if answer and not answer.ok:
            self._refused = answer
            self._go(self._catch_up.culprit(answer) or self._cell)
            return
        self.close()
        if moves:
            self._table.send(client.request(*moves, label=LABEL))
