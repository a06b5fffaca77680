"""Running away: who owes which roll, what it takes, and the exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from math import prod

from referee.common.errors import Invalid
from referee.common.prose import Term, listed, percent, signed, total
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.monster_terms import towards
from referee.games.munchkin.rules.character.requirements import require_ability
from referee.games.munchkin.rules.character.strength import run_terms, traits
from referee.games.munchkin.rules.character.trait import Objection
from referee.games.munchkin.rules.fight.fights import close_fight
from referee.games.munchkin.rules.fight.pending import end_second_chances, leave_waiting, wake_abilities
from referee.games.munchkin.rules.fight.rewards import reward_earlier_fighters
from referee.games.munchkin.rules.fight_totals import totals
from referee.games.munchkin.state import Call, LastRoll, Monster, Munchkin, MunchkinTable, Settled
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
ESCAPES_ON = 5
MOST_DISCARDS = 3


@dataclass(frozen=True)
class Attempt:
    """One player's attempt to get away from one monster."""

    player: Munchkin
    monster: Monster
    terms: list[Term]
    let_go: Objection | None  # the rule by which the monster doesn't pursue
    escaped: bool | None  # None until it is settled
    escape: str | None = None  # `never` or `always`, whatever the die

    @property
    def owed(self) -> bool:
        return self.escaped is None and not self.player.dead

    @property
    def is_certain(self) -> bool:
        """It takes no die."""
        return bool(self.let_go or self.escape)

    @property
    def is_hopeless(self) -> bool:
        return not self.let_go and self.escape == "never"

    def settled_by(self, verb: str) -> str:
        """The move, with no player."""
        return verb if self.monster.is_a_player else f"{verb} m{self.monster.number}"

    def needs(self, extra: int = 0) -> int:
        if self.is_certain:
            return 7 if self.is_hopeless else 1
        return ESCAPES_ON - total(self.terms) - extra

    def chance(self, extra: int = 0) -> Fraction:
        return chance_of(self.needs(extra))

    def spell_need(self, extra: int = 0) -> str:
        if self.is_certain:
            return "no escape" if self.is_hopeless else "no roll"
        return spell_need(self.needs(extra))


def chance_of(needs: int) -> Fraction:
    return Fraction(min(6, max(0, 7 - needs)), 6)


def spell_need(needs: int) -> str:
    if needs <= 1:
        return "any roll"
    if needs > 6:
        return f"{needs} (no roll is enough)"
    return f"{needs}{' or more' if needs < 6 else ''} ({percent(chance_of(needs))})"


def attempts(table: MunchkinTable) -> list[Attempt]:
    """Every attempt that this fight calls for, settled or not. In an attack, each side runs from the other."""
    fight, victim = table.open_fight(), table.victim
    foes = [_as_monster(victim)] if victim else fight.monsters
    pairs = [(player, monster) for player in table.side for monster in foes]
    if victim and not fight.lost:
        pairs.insert(0, (victim, _as_monster(table.side[0])))
    settled = {(roll.seat, roll.monster): roll.escaped for roll in fight.rolls}
    found = []
    for player, monster in pairs:
        its = towards(table, monster, player)
        run, cards = monster.run + its.run, [its, *(each for each in traits(table, player) if not each.is_a_monsters)]
        terms = run_terms(table, player, fighting=True) + ([Term(monster.name, run)] if run else [])
        let_go = ("run.spared", f"{monster} won't pursue {player}") if its.spares else _lets_go(table, monster, player)
        is_sure, is_hopeless = any(each.always_escapes for each in cards), any(each.never_escapes for each in cards)
        escape = "never" if is_hopeless else monster.escape or ("always" if is_sure else None)
        found.append(Attempt(player, monster, terms, let_go, settled.get((player.id, monster.number)), escape))
    return found


def _lets_go(table: MunchkinTable, monster: Monster, player: Munchkin) -> Objection | None:
    if player.level <= monster.spares:
        return "run.spared", f"{monster} won't pursue Level {monster.spares} or below"
    return next(filter(None, (trait.let_go_by(monster) for trait in traits(table, player))), None)


def _as_monster(player: Munchkin) -> Monster:
    return Monster(number=0, original=0, name=player.name, level=player.level)


def owed_by(table: MunchkinTable, player: Munchkin) -> list[Attempt]:
    return [attempt for attempt in attempts(table) if attempt.owed and attempt.player is player]


def chance_to_escape(table: MunchkinTable, player: Munchkin) -> Fraction:
    return prod((attempt.chance() for attempt in owed_by(table, player)), start=Fraction(1))


def close_if_all_have_run(call: Call) -> None:
    table = call.table
    if table.open_fight().lost and not any(attempt.owed for attempt in attempts(table)):
        call.say("The fight is over, with no reward.", "run.no-reward")
        reward_earlier_fighters(call, but=[])
        close_fight(call)


def _owed(call: Call, player: Munchkin, monster: Monster | None) -> list[Attempt]:
    owed = owed_by(call.table, player)
    if wanted := [attempt for attempt in owed if not monster or attempt.monster.number == monster.number]:
        return wanted
    others = dict.fromkeys(attempt.player.name for attempt in attempts(call.table) if attempt.owed)
    raise Invalid(f"{player} owes no {'such ' if monster else ''}roll. Still to run: {listed(others)}.")


def _give_up_a_win(call: Call, *, by_choice: bool = True) -> None:
    if call.player is call.table.victim or not totals(call.table).winning:
        return
    call.cite("run.committed")
    if by_choice:
        call.caution(False, "run.winning", "This fight was being won, and nobody runs from a win.")
    else:
        call.say("This fight was being won.")


