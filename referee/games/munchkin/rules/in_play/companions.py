"""Cards in play that are no Items: bonuses, companions, what lies on an Item, and Dungeons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from referee.common import limits
from referee.common.errors import Invalid, Undecided
from referee.common.prose import listed, signed
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.character.requirements import require_alive, require_unlocked
from referee.games.munchkin.rules.character.strength import strength
from referee.games.munchkin.rules.in_play.character_cards import totals_final_once_lost
from referee.games.munchkin.rules.in_play.items import add_card, correct_card, use_or_carry
from referee.games.munchkin.state import Bonus, Call, Card, Companion, Item, Munchkin
from referee.language.picks import word_for
from referee.language.verbs import Verbs, Who

verbs = Verbs()
_NAME = replace(arguments.NAME, optional=False)
_ARGS = (_NAME, arguments.BONUS, replace(arguments.RUN, rare=True), arguments.DOES, arguments.TEXT)
_GOLD = arguments.Gold("gold", optional=True)


def _lay_down(call: Call, card: Bonus | Companion, rule: str) -> None:
    player = call.player
    require_alive(call, player)
    with totals_final_once_lost(call):
        add_card(player, card)
    bonus = f" ({signed(card.bonus)})" if card.bonus else ""
    call.say(f"{player} plays {card}{bonus}: strength {strength(call.table, player)}.", rule)


@verbs.add("bonus", "Play a bonus that is no Item.", *_ARGS)
def play_bonus(call: Call, **printed: Any) -> None:
    _lay_down(call, Bonus(kind="bonus", **printed), "items.kinds")


@verbs.add("companion", "Play a Hireling, a Sidekick or an Ally.", *_ARGS)
def play_companion(call: Call, **printed: Any) -> None:
    if others := [card for card in call.player.cards if isinstance(card, Companion)]:
        why = f"{call.player} has {listed(others)} already, and most sets allow only one."
        call.caution(False, "items.hireling", why)
    _lay_down(call, Companion(kind="companion", **printed), "items.hireling")


for _kind in (Bonus, Companion):
    verbs.add("edit", f"Correct a {_kind.__name__.lower()}.", arguments.card(_kind), *arguments.correcting(_ARGS))(
        lambda call, card, **printed: correct_card(call, card, printed)
    )


def _the_item(player: Munchkin, named: Sequence[Item], likely: Sequence[Item], question: str) -> Item:
    if not (items := named or likely):
        raise Invalid(f"{player} has no Item for that.")
    if len(items) > 1:
        answers = [(item.name, word_for(item, player.items)) for item in items]
        raise Undecided(f"{question} Name one of {listed(items, 'or')}.", question, answers)
    return items[0]


def bear(call: Call, companion: Companion, named: Sequence[Item]) -> None:
    """It uses the Item as a Cheat would, in place of any that it bore."""
    player = call.player
    free = [item for item in player.items if item.once is None and item.borne_by != companion.name]
    item = _the_item(player, named, free, f"Which Item does {companion} bear?")
    require_unlocked(call, player, "change Items")
    for old in (old for old in player.items if old.borne_by == companion.name):
        old.cheat, old.borne_by, old.in_use = False, "", False
    item.cheat, item.borne_by = True, companion.name
    call.say(f"{companion} bears {item}.", "items.hireling")
    use_or_carry(call, player, item)


@verbs.add(
    "attach",
    "Lay an Item enhancer on an Item.",
    _NAME,
    arguments.item(optional=True),
    arguments.BONUS,
    _GOLD,
    arguments.DOES,
    arguments.TEXT,
)
def attach(call: Call, item: Item | None = None, gold: int = 0, **printed: Any) -> None:
    player, card = call.player, Card(**printed)
    lasting = [each for each in player.items if each.once is None]
    likely = [each for each in lasting if each.bonus] or lasting
    item = _the_item(player, [item] if item else [], likely, f"Which Item gets {card}?")
    require_alive(call, player)
    if len(item.enhancers) >= limits.TOKENS:
        raise Invalid(f"The limit is {limits.TOKENS} enhancers on one Item.")
    with totals_final_once_lost(call):
        item.enhancers.append(card)
    item.gold = min(item.gold + gold, limits.GOLD)
    call.say(f"{card} lies on {player}'s {item}: strength {strength(call.table, player)}.", "items.enhancers")


@verbs.add(
    "dungeon", "Lay a Dungeon on the table, for everybody.", _NAME, arguments.DOES, arguments.TEXT, who=Who.NOBODY
)
def dungeon(call: Call, **printed: Any) -> None:
    if len(call.table.dungeons) >= limits.TOKENS:
        raise Invalid(f"The limit is {limits.TOKENS} Dungeons at once.")
    with totals_final_once_lost(call):
        call.table.dungeons.append(Card(**printed))
    call.say(f"Everybody is in {printed['name']}, until it is removed.", "cards.dungeons")
