"""The move that plays a card at this moment, and the other ways to play it."""

from collections.abc import Sequence

from referee.cards.abilities.notation import recorded
from referee.cards.abilities.tree import Act, acts_in, together
from referee.cards.card import Card, key_of
from referee.cards.deck import Way
from referee.cards.kinds import words_of
from referee.common.errors import Invalid
from referee.games.munchkin.box.kinds import DOUBLES, KINDS, as_boost, signature_of, steps_of
from referee.games.munchkin.cards.notation import tags_of
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.arguments import by_number
from referee.games.munchkin.rules.effects.prospects import has_work
from referee.games.munchkin.rules.in_play import character_cards
from referee.games.munchkin.rules.in_play.character_cards import discarding, is_a_doubler, to_make_room
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.arguments import Scope
from referee.language.names import matches
from referee.language.picks import named, word_for
from referee.language.verbs import Signature
from referee.language.words import Word, quoted

NEEDS = {"power": Part.MOJOS, "mojo": Part.MOJOS, "race": Part.RACES, "class": Part.RACES}
_DOUBLING = 'does="boost double"'
_ON_THE_TABLE = ("fight", "roll", "escape", "curse", "another")


def as_played(card: Card, table: MunchkinTable | None) -> tuple[Signature, Card]:
    kind, in_a_fight = KINDS[card.kind], bool(table and table.fight)
    if table and card.kind in NEEDS and not table.has(NEEDS[card.kind]):
        raise Invalid(f"{card.name} is a {kind.title}, and {kind.title.replace('ss', 'sse')}s are not in this game.")
    if card.kind == "instant" and table and not tags_of(steps_of(card, "do")).isdisjoint(_ON_THE_TABLE):
        return signature_of("play"), card._replace(details={"does": f"does={quoted(recorded(steps_of(card, 'do')))}"})
    if card.kind == "one-shot" and (steps := steps_of(card, "does")):
        if table and has_work(table, together(steps)):
            return signature_of("play"), card._replace(details={"does": card.details["does"], "once": "once"})
    elif DOUBLES in card.details and table and not in_a_fight:
        return signature_of("item"), card._replace(details={**card.details, "once": "once=0", "does": _DOUBLING})
    elif card.kind == "one-shot" and (in_a_fight or DOUBLES in card.details):
        return as_boost(card)
    return signature_of("monster" if card.kind == "monster" and in_a_fight else kind.verb), card


def _brings(card: Card) -> str:
    """`add` or `swap`, for a card that is played with a monster from the hand."""
    acts = acts_in((*steps_of(card, "do"), *steps_of(card, "does")))
    return next((how for how in ("add", "swap") if Act(f"{how} monster") in acts), "")


def written_out(card: Card, given: Sequence[Word], table: MunchkinTable) -> str | None:
    if not (how := _brings(card)) or not table.fight:
        return None
    monsters = table.fight.monsters
    if how == "add":
        return " ".join(["monster", *(word.raw for word in given)])
    old = matches(given[0].text, [*by_number(Scope(table)), *named(monsters)], exact=True) if given[2:] else []
    if not old and len(monsters) != 1:
        raise Invalid(f"Say which monster {card.name} replaces, and then the new one: m1 Imp 3.")
    number = (old[0][1] if old else monsters[0]).number
    return " ".join(["monster", *(word.raw for word in given[bool(old) :]), f"instead={number}"])


def ways(card: Card, table: MunchkinTable, player: Munchkin, *, is_new: bool) -> list[Way]:
    monsters = table.fight.monsters if table.fight else []
    if (how := _brings(card)) and monsters:
        swaps = [Way(f"in place of {m}", card, form="monster", values={"instead": m.number}) for m in monsters]
        return swaps if how == "swap" else [Way("with a monster", card, form="monster")]
    if card.kind == "one-shot":
        return _of_a_one_shot(card, table, player, is_new)
    if card.kind == "enhancer" and len(monsters) > 1:
        return [Way(f"on {monster}", card, f"m{monster.number}") for monster in monsters]
    if card.kind == "item":
        carried = [item for item in player.items if item.name == card.name and not item.in_use]
        own = [Way("use the one carried", card, moves=[f"equip {word_for(i, player.items)}"]) for i in carried]
        return [*own[:1], Way("in use", card), Way("carried", card, "carried")]
    kind = next((kind for kind in character_cards.KINDS if kind == card.kind and not is_a_doubler(card.name)), None)
    if outgoing := kind and to_make_room(player, kind):
        discard = discarding(player, outgoing).removeprefix(quoted(player.name))
        return [Way(f"in place of {outgoing}", card, moves=[discard, _move_of(card)])]
    return [Way("", card)]


def _move_of(card: Card) -> str:
    signature, played = as_played(card, None)
    return " ".join([signature.verb, *words_of(played, signature)])


def _of_a_one_shot(card: Card, table: MunchkinTable, player: Munchkin, is_new: bool) -> list[Way]:
    is_held = any(key_of(item.name) == card.key for item in player.one_shots)
    kept, use = Way("keep another" if is_held else "keep it", card, moves=[_move_of(card)]), f"use {quoted(card.name)}"
    steps, verb = steps_of(card, "does"), as_played(card, table)[0].verb
    if verb == "item":
        if steps or card.details.get("once") != "once=0" or DOUBLES in card.details:
            return [Way("", card)]
        used = Way("use it up", card, moves=[*([] if is_held else kept.moves), use])
        return [used, kept] if is_held else [kept, used]
    takes_sides = any(act.words.startswith(("boost +", "boost -")) for act in acts_in(steps))
    ways = [Way("" if verb == "boost" else "play it", card)]
    if table.fight and (takes_sides or (not steps and DOUBLES not in card.details)):
        ways = [Way(f"for {table.side[0]}", card), Way(f"against {table.side[0]}", card, "monsters")]
        ways = ways[::-1] if player is table.victim else ways
    if not steps and card.details.get("once") == "once=0" and not table.totals_count:
        return [Way("use it up", card, moves=[*([] if is_held else kept.moves), use]), kept]
    if is_new and DOUBLES not in card.details and card.details.keys() - {"once", "does", *([] if steps else ["text"])}:
        # That move has no gold, so the card is laid down and used, and the box learns all of it.
        ways = [way._replace(moves=[*kept.moves, f"{use} {way.words}"]) for way in ways]
    elif not steps:
        ways = _with_a_copy_on_the_table(ways, table, player)
    return [*ways, kept] if steps else ways


def _with_a_copy_on_the_table(ways: list[Way], table: MunchkinTable, player: Munchkin) -> list[Way]:
    """Adds the ways to use up a copy of this one-shot that a player has laid down. They come first, unless a seat was
    chosen that is neither that player's nor the fighter's."""
    card = ways[0].card
    lying = ((seat, item) for seat in (player, *table.side, *table.present) for item in seat.items)
    copies = (pair for pair in lying if key_of(pair[1].name) == card.key)
    if not (found := next((pair for pair in copies if f"once={pair[1].once}" == card.details.get("once")), None)):
        return ways
    owner, item = found
    use = f"use {word_for(item, owner.one_shots)}"
    spent = [Way(f"{owner}'s, {way.label}", card, moves=[f"{use} {way.words}"], player=owner) for way in ways]
    others = [way._replace(label=f"another, {way.label}") for way in ways]
    return [*spent, *others] if player in (owner, table.actor) else [*others, *spent]
