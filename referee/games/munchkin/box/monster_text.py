"""What a monster's printed text surely states, as the arguments of `fight`."""

import re

from referee.games.munchkin.cards.phrasing import AGAINST, TRAITS, traits_in, without_dot_in_vs
from referee.games.munchkin.cards.sentences import leans_on_a_neighbour, sentences_in

_IT = r"(?:(?:it|he|she|they|this monster) )?"
_AMOUNT = r"([+-]) ?([0-9]{1,3})"
_VERSUS = re.compile(
    rf"{_IT}(?:(?:gets?|has|have|is|are|fights?)(?: at| an?)? )?{_AMOUNT}(?: bonus)? {AGAINST} ({TRAITS})"
)
_NEXT_MODIFIER = re.compile(r"(?:,? and|,? but|[,;]) (?=[+-] ?[0-9])|; ")
_RUN = re.compile(rf"(?:you (?:have|get|are at) )?{_AMOUNT} (?:to|on|when) (?:run(?:ning)? away|escape)(?: rolls?)?")
_WHOM = r"(?:any(?:one|body)|(?:any )?(?:players?|characters?|munchkins?))"
_SPARES = re.compile(
    rf"{_IT}(?:will not|won't|does not|doesn't|never) (?:pursue|chase)s? (?:{_WHOM} )?(?:of |at |who is )?"
    r"(?:level (?P<most>[0-9]{1,2}) (?:or|and) (?:below|lower|less|under)|(?:below|under) level (?P<over>[1-9][0-9]?))"
)
_FIGHT_WITH = r"(?:you )?(?:must )?fight (?:it )?with"
_FLAGS = {
    "undead": rf"{_IT}(?:is |are |counts as )?(?:an )?undead(?: monster)?",
    "escape=never": rf"{_IT}(?:cannot|can't) be escaped|you (?:cannot|can't) (?:escape|run away)|escape is impossible",
    "escape=always": r"escape is automatic|you (?:automatically escape|(?:can )?(?:escape|run away) automatically)",
    "alone": rf"(?:no 1|nobody) (?:can|may) help(?: you)?|{_IT}must be fought alone|you must fight (?:it )?alone",
    "level-only": rf"{_FIGHT_WITH} (?:your level (?:only|alone)|only your level)(?:, no (?:items or )?bonuses)?"
    r"|only your level counts(?: against it)?",
    "no-level": rf"{_FIGHT_WITH} your bonuses (?:only|alone)|your level (?:does not|doesn't) count(?: against it)?",
}
BAD_STUFF = re.compile(r"\bbad stuff ?: ?", re.IGNORECASE)


def stated_in(text: str) -> list[str]:
    sentences = sentences_in(without_dot_in_vs(text))
    read = [None if sentence.is_question else _sentence(sentence.tidy) for sentence in sentences]
    unread = {index for index, words in enumerate(read) if not words}
    sure = [words for index, words in enumerate(read) if words and not leans_on_a_neighbour(sentences, index, unread)]
    words = list(dict.fromkeys(word for words in sure for word in words))
    subjects = [re.sub(r"[+-][0-9]+$|=.*", "", word) for word in words]
    return [word for word, subject in zip(words, subjects, strict=True) if subjects.count(subject) == 1]


def _sentence(text: str) -> list[str] | None:
    words = [_clause(clause) for clause in _NEXT_MODIFIER.split(text)]
    return words if all(words) else None


def _clause(text: str) -> str:
    if found := _VERSUS.fullmatch(text):
        traits = (f'"{trait}"' for trait in traits_in(found[3]))
        return f"{'/'.join(traits)}{found[1]}{found[2]}"
    if found := _RUN.fullmatch(text):
        return f"run{found[1]}{found[2]}"
    if found := _SPARES.fullmatch(text):
        return f"spares={found['most'] or int(found['over']) - 1}"
    return next((word for word, pattern in _FLAGS.items() if re.fullmatch(pattern, text)), "")
