"""The game by round, as lines."""

from bisect import bisect
from collections.abc import Sequence
from typing import Any

from textual.color import Color
from textual.content import Content
from textual_plotext import PlotextPlot

from referee.history import SEATED, Entry
from referee.ruling import table_after
from referee.table import Table
from screens.frame.ink import clip, ink, row
from screens.themes import seat_colour

_MOST_ROUNDS = 120
_DASH = 5  # points in each line's share of a stretch where several coincide
Points = list[tuple[float, float]]


def by_round(entries: Sequence[Entry]) -> dict[int | str, Points]:
    """Each line's value at the start and at the end of each round. It reads entries; no rule runs."""
    last = {entry.round: entry for entry in entries[SEATED - 1 :]}
    rounds = sorted(last)
    if len(rounds) > 1 and rounds[1] > rounds[0] + 1:  # entered halfway: nothing is known of the rounds before
        rounds = rounds[1:]
    last[start := rounds[0] - 1] = next(entry for entry in entries[SEATED - 1 :] if entry.round == rounds[0])
    lines: dict[int | str, Points] = {}
    for number in sorted({start, *rounds[:: len(rounds) // _MOST_ROUNDS + 1], rounds[-1]}):
        table = table_after(last[number])
        for key, value in table.rules.engine.series(table).items():
            lines.setdefault(key, []).append((number, value))
    return lines


def _height_at(points: Points, x: float) -> float | None:
    index = bisect(points, (x, float("inf")))
    if not 0 < index < len(points):
        return points[-1][1] if x == points[-1][0] else None
    (x1, y1), (x2, y2) = points[index - 1 : index + 1]
    return y1 + (y2 - y1) * (x - x1) / (x2 - x1)


def dashed(lines: list[Points], left: float, right: float, steps: int) -> list[Points]:
    """The lines as points. Where several coincide they take turns, since a cell has only one colour."""
    drawn: list[Points] = [[] for _ in lines]
    for step in range(steps + 1):
        x = left + (right - left) * step / steps
        together: dict[float, list[int]] = {}
        for index, points in enumerate(lines):
            if (y := _height_at(points, x)) is not None:
                together.setdefault(y, []).append(index)
        for y, members in together.items():
            drawn[members[step // _DASH % len(members)]].append((x, y))
    return drawn


def _ticks(low: float, high: float, most: int) -> list[float]:
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if (high - low) // step < most), int(high) // most + 1)
    return [tick for tick in range(0, int(high) + 1, step) if tick >= low]


class Chart(PlotextPlot):
    def plot(self, entries: Sequence[Entry], table: Table[Any]) -> list[Content]:
        """Returns the legend, which plotext would tear with a wide name. Without colour, a sign marks each line."""
        plt, legend, size = self.plt, [], self.app.size
        seats = {seat.id: (str(number % 10), seat.name) for number, seat in enumerate(table.players, 1)}
        lines = {key: points for key, points in by_round(entries).items() if isinstance(key, str) or key in seats}
        others = [key for key in lines if isinstance(key, str)]
        xs, ys = zip(*(point for points in lines.values() for point in points), strict=True)
        left, right, low, top = min(xs), max(xs), min(1, *ys), max(2, *ys)
        plt.clear_data()
        plt.frame(False)
        self.theme = "textual-clear"
        for key, points in zip(lines, dashed(list(lines.values()), left, right, 2 * size.width), strict=True):
            if isinstance(key, str):
                sign, name = key[0].upper(), key
                colour = "$muted" if key == others[-1] else seat_colour(others.index(key) + 1)
            else:
                (sign, name), colour = seats[key], seat_colour(key)
            if points:
                rgb = Color.parse(self.app.theme_variables[colour[1:]]).rgb
                plt.scatter([x for x, _ in points], [y for _, y in points], color=rgb, marker="braille")
                for x, y in points[:: -len(points) // 2] if self.app.no_color else ():
                    plt.scatter([x], [y], marker=sign)
            swatch = ink(f"{sign if self.app.no_color else '━━'} ", f"bold {colour}")
            legend.append(row(swatch, clip(name, 14), f" {lines[key][-1][1]}"))
        plt.xlim(left, right)
        plt.ylim(low, top)
        plt.xticks(_ticks(left, right, 14))
        plt.yticks(ticks := _ticks(low, top, 5 if size.height < 30 else 11), [f"{tick} " for tick in ticks])
        self.refresh()
        return legend
