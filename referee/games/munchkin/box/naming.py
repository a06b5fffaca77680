"""Where a Munchkin card's name begins and ends, in a line that is typed as it is read out."""

import re

from referee.cards.reading import is_a_name, name_and_details, with_a_colon, with_digits
from referee.common import limits
from referee.games.munchkin.box.printed_values import ONCE, UNQUOTED
from referee.games.munchkin.cards.model import applies_nothing
from referee.games.munchkin.cards.phrasing import TRAITS
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.offers.typed_character import character_in
from referee.language.words import quoted

# Before a sentence of three words or more, and not as in “Dr. Gloom” or “Prof. Green Slime Thing”.
_FULL_STOP = r"(?<=\w{3})(?<!\b(?i:prof|capt))(?<!\b(?i:mrs|sgt|gen|col|rev))\. (?=\S+ (?-i:[a-z0-9])\S* \S)"
_LEVEL_FIRST = re.compile(
    rf"^level ([0-9]+),? ([^\W\d].*?)(?=$|[:,]|{_FULL_STOP}| [0-9+-]| will not | won't | undead\b| bad stuff)",
    re.IGNORECASE,
)
_CURSE = re.compile(r"^curse(?:! *|: *(?=[^\W\d]))", re.IGNORECASE)
_KIND = re.compile(
    r"(?:wandering monster(?:[:,!]|(?=.* level [0-9]))|(?:monster|item|(power|enhancer|one[- ]shot))[:!]) +(.*)",
    re.IGNORECASE,
)
_KIND_AFTER_THE_NAME = re.compile(
    r'([^\W\d][^.,:!"0-9]*)[.,] (?:(curse|zombie card)[.!:]|(?:power|item|monster)[.,!:]) +(.+)', re.IGNORECASE
)
_A_LEVEL_UP_AFTER_THE_NAME = re.compile(r'([^\W\d][^.,:!"0-9]*)[.!] (go up a level)[.!]?', re.IGNORECASE)
_AN_EXCLAMATION = re.compile(r'^([^\W\d][^.,:!"0-9]*)! (?=\S+ (?-i:[a-z])\S* \S[^:]*$)')
_A_LEVEL_UP = re.compile(r'(go up a level)[:!] +([^\W\d][^:.,!"]*)[.!]?', re.IGNORECASE)
_A_NUMBER_IN_THE_NAME = re.compile(r'^(?!level )([^\W\d][^,:"]* [0-9]+), (?=level )', re.IGNORECASE)
_BAD_STUFF_SAID = re.compile(r'^([^:"]*[0-9][^:"]*\bbad stuff)(?: is|,| -)? (?=\w)', re.IGNORECASE)
_ABOUT_A_TRAIT = re.compile(rf"(?i:{TRAITS}) (?:lose|gain|go|discard) ")  # so the trait is no name
_TITLED = re.compile(rf'^((?:[0-9][0-9,]* )?[^.:0-9"“„]+){_FULL_STOP}')
_A_SENTENCE_FIRST = re.compile(
    rf'(?P<name>[^.:0-9"“„]+)(?:{_FULL_STOP}|\. (?=(?:its?|this) (?-i:[a-z])))(?P<sentence>[^.,:0-9]+)[.,!] '
    rf"(?P<values>(?:(?:level |[+-])[0-9]|{ONCE})[^:]*?)\.?"
    r"(?P<rest>[.,] bad stuff ?:.*|:.*|)",
    re.IGNORECASE,
)
_SHORTHAND = {
    r" \(((?:power,? )?rank [0-9]+(?: power)?|level [0-9]+|(?:one[- ]shot|big|undead))\)[.,]?": r", \1,",
    r"(?<=\w )L([0-9]{1,2})(?=[,.:]|$| [0-9+-]| bs:| bad stuff| undead)": r"level \1",
    r"(?<= [0-9])T\b": " treasures",
    r"(?<=[ ,.])BS:": "Bad Stuff:",
}
_ENDS = "(?=[,.:]| [0-9+-])"  # so the word before is a value, and no part of a longer name
OPENERS = (
    "(?<!your )(?:head|foot)gear",
    "(?:power )?rank [0-9]+",
    "(?:use|play) during",
    "usable (?:by|once)",
    "(?<=[,.] )(?:use once|once only|single[- ]use|no bonus|no value|(?:worth|costs?) [0-9]+)",
    "(?-i:gives(?: you)?|grants)(?: an?)? [+-][0-9]+",
    f"(?-i:[Oo]ne[- ]shot){_ENDS}",
    f"(?<=[,.] )(?-i:big|undead|armou?r|(?:one|two)[- ]hand(?:s|ed)?|curse|power|enhancer|item|monster){_ENDS}",
)


