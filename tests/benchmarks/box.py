"""What the card box and the saves cost as they grow: `make bench`."""

import shutil
import time

from referee.cards.box.box import box_of
from referee.common.folders import home
from referee.live.jobs import job_to_open
from referee.live.opening import on_disk
from referee.saves import paths
from tests.benchmarks.timing import a_table_of_figures
from tests.support import play, start


def milliseconds(work):
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def open_the_box(live):
    if job := job_to_open(live.box):
        job.run()


def space_after(games):
    """Each game names 40 cards."""
    shutil.rmtree(home(), ignore_errors=True)
    moves = "; ".join(f"fight Imp{n} {n % 9 + 1}; cancel; item Hat{n} +1 carried" for n in range(20))
    model = start("munchkin", moves, game=on_disk())
    model.close()
    for number in range(1, games):
        shutil.copyfile(model.store.path, paths.games_folder() / f"copy-{number}{paths.SUFFIX}")
    learning = milliseconds(box_of("munchkin").refresh)
    live = start("munchkin", game=on_disk())
    first = milliseconds(lambda: open_the_box(live))
    later = min(milliseconds(lambda n=n: open_the_box(play(live, f"item Hat{n} +1 carried"))) for n in range(5))
    print(f"| learn from {games} saved games that the box has not seen | {learning:,.0f} ms | | |")
    print(f"| open that box for the first time in an evening | {first:.0f} ms | | |")
    print(f"| play a card, and open that box again | {later:.0f} ms | | |")


def ten_early_inserts():
    live = start("munchkin", "; ".join(["Ann gear +1", "next"] * 400), game=on_disk())
    before = live.store.path.stat().st_size
    play(live, "; ".join(["insert 3 note forgotten"] * 10))
    after = live.store.path.stat().st_size
    print(f"| a save after ten early inserts | {after / 1e6:.2f} MB against {before / 1e6:.2f} MB | | |")


def main():
    with a_table_of_figures():
        space_after(5)
        space_after(500)
        ten_early_inserts()


if __name__ == "__main__":
    main()
