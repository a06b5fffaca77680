"""Cards leaving a player: gifts, swaps, losses and discards."""

from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.excess import limited_big_items, remind
from referee.games.munchkin.rules.character.requirements import require_unlocked
from referee.games.munchkin.rules.character.strength import CARD_RULE, strength, traits
from referee.games.munchkin.rules.in_play.character_cards import remove_character_card
from referee.games.munchkin.rules.in_play.items import add_card, put_down_unusable, receive
from referee.games.munchkin.state import AnyCard, Call, CharacterCard, Companion, Curse, Item, Munchkin
from referee.language import arguments as arg
from referee.language.picks import Pick, a_player, named, numbered
from referee.language.verbs import Verbs

verbs = Verbs()
_NOT_TRADED = {
    "power": ("powers.no-trade", "A Power"),
    "mojo": ("powers.no-trade", "A Mojo"),
    "race": ("race.one", "A Race"),
    "class": ("class.one", "A Class"),
    "character": (CARD_RULE, "A character card"),
    "curse": ("curses.lasting", "A Curse"),
    "bonus": ("items.kinds", "A card that is no Item"),
    "companion": ("items.hireling", "A companion"),
}
_DISCARDED_BY = {"power": "mojo.discard", "mojo": "mojo.discard", "race": "race.one", "class": "class.one"}


def take_away(call: Call, player: Munchkin, card: AnyCard) -> None:
    """With whatever goes with it."""
    for item in [item for item in player.items if isinstance(card, Companion) and item.borne_by == card.name]:
        player.cards.remove(item)
        call.say(f"{item} goes with {card}.", "items.hireling")
    if card not in player.cards:
        return
    if isinstance(card, CharacterCard):
        remove_character_card(call, player, card)
    else:
        player.cards.remove(card)


def _exchange(call: Call, other: Munchkin, *passes: tuple[Munchkin, AnyCard, Munchkin]) -> None:
    """Every card leaves before any arrives, so that a swap is judged by how it ends."""
    if other is call.player:
        raise Invalid(f"{other} can't trade with {other}.")
    require_unlocked(call, call.player, "trade")
    require_unlocked(call, other, "trade")
    for giver, card, _ in passes:
        take_away(call, giver, card)
    for _, card, taker in passes:
        if isinstance(card, Item):
            receive(call, taker, card)
        else:
            rule, kind = _NOT_TRADED[card.kind]
            call.require(False, rule, f"{kind} can't be traded or given away.")
            add_card(taker, card)


@verbs.add(
    "give", "Give an Item to another player.", arguments.card(likely=Item), a_player(label="receiver", another=True)
)
def give(call: Call, card: AnyCard, other: Munchkin) -> None:
    call.say(f"{call.player} gives {card} to {other}.", "items.trade")
    _exchange(call, other, (call.player, card, other))


def _their_cards(scope: arg.Scope) -> arg.Choices:
    return named(scope.values["other"].cards) if "other" in scope.values else []


class _Theirs(Pick):
    def suggestions(self, scope: arg.Scope) -> list[str]:
        return [label for label, card in numbered(self.among(scope)) if isinstance(card, Item)]


@verbs.add(
    "trade",
    "Swap Items with another player.",
    arguments.card(likely=Item),
    a_player(label="partner", another=True),
    _Theirs("theirs", label="Item of theirs", among=_their_cards),
)
def trade(call: Call, card: AnyCard, other: Munchkin, theirs: AnyCard) -> None:
    call.say(f"{call.player} swaps {card} for {other}'s {theirs}.", "items.trade")
    _exchange(call, other, (call.player, card, other), (other, theirs, call.player))


def _part_with(call: Call, card: AnyCard, how: str) -> None:
    player = call.player
    take_away(call, player, card)
    put_down_unusable(call, player)
    call.say(f"{player} {how} {card}: strength {strength(call.table, player)}.", first=True)
    remind(call, [player])


@verbs.add("lose", "A card takes it or lifts it, or it pays for an ability.", arguments.card())
def lose(call: Call, card: AnyCard) -> None:
    _part_with(call, card, "is rid of" if isinstance(card, Curse) else "loses")


@verbs.add("discard", "Discard a card by choice.", arguments.card())
def discard(call: Call, card: AnyCard) -> None:
    big = limited_big_items(call.table, call.player)
    excess = card in big and len(big) > 1
    if isinstance(card, Item):
        why = f"{card} can't just be thrown away: sell it, give it away, or lose it to a card."
        call.require(excess, "items.no-discard", why)
    elif isinstance(card, Curse):
        call.require(False, "curses.lasting", f"{card} stays until it is lifted or takes effect.")
    else:
        call.cite(_DISCARDED_BY.get(card.kind, ""))
    _part_with(call, card, "discards")
    if excess and isinstance(card, Item):
        takers = listed(_next_in_line(call, card), "or")
        sequel = "Nobody else can carry it." if takers == "nobody" else f"Unless it is sold, {takers} should get it."
        call.say(sequel, "items.excess-big")


def _next_in_line(call: Call, item: Item) -> list[Munchkin]:
    """The lowest Levels who can carry another Big Item."""
    table = call.table
    able = [
        player
        for player in table.present
        if player is not call.player
        and not player.dead
        and not limited_big_items(table, player)
        and not any(trait.cannot_use(player, item) for trait in traits(table, player))
    ]
    return [player for player in able if player.level == min(other.level for other in able)]