def with_the_name_marked(typed: str) -> str:
    """First what is printed above the name is moved behind it: the kind, or a monster's Level. Then a colon is put
    where the name ends. A Curse may have no name but what it does."""
    if character := character_in(typed):
        return f"{character.name} {character.kind}".strip()
    typed, is_a_curse = _CURSE.subn("", _with_its_kind_moved(_written_out(typed)))
    typed = _AN_EXCLAMATION.sub(lambda cry: f"{cry[1]}: " if is_a_name(cry[1]) else cry[0], typed)
    typed = _A_NUMBER_IN_THE_NAME.sub(r'"\1" ', typed)
    typed = _BAD_STUFF_SAID.sub(r"\1: ", with_digits(typed))
    typed = _with_its_values_first(typed if is_a_curse else _LEVEL_FIRST.sub(r"\2 \1", typed))
    if is_a_curse and ":" not in typed and _begins_with_an_effect(typed):
        return f"{quoted(typed.rstrip('.!'))}: {typed}"
    typed = typed if _ABOUT_A_TRAIT.match(typed) else with_a_colon(typed, _begins_with_an_effect)
    return _with_its_title_set_off(typed, is_a_curse=bool(is_a_curse))


def _written_out(typed: str) -> str:
    """`Toad L1 2T BS: …`, `Guts (Rank 2)`. What follows a colon or is in quotes stays as it is."""
    values, colon, said = typed.partition(":")
    values += colon
    for short, whole in _SHORTHAND.items():
        values = re.sub(short + UNQUOTED, whole, values, flags=re.IGNORECASE)
    return values + said


def _with_its_values_first(typed: str) -> str:
    """A sentence about the card, between its name and its numbers, is no part of the name."""
    found = _A_SENTENCE_FIRST.fullmatch(typed)
    return found.expand(r"\g<name>, \g<values>. \g<sentence>\g<rest>") if found and is_a_name(found["name"]) else typed


def _with_its_title_set_off(typed: str, *, is_a_curse: bool) -> str:
    """A name ends at a full stop, if no values follow or if it would otherwise be too long."""
    if not (titled := _TITLED.match(typed)) or not is_a_name(titled[1]):
        return typed
    (name, details), rest = name_and_details(typed, OPENERS), typed[titled.end() :]
    if ":" not in typed and (is_a_curse or not details):
        return f"{titled[1]}: {rest}"
    return f'"{titled[1]}" {rest}' if len(name) > limits.NAME else typed


def _with_its_kind_moved(typed: str) -> str:
    """With no name and values after it, the kind is the card's name."""
    if (level := _A_LEVEL_UP_AFTER_THE_NAME.fullmatch(typed)) and is_a_name(level[1]):
        return f"{level[1]}: {level[2]}"
    if (after := _KIND_AFTER_THE_NAME.fullmatch(typed)) and is_a_name(after[1]):
        return f"{after[1]}: {after[3]}" if after[2] else f"{after[1]}, {after[3]}"
    if (level := _A_LEVEL_UP.fullmatch(typed)) and is_a_name(level[2]):
        return f"{level[2]}: {level[1]}"
    if not (found := _KIND.fullmatch(typed)) or _begins_with_an_effect(found[2]):
        return typed
    name, details = name_and_details(_LEVEL_FIRST.sub(r"\2 \1", with_digits(found[2])), OPENERS)
    if not (name and details) or name.lower() == "level":
        return typed
    return f"{quoted(name)} {found[1]} {details}" if found[1] else found[2]


def _begins_with_an_effect(text: str) -> bool:
    return not applies_nothing(read(text)[:1])
