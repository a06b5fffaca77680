"""A Race, a Class or a Mojo on the card line, as in “Gnoll. Race. You smell.” or “gnoll race”."""

import re
from typing import NamedTuple

from referee.cards.reading import is_a_name
from referee.games.munchkin.cards.phrasing import TRAIT, asks_for_something, traits_in
from referee.games.munchkin.rules.in_play.character_cards import names_of
from referee.language.names import fold, matches, near

_NAME = r"(?!curse\b|change\b)([^\W\d][^.,:!0-9]*)"  # a Curse is often about a Race, and named for that
_LINE = re.compile(rf"{_NAME}(?:[.,:] (race|class|mojo)(?:[.,:]|$)| (race|class|mojo)$)", re.IGNORECASE)
_KIND_FIRST = re.compile(r"^(race|class|mojo)[:!] +([^.,:!]+)", re.IGNORECASE)
_KIND_AND_WORDS = re.compile(r"(?<=zombie) mojo(?=[.,:])", re.IGNORECASE)
_A_SLIP = 80  # percent of likeness


class CharacterLine(NamedTuple):
    name: str
    kind: str  # blank if the game knows the name, and so its kind


def character_in(typed: str) -> CharacterLine | None:
    found = _LINE.match(_KIND_AND_WORDS.sub(". Mojo", _KIND_FIRST.sub(r"\2. \1", typed.strip())))
    if not found or not is_a_name(found[1]) or asks_for_something(found[1]):
        return None
    if known := _known_as(fold(found[1]).strip()):
        return CharacterLine(known, "")
    kind = (found[2] or found[3]).lower()
    return None if kind == "mojo" else CharacterLine(found[1].strip(), kind)  # the game has no other Mojos


def _known_as(name: str) -> str:
    """A plural, a beginning or a slip must not make a second card that has no abilities."""
    names = [*names_of("race"), *names_of("class"), *names_of("mojo")]
    name = traits_in(name)[0] if re.fullmatch(TRAIT, name) else name
    if name.startswith("super ") or matches(name, ((own, own) for own in names)):
        return name
    return next(iter(near(name, names, _A_SLIP)), "")
