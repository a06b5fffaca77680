"""Development cards, and the Longest Road when it is claimed by hand."""

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.engine.turns import require_present, their_turn
from referee.games.settlers.rules.board import OTHER_NAMES
from referee.games.settlers.rules.rolling import move_on_to, roller
from referee.games.settlers.rules.scoring import ROAD, points
from referee.games.settlers.rules.spots import HEX
from referee.games.settlers.rules.zombies import require_no_choice
from referee.games.settlers.state import RESOURCES, Call, Settler, require_in_game
from referee.language import arguments as arg
from referee.language.picks import one_of_named
from referee.language.verbs import Verbs, Who

verbs = Verbs()
PRICE = ("ore", "wool", "grain")
POINT_CARDS = 5  # in the deck
PROGRESS = {
    "roads": ("Road Building", "two free roads"),
    "plenty": ("Year of Plenty", "any two cards from the bank"),
    "monopoly": ("Monopoly", "everyone's cards of one resource"),
}
_ONE_MORE = arg.Change(1, relative=True)


@verbs.add(
    "buy",
    "Buy a development card: the price is checked.",
    one_of_named("paid", RESOURCES, label="resource", also=OTHER_NAMES, many=True),
)
def buy(call: Call, paid: list[str]) -> None:
    require_in_game(call, call.player)
    why = f"A development card costs two different cards out of {listed(PRICE)}, not {listed(paid)}."
    call.require(len(paid) == len(set(paid) & set(PRICE)) == 2, "cards.cost", why)
    has_rolled = call.player is call.table.current and call.table.roll
    call.caution(has_rolled, "turn.own", f"{call.player} buys only in their own turn, after the roll.")
    call.player.new_cards += 1
    call.say(f"{call.player} buys a development card for {listed(paid)}.", "cards.cost")


def _play_a_card(call: Call) -> bool:
    """False if it starts the player's turn, and somebody wins on the way."""
    table, player = call.table, call.player
    require_present(player)
    require_in_game(call, player)
    require_no_choice(call)
    if player is not table.current and player is roller(table) and not move_on_to(call, player):
        return False
    why = f"It is {table.current}'s turn, and {player} plays cards only in their own turn."
    if call.require(player is table.current, "turn.own", why, their_turn(table, player)):
        call.require(not table.soldier_played, "cards.one-a-turn", f"{player} has played a card this turn already.")
        table.soldier_played = True
    why = f"By the entries, {player} holds only what was bought this turn, and that has to wait."
    call.caution(player.older_cards or not player.new_cards, "cards.one-a-turn", why)
    if player.older_cards:
        player.older_cards -= 1
    elif player.new_cards:
        player.new_cards -= 1
    return True


@verbs.add("progress", "Play a progress card.", one_of_named("card", PROGRESS))
def progress(call: Call, card: str) -> None:
    if _play_a_card(call):
        if card == "roads" and call.player is call.table.current:
            call.table.free_roads += 2
        call.say(f"{call.player} plays {': '.join(PROGRESS[card])}.", "cards.progress")


@verbs.add("soldier", "Play a Soldier: it clears a hex.", HEX)
def soldier(call: Call, tile: str) -> None:
    table, player = call.table, call.player
    if not _play_a_card(call):
        return
    cleared, table.hexes[tile].zombies = table.hexes[tile].zombies, 0
    player.soldiers += 1
    call.report(cleared=cleared)
    army = count(player.soldiers, "Soldier")
    call.say(
        f"{player} clears {count(cleared, 'zombie')} from {table.describe(tile)}, and has {army}.", "cards.soldier"
    )


def _at_least_none(player: Settler, now: int, change: arg.Change, what: str) -> int:
    if change.to(now) < 0:
        raise Invalid(f"{player} has only {count(now, what)}.")
    return change.to(now)


@verbs.add("soldiers", "Correction: Soldiers played.", arg.Amount("amount"))
def soldiers(call: Call, amount: arg.Change) -> None:
    player = call.player
    player.soldiers = _at_least_none(player, player.soldiers, amount, "Soldier")
    call.say(f"{player} has {count(player.soldiers, 'Soldier')}.")


@verbs.add("point", "Reveal a victory point card, or correct their number.", arg.Amount("amount", optional=True))
def point(call: Call, amount: arg.Change = _ONE_MORE) -> None:
    player = call.player
    revealed = _at_least_none(player, player.point_cards, amount, "point card")
    if revealed > player.point_cards:
        require_in_game(call, player)
    shown = max(0, revealed - player.point_cards)
    newest = min(shown, player.new_cards)  # a point card may be shown at once, so it is taken for the newest
    player.new_cards, player.older_cards = player.new_cards - newest, max(0, player.older_cards - shown + newest)
    player.point_cards = revealed
    if call.table.overrun and player.id not in call.table.counted:
        call.table.counted.append(player.id)
    score = count(points(call.table, player), "point")
    call.say(f"{player} shows {count(revealed, 'point card')}: {score}.", "score.points")
    if shown and (in_all := sum(other.point_cards for other in call.table.players)) > POINT_CARDS:
        call.say(f"That makes {in_all} on the table, and the deck has only {POINT_CARDS}.")


@verbs.add("longest", "Nobody has the Longest Road.", arg.keyword("none"), who=Who.NOBODY)
@verbs.add("longest", "Claim the Longest Road, when roads are not entered.")
def longest(call: Call) -> None:
    if call.table.options.roads:
        raise Invalid("With the option roads, the referee finds the Longest Road itself.")
    if call.named:
        require_in_game(call, call.named)
    call.table.road_in_doubt = False
    call.table.longest_road = call.named.id if call.named else None
    call.say(f"{call.named or 'Nobody'} has the {ROAD.title}.", ROAD.rule)
