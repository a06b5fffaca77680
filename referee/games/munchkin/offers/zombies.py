"""What Night of the Living Munchkin adds to the offers: the bite, turning, and attacking the living."""

import re
from collections.abc import Iterator

from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.zombie_moves import TURNS_ON
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.words import quoted
from referee.live.offers.model import Action, Ask, Offer, Play, Roll, for_seat, move, play
from referee.live.phrases import phrase

BITTEN = "You are bitten"
_SURELY_A_BITE = re.compile(
    r"(?<!if you )(?<!when you )\b(?:are|get) bitten\b(?!\W+(?:say |and )?(?:you )?(?:become|turn))"
    r"|\broll\b[^0-9]*(?:1(?:[-–]| to | through |, 2,? or )3|3 or (?:less|lower))[^0-9]*\b(?:become|into|are) a zombie",
    re.IGNORECASE,
)
_PERHAPS_A_BITE = re.compile(r"\b(?:bites? you|(?:the|a|zombie) bite)\b", re.IGNORECASE)


def zombie_offers(table: MunchkinTable, player: Munchkin) -> Iterator[Offer]:
    if table.has(Part.ZOMBIES) and (action := _as_a_zombie_or_not(table, player)):
        yield Offer("zombie", "zombie", action, "a bite, turning, or an attack", seat=player.id, counts="bite")
    for other in (other for other in table.present if can_be_bitten(table, other)):
        yield Offer(bite_id(other), "", _bite(other), seat=other.id, featured=False, counts="bite")


def can_be_bitten(table: MunchkinTable, player: Munchkin) -> bool:
    return table.has(Part.ZOMBIES) and not (player.zombie or player.dead)


def is_a_bite(words: str) -> bool:
    return bool(_SURELY_A_BITE.search(words))


def tells_of_a_bite(words: str) -> bool:
    """Though “it bites you” may be only flavour."""
    return is_a_bite(words) or bool(_PERHAPS_A_BITE.search(words))


def then_the_bite(player: Munchkin, *moves: str) -> Play:
    return play(*moves, then=bite_id(player))


def bite_id(player: Munchkin) -> str:
    return f"bite:{player.id}"


def _bite(player: Munchkin) -> Roll:
    return Roll(phrase(player, f" is bitten. A roll of 1 to {TURNS_ON} makes a zombie."), move(player, "bite"))


def _as_a_zombie_or_not(table: MunchkinTable, player: Munchkin) -> Action | None:
    if not player.zombie:
        return _bite(player)._replace(answers=(Offer("turn", "turns by choice", play(move(player, "zombie"))),))
    living = [other for other in table.present if not other.zombie]
    attacks = tuple(for_seat(other, play(move(player, f"attack {quoted(other.name)}"))) for other in living)
    return Ask(phrase("Whom does ", player, " attack?"), attacks) if attacks and not player.away else None
