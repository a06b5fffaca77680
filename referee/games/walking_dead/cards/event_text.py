"""An event card's whole text, read as steps: its sentences, with their conditions and choices."""

import re
from contextlib import suppress

from referee.common.errors import Invalid
from referee.games.walking_dead.cards.event_steps import (
    IF_THEY_CAN,
    IF_YOU_CAN,
    Choice,
    Say,
    Step,
    doings_of,
    read_step,
    recorded,
)
from referee.games.walking_dead.cards.event_words import WHERE, doings_in, either_in
from referee.games.walking_dead.state import PLACES
from referee.language.names import fold

_HEDGE = re.compile(
    r"\b(?:if|unless|otherwise|instead|or|may|either|choose|pick|following|roll|when|except|ignore|cancel\w*|prevent\w*"
    r"|(?:un)?affected|immune|exempt|safe|spared|appl(?:y|ies)|double[ds]?|at the (?:end|start|beginning))\b",
    re.IGNORECASE,
)
_A_LIST_OF_TWO = re.compile(r"(?!.* or )(?:choose|pick) one[.:] +([^.;!]+)[.;] +([^.;!]+)\.?", re.IGNORECASE)
_OTHERWISE = r"(?:otherwise|else|if not),?"
_CANT, _HAVE_NONE = "(?:can't|cannot|can not)", "(?:have none|do not have any|don't have any)"
_IF_YOU_CANT = rf"if you (?:{_CANT}|{_HAVE_NONE}),?"
_WHOEVER_CANT = rf"(?:(?:any|each|a) (?:hero|player)|anyone|those|heroes|players) (?:who|that) {_CANT}"
_GOES_ON = re.compile(
    rf"[.;] +(?=(?:{_OTHERWISE}|{_IF_YOU_CANT}|{_WHOEVER_CANT}) )|(?<= die)\. +(?=[^.;!]* that m)", re.IGNORECASE
)
_ONE_DEED = "(?:(?! and )[^,])+?"  # after two, it would be unclear how far back a condition reaches
_EACH_WHO_CAN = re.compile(rf"(?P<first>{_ONE_DEED}), {_WHOEVER_CANT},? (?P<second>{_ONE_DEED})", re.IGNORECASE)
_WHO_IS_THERE = re.compile(
    r"(?:there (?:is|are) )?(?:(?P<nobody>no (?:hero(?:es)?|one|players?)|nobody)"
    rf"|(?:an?|any) (?:hero(?:es)?|player)|anyone)(?: is| are)? (?:at|in|on) the (?P<place>{'|'.join(PLACES)})"
)
_CONDITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<first>.+?), if you {_CANT},? (?P<second>.+)",
        rf"(?P<first>\w+ (?:1|one|an?) \w+), if you {_HAVE_NONE},? (?P<second>.+)",
        rf"if (?P<condition>[^,:]+), (?:then )?(?P<first>.+?)(?:, {_OTHERWISE} (?P<second>.+))?",
        rf"(?P<first>{_ONE_DEED}),? if (?P<condition>[^,:]+)(?:, {_OTHERWISE} (?P<second>.+))?",
        rf"(?P<second>{_ONE_DEED}),? unless (?P<condition>[^,:]+)",
    )
]
# A condition that is a deed, such as “unless you discard 1 food”, is one side of a choice.
_A_DEED = re.compile(r"\b(?:discard|spend|pay|lose|give|do|choose)s?\b(?! not)", re.IGNORECASE)
# Said of several heroes or places, such a condition may hold for some and not for others.
_OF_EACH = re.compile(r"\b(?:they|them|their|he|she|his|her|its?|that|there(?! (?:is|are)))\b", re.IGNORECASE)
_EITHER = re.compile(r"(?:choose(?: one)?: )?(?:either )?([^,]+?),? or (.+)", re.IGNORECASE)


def steps_in(text: str) -> str:
    """As a move records them. A sentence that isn't understood is a reminder. If it has a condition, a limit, a
    choice or a roll, it may bear on the others, and so they all are. So they are if the card rolls twice."""
    listing = _A_LIST_OF_TWO.fullmatch(text.strip())
    sentences = _sentences(" or ".join(listing.groups()) if listing else _GOES_ON.sub(", ", text.replace("’", "'")))
    read = [(sentence, _sentence(sentence)) for sentence in sentences]
    steps = [step for sentence, understood in read for step in understood or [Say(sentence)]]
    is_in_doubt = any(understood is None and _HEDGE.search(sentence) for sentence, understood in read)
    if is_in_doubt or sum(bool(do.die) for do in doings_of(steps)) > 1:
        return recorded([Say(sentence) for sentence in _sentences(text)])
    return recorded(steps)


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in re.split(r"[;.!]", text) if sentence.strip()]


def _sentence(sentence: str) -> list[Step] | None:
    with suppress(Invalid):
        return [read_step(sentence)] if fold(sentence).startswith("say ") else [*doings_in(sentence)]
    with suppress(Invalid):
        if found := _EACH_WHO_CAN.fullmatch(sentence):
            return [_for_each_who_can(found["first"], found["second"])]
    for found in filter(None, (pattern.fullmatch(sentence) for pattern in _CONDITIONS)):
        with suppress(Invalid):
            return [_with_a_condition(**found.groupdict(""))]
    with suppress(Invalid):
        if either := _EITHER.fullmatch(sentence):
            return [Choice(*either_in(either[1], either[2]))]
    with suppress(Invalid):
        return [read_step(sentence)]
    return None


def _for_each_who_can(first: str, second: str) -> Choice:
    sides = doings_in(first), doings_in(f"each hero {second}")
    if not all(do.whom == "each" and not do.die for side in sides for do in side):
        raise Invalid("The referee can't tell who can.")
    return Choice(*sides, IF_THEY_CAN)


def _with_a_condition(condition: str = IF_YOU_CAN, first: str = "", second: str = "") -> Choice:
    """“There” is the place that the condition names."""
    named = re.findall(rf"\b(?:at|in|on) {WHERE}\b", fold(condition))
    there = f"at {named[0]}" if len(named) == 1 else "there"
    sides = [doings_in(re.sub(r"\bthere$", there, side)) if side else [] for side in (first, second)]
    if _A_DEED.search(condition):
        return Choice(*either_in(f"{condition} and {first}" if first else condition, second))
    if _OF_EACH.search(condition) and any(do.is_for_several for side in sides for do in side):
        raise Invalid("It may hold for some and not for others.")
    if condition == IF_YOU_CAN and not all(do.is_the_players_own and not do.die for do in sides[0]):
        raise Invalid("The referee can't tell whether they can.")
    if found := _WHO_IS_THERE.fullmatch(fold(condition)):
        condition = f"{'nobody' if found['nobody'] else 'a hero'} is at the {found['place']}"
    return Choice(sides[0], sides[1], condition)
