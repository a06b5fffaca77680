"""Opening and closing a fight, and who is in it."""

from referee.errors import Invalid
from referee.language import arguments as arg
from referee.language.verbs import Verbs, Who
from referee.munchkin.character import can
from referee.munchkin.checks import require_alive, require_undecided
from referee.munchkin.standing import advice, for_the_win, objections_to_help, reasons_to_leave, standing
from referee.munchkin.state import Call, Fight, Helper, Munchkin
from referee.prose import count, listed
from referee.turns import pass_turn, require_present
from referee.verdicts import Cure

verbs = Verbs()


def require_no_fight(call: Call) -> None:
    """Forced, the open fight is cancelled first."""
    if call.table.fight:
        why = f"{call.table.side[0]}'s fight is still open, and must be finished first."
        won = standing(call.table).winning
        cure = Cure(f"{call.table.side[0]} won it", ["kill"]) if won else Cure("it was settled aloud", ["cancel"])
        call.require(False, "combat.rewards-after", why, cure)
        cancel(call)


def open_fight(call: Call) -> Fight:
    """A fight out of turn moves play on to the fighter."""
    table, player = call.table, call.player
    require_present(player)
    require_no_fight(call)
    if player is not table.current and (skipped := pass_turn(call, player)):
        call.say(f"Play moves on past {listed(skipped)}, and it is round {table.round}.")
    require_alive(call, player)
    table.fight = Fight(fighter=player.id)
    return table.fight


def close_fight(call: Call) -> None:
    for player in call.table.combatants:
        _spend_curses(call, player)
    call.table.fight = None


def _spend_curses(call: Call, player: Munchkin) -> None:
    for curse in player.curses:
        if curse.next_combat:
            player.cards.remove(curse)
            call.say(f"{player}'s {curse} wears off.", "curses.next-combat")


def leave_fight(call: Call, helper: Munchkin) -> None:
    fight = call.table.open_fight()
    fight.helpers = [other for other in fight.helpers if other.seat != helper.id]
    _spend_curses(call, helper)


def dismiss_helpers(call: Call) -> None:
    """After any move: a helper leaves a fight that they could no longer join."""
    fight = call.table.open_fight()
    for helper in [] if fight.lost else fight.helpers:
        if reasons := reasons_to_leave(call.table, helper):
            rule, why = reasons[0]
            call.say(f"{why} {call.table.seat(helper.seat)} leaves the fight.", rule)
            leave_fight(call, call.table.seat(helper.seat))


def announce(call: Call) -> None:
    table = call.table
    now = standing(table)
    call.say(now.sentence, *now.rules)
    if now.winning and for_the_win(table):
        call.say("This kill would end the game!")
    elif words := advice(table):
        call.say(words, "zombie.help" if "must help" in words else "help.one")


@verbs.add("cancel", "Close a fight that was settled aloud.", who=Who.NOBODY)
def cancel(call: Call) -> None:
    call.table.open_fight()
    call.say(f"{call.table.side[0]}'s fight is closed with no result.")
    close_fight(call)


def _require_outsider(call: Call) -> Fight:
    fight, player = call.table.open_fight(), call.player
    if player.id in (fight.fighter, fight.victim):
        raise Invalid(f"{player} is the one fighting. Name someone else.")
    require_present(player)
    require_undecided(call)
    return fight


@verbs.add(
    "help",
    "Join the fight as the helper.",
    arg.Number("treasure", "treasure=", label="Treasures promised", optional=True),
    arg.Flag("forced", hint="a card compels the help"),
)
def help_out(call: Call, treasure: int = 0, forced: bool = False) -> None:
    fight, player = _require_outsider(call), call.player
    objections = objections_to_help(call.table, player, forced)
    for objection in objections:
        call.require(False, *objection)
    helper = Helper(seat=player.id, treasure=treasure, forced=forced, exempt=[rule for rule, _ in objections])
    fight.helpers = [*(other for other in fight.helpers if other.seat != player.id), helper]
    bribe = f" for {count(treasure, 'Treasure')}" if treasure else ""
    call.say(
        f"{player} {'is made to help' if forced else 'helps'}{bribe}.", "help.one", "help.bribe" if treasure else ""
    )


@verbs.add("takeover", "A card makes this player the fighter.")
def takeover(call: Call) -> None:
    table, player = call.table, call.player
    fight = _require_outsider(call)
    require_alive(call, player)
    if table.victim:
        call.require(can(table, player, "attack"), "zombie.attack", f"Only a zombie attacks, and {player} is alive.")
    call.say(f"{player} takes the fight over from {table.side[0]}.", "cards.conflict")
    for other in table.side:
        if other is not player:
            _spend_curses(call, other)
    fight.fighter, fight.helpers = player.id, []
