"""Where a Munchkin card's name begins and ends, in a line that is typed as it is read out."""

import re

from referee.cards.reading import is_a_name, name_and_details, with_a_colon, with_digits
from referee.games.munchkin.effects.model import is_reminder
from referee.games.munchkin.effects.phrasing import TRAITS
from referee.games.munchkin.effects.reading import read
from referee.language.words import quoted

_FULL_STOP = r"(?<=\w{4})\. (?=\S+ \S+ \S)"  # before three words or more, and not that of “Dr.”
_LEVEL_FIRST = re.compile(
    rf"^level ([0-9]+),? ([^\W\d].*?)(?=$|[:,]|{_FULL_STOP}| [0-9+-]| will not | won't | undead\b| bad stuff)",
    re.IGNORECASE,
)
_CURSE = re.compile(r"^curse(?:! *|: *(?=[^\W\d]))", re.IGNORECASE)
_KIND = re.compile(r"^(?:wandering monster[:,!]?|(?:monster|item|power|enhancer|one[- ]shot)[:!]) +", re.IGNORECASE)
_A_LEVEL_UP = re.compile(r'(go up a level)[:!] +([^\W\d][^:.,!"]*)[.!]?', re.IGNORECASE)
_A_NUMBER_IN_THE_NAME = re.compile(r'^(?!level )([^\W\d][^,:"]* [0-9]+), (?=level )', re.IGNORECASE)
_BAD_STUFF_SAID = re.compile(r'^([^:"]*[0-9][^:"]*\bbad stuff)(?: is|,| -)? (?=\w)', re.IGNORECASE)
_ABOUT_A_TRAIT = re.compile(rf"(?i:{TRAITS}) (?:lose|gain|go|discard) ")  # so the trait is no name
_TITLED = re.compile(rf'^([^.:0-9"“„]+){_FULL_STOP}')
_ENDS = "(?=[,.:]| [0-9+-])"  # so the word before is a value, and no part of a longer name
OPENERS = (
    "(?<!your )(?:head|foot)gear",
    "(?:power )?rank [0-9]+",
    "(?:use|play) during",
    "usable (?:by|once)",
    "(?-i:use once|once only|single[- ]use|no (?:bonus|value))",
    "(?-i:worth|costs?|gives(?: you)?|grants)(?: an?)? [+-]?[0-9]+",
    f"(?-i:[Oo]ne[- ]shot){_ENDS}",
    f"(?<=[,.] )(?-i:big|undead|armou?r|(?:one|two)[- ]hand(?:s|ed)?|curse|power|enhancer|item|monster){_ENDS}",
)


def with_the_name_marked(typed: str) -> str:
    """The Level is printed above a monster's name. A Curse may have no name but what it does."""
    typed, is_a_curse = _CURSE.subn("", _without_its_kind(typed))
    typed = _A_NUMBER_IN_THE_NAME.sub(r'"\1" ', typed)
    typed = _BAD_STUFF_SAID.sub(r"\1: ", with_digits(typed))
    typed = typed if is_a_curse else _LEVEL_FIRST.sub(r"\2 \1", typed)
    if is_a_curse and ":" not in typed and _begins_with_an_effect(typed):
        return f"{quoted(typed.rstrip('.!'))}: {typed}"
    typed = typed if _ABOUT_A_TRAIT.match(typed) else with_a_colon(typed, _begins_with_an_effect)
    has_values = not is_a_curse and name_and_details(typed, OPENERS)[1]
    return typed if has_values or ":" in typed else _TITLED.sub(r"\1: ", typed)


def _without_its_kind(typed: str) -> str:
    """What is printed above a name is read out first. With no name after it, it is the name."""
    if (level := _A_LEVEL_UP.fullmatch(typed)) and is_a_name(level[2]):
        return f"{level[2]}: {level[1]}"
    rest = _KIND.sub("", typed)
    has_name_and_values = all(name_and_details(_LEVEL_FIRST.sub(r"\2 \1", with_digits(rest)), OPENERS))
    return rest if has_name_and_values and not _begins_with_an_effect(rest) else typed


def _begins_with_an_effect(text: str) -> bool:
    return not all(map(is_reminder, read(text)[:1]))
