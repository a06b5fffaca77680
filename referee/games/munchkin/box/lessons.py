"""What a Munchkin move teaches the box."""

import re

from referee.cards.card import Lesson, key_of
from referee.cards.deck import Learned
from referee.games.munchkin.box.kinds import DOUBLES, KINDS, blank_table, one_shot_details
from referee.games.munchkin.rules import arguments
from referee.games.munchkin.rules.effects.bad_stuff import meant_by
from referee.games.munchkin.state import AnyCard, Item, Monster, Munchkin, MunchkinTable
from referee.language.names import as_a_title
from referee.language.reader import Bound
from referee.language.words import split

_OF_A_CHARACTER = ("race", "class", "mojo", "character")
KIND_BY_VERB = {
    **dict.fromkeys(("fight", "monster", "horde"), "monster"),
    **{verb: verb for verb in ("item", "power", "curse", "bonus", "companion", "dungeon", *_OF_A_CHARACTER)},
    "attach": "item-enhancer",
    "play": "instant",
    "enhance": "enhancer",
    "boost": "one-shot",
    "suffer": "instant",
}
_MADE_UP = re.compile(r"(?:monster|item|power|curse|boost|enhancer) [0-9]+")
Thing = Monster | AnyCard


def learn(bound: Bound, table: MunchkinTable, player: Munchkin) -> Learned | None:
    verb, values = bound.signature.verb, bound.values
    learned = None
    if verb == "edit":
        learned = _from_an_edit(bound, values.get("monster") or values["card"])
    elif verb in _OF_A_CHARACTER:  # with no words of its own, there is nothing to learn
        learned = Learned(Lesson(as_a_title(values["name"]), *as_printed(bound))) if values.keys() - {"name"} else None
    elif "name" in values:
        learned = Learned(Lesson(values["name"], *as_printed(bound)))
    elif verb == "suffer" and "do" in values and (pending := meant_by(table, player, values.get("source", ""))):
        monster, key = pending.monster, pending.key
        if monster.number < 1:
            return None
        effects = {key: values["do"] and key + bound.written["do"][0].removeprefix("do")}
        learned = Learned(Lesson(monster.name, "monster", effects, basis=_details_of(monster, "monster")))
    return learned if learned and not _MADE_UP.fullmatch(learned.lesson.key) else None


def as_printed(bound: Bound) -> tuple[str, dict[str, str]]:
    """The kind and the details of the card that a move plays."""
    verb = bound.signature.verb
    kind = "one-shot" if "once" in bound.values else KIND_BY_VERB[verb]
    if verb == "play":
        does = bound.written["does"][0]
        return kind, {"once": "once=0", "does": does} if kind == "one-shot" else {"do": does.replace("does", "do", 1)}
    if verb == "boost":
        return kind, one_shot_details(bound)
    implied = {"undead": "undead"} if verb == "horde" else {DOUBLES: ""} if kind == "one-shot" else {}
    return kind, KINDS[kind].details_in(bound) | implied


def _from_an_edit(bound: Bound, thing: Thing) -> Learned:
    kind: str = "monster" if isinstance(thing, Monster) else thing.kind
    if isinstance(thing, Item) and (thing.once is not None or "once" in bound.values):
        kind = "one-shot"
    name, given, others = bound.values.get("name", thing.name), KINDS[kind].details_in(bound), _details_of(thing, kind)
    if key_of(name) != key_of(thing.name):
        return Learned(Lesson(name, kind, others | given), renames=thing.name)
    # A Curse may be named after the monster that caused it, and must not take that card's place.
    return Learned(Lesson(name, kind, given, "corrects" if kind == "curse" else "adds", others))


def _details_of(thing: Thing, kind: str) -> dict[str, str]:
    values, words = arguments.as_entered(thing), []
    for argument in KINDS[kind].args:
        if argument.key in values and argument.key != "name":
            words.append(argument.notation if argument.input == "flag" else argument.spell(str(values[argument.key])))
    return KINDS[kind].read([word for text in words for word in split(text)], blank_table(), whole=False)
