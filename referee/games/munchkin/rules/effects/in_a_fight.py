"""What a card can do to a fight, and to running from it."""

from referee.common.errors import Invalid
from referee.common.prose import count, signed
from referee.games.munchkin.cards.notation import DEEDS, NAME, NUMBER, SIGNED
from referee.games.munchkin.cards.traits import any_among
from referee.games.munchkin.rules.character.conditions import Scene
from referee.games.munchkin.rules.character.modifiers import PER, for_each, times
from referee.games.munchkin.rules.character.requirements import require_alive
from referee.games.munchkin.rules.effects.performance import Performance
from referee.games.munchkin.rules.fight import fights, monsters, played_cards, rerolls, running
from referee.games.munchkin.rules.fight.killing import get_rid_of
from referee.games.munchkin.rules.fight.pending import end_second_chances
from referee.games.munchkin.state import Boost, Fight, LastRoll, Monster, Munchkin
from referee.language.names import fold

_WHOSE = {"": "either side", "players ": "the players", "monsters ": "the monsters"}
_WHICH = rf"(?:(monsters?)|{NAME})"


def ability_of(card: Performance) -> str:
    return fold(card.use.name if card.use and card.use.name else card.source)


def discards_paid(fight: Fight, player: Munchkin, ability: str, bonus: int, on: Munchkin | None = None) -> int:
    own = [b for b in fight.boosts if (b.ability, b.by) == (ability, player.id) and (not on or b.on == on.id)]
    return sum(boost.bonus for boost in own) // (bonus or 1)


def _require_within(card: Performance, discards: int, occasion: str) -> None:
    if card.use and card.use.is_each:
        name, most = ability_of(card).title(), count(card.use.discards, "discard")
        why = f"{name} takes {most} {occasion}, and that would make {discards}."
        card.call.require(discards <= card.use.discards, card.rule, why)


def _times_used(card: Performance) -> int:
    return card.discards if card.use and card.use.is_each else 1


def _require_fighting(card: Performance, player: Munchkin) -> None:
    card.call.require(player in card.table.combatants, card.rule, f"{player} is not in this fight.")


def _paying(card: Performance) -> str:
    name = ability_of(card).title()
    return f"{card.player} discards {count(card.discards, 'card')} for {name}" if card.discards else name


@DEEDS.add(
    rf"boost (players |monsters |)({SIGNED}){PER}",
    lambda whose, bonus, each: f"{signed(int(bonus))} to {_WHOSE[whose]}{for_each(each)}",
    "fight",
)
def _boost(card: Performance, player: Munchkin, whose: str, bonus: str, each: str) -> None:
    table, for_monsters = card.table, whose == "monsters " or (not whose and card.given.monsters)
    amount = int(bonus) * times(Scene(table, player, table.side), each) * _times_used(card)
    if not card.use:
        played_cards.boost(card.call, amount, for_monsters, card.source)
        return
    used = discards_paid(table.open_fight(), player, ability_of(card), int(bonus)) + _times_used(card)
    _require_within(card, used, "a fight")
    card.call.require(card.use.is_each or used == 1, card.rule, f"{player} has used that in this fight already.")
    played_cards.add_boost(
        card.call, Boost(bonus=amount, monsters=for_monsters, by=player.id, ability=ability_of(card))
    )
    card.call.say(f"{_paying(card)}: {signed(amount)} to {'the monsters' if for_monsters else table.side[0]}.")


@DEEDS.add(rf"boost own ({SIGNED})", lambda bonus: f"{signed(int(bonus))} for you", "fight", "own")
def _boost_own(card: Performance, player: Munchkin, bonus: str) -> None:
    table, amount = card.table, int(bonus) * _times_used(card)
    fight = table.open_fight()
    _require_fighting(card, player)
    if not card.use:
        played_cards.boost(card.call, amount, player is table.victim, card.source)
        return
    used = discards_paid(fight, player, ability_of(card), int(bonus)) + _times_used(card)
    _require_within(card, used, "a fight")
    card.call.require(card.use.is_each or used == 1, card.rule, f"{player} has used that in this fight already.")
    on = player.id if player in table.combatants else None
    boost = Boost(bonus=amount, monsters=player is table.victim, by=player.id, ability=ability_of(card), on=on)
    played_cards.add_boost(card.call, boost)
    card.call.say(f"{_paying(card)}: {signed(amount)}.")


