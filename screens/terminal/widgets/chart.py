"""The game by round, as lines."""

from bisect import bisect
from collections.abc import Sequence

from textual.color import Color
from textual.content import Content

from referee.live.history.story import Points, Series
from screens.terminal.text import row, short_name, styled
from screens.terminal.themes import seat_colour
from screens.terminal.widgets.plotting import PlotextPlot

_DASH = 5  # points in each line's share of a stretch where several coincide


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


def _look(line: Series, series: Sequence[Series]) -> tuple[str, str]:
    """Its sign and its colour. Lines that are nobody's borrow the seats' colours, but for the last."""
    if line.seat:
        return str(line.seat.number % 10), seat_colour(line.seat.id)
    others = [other for other in series if not other.seat]
    return line.name[0].upper(), "$muted" if line is others[-1] else seat_colour(others.index(line) + 1)


class Chart(PlotextPlot):
    def plot(self, series: Sequence[Series]) -> list[Content]:
        """Returns the legend, which plotext would tear with a wide name. Without colour, a sign marks each line."""
        plt, legend, size = self.plt, [], self.app.size
        xs, ys = zip(*(point for line in series for point in line.points), strict=True)
        left, right, low, top = min(xs), max(xs), min(1, *ys), max(2, *ys)
        plt.clear_data()
        plt.frame(False)
        self.theme = "textual-clear"
        dashes = dashed([line.points for line in series], left, right, 2 * size.width)
        for line, points in zip(series, dashes, strict=True):
            sign, colour = _look(line, series)
            if points:
                rgb = Color.parse(self.app.theme_variables[colour[1:]]).rgb
                plt.scatter([x for x, _ in points], [y for _, y in points], color=rgb, marker="braille")
                for x, y in (points[-1], points[len(points) // 2]) if self.app.no_color else ():
                    plt.scatter([x], [y], marker=sign)
            swatch = styled(f"{sign if self.app.no_color else '━━'} ", f"bold {colour}")
            legend.append(row(swatch, short_name(line.name, 14), f" {line.points[-1][1]}"))
        plt.xlim(left, right)
        plt.ylim(low, top)
        plt.xticks(_ticks(left, right, 14))
        plt.yticks(ticks := _ticks(low, top, 5 if size.height < 30 else 11), [f"{tick} " for tick in ticks])
        self.refresh()
        return legend
