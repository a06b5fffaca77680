"""What a letter on the card line costs while a whole card is typed: `make bench`."""

import statistics
import time

from referee.live.cards.line import CardLine
from referee.live.opening import on_disk
from tests.benchmarks.timing import a_table_of_figures
from tests.support import start

CARDS = [
    "Moss Ogre level 6: +3 against Elves. Bad Stuff: It sits on you. Lose your Footgear and two Levels. 2 Treasures",
    "Tin Crown +2 Bonus, Headgear, usable by Wizards only, 500 Gold Pieces",
    "Curse! Moths: They have been busy. Lose your Armor. If you have none, lose a level.",
]


def letter(live, line, typed):
    """All that the screen asks for: the rows, the first one's words, its ways, and the ruling on the first of those."""
    began = time.perf_counter()
    for row in line.rows(typed, None)[:1]:
        line.details(row)
        for way in line.ways(row, None)[:1]:
            for move in getattr(way.action, "moves", ())[:1]:
                live.game.check(move)
    return time.perf_counter() - began


def main():
    with a_table_of_figures():
        live = start("munchkin", game=on_disk())
        live.box.refresh()
        line = CardLine(live)
        took = [letter(live, line, card[:end]) * 1000 for card in CARDS for end in range(1, len(card) + 1)]
        figures = (
            f"{statistics.mean(took):.1f} ms, {statistics.median(took):.1f} at the median, {max(took):.0f} at worst"
        )
        print(f"| a letter of a whole card, without the drawing | {figures} | | |")


if __name__ == "__main__":
    main()
