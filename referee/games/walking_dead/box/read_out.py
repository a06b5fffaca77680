"""A new card in one line, as it is read out: `Crossbow ranged 2 dice 3 ammo`, `Herd: add 3 walkers to the farm`."""

import re

from referee.cards.card import Card
from referee.cards.reading import is_a_name, with_a_colon, with_digits
from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.box.kinds import KINDS
from referee.games.walking_dead.event_text import steps_in
from referee.games.walking_dead.event_words import ALL_HEROES
from referee.games.walking_dead.heroes import NO_AMMO
from referee.games.walking_dead.state import HEROES, WalkingDeadTable
from referee.language.reader import QUOTE_IT, without_usage
from referee.language.words import quoted, split

_HOW = "A weapon goes like “Crossbow ranged 2 dice 3 ammo”. Other words follow a colon."
_VALUES = {
    r"\b(?:(?:does not|doesn't|never) (?:use|need|cost|require)s?(?: any)?|(?:(?:use|need|cost|require)s )?no) ammo\b"
    r"(?: needed| required)?": NO_AMMO,
    r"\bto (?:the|your) (?:total|result|roll|damage)\b": "",
    r"[.,](?!\S)|\b(?:comes|starts) with\b|\b(?:to|on) (?:every|each|all|any|your)(?: your)? (?:attack|roll)s?\b": "",
    r"(?<=[a-z])(?<!dice)(?=[+-][0-9])|(?<=d6)(?=[+-][0-9])|(?<=[0-9] dice)(?=[+-][0-9])": " ",  # as in 1d6+2
    r"\b(?:uses|spends?) 1 ammo(?: (?:per|each|for each|1) attack)?": "",  # as every ranged weapon does
    r"(?<=melee) weapon\b|(?<=ranged) weapon\b": "",
    r"\b(?:and )?adds? ([0-9]+)\b(?! di| ammo)": r"+\1",
    r"\+([0-9]+) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) ?(?:(?:attack|combat|red|black|white) )?(?:dice|die|d6?)\b": r"dice=\1",
    r"\b(?:holds |has |with )?([0-9]+) (?:ammo|shots?|bullets?|shells?|arrows?|bolts?)\b": r"ammo=\1",
}
_LEADER_ABILITY = re.compile(
    rf"(?:(?:when|while) (?:leading|(?:the )?leader),? |(?:as )?leader[:,]? )?(?:{ALL_HEROES} )?"
    r"(?:(?:gets?|adds?|has|have) )?(?:(?P<bonus>\+[0-9]+)|rolls? (?P<dice>[0-9]+) (?:extra|more) (?:die|dice))"
    r"(?: (?:to|on|in) (?:(?:all|every|each|their) )*(?:attack rolls?|attacks?|combat rolls?|combat))?\.?",
    re.IGNORECASE,
)
_TITLED = re.compile(r"^([^.!:0-9\"“„]*\w{3})[.!] +(?=[^\W\d]\S* \S)")  # a name, and a sentence
_A_WEAPON = re.compile(r"\b(?:melee|ranged)(?: weapon)?(?:[.,]| [0-9]| roll|$)", re.IGNORECASE)
_REACH = re.compile(r"melee|ranged", re.IGNORECASE)
_ONLY_VALUES = re.compile(
    r"(?=.*(?:melee|ranged|dice|die))(?:melee|ranged|dice|die|no-ammo|ammo|[-+=0-9,. ])+", re.IGNORECASE
)


def with_the_name_marked(typed: str) -> str:
    """A name ends at a full stop, or else where a sentence that is understood begins."""
    typed = with_digits(typed)
    if (titled := _TITLED.match(typed)) and is_a_name(titled[1]) and not _A_WEAPON.search(typed):
        return f"{titled[1]}: {typed[titled.end() :]}"
    return with_a_colon(typed, lambda rest: not steps_in(rest).startswith("say "))


def new_cards(name: str, details: str, table: WalkingDeadTable) -> list[Card]:
    """Raises `Invalid` if it could be no kind of card."""
    values, _, said = (part.strip() for part in details.partition(":"))
    if not values and _are_only_values(said):
        values, said = with_digits(f" {said}").replace(",", " ").rstrip("."), ""
    if not values and name.title() in HEROES and (ability := _LEADER_ABILITY.fullmatch(counted(said))):
        values, said = ability["bonus"] or f"+{ability['dice']} dice", ""
    values = _as_arguments(values)
    if name.title() in HEROES:
        name, kind, words = name.title(), "hero", f"{values} {quoted(said) if said else ''}"
    elif said and values:
        raise Invalid("Only an event or a hero has words after a colon. Give a weapon or an item just its numbers.")
    elif said:
        kind, words = "event", f"do={quoted(steps_in(said))}"
    elif "dice=" in values.lower() or _REACH.search(values):
        reach = "" if _REACH.search(values) else "ranged" if "ammo" in values else "melee"
        kind, words = "weapon", f"{values} {reach}"
    else:
        kind, words = "equipment", values
    try:
        return [Card(name, kind, KINDS[kind].read(split(words), table))]
    except Invalid as error:
        raise Invalid(f"{without_usage(str(error)).removesuffix(QUOTE_IT)} {_HOW}") from None


def _are_only_values(said: str) -> bool:
    """With no “melee” or “ranged”, a sentence such as “roll a die” is an event's."""
    arguments = _as_arguments(with_digits(f" {said}"))
    if re.fullmatch(r"(?: *(?:dice)?\+[0-9]+)+ *", arguments) and "attack" in said.lower():
        return True
    return bool(_ONLY_VALUES.fullmatch(arguments if _REACH.search(said) and "dice=" in arguments else said))


def _as_arguments(values: str) -> str:
    values = counted(values)
    for pattern, same in _VALUES.items():
        values = re.sub(pattern, same, values, flags=re.IGNORECASE)
    return values
