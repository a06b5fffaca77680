"""Reading what a card says. A sentence that is wholly understood becomes a step, and any other a reminder."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from referee.games.munchkin.cards import conditions
from referee.games.munchkin.cards.language import NotUnderstood
from referee.games.munchkin.cards.model import Do, Each, OnRoll, Say, Step, has_two_sides, is_sound
from referee.games.munchkin.cards.phrasing import TRAIT
from referee.games.munchkin.cards.sentences import Sentence, in_doubt, sentences_in

_AND_THEN = re.compile(r"(?:and |then |also,? )+")


class _Reading(NamedTuple):
    step: Step | None  # None for what isn't understood
    sentences: range


def read_prose(text: str) -> list[Step]:
    sentences = sentences_in(text)
    readings: list[_Reading] = []
    while (start := readings[-1].sentences.stop if readings else 0) < len(sentences):
        follows_a_plain_step = bool(readings) and isinstance(readings[-1].step, Do)
        reading = _read_from(sentences, start, follows_a_plain_step)
        readings.append(reading if _fits(reading.step, readings, sentences[:start]) else reading._replace(step=None))
    doubtful = in_doubt(sentences, [index for reading in readings if not reading.step for index in reading.sentences])
    steps: list[Step] = []
    for step, span in readings:
        if step and doubtful.isdisjoint(span):
            steps.append(step)
        else:
            steps += [Do((Say(sentences[index].words.replace(";", ",")),)) for index in span]
    return steps


def _fits(step: Step | None, earlier: list[_Reading], before: list[Sentence]) -> bool:
    """A text has room for one choice. And after "Elves…", "everyone else" is only whoever is no Elf."""
    if step and has_two_sides(step):
        return not any(reading.step and has_two_sides(reading.step) for reading in earlier)
    return not (isinstance(step, Each) and any(re.search(rf"\b{TRAIT}\b", sentence.tidy) for sentence in before))


def _read_from(sentences: list[Sentence], start: int, may_go_on: bool) -> _Reading:
    """The step that begins at this sentence, with those after it that belong to it."""
    text, end = sentences[start].tidy, start + 1
    if sentences[start].is_question:
        return _Reading(None, range(start, end))
    if may_go_on and (joined := _AND_THEN.match(text)):
        text = text[joined.end() :]
    following = [sentence.tidy for sentence in takewhile(lambda sentence: not sentence.is_question, sentences[end:])]
    if following and (pair := _attempt(conditions.contrast, text, following[0])):
        return _Reading(pair, range(start, end + 1))
    step = _attempt(conditions.sentence, text)
    for later in following:
        if not step or not (longer := _attempt(conditions.continued, step, later)):
            break
        step, end = longer, end + 1
    if isinstance(step, OnRoll):
        # Half a table of faces is no step: the player would see the die settle it, and skip the reminder.
        is_whole = not any(conditions.is_about_faces(sentence.tidy) for sentence in sentences[end:])
        harmful = tuple(faces for faces in step.ranges if faces.effects)
        step = OnRoll(harmful) if harmful and is_whole else None
    return _Reading(step, range(start, end))


def _attempt(reader: Callable[..., Step], *arguments: object) -> Step | None:
    with suppress(NotUnderstood):
        if is_sound(step := reader(*arguments)):
            return step
    return None
