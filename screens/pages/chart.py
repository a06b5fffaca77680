"""The game by round, as lines."""

from collections.abc import Sequence
from typing import Any

from textual.color import Color
from textual.content import Content
from textual_plotext import PlotextPlot

from referee.history import SEATED, Entry
from referee.ruling import table_after
from referee.table import Table
from screens.frame.ink import fit, ink, row
from screens.themes import seat_colour

_MOST_POINTS = 120
_STAGGER = 0.025  # of the width, between the marks of lines that may end level
Series = dict[int | str, list[tuple[int, int]]]


def by_round(entries: Sequence[Entry]) -> Series:
    """Each line's value at the start, as round 0, and at the end of each round. It reads entries; no rule runs."""
    last = {0: entries[SEATED - 1]} | {entry.round: entry for entry in entries[SEATED - 1 :]}
    rounds = sorted(last)
    lines: Series = {}
    for number in sorted({*rounds[:: len(rounds) // _MOST_POINTS + 1], rounds[-1]}):
        table = table_after(last[number])
        for key, value in table.rules.engine.series(table).items():
            lines.setdefault(key, []).append((number, value))
    return lines


def _ticks(low: int, high: int, most: int) -> list[float]:
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if (high - low) // step < most), high // most + 1)
    return list(range(low, high + 1, step))


class Chart(PlotextPlot):
    def plot(self, entries: Sequence[Entry], table: Table[Any]) -> list[Content]:
        """Returns the legend, which plotext would tear with a wide name. Each line ends in its legend's mark,
        so that it can be told without colour."""
        plt, lines, legend = self.plt, by_round(entries), []
        plt.clear_data()
        plt.frame(False)
        self.theme = "textual-clear"
        seats = {seat.id: (str(number % 10), seat.name) for number, seat in enumerate(table.players, 1)}
        others = [key for key in lines if isinstance(key, str)]
        right = max(x for points in lines.values() for x, _ in points)
        for index, (key, points) in enumerate(lines.items()):
            if isinstance(key, str):
                sign, name = key[0].upper(), key
                colour = "$muted" if key == others[-1] else seat_colour(others.index(key) + 1)
            elif key in seats:
                (sign, name), colour = seats[key], seat_colour(key)
            else:
                continue
            rgb = Color.parse(self.app.theme_variables[colour[1:]]).rgb
            xs, ys = [x for x, _ in points], [y for _, y in points]
            plt.plot(xs, ys, color=rgb, marker="braille")
            plt.scatter([right * (1 + _STAGGER * (index + 1))], ys[-1:], color=rgb, marker=sign)
            legend.append(row(ink(f"{sign} ━ ", f"bold {colour}"), fit(name, 14).rstrip(), f" {ys[-1]}"))
        top = max(2, *(y for points in lines.values() for _, y in points))
        plt.xlim(0, right * (1 + _STAGGER * len(lines)))
        plt.ylim(0, top)
        plt.xticks(_ticks(0, right, 14))
        plt.yticks(ticks := _ticks(0, top, 3 if self.app.size.height < 30 else 11), [f"{tick} " for tick in ticks])
        self.refresh()
        return legend