@DEEDS.add(
    rf"boost target ({SIGNED})", lambda bonus: f"{signed(int(bonus))} to another in the fight", "fight", "another"
)
def _boost_another(card: Performance, player: Munchkin, bonus: str) -> None:
    call, table, ability = card.call, card.table, ability_of(card)
    fight = table.open_fight()
    named = [pick for pick in card.given.picks if isinstance(pick, Munchkin)]
    other = card.one_of(named or [each for each in table.combatants if each is not player] or [player], "On whom?")
    require_alive(call, player)
    call.require(other is not player, card.rule, f"{ability.title()} is for someone else.")
    _require_fighting(card, other)
    used = discards_paid(fight, player, ability, int(bonus), other) + _times_used(card)
    _require_within(card, used, "a fight")
    is_first = used == 1 or bool(card.use and card.use.is_each)
    call.require(is_first, card.rule, f"{player} has used {ability.title()} on {other} in this fight already.")
    amount = int(bonus) * _times_used(card)
    played_cards.add_boost(
        call, Boost(bonus=amount, monsters=other is table.victim, by=player.id, ability=ability, on=other.id)
    )
    call.say(f"{_paying(card)}: {signed(amount)} to {other}.")


@DEEDS.add("boost double", "the fighter is doubled", "fight")
def _double(card: Performance, player: Munchkin) -> None:
    played_cards.boost(card.call, None, player is card.table.victim, card.source)


def _meant(card: Performance, which: str, name: str) -> list[Monster]:
    if which == "monster":
        return [card.the_monster()]
    found = [each for each in card.table.open_fight().monsters if which or any_among([name], [each.name])]
    card.call.require(found, card.rule, f"{card.source} needs {name or 'a monster'} in the fight.")
    card.take_as_picked(found)
    return found


def _spell(which: str, name: str) -> str:
    return {"monster": "a monster", "monsters": "every monster"}.get(which, name)


@DEEDS.add(
    rf"remove {_WHICH}(?: ({NUMBER} )?(treasure))?",
    lambda which, name, so_much, left: (
        f"{_spell(which, name)} leaves, with {so_much or ('its ' if left else 'no ')}Treasure"
    ),
    "fight",
)
def _remove(card: Performance, player: Munchkin, which: str, name: str, so_much: str, is_left: str) -> None:
    if card.use:
        _require_fighting(card, player)
    for monster in _meant(card, which, name):
        if so_much:
            monster.treasure, monster.enhancers = int(so_much), []
        get_rid_of(card.call, monster, "treasure" if is_left else "gone")


@DEEDS.add(rf"kill {_WHICH}", lambda which, name: f"{_spell(which, name)} is killed outright", "fight")
def _kill(card: Performance, player: Munchkin, which: str, name: str) -> None:
    for monster in _meant(card, which, name):
        get_rid_of(card.call, monster, "killed")


@DEEDS.add(rf"enhance ({SIGNED})", lambda bonus: f"{signed(int(bonus))} to a monster", "fight")
def _enhance(card: Performance, player: Munchkin, bonus: str) -> None:
    played_cards.enhance(card.call, card.the_monster(), card.source, bonus=int(bonus))


@DEEDS.add("enhance die", "a die's worth to the monster", "fight", "die")
def _enhance_by_die(card: Performance, player: Munchkin) -> None:
    _enhance(card, player, str(card.die()))


@DEEDS.add("copy monster", "a second copy of a monster joins", "fight")
def _copy(card: Performance, player: Munchkin) -> None:
    monsters.mate(card.call, card.the_monster())


@DEEDS.add(
    "(add|swap) monster", lambda how: f"a monster {'joins' if how == 'add' else 'replaces one'}", "fight", "brings"
)
def _bring(card: Performance, player: Munchkin, how: str) -> None:
    """`card` writes it out as the move `monster`, which names the newcomer."""
    card.call.say(f"By hand: enter the monster that {'joins' if how == 'add' else 'takes its place'}.")


