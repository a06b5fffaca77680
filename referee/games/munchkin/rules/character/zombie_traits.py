"""Night of the Living Munchkin: what being a zombie changes, and what being alive does."""

from dataclasses import dataclass

from referee.common.prose import Term, listed
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.trait import Objection, Trait
from referee.games.munchkin.state import Call, CharacterCard, Item, Monster, Munchkin, MunchkinTable

EVOLVES_AT = 5
RAGE = 3


@dataclass(frozen=True)
class Zombie(Trait):
    rage: bool = False
    evolving: bool = False

    def strength(self, table: MunchkinTable, player: Munchkin) -> list[Term]:
        horde = sum(other.zombie and not other.dead and other is not player for other in table.players)
        return [Term("horde", horde, "zombie.horde"), Term("rage", RAGE if self.rage else 0, "zombie.rage")]

    def forbids(self, player: Munchkin, action: str) -> Objection | None:
        return {
            "sell": ("zombie.no-selling", f"{player} is a zombie, and zombies can't sell."),
            "race": ("zombie.race", f"{player} is a zombie, and can't take a Race."),
            "boost": ("zombie.no-tools", f"{player} is a zombie, and can't use potions or other one-shots."),
        }[action]

    def cannot_use(self, player: Munchkin, item: Item) -> Objection | None:
        if not (item.active or (item.weapon and not self.armed(player))):
            return None
        until = f" before Level {EVOLVES_AT}" if self.evolving and not item.active else ""
        return "zombie.no-tools", f"{player} is a zombie, and can't use {item}{until}."

    def armed(self, player: Munchkin) -> bool:
        return self.evolving and player.level >= EVOLVES_AT

    def admit(self, call: Call, player: Munchkin, item: Item) -> None:
        if objection := self.cannot_use(player, item):
            call.require(False, *objection)
            item.exempt.append(objection[0])
            return
        held = [other for other in player.items if other.weapon and other is not item and not _forced(other)]
        for old in held if item.weapon else ():
            why = f"{player} has {old} ({old.bonus:+}), and only a better weapon replaces it."
            if call.require(item.bonus > old.bonus, "zombie.evolving", why):
                player.cards.remove(old)
                call.say(f"{old} is discarded for the better weapon.", "zombie.evolving")
            else:
                item.exempt.append("zombie.evolving")

    def refuses_help(self, player: Munchkin, helper: Munchkin, would_win: bool) -> Objection | None:
        if not helper.zombie:
            return "zombie.help", f"Only zombies help a zombie, and {helper} is alive."
        if not would_win:
            return "zombie.no-suicide", f"Even with {helper} they would lose, and zombies join no suicide mission."
        return None

    def compels_help(self) -> bool:
        return True

    def let_go_by(self, monster: Monster) -> Objection | None:
        if monster.is_undead or monster.hungry or monster.evil:
            return "zombie.ignored", f"{monster} lets a zombie go"
        return None

    def on_death(self, call: Call, player: Munchkin) -> None:
        player.zombie = False
        call.say(f"{player} will come back alive, as a human.", "zombie.death")

    def ends_game(self, call: Call) -> None:
        players = call.table.players
        if all(player.zombie for player in players):
            top = max(player.level for player in players)
            winners = [player for player in players if player.level == top]
            wins = "wins" if len(winners) == 1 else "share the win"
            call.finish(winners, f"Everyone is a zombie: {listed(winners)} {wins} at Level {top}.", "zombie.all-turned")


class Living(Trait):
    def on_death(self, call: Call, player: Munchkin) -> None:
        call.say(f"{player} will rise as a zombie.", "zombie.death")
        turn_zombie(call, player)


def _forced(item: Item) -> bool:
    return any(rule.startswith("zombie.") for rule in item.exempt)


def _zombie(table: MunchkinTable) -> Zombie:
    rage, evolving = table.options.rage, table.options.evolving
    return Zombie("zombie", "zombie.ties", wins_ties=True, abilities=("attack",), rage=rage, evolving=evolving)


def zombie_traits(table: MunchkinTable, player: Munchkin) -> list[Trait]:
    if not table.has(Part.ZOMBIES):
        return []
    if not player.zombie:
        return [Living("living", "zombie.death")]
    return [_zombie(table), Trait("zombie", "zombie.run", run=0 if table.options.rage else 1)]


def turn_zombie(call: Call, player: Munchkin) -> list[Item]:
    """Make the player a zombie, and return the Items that they drop."""
    player.zombie = True
    races = [card for card in player.cards if isinstance(card, CharacterCard) and card.kind == "race"]
    dropped = [item for item in player.items if item.weapon or item.active]
    weapons = [item for item in dropped if not item.active]
    if weapons and _zombie(call.table).armed(player):
        dropped.remove(best := max(weapons, key=lambda weapon: weapon.bonus))
        call.say(f"{player} keeps {best}.", "zombie.evolving")
    player.cards = [card for card in player.cards if card not in races and card not in dropped]
    call.cite("zombie.race")
    if races:
        call.say(f"{player} loses {listed(races)}.")
    if dropped:
        call.say(f"Discard {listed(dropped)}.", "zombie.no-tools")
    return dropped
