"""Work that is too slow for a front end's own thread."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from referee.common.errors import Cancelled
from referee.common.progress import Progress

if TYPE_CHECKING:
    from referee.cards.box.box import Box

R = TypeVar("R")
OPENING_THE_BOX = "Opening the card box"


class Job(Generic[R]):
    """`run` may be called on any thread, while another reads `share` or calls `cancel`."""

    def __init__(self, doing: str, work: Callable[[Progress], R]) -> None:
        self.doing = doing
        self.share = 0.0  # of the work that is done
        self.result: R | None = None
        self.cancelled = False
        self._work = work

    def run(self) -> R:
        """Raises `Cancelled` if it is."""
        self.result = self._work(self._report)
        return self.result

    def cancel(self) -> None:
        self.cancelled = True

    def _report(self, done: int, steps: int) -> None:
        if self.cancelled:
            raise Cancelled("Cancelled. Nothing has changed.")
        self.share = done / steps
        time.sleep(0)  # lets the thread that draws have the interpreter at once


def job_to_open(box: "Box | None") -> Job[None] | None:
    """The work to do elsewhere before a box is looked into. With none, its cards are up to date."""
    if box and not box.is_fresh:
        return Job(OPENING_THE_BOX, box.refresh)
    if box:
        box.refresh()
    return None