@DEEDS.add("hand over", "another player gets the fight", "fight")
def _hand_over(card: Performance, player: Munchkin) -> None:
    table = card.table
    table.open_fight()
    if not (others := [other for other in table.present if other not in (table.side[0], table.victim)]):
        raise Invalid("There is nobody to hand the fight to.")
    fights.hand_over(card.call, card.one_of(others, "Who gets the fight?"))


@DEEDS.add("escape( all)?", lambda both: "all in the fight escape" if both else "escape", "escape")
def _escape(card: Performance, player: Munchkin, both: str) -> None:
    """From what has still to be rolled for, and from what has caught them."""
    call, table = card.call, card.table
    caught = [pending for pending in table.pending if pending.cause == "caught"]
    owing = [attempt.player for attempt in running.attempts(table) if attempt.owed] if table.fight else []
    in_danger = [each for each in table.players if each in owing or any(p.seat == each.id for p in caught)]
    if not in_danger:
        raise Invalid("Nobody has anything to escape from.")
    named = [each for each in in_danger if any(each is pick for pick in card.given.picks)]
    own = [player] if player in in_danger else []
    everybody = [each for each in in_danger if (each is table.victim) == (player is table.victim)] if both else []
    runners = named or everybody or own or [card.one_of(in_danger, "Who escapes?")]
    card.take_as_picked(runners)
    for runner in runners:
        for pending in (pending for pending in caught if pending.seat == runner.id):
            why = f"There is no escape from {pending.monster}, even by a card."
            call.require(pending.monster.escape != "never", "run.impossible", why)
            end_second_chances(table, runner)
            rerolls.get_away_after_all(call, runner, pending.monster)
        if runner in owing and table.fight:
            running.settle_all(call, runner, None, escaped=True)


def _last_roll(card: Performance, player: Munchkin) -> LastRoll:
    """An ability is for its owner's own roll. A card that is played may be for anybody's."""
    rollers = [card.table.seat(roll.seat) for roll in card.table.last_rolls]
    is_named = any(isinstance(pick, Munchkin) for pick in card.given.picks)
    is_own = card.use or not rollers or (player in rollers and not is_named)
    return rerolls.last_roll_of(card.call, player if is_own else card.one_of(rollers, "Whose roll?"))


@DEEDS.add("reroll( failed)?", lambda failed: f"a{failed} roll to run is made again", "roll", "die")
def _reroll(card: Performance, player: Munchkin, failed: str) -> None:
    call, roll = card.call, _last_roll(card, player)
    runner = card.table.seat(roll.seat)
    if failed:
        call.require(not roll.escaped, card.rule, f"A second try is for a failed roll, and {runner} got away.")
    if card.use:
        call.require(not roll.retried, card.rule, f"{runner} has had the second try at this roll.")
        roll.retried = True
    pays = f"discards {count(card.discards, 'card')} for a second try" if card.discards else "rolls again"
    call.say(f"{runner} {pays}, and needs {running.spell_need(roll.needs)}.", "run.after-roll")
    call.report(needs=roll.needs, chance=str(running.chance_of(roll.needs)))
    rerolls.change_roll(call, roll, die=card.die())


@DEEDS.add("set die", "the die is turned to any face", "roll", "die")
def _set_die(card: Performance, player: Munchkin) -> None:
    roll = _last_roll(card, player)
    rerolls.change_roll(card.call, roll, die=card.die("Which face is the die turned to?"))


@DEEDS.add(rf"roll ({SIGNED})", lambda bonus: f"{signed(int(bonus))} to a roll to run", "roll")
def _add_to_roll(card: Performance, player: Munchkin, bonus: str) -> None:
    call, roll, amount = card.call, _last_roll(card, player), int(bonus) * _times_used(card)
    if card.use:
        roll.flight += _times_used(card)
        call.require(
            not roll.escaped, card.rule, f"{ability_of(card).title()} is for a failed roll, and {player} got away."
        )
        _require_within(card, roll.flight, "for one roll")
    call.say(f"{_paying(card)}: the {roll.die} now needs to be {roll.needs - amount}.", "run.after-roll")
    rerolls.change_roll(call, roll, bonus=amount)
