"""The verb `card`, for the games that have a box. The live game writes it out before it gets here."""

from typing import Any

from referee.common.errors import Invalid
from referee.engine.call import Call
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who

CARD = "card"
verbs = Verbs()


@verbs.add(
    CARD,
    "Play a card from the box. Arguments after its name are added to the move.",
    arg.Text("name", label="the card's name"),
    who=Who.OPTIONAL,
)
def card(call: Call[Any, Any], name: str) -> None:
    raise Invalid("This game has no card box. Give the move in full.")
