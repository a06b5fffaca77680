"""The cells of catching up, as lines. Like rows line up, and a row that is too wide goes on below."""

from collections.abc import Sequence
from itertools import groupby

from textual.content import Content

from referee.engine.plugin import Count
from referee.live.forms.catch_up import CatchUp, Cell, name_of
from screens.terminal.links import Link
from screens.terminal.text import MUTED, WARN, clip, fit, flow, row, short_name, styled

_LONGEST = 14  # cells of a name or a label
_SHORT = 4  # characters of a label such as `D·12`


def count_grid(catch_up: CatchUp, here: Cell, width: int, height: int) -> list[Content]:
    """If not all fit, it scrolls to show the row that is `here`, and one more to click on."""
    owners = {owner: short_name(owner, _LONGEST) for owner in catch_up.rows}
    indent = max(owner.cell_length for owner in owners.values()) + 2
    blocks, wanted = [], 0
    for _, alike in groupby(catch_up.rows.items(), lambda pair: _shape(pair[1])):
        rows = dict(alike)
        label_widths = _label_widths(list(rows.values()))
        for owner, cells in rows.items():
            drawn = (_cell(catch_up, cell, room, cell == here) for cell, room in zip(cells, label_widths, strict=False))
            first, *others = flow(drawn, width - indent)
            blocks.append([row(fit(styled(owners[owner], "bold"), indent), first)])
            blocks[-1] += [row(" " * indent, line) for line in others]
            wanted = sum(map(len, blocks)) + 1 if here in cells else wanted
    gap = [Content()] if sum(len(block) + 1 for block in blocks) <= height else []
    lines = [line for block in blocks for line in (*block, *gap)]
    return lines[max(0, min(wanted, len(lines)) - height) :]


def _shape(cells: Sequence[Cell]) -> object:
    """Rows that are labelled alike, such as the players', or all with short labels, such as the hexes."""
    return [cell.label for cell in cells if len(cell.label) > _SHORT]


def _label_widths(rows: Sequence[Sequence[Cell]]) -> list[int]:
    columns = range(max(map(len, rows)))
    return [max(_label(cells[x]).cell_length for cells in rows if x < len(cells)) for x in columns]


def _label(cell: Cell) -> Content:
    return clip(cell.label, _LONGEST)


def _cell(catch_up: CatchUp, cell: Cell, label_width: int, is_here: bool) -> Content:
    if isinstance(cell, Count):
        value = styled(f"{catch_up.value(cell):>2}")
    else:
        value = row(" ", short_name(catch_up.choice(cell), _LONGEST))
    changed, label = catch_up.is_changed(cell), _label(cell)
    style = "bold reverse" if is_here else f"{WARN if changed else 'bold'} on $panel"
    box = styled(row(value, "*" if changed else " "), style)
    padding = " " * (label_width - label.cell_length)
    return styled(row(padding, styled(label, MUTED), " ", box), "", Link("cell", name_of(cell)))
