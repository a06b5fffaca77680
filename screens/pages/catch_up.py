"""All the numbers in a grid, for a game entered halfway or drifted from the table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from referee import limits, views
from referee.language.words import quoted
from referee.prose import count
from referee.verdicts import Answer
from screens.frame.ink import ACCENT, MUTED, WARN, clip, fit, flow, ink, row, wrapped
from screens.frame.keys import Act, KeyScreen
from screens.frame.pane import Pane
from screens.frame.play import PlayScreen
from screens.frame.table import SEAT_KEYS
from screens.frame.verdict import answer_lines


class CatchUpScreen(KeyScreen):
    """The cells are the table's counts, and last of all whose turn it is."""

    def __init__(self, at: PlayScreen[Any]) -> None:
        super().__init__()
        self._at = at
        counts = views.counts(at.table)
        owners = list(dict.fromkeys(count.owner for count in counts))
        self._counts = sorted(counts, key=lambda count: owners.index(count.owner))
        self._rows = [[n for n, count in enumerate(self._counts) if count.owner == owner] for owner in owners]
        self._rows[-1].append(len(counts))
        self._typed = [str(count.value) for count in self._counts]
        self._turn = at.table.current
        self._cell, self._fresh = 0, True
        self._sign = ""  # "-" if that was the last key: a digit after it is negative
        self._refused: Answer | None = None
        self._header, self._grid, self._note = Pane(id="header"), Pane(classes="fill boxed"), Pane(id="verdict")

    def parts(self) -> ComposeResult:
        yield from (self._header, self._grid, self._note)

    def _value(self, cell: int) -> int:
        typed = self._typed[cell]
        return int(typed) if typed.strip("-") else self._counts[cell].value

    def _moves(self) -> list[str]:
        changed = [(count, self._value(n)) for n, count in enumerate(self._counts) if self._value(n) != count.value]
        turn = [f"turn {quoted(self._turn.name)}"] if self._turn.id != self._at.table.turn else []
        # A count that reaches 0 may be a death, after which the hero's other counts are gone.
        return [count.set_to(value) for count, value in sorted(changed, key=lambda pair: not pair[1])] + turn

    def _draw_cell(self, cell: int, label_width: int) -> Content:
        if cell == len(self._counts):
            label, text, changed = "turn", clip(self._turn.name, 14).plain, self._turn.id != self._at.table.turn
        else:
            label, text = self._counts[cell].label, f"{self._typed[cell]:>3}"
            changed = self._value(cell) != self._counts[cell].value
        style = "bold reverse" if cell == self._cell else f"{WARN if changed else 'bold'} on $panel"
        box = row(ink(f"{text} ", style), ink("*" if changed else " ", WARN))
        return ink(row(ink(fit(label, label_width), MUTED), " ", box), "", f"cell:{cell}")

    def draw(self) -> None:
        self._header.show(row(ink("Catch up", ACCENT), ink(" · make the numbers match the table", MUTED)))
        margin = min(16, max(ink(count.owner).cell_length for count in self._counts)) + 2
        lines, here = list[Content](), 0
        for cells in self._rows:
            widths = [min(14, ink(self._counts[n].label).cell_length) if n < len(self._counts) else 4 for n in cells]
            drawn = [self._draw_cell(n, max(width, 5)) for n, width in zip(cells, widths, strict=True)]
            here = len(lines) if self._cell in cells else here
            for n, line in enumerate(flow(drawn, self.width - 4 - margin, " ")):
                lines.append(row(fit(ink("" if n else self._counts[cells[0]].owner, "bold"), margin - 1), " ", line))
            if 2 * len(self._rows) < self.height - 3:
                lines.append(Content())
        self._grid.show(lines[max(0, here - (self.height - 9)) :])
        moves = self._moves()
        told = ink(f"* {count(len(moves), 'change')}. Enter makes them, and one undo takes all back.", WARN)
        lines = wrapped(told if moves else ink(f"Type over a number. {self._at.catch_up_hint}", MUTED), self.width - 2)
        self._note.show(answer_lines(self._refused, self.width - 2, 2) if self._refused else lines)

    def acts(self) -> Iterator[Act]:
        yield Act("enter", "OK", self._send)
        if self._refused and self._refused.verdict == "refused":
            yield Act("!", "do it anyway", partial(self._send, "force "))
        yield Act("tab", "next", partial(self._go, self._cell + 1), shown="tab ←→↑↓")
        for key, step in (("right", 1), ("left", -1), ("shift+tab", -1)):
            yield Act(key, "", partial(self._go, self._cell + step))
        for key, step in (("down", 1), ("up", -1)):
            yield Act(key, "", partial(self._go_row, step))
        yield Act("+", "more", partial(self._nudge, 1))
        yield Act("-", "less", partial(self._nudge, -1))
        for key in (*"0123456789", "backspace"):
            yield Act(key, "", partial(self._type, key))
        yield Act("/", "rules", self.open_rules, row=2)
        yield Act("escape", "cancel", self.close, row=2)

    def follow_link(self, kind: str, value: str) -> None:
        self._go(int(value))

    def _go(self, cell: int) -> None:
        self._cell, self._fresh = cell % (len(self._counts) + 1), True
        self._sign = ""

    def _go_row(self, step: int) -> None:
        index, cells = next((index, cells) for index, cells in enumerate(self._rows) if self._cell in cells)
        target = self._rows[(index + step) % len(self._rows)]
        self._go(target[min(cells.index(self._cell), len(target) - 1)])

    def _nudge(self, step: int) -> None:
        if self._cell == len(self._counts):
            present = self._at.table.present or [self._turn]
            self._turn = present[((present.index(self._turn) if self._turn in present else 0) + step) % len(present)]
            return
        value = self._value(self._cell) + step
        self._typed[self._cell] = str(value if self._counts[self._cell].signed else max(value, 0))
        self._fresh, self._refused = True, None
        self._sign = "-" if step < 0 and self._counts[self._cell].signed else ""

    def _type(self, key: str) -> None:
        if self._cell == len(self._counts):
            seats = dict(zip(SEAT_KEYS, self._at.table.players, strict=False))
            self._turn = seats.get(key, self._turn)
            return
        typed = self._typed[self._cell]
        self._typed[self._cell] = typed[:-1] if key == "backspace" else self._longer(typed, key)
        self._fresh, self._refused = False, None

    def _longer(self, typed: str, digit: str) -> str:
        longer = (self._sign if self._fresh else typed) + digit
        return longer if abs(int(longer)) <= limits.NUMBER and len(longer) < 6 else typed

    def _send(self, force: str = "") -> None:
        """A refusal keeps the grid open, on the cell that caused it."""
        moves = self._moves()
        self._refused = self._at.desk.play([force + move for move in moves], "Catch up") if moves else None
        if self._refused and not self._refused.ok:
            self._at.desk.answer = None
            culprit = self._refused.move.replace('"', "")
            cells = (n for n, count in enumerate(self._counts) if culprit.startswith(count.move.replace('"', "") + " "))
            self._go(next(cells, self._cell))
            return
        self.close()
        if moves and self._at.table.over:
            self._at.open_story()
