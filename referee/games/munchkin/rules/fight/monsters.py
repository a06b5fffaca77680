"""The monsters' side of a fight, and the one-shots played on either side."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.answer import Proposal
from referee.common import limits
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.cards.traits import any_among
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.identity import LACKS, trait_names
from referee.games.munchkin.rules.character.requirements import require_undecided
from referee.games.munchkin.rules.fight.fights import open_fight
from referee.games.munchkin.rules.fight.pending import leave_waiting, wake_abilities
from referee.games.munchkin.state import ANY_OF, Call, Monster
from referee.language import arguments as arg
from referee.language.names import did_you_mean, unused_name
from referee.language.verbs import Verbs, Who
from referee.language.words import quoted

verbs = Verbs()
MONSTER_ARGS = (
    arguments.NAME,
    arg.Number("level", label="monster's Level", usual=(*range(1, 17), 18, 20)),
    arg.Number("treasure", "treasure=", label="Treasures", optional=True, usual=range(7)),
    arg.Number("levels", "levels=", label="Levels it gives", optional=True, usual=(1, 2, 3), rare=True),
    replace(arguments.RUN, rare=True),
    arguments.Against(
        "versus",
        label="for or against",
        hint="its modifier against a kind of player, such as male+3",
        optional=True,
        many=True,
    ),
    arguments.Effects("bad", "bad=", label="Bad Stuff", hint="type what the card says", optional=True),
    replace(arguments.DOES, setting="@monster", rare=False),
    arguments.Effects("met", "met=", label="on meeting it", optional=True, rare=True),
    arguments.Effects("escaped", "escaped=", label="if you get away", optional=True, rare=True),
    arguments.Effects(
        "killed", "killed=", label="if you kill it", hint="besides its Levels and Treasure", optional=True, rare=True
    ),
    arg.Number(
        "spares", "spares=", label="spares up to", hint="it won't pursue this Level or below", optional=True, rare=True
    ),
    arg.OneOf("escape", ("never", "always"), "escape=", label="can be escaped", optional=True, rare=True),
    arguments.TEXT,
    arg.Flag("undead", hint="it is Undead"),
    arg.Flag("hungry", needs=Part.ZOMBIES, hint="it would eat you, so it lets zombies go"),
    arg.Flag("evil", needs=Part.ZOMBIES, hint="it is pure evil, so it lets zombies go"),
    arg.Flag("no_level", label="no Level", hint="your Level doesn't count against it"),
    arg.Flag("level_only", label="Level only", hint="only your Level counts against it"),
    arg.Flag("alone", label="no help", hint="nobody may help against it"),
)
Versus = Sequence[tuple[str, int]]


def the_monster(call: Call, monster: Monster | None) -> Monster:
    """The one that was named, or the only one."""
    monsters = call.table.open_fight().monsters
    if monster or len(monsters) == 1:
        return monster or monsters[0]
    if not monsters:
        raise Invalid("An attack has no monster to play that on. To strengthen the victim, use a boost.")
    raise Invalid(f"Say which monster: {listed((f'{m} (m{m.number})' for m in monsters), 'or')}.")


def _next_number(call: Call) -> int:
    fight = call.table.open_fight()
    if fight.victim is not None:
        raise Invalid("No monster can join an attack on a player. Boost the monsters' side instead.")
    if len(fight.arrivals) >= limits.MONSTERS:
        raise Invalid(f"The limit is {limits.MONSTERS} monsters in one fight.")
    require_undecided(call)
    return len(fight.arrivals) + 1


def _arrive(call: Call, name: str | None = None, versus: Versus = (), **printed: Any) -> Monster:
    fight, number = call.table.open_fight(), _next_number(call)
    if name is None:
        name = unused_name("Monster", (monster.name for monster in fight.arrivals))
        call.record("name", quoted(name))
    monster = Monster(number=number, original=number, name=name, versus=dict(versus), **printed)
    fight.arrivals.append(monster)
    leave_waiting(call, call.table.side[0], monster, "met")
    wake_abilities(call, call.table.side[:1], "met")
    return monster


def _doubt_unknown_traits(call: Call, monster: Monster) -> None:
    """A misspelt trait would silently never apply, and any name can be a Power, Race or Class."""
    known = [*trait_names(call.table), *LACKS]
    for name in (name for traits in monster.versus for name in traits.split(ANY_OF)):
        if not any_among([name], known):
            call.say(f"This game has no {name.title()} so far.{did_you_mean(name, known)}")


@verbs.add("fight", "Open a fight.", *MONSTER_ARGS)
def fight(call: Call, **printed: Any) -> None:
    open_fight(call)
    monster = _arrive(call, **printed)
    # By its name, since that is all that a replay has.
    foe = f"a monster of Level {monster.level}" if monster.name == unused_name("Monster", ()) else monster
    call.say(f"{call.player} fights {foe}.", first=True)
    _doubt_unknown_traits(call, monster)


@verbs.add(
    "monster",
    "A Wandering Monster joins the fight.",
    *MONSTER_ARGS,
    arg.Number("instead", "instead=", low=1, label="in place of monster number", optional=True, rare=True),
    who=Who.NOBODY,
)
def wandering_monster(call: Call, instead: int = 0, **printed: Any) -> None:
    old = [monster for monster in call.table.open_fight().monsters if monster.number == instead]
    if instead and not old:
        raise Invalid(f"No monster m{instead} is in this fight.")
    monster = _arrive(call, **printed)
    for gone in old:
        gone.fate = "gone"
    call.say(f"{monster} takes the place of {old[0]}." if old else f"{monster} wanders in.", "combat.multiple")
    _doubt_unknown_traits(call, monster)


@verbs.add("horde", "An Undead joins another Undead, with no card.", *MONSTER_ARGS, who=Who.NOBODY)
def horde(call: Call, **printed: Any) -> None:
    present = call.table.open_fight().monsters
    monster = _arrive(call, **printed)
    monster.undead = True
    if not any(other.is_undead for other in present):
        cure = Proposal(f"{present[0]} is Undead", [f"edit m{present[0].number} undead"])
        call.require(
            False, "combat.horde", f"No Undead is in this fight, so {monster} needs a Wandering Monster.", cure
        )
    call.say(f"{monster} shambles in.", "combat.horde", "combat.multiple")
    _doubt_unknown_traits(call, monster)


@verbs.add("mate", "A second copy of a monster joins, with its enhancers.", arguments.monster(), who=Who.NOBODY)
def mate(call: Call, monster: Monster | None = None) -> None:
    monster = the_monster(call, monster)
    call.table.open_fight().arrivals.append(monster.model_copy(update={"number": _next_number(call)}, deep=True))
    call.say(f"{monster} brings a Mate.", "combat.mate")


@verbs.add(
    "edit", "Correct a monster.", arguments.monster(optional=False), *arguments.correcting(MONSTER_ARGS), who=Who.NOBODY
)
def edit_monster(call: Call, monster: Monster, versus: Versus = (), **printed: Any) -> None:
    for copy in call.table.copies_of(monster):
        arguments.correct(copy, printed, given=bool(versus))
        copy.versus = copy.versus | dict(versus)
        if printed.get("undead") is False:
            for enhancer in copy.enhancers:
                enhancer.undead = False
    call.say(f"{monster} is corrected: {arguments.corrections(call)}.")
    _doubt_unknown_traits(call, monster)