def _settle(call: Call, attempt: Attempt, escaped: bool) -> None:
    table, player = call.table, attempt.player
    fight = table.open_fight()
    end_second_chances(table, player)
    fight.rolls.append(Settled(seat=player.id, monster=attempt.monster.number, escaped=escaped))
    if player is table.victim:
        call.say(f"{player} gets away." if escaped else f"{player} must stand and fight.", "zombie.attack")
        if escaped:
            close_fight(call)
        return
    fight.lost = True
    if not attempt.let_go or not escaped:
        leave_waiting(call, player, attempt.monster, "escaped" if escaped else "caught")
    wake_abilities(call, [player], "escaped" if escaped else "caught")
    if escaped:
        harm = ", but not unharmed" if attempt.monster.escaped and not attempt.let_go else ""
        call.say(f"{player} escapes {attempt.monster}{harm}.", "run.bad-stuff" if harm else "")
    elif table.victim:
        call.say(
            f"{attempt.monster} catches {player}: the table decides the Bad Stuff.", "zombie.attack", "run.bad-stuff"
        )
    else:
        call.say(f"{attempt.monster} catches {player}: Bad Stuff!", "run.bad-stuff")


def _pursuers(scope: arg.Scope) -> list[Monster]:
    """Those still owed come first, so that a Mate's name finds the copy that is left."""
    mine = [attempt for attempt in attempts(scope.table) if attempt.player is scope.player]
    return [attempt.monster for attempt in sorted(mine or attempts(scope.table), key=lambda attempt: not attempt.owed)]


_PURSUER = arguments.monster(_pursuers)


@verbs.add(
    "run",
    "Roll to run away from one monster.",
    _PURSUER,
    arg.dice(),
    arg.Signed("bonus", label="extra modifier", optional=True),
    arg.Number("flight", "flight=", label="Flight discards", optional=True, needs=Part.RACES),
)
def run(call: Call, monster: Monster | None = None, die: int | None = None, bonus: int = 0, flight: int = 0) -> None:
    player, attempt = call.player, _owed(call, call.player, monster)[0]
    if flight:
        rule = require_ability(call, player, "flight")
        call.require(flight <= MOST_DISCARDS, rule, f"Flight takes {MOST_DISCARDS} discards at most, not {flight}.")
    _give_up_a_win(call)
    extra = bonus + flight
    call.report(needs=attempt.needs(extra), chance=str(attempt.chance(extra)), monster=attempt.monster.name)
    if attempt.is_certain:
        _run_without_a_die(call, attempt)
        return
    terms = [term for term in (*attempt.terms, Term("extra", bonus), Term("Flight", flight)) if term.value]
    given = f", with {listed(f'{term.label} {signed(term.value)}' for term in terms)}" if terms else ""
    need = f"{player} runs from {attempt.monster} and needs {attempt.spell_need(extra)}{given}."
    call.say(need, "run.roll", *(term.rule for term in terms))
    die = die or call.dice("die", 1)[0]
    call.say(f"The die shows {die}.")
    roll = LastRoll(seat=player.id, monster=attempt.monster.as_printed(), needs=attempt.needs(extra), die=die)
    roll.flight, roll.as_victim = flight, player is call.table.victim
    if roll.as_victim and roll.escaped:
        roll.ended = call.table.fight
    call.report(die=die, escaped=roll.escaped)
    _settle(call, attempt, roll.escaped)
    call.table.last_rolls.append(roll)


def _run_without_a_die(call: Call, attempt: Attempt) -> None:
    if attempt.let_go:
        call.say(f"{attempt.let_go[1]}, with no roll.", attempt.let_go[0])
    elif attempt.is_hopeless:
        call.say(f"There is no escape from {attempt.monster}.", "run.impossible")
    else:
        call.say(f"{attempt.monster} can always be escaped.", "cards.conflict")
    call.report(escaped=not attempt.is_hopeless)
    _settle(call, attempt, escaped=not attempt.is_hopeless)


def settle_all(call: Call, player: Munchkin, monster: Monster | None, escaped: bool) -> None:
    owed = _owed(call, player, monster)
    _give_up_a_win(call, by_choice=escaped)
    call.cite("run.each")
    call.report(escaped=escaped)
    for attempt in owed:
        why = f"There is no escape from {attempt.monster}, even by a card."
        call.require(not (escaped and attempt.is_hopeless), "run.impossible", why)
        _settle(call, attempt, escaped)


@verbs.add("escape", "Get away with no roll, from one monster or all.", _PURSUER)
def escape(call: Call, monster: Monster | None = None) -> None:
    settle_all(call, call.player, monster, escaped=True)


@verbs.add("caught", "Be caught with no roll, by one monster or all.", _PURSUER)
def caught(call: Call, monster: Monster | None = None) -> None:
    settle_all(call, call.player, monster, escaped=False)


@verbs.add("odds", "What is the chance of getting away?", question=True)
def odds(call: Call) -> None:
    table, player = call.table, call.player
    table.open_fight()
    if player not in table.combatants:
        raise Invalid(f"{player} is not in this fight.")
    chance = chance_to_escape(table, player)
    needs = "; ".join(f"{attempt.monster} takes {attempt.spell_need()}" for attempt in owed_by(table, player))
    call.say(f"{player} gets clean away with a chance of {chance} ({percent(chance)}): {needs or 'no roll is owed'}.")
    call.cite("run.roll", "run.each")
    call.report(escape=str(chance))
