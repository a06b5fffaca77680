"""What a client sends to the live game, and what it hears back."""

from typing import NamedTuple

from referee.answer import Answer
from referee.engine.entry import Tap
from referee.live.offers.model import Offer, Walk, meaning_of


class Selection(NamedTuple):
    """An offer as a client saw it, with those that led to it."""

    seat: int | None  # whose offers these were
    trail: tuple[Offer, ...]
    revision: int
    subject: str = ""  # with one, the trail starts at the question about it, and not at one of the seat's offers
    own: bool = False  # it is among the seat's own offers, which leave out what is another player's to enter

    @property
    def offer(self) -> Offer:
        return self.trail[-1]

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(offer.id for offer in self.trail)

    @property
    def meaning(self) -> list[tuple[str, ...]]:
        """A walk only puts its steps in order, so a step means the same without it."""
        *above, last = self.trail
        return [meaning_of(offer) for offer in (*(o for o in above if not isinstance(o.action, Walk)), last)]

    def then(self, answer: Offer) -> "Selection":
        return self._replace(trail=(*self.trail, answer))


class Request(NamedTuple):
    client: str
    moves: tuple[str, ...]
    revision: int  # the last that the client had seen when it settled on these moves
    label: str = ""  # what to call them together, if not by their own sentences
    selection: Selection | None = None  # the offer that they came from
    tap: Tap | None = None


class Change(NamedTuple):
    """Something has happened: a move stood, or there is news of the saving."""

    revision: int
    client: str = ""  # who caused it
    notice: str = ""
    answer: Answer | None = None  # that of the move
    tap: Tap | None = None
    moves: tuple[str, ...] = ()  # those that would make it again, with the same dice; none for a retraction
