"""Dying, looting the body, and coming back."""

from referee.cards.abilities.tree import Act
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.rules.character.requirements import require_alive, require_unlocked
from referee.games.munchkin.rules.character.strength import source_of, traits
from referee.games.munchkin.rules.fight.fights import close_fight, leave_fight
from referee.games.munchkin.rules.fight.pending import lapse
from referee.games.munchkin.rules.in_play.items import receive
from referee.games.munchkin.state import AnyCard, Bonus, Call, Companion, Item, Munchkin, MunchkinTable
from referee.language import arguments as arg
from referee.language.picks import Pick
from referee.language.verbs import Verbs

verbs = Verbs()


def looting_order(table: MunchkinTable, body: Munchkin) -> list[list[Munchkin]]:
    """Those who may still loot, in groups tied on Level, highest first."""
    looters = [player for player in table.present if player.id in body.looters and not player.dead]
    levels = sorted({player.level for player in looters}, reverse=True)
    return [[player for player in looters if player.level == level] for level in levels]


def spell_order(order: list[list[Munchkin]]) -> str:
    return ", then ".join(listed(group) + (" (roll off)" if len(group) > 1 else "") for group in order) or "nobody"


def _outlasts_a_death(card: AnyCard) -> bool:
    return not isinstance(card, Item | Bonus | Companion) or Act("outlasts death") in source_of(card).steps


def kill_player(call: Call, player: Munchkin, looters: list[Munchkin]) -> None:
    table = call.table
    before = traits(table, player)
    player.body += [item for item in player.items if not _outlasts_a_death(item)]
    player.cards = [card for card in player.cards if _outlasts_a_death(card)]
    player.dead, player.must_draw, player.gear = True, True, 0
    player.looters = [looter.id for looter in looters if looter is not player and not looter.dead]
    order = looting_order(table, player)
    call.say(f"{player} dies at Level {player.level}, losing hand and Items.", "death.keep")
    call.say(f"Looting, one card each: {spell_order(order)}.", "death.looting")
    call.report(looting=[[looter.name for looter in group] for group in order])
    lapse(call, player)
    for trait in before:
        trait.on_death(call, player)
    if (fight := table.fight) and player in table.combatants:
        if player is table.victim:
            close_fight(call)
        elif player.id == fight.fighter:
            fight.lost = True
        elif not fight.lost:
            leave_fight(call, player)


def bring_back_the_dead(call: Call) -> None:
    table = call.table
    for player in table.players:
        if player.dead:
            player.dead, player.body, player.looters = False, [], []
            call.say(f"{player} is back, with no cards.", "death.return")
    if table.current.must_draw:
        table.current.must_draw = False
        call.say(f"{table.current} draws four from each deck.", "death.return")


@verbs.add("die", "This player dies.")
def die(call: Call) -> None:
    require_alive(call, call.player)
    kill_player(call, call.player, call.table.present)


def _spoils(scope: arg.Scope) -> arg.Choices:
    bodies = [player for player in scope.table.players if player.dead]
    if not bodies:
        raise Invalid("There is no body to loot.")
    bodies.sort(key=lambda body: scope.player.id not in body.looters)
    return [(item.name, (body, item)) for body in bodies for item in body.body]


@verbs.add("loot", "Take one named Item from a body.", Pick("spoil", label="Item on a body", among=_spoils))
def loot(call: Call, spoil: tuple[Munchkin, Item]) -> None:
    (body, item), player = spoil, call.player
    why = f"Each looter takes one card, and {player} has none coming from {body}."
    if call.require(player.id in body.looters, "death.looting", why):
        earlier = [other for group in looting_order(call.table, body) for other in group if other.level > player.level]
        call.caution(not earlier, "death.looting", f"{listed(earlier)} should have picked first.")
        body.looters.remove(player.id)
    elif player.zombie and body.zombie:
        call.require(False, "zombie.attack", "After a zombie's attack, only the living loot.")
    require_unlocked(call, player, "loot")
    body.body.remove(item)
    call.say(f"{player} loots {item} from {body}.", "death.looting")
    receive(call, player, item)
