"""What a click means. Text and widgets carry a link, and the screen follows it."""

from typing import Any, NamedTuple

from textual.message import Message
from textual.widget import Widget


class Link(NamedTuple):
    kind: str
    value: str = ""
    seat: int | None = None

    @property
    def may_be_doubled(self) -> bool:
        """A count's + and − take every click, and a seat's second opens its sheet."""
        return self.kind == "seat" or (self.kind == "offer" and self.value.endswith(("-up", "-down")))


def to_offer(*path: str, seat: int | None = None) -> Link:
    """An offer, by the ids that lead to it; of the chosen seat, unless another is given."""
    return Link("offer", "/".join(path), seat)


def to_action(name: str) -> Link:
    return Link("action", name)


def to_seat(seat: int) -> Link:
    return Link("seat", seat=seat)


def to_rule(rule: str) -> Link:
    return Link("rule", rule)


def link_in(meta: dict[str, Any]) -> Link | None:
    return Link(*meta["link"]) if "link" in meta else None


class Clicked(Message):
    """It goes to the app, which follows it in its turn among the keys, if its screen is still on top by then."""

    def __init__(self, widget: Widget, link: Link, *, is_second: bool = False) -> None:
        """`is_second`: it is the second half of a double click."""
        super().__init__()
        self.screen, self.link, self.is_second = widget.screen, link, is_second
