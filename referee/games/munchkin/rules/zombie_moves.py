"""The moves of Night of the Living Munchkin: the bite, turning, and attacking the living."""

from referee.answer import Proposal
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.engine.turns import require_present
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.character.excess import remind
from referee.games.munchkin.rules.character.requirements import require_alive
from referee.games.munchkin.rules.character.zombie_traits import turn_zombie
from referee.games.munchkin.rules.fight.fights import close_fight, open_fight
from referee.games.munchkin.state import Call, Munchkin
from referee.language import arguments as arg
from referee.language.picks import a_player
from referee.language.verbs import Verbs
from referee.language.words import quoted

verbs = Verbs()
TURNS_ON = 3  # or less


def _require_living(call: Call) -> None:
    if call.player.zombie:
        raise Invalid(f"{call.player} is a zombie already.")
    require_alive(call, call.player)


@verbs.add("zombie", "Turn into a zombie by choice.", needs=Part.ZOMBIES)
def zombie(call: Call) -> None:
    player = call.player
    _require_living(call)
    call.say(f"{player} is a zombie!", "zombie.cards")
    call.report(discarded=[item.name for item in turn_zombie(call, player)])
    _ask_about_weapons(call)
    remind(call, [player])
    if player is call.table.victim:
        call.say("The attack is off.", "zombie.attack")
        close_fight(call)


@verbs.add("bite", "Roll against a bite.", arg.dice(), needs=Part.ZOMBIES)
def bite(call: Call, die: int | None = None) -> None:
    _require_living(call)
    call.say(f"{call.player} is bitten: a roll of 1 to {TURNS_ON} makes a zombie.", "zombie.bite")
    die = die or call.dice("die", 1)[0]
    call.say(f"The die shows {die}.")
    take_the_bite(call, die)


def take_the_bite(call: Call, die: int) -> None:
    call.report(bitten=die <= TURNS_ON, discarded=[])
    if die <= TURNS_ON:
        zombie(call)
    else:
        call.say(f"{call.player} is still alive.")


@verbs.add("attack", "A zombie attacks a living player.", a_player(label="victim", another=True), needs=Part.ZOMBIES)
def attack(call: Call, other: Munchkin) -> None:
    player = call.player
    if other is player:
        raise Invalid(f"{player} must attack someone else.")
    require_present(other)
    open_fight(call).victim = other.id
    require_alive(call, other)
    call.require(player.zombie, "zombie.attack", f"Only a zombie attacks, and {player} is alive.")
    call.require(not other.zombie, "zombie.attack", f"Zombies attack the living, and {other} is a zombie.")
    call.say(f"{player} attacks {other}, who fights alone and may try to run first.", "zombie.attack")


def _ask_about_weapons(call: Call) -> None:
    """Only the table can tell which of the Items that were not entered as weapons are some."""
    player = call.player
    held = [item for item in player.items if item.slot in ("1hand", "2hands") and not item.weapon]
    places = listed([*map(str, held), *(["the unnamed gear"] if player.gear else []), "the cards in hand"])
    call.say(f"Weapons, potions and Curses go: check {places}.", "zombie.no-tools")
    if held:
        moves = [f"{quoted(player.name)} lose {quoted(item.name)}" for item in held]
        call.follow_up = Proposal(f"lose {listed(held)}", moves)
