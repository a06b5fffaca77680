"""What Night of the Living Munchkin adds to the offers: the bite, turning, and attacking the living."""

from collections.abc import Iterator

from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.zombie_moves import TURNS_ON
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.words import quoted
from referee.live.offers.model import Action, Ask, Offer, Roll, for_seat, move, play
from referee.live.phrases import phrase


def zombie_offers(table: MunchkinTable, player: Munchkin) -> Iterator[Offer]:
    if table.has(Part.ZOMBIES) and (action := _as_a_zombie_or_not(table, player)):
        yield Offer("zombie", "zombie", action, "a bite, turning, or an attack", seat=player.id, counts="bite")


def can_be_bitten(table: MunchkinTable, player: Munchkin) -> bool:
    return table.has(Part.ZOMBIES) and not (player.zombie or player.dead)


def _bite(player: Munchkin) -> Roll:
    return Roll(phrase(player, f" is bitten. A roll of 1 to {TURNS_ON} makes a zombie."), move(player, "bite"))


def _as_a_zombie_or_not(table: MunchkinTable, player: Munchkin) -> Action | None:
    if not player.zombie:
        return _bite(player)._replace(answers=(Offer("turn", "turns by choice", play(move(player, "zombie"))),))
    living = [other for other in table.present if not other.zombie]
    attacks = tuple(for_seat(other, play(move(player, f"attack {quoted(other.name)}"))) for other in living)
    return Ask(phrase("Whom does ", player, " attack?"), attacks) if attacks and not player.away else None
