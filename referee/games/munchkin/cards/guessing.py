"""What a sentence with flavour in it probably does. It is only ever offered, for the table to confirm."""

import re
from contextlib import suppress

from referee.games.munchkin.cards.language import NotUnderstood
from referee.games.munchkin.cards.model import Do, Step, counts_by_die, is_sound, reminders_in
from referee.games.munchkin.cards.phrasing import TRAIT, read_effects, tidied

_A_CONDITION = re.compile(
    r"\b(?:if|unless|when(?:ever)?|while|without|or|may|might|not?|never|instead|only|each|every|roll|else"
    r"|otherwise|except|until|helpers?|neighbou?rs?|friends?|left|right|loses|gains|goes|discards|dies"
    rf"|players?|(?:any|every|some)(?:one|body)|{TRAIT})\b|n't\b"
)
_A_JOKE = re.compile(
    r"\w \((?:not really|figuratively|just kidding|on the inside)\)$", re.IGNORECASE
)  # in that sentence
_A_JOINT = r",? (?:and|so) (?=you )|[,:;] (?:and |so )?| - "
_AND_A_BITE = re.compile(r",? and (?:you )?(?:get|are) bitten$|^(?:you )?(?:get|are) bitten,? and ")
_TAKES = re.compile(r"^(?:he|she|it|they) (?:steal|eat|take|grab|chew|destroy|ruin)s? (?:up )?(?=your |an? |[0-9] )")


def guessed(reminders: list[Step]) -> list[Step]:
    """“He stamps on you, lose a level” is `lose 1 level`. Empty if any of the words could be a condition, or mean
    somebody else."""
    sentences = [tidied(words) for words in reminders_in(reminders) if not _A_JOKE.search(words)]
    if any(map(_A_CONDITION.search, sentences)):
        return []
    return [step for step in map(_effect_at_the_end, sentences) if step]


def _effect_at_the_end(sentence: str) -> Step | None:
    sentence = _AND_A_BITE.sub("", sentence)
    joints = re.finditer(_A_JOINT + ("| and " if sentence.startswith("you ") else ""), sentence)
    for start in (0, *(joint.end() for joint in joints)):
        with suppress(NotUnderstood):
            step = Do(read_effects(_TAKES.sub("lose ", sentence[start:])))
            if is_sound(step) and not any(map(counts_by_die, step.effects)):
                return step
    return None
