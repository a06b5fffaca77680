"""A new card in one line, as it is read out: `Crossbow ranged 2 dice 3 ammo`, `Herd: add 3 walkers to the farm`."""

import re

from referee.cards.card import Card
from referee.cards.reading import is_a_name, with_a_colon, with_digits
from referee.common.errors import Invalid
from referee.common.prose import counted
from referee.games.walking_dead.box.equipment_text import Printed, as_arguments, printed_in, sounds_like_equipment
from referee.games.walking_dead.box.kinds import KINDS
from referee.games.walking_dead.cards.equipment_words import use_of
from referee.games.walking_dead.cards.event_steps import doings_of, read_steps
from referee.games.walking_dead.cards.event_text import steps_in
from referee.games.walking_dead.cards.event_words import ALL_HEROES
from referee.games.walking_dead.state import HEROES, WalkingDeadTable
from referee.language.reader import QUOTE_IT, without_usage
from referee.language.words import quoted, split

_HOW = "A weapon goes like “Crossbow ranged 2 dice 3 ammo”. Other words follow a colon."
_LEADER_ABILITY = re.compile(
    rf"(?:(?:when|while) (?:leading|(?:the )?leader),? |(?:as )?leader[:,]? )?(?:{ALL_HEROES} )?"
    r"(?:(?:gets?|adds?|has|have) )?(?:(?P<bonus>\+[0-9]+)|rolls? (?P<dice>[0-9]+) (?:extra|more) (?:die|dice))"
    r"(?: (?:to|on|in) (?:(?:all|every|each|their) )*(?:attack rolls?|attacks?|combat rolls?|combat))?\.?",
    re.IGNORECASE,
)
_TITLED = re.compile(r"^([^.!:0-9\"“„]*\w{3})[.!] +(?=[^\W\d]\S* \S)")  # a name, and a sentence
_A_WEAPON = re.compile(r"\b(?:melee|ranged)(?: weapon)?(?:[.,]| [0-9]| roll|$)", re.IGNORECASE)
_REACH_IN_BRACKETS = re.compile(r" ?\(((?:melee|ranged)(?: weapon)?)\)[.,:]?", re.IGNORECASE)
_LABELLED = re.compile(r"\b(ammo|dice): ?([0-9]+)", re.IGNORECASE)


def with_the_name_marked(typed: str) -> str:
    """A name ends at a full stop, or else where a sentence that is understood begins."""
    typed = with_digits(_LABELLED.sub(r"\2 \1", _REACH_IN_BRACKETS.sub(r" \1.", typed)))
    if (titled := _TITLED.match(typed)) and is_a_name(titled[1]) and not _A_WEAPON.search(typed):
        return f"{titled[1]}: {typed[titled.end() :]}"
    return with_a_colon(typed, lambda rest: not steps_in(rest).startswith("say "))


def new_cards(name: str, details: str, table: WalkingDeadTable) -> list[Card]:
    """The likeliest first. Raises `Invalid` if it could be no kind of card."""
    values, _, said = (part.strip() for part in details.partition(":"))
    if name.title() in HEROES:
        name, readings = name.title(), [("hero", _a_heros(values, said))]
    elif values:
        readings = [_as_equipment(printed_in(values, said))]
    else:
        readings = _of_words_alone(said) if said else [("equipment", "")]
    cards, errors = [], []
    for kind, words in readings:
        try:
            cards.append(Card(name, kind, KINDS[kind].read(split(words), table)))
        except Invalid as error:
            errors.append(without_usage(str(error)).removesuffix(QUOTE_IT))
    if not cards:
        raise Invalid(f"{errors[0]} {_HOW}")
    return cards


def _of_words_alone(said: str) -> list[tuple[str, str]]:
    """They could be an event's or equipment's, unless they plainly do what only one of those does."""
    steps, printed = steps_in(said), printed_in("", said)
    event, equipment = ("event", f"do={quoted(steps)}"), _as_equipment(printed)
    is_kept, acts = sounds_like_equipment(said), any(doings_of(read_steps(steps)))
    if is_kept and equipment[0] == "weapon":
        return [equipment]
    if (is_kept and not acts) or use_of(said).heals:
        return [equipment, event]
    return [event] if acts and not is_kept else [event, equipment]


def _a_heros(values: str, said: str) -> str:
    if not values and (ability := _LEADER_ABILITY.fullmatch(counted(said))):
        return ability["bonus"] or f"dice+{ability['dice']}"
    if not values and re.fullmatch(r"(?: *(?:dice)?[+-][0-9]+)+ *", numbers := as_arguments(said)):
        return numbers
    return f"{as_arguments(values)} {quoted(said) if said else ''}"


def _as_equipment(printed: Printed) -> tuple[str, str]:
    """Its kind, and its arguments. “+1 ranged”, with no dice, adds to ranged attacks."""
    words = f"{printed.values} text={quoted(printed.reminder)}" if printed.reminder else printed.values
    if printed.has_dice:
        return "weapon", words if printed.reach else f"{words} {'ranged' if 'ammo' in words.lower() else 'melee'}"
    return "weapon" if printed.reach and not re.search(r"[+-][0-9]", printed.values) else "equipment", words
