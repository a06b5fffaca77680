"""An event card's whole text, read as steps: its sentences, with their conditions and choices."""

import re
from contextlib import suppress

from referee.common.errors import Invalid
from referee.games.walking_dead.event_steps import (
    IF_YOU_CAN,
    Choice,
    Say,
    Step,
    in_words,
    read_step,
    read_steps,
    recorded,
)
from referee.games.walking_dead.event_words import WHERE, doings_in, either_in
from referee.language import arguments as arg
from referee.language.names import fold

_A_STEP = re.compile(r"(?:walkers|deck|each|life|food|allies|ammo) \S* ?[-+0-9]")
_HEDGE = re.compile(r"\b(?:if|unless|otherwise|instead|or|may|either)\b", re.IGNORECASE)
_OTHERWISE = r"(?:otherwise|else|if not),?"
_IF_YOU_CANT = r"if you (?:can't|cannot|can not|have none|do not have any|don't have any),?"
_GOES_ON = re.compile(rf"[.;] +(?=(?:{_OTHERWISE}|{_IF_YOU_CANT}) )|(?<= die)\. +(?=[^.;!]* that m)", re.IGNORECASE)
_CONDITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<first>.+?), {_IF_YOU_CANT} (?P<second>.+)",
        rf"if (?P<condition>[^,:]+), (?:then )?(?P<first>.+?)(?:, {_OTHERWISE} (?P<second>.+))?",
        rf"(?P<first>.+?),? if (?P<condition>[^,:]+)(?:, {_OTHERWISE} (?P<second>.+))?",
        r"(?P<second>.+?),? unless (?P<condition>[^,:]+)",
    )
]
# A condition that is a deed, such as “unless you discard 1 food”, is one side of a choice.
_A_DEED = re.compile(r"\b(?:discard|spend|pay|lose|give|do|choose)s?\b(?! not)", re.IGNORECASE)
_EITHER = re.compile(r"(?:choose(?: one)?: )?(?:either )?(.+?),? or (.+)", re.IGNORECASE)


def steps_in(text: str) -> str:
    """As a move records them. A sentence that isn't understood is a reminder. If it has an “if” or an “or”, it may bear
    on the others, and so they all are."""
    sentences = _sentences(_GOES_ON.sub(", ", text.replace("’", "'")))
    read = [_sentence(sentence) for sentence in sentences]
    if any(steps is None and _HEDGE.search(sentence) for sentence, steps in zip(sentences, read, strict=True)):
        return recorded([Say(sentence) for sentence in _sentences(text)])
    return recorded([step for words, steps in zip(sentences, read, strict=True) for step in steps or [Say(words)]])


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in re.split(r"[;.!]", text) if sentence.strip()]


def _sentence(sentence: str) -> list[Step] | None:
    with suppress(Invalid):
        return [read_step(sentence)] if fold(sentence).startswith("say ") else [*doings_in(sentence)]
    for found in filter(None, (pattern.fullmatch(sentence) for pattern in _CONDITIONS)):
        with suppress(Invalid):
            return [_with_a_condition(**found.groupdict(""))]
    with suppress(Invalid):
        if either := _EITHER.fullmatch(sentence):
            return [Choice(*either_in(either[1], either[2]))]
    with suppress(Invalid):
        return [read_step(sentence)]
    return None


def _with_a_condition(condition: str = IF_YOU_CAN, first: str = "", second: str = "") -> Choice:
    """“There” is the place that the condition names."""
    named = re.findall(rf"\b(?:at|in|on) {WHERE}\b", fold(condition))
    there = f"at {named[0]}" if len(named) == 1 else "there"
    sides = [doings_in(re.sub(r"\bthere$", there, side)) if side else [] for side in (first, second)]
    if _A_DEED.search(condition):
        return Choice(*either_in(f"{condition} and {first}" if first else condition, second))
    if condition == IF_YOU_CAN and not all(do.is_the_players_own and not do.die for do in sides[0]):
        raise Invalid("The referee can't tell whether they can.")
    return Choice(sides[0], sides[1], condition)


class Steps(arg.Words):
    """`do="walkers food +3; life -1"`."""

    @property
    def notation(self) -> str:
        return f'{self.prefix}"STEP; STEP"'

    def understand(self, text: str) -> str:
        return recorded(read_steps(text))

    def spell(self, entered: str) -> str:
        """A form also takes the card's own words."""
        return super().spell(_as_steps(entered))

    def explain(self, entered: str) -> str:
        try:
            return f"Will apply: {in_words(read_steps(_as_steps(entered)))}."
        except Invalid:
            return ""


def _as_steps(entered: str) -> str:
    try:
        read_steps(entered)
    except Invalid:
        steps = steps_in(entered)
        is_a_slip = steps.startswith("say ") and _A_STEP.match(entered)
        return entered if is_a_slip else steps
    return entered
