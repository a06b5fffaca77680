"""Every way to win or lose."""

from collections.abc import Sequence

from referee.common.prose import count
from referee.games.walking_dead.state import HEROES, Call, Survivor
from referee.language.picks import a_player
from referee.language.verbs import Verbs, Who

verbs = Verbs()


def lose_game(call: Call, why: str, rule: str = "") -> None:
    table = call.table
    if not table.over:
        table.lost = True
        call.finish([], f"{why} Everyone loses.", rule)
        if table.options.secret_goals:
            call.say("Did anyone meet their secret goal?", "variant.secret-goals")


def check_losses(call: Call) -> None:
    table = call.table
    if len(table.fallen) + len(table.players) > len(HEROES) and table.fallen:
        lose_game(call, "There are not enough heroes left.", "end.heroes")
    for place in table.places:
        if not place.deck:
            lose_game(call, f"The {place.name}'s deck has run out.", "end.deck")


def finish_last_round(call: Call) -> None:
    table = call.table
    standing = sum(bool(player.hero and player.hero.place) for player in table.players)
    if table.options.two_survivors and not table.solo and standing < 2:
        lose_game(call, f"Fewer than two heroes stand after round {table.round}.", "variant.two-survivors")
    else:
        call.finish(table.players, f"The group has held out for {count(table.round, 'round')}, and wins!", "end.win")


@verbs.add("victory", "The table says that everyone has won.", a_player(optional=True, many=True), who=Who.NOBODY)
def victory(call: Call, other: Sequence[Survivor] = ()) -> None:
    call.table.over = call.table.lost = False  # forced after the end, it changes the outcome
    call.finish(call.table.players, "The table calls it: everyone wins!")


@verbs.add("defeat", "The table says that everyone has lost.", who=Who.NOBODY)
def defeat(call: Call) -> None:
    call.table.over = False
    lose_game(call, "The table calls it.")


@verbs.add("goal", "After a loss: this player met their secret goal.")
def goal(call: Call) -> None:
    table, player = call.table, call.player
    if call.require(table.options.secret_goals, "variant.secret-goals", "This game is played without secret goals."):
        call.require(table.lost, "variant.secret-goals", "A secret goal counts only after the group has lost.")
    sentence = f"{player} met a secret goal, and wins."
    if player.id not in table.winners:
        table.finish([*table.champions, player], f"{table.ending} {sentence}".strip())
    call.say(sentence, "variant.secret-goals")
