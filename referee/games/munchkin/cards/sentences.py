"""A card's text as sentences, and which of them can't be trusted by themselves.

"Lose two Levels." is clear, but not beside "Elves lose fewer." So a sentence that wasn't understood is searched for
signs that it bears on its neighbours. A false alarm only turns an effect into a reminder.
"""

import re
from typing import NamedTuple

from referee.games.munchkin.cards.language import END_MARKS
from referee.games.munchkin.cards.phrasing import TRAIT, tidied


def _any_of(*words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words)})\b")


def _opening(*words: str) -> re.Pattern[str]:
    return re.compile(rf"^\W*(?:{'|'.join(words)})\b")


_SENTENCE = re.compile(rf"""([^{END_MARKS}]+)([{END_MARKS}]*)(["”’')\]]*(?=\s|$))?""")
_A_TRAIT = _any_of(TRAIT, "zombies?", "half-?breeds?", r"non-\w+")
_SOMEONE_ELSE = _any_of(
    "players?|neighbou?rs?|opponents?|friends?|helpers?|whoever|some(?:one|body)|any(?:one|body)|the table|victims?"
)
_OF_THE_GAME = _any_of(
    "levels?|items?|headgear|armor|footgear|cards?|class|race|mojo|powers?|gold|treasures?|monsters?|weapons?",
    "curse|bad stuff|turn|combat|round|roll|effect|penalty|bonus|wearing|worn|carr(?:y|ying|ied)|in (?:use|play)",
    r"loss(?:es)?|loses?|lost|losing|discard\w*|die|dies|dead|death|pay",
)
_AN_EXCEPTION = _any_of(
    r"instead|only|just [0-9]|unless|except|rather|in (?:its |their )?place|replac\w+|otherwise|make (?:that|it)",
    "no effect|nothing|appl(?:y|ies)",
    r"immune|exempt|unaffected|spare[ds]?|safe|save[ds]?|surviv\w+|ignor\w+|skip|keeps?|avoid|prevent|protect\w*",
    r"cancel\w*|negate|undo|doubl\w+|twice|tripl\w+|halve[ds]?|half|fewer|less|reduce[ds]?|minus|minimum|maximum|below",
    r"may|can|cannot|can't|never|not|\w+n't|counts?|at random|randomly",
    r"regain|restored|returns?|temporar\w+|until|back",
)
_WAIVES = _any_of(
    "instead|unless|(?:ignore|skip|disregard|double|cancel) (?:this|that|it)|at random|randomly",
    "(?:is|are|stays?) (?:safe|exempt|immune|unaffected|protected|spared|excluded)|(?:do|does)(?: not|n't) count",
    "only (?:happens|counts|works|lasts|holds|affects|if|when)|(?:happens|counts|works|lasts|holds) only",
    r"(?:may|can|get to|but) keep|(?:keep|carry on|continue) playing|(?:not|\w+n't) (?:affected|included|harmed|lost)",
    "wears? off|expires?|(?:lasts|ends|goes away) (?:for|after|until|when|at)|not really|on the inside|figuratively",
)
_LOOKS_AHEAD = _any_of("what happens (?:if|when)|the following|as follows|(?:pass|give|hand) this|new owner")
_POINTS_BACK = _any_of("it|them|they|which|th(?:is|at|ese|ose)")
_CHOOSES = _any_of(r"choos\w+|chosen|choice|picks?|decides?|selects?")
_TAKES_A_PICK = re.compile(
    r"(?:the )?player (?:to|on) your (?:left|right) (?:takes|gets) (?:1|an?) (?:item|card) of (?:his|her|their) choice"
)
_A_POSSESSION = _any_of("items?|cards?|headgear|armor|footgear|weapons?|gold|hands?")
_ADDS = _any_of("also|another|extra|additional|as well|too")
_HAS_AN_EFFECT = _any_of("loses?|discards?|gains?|draws?|gives?|die")
_A_CONDITION = _opening("if|when|whenever|unless|should|on an?|next time|at the|after|before|until|while|each time")
_GOES_ON = _opening(
    "unless|except|instead|or|but (?:only|not|if)|only (?:if|when)|not (?:if|when)|for (?:each|every)|per|provided",
    "as long as|until|alternatively|just kidding|make (?:that|it)|do (?:this|that|it)|repeat|otherwise|failing",
    "if (?:so|not|none|you (?:have no|have none|don't|do not|can't|cannot|are not|aren't|lack|refuse))",
    "(?:it|they|these|those|both|each|1)(?: of (?:them|these|those))? (?:must|has to|have to|should|needs? to)",
    "must be|no more than|up to|the (?:cheapest|biggest|best|worst|most|least|highest|lowest)",
)
_SAYS_HOW_LONG = _opening("(?:this|that|it)(?: curse| effect)? (?:lasts|wears off)")
_HANDS_OVER = _opening("(?:you )?(?:must |may )?(?:choose|pick|flip|toss|name|select|decide|roll|throw|guess|either)")
_ASKS_THE_PLAYER = _opening(
    "(?:are|do|did|have|can|were|will|would)(?:n't)? you(?! ever)|got|no|not|none|wearing|heads|tails|can't|don't"
)


class Sentence(NamedTuple):
    words: str  # as printed, without its end mark
    tidy: str
    mark: str

    def has(self, *patterns: re.Pattern[str]) -> bool:
        return any(pattern.search(self.tidy) for pattern in patterns)

    @property
    def is_question(self) -> bool:
        return "?" in self.mark

    @property
    def is_about_the_game(self) -> bool:
        return self.has(_OF_THE_GAME, _A_TRAIT, _SOMEONE_ELSE)


def sentences_in(text: str) -> list[Sentence]:
    found = []
    for words, mark, closing in _SENTENCE.findall(text.replace("…", "...")):
        if any(character.isalnum() for character in words):
            words = " ".join(f"{words.strip()}{closing}".split())
            found.append(Sentence(words, tidied(words), mark))
    return found


def in_doubt(sentences: list[Sentence], unread: list[int]) -> set[int]:
    """The sentences that may hang on one that is `unread`, or be changed by it."""
    doubtful: set[int] = set()
    for index in unread:
        sentence = sentences[index]
        if _only_takes_its_own(sentence, [*sentences[:index], *sentences[index + 1 :]]):
            continue
        if _changes_what_came_before(sentence):
            doubtful |= set(range(index))
        if index and _breaks_off(sentences[index - 1], sentence):
            doubtful.add(index - 1)
        if _governs_what_follows(sentence):
            doubtful |= set(range(index + 1, len(sentences)))
    return doubtful


def _only_takes_its_own(sentence: Sentence, others: list[Sentence]) -> bool:
    """“The player to your left takes an Item of his choice” changes nothing about a lost Level or Class."""
    return bool(_TAKES_A_PICK.fullmatch(sentence.tidy)) and not any(other.has(_A_POSSESSION) for other in others)


def _changes_what_came_before(sentence: Sentence) -> bool:
    if sentence.has(_GOES_ON, _WAIVES):
        return True
    if sentence.is_question:
        return sentence.is_about_the_game or sentence.has(_ASKS_THE_PLAYER)
    if sentence.has(_A_CONDITION) and ("," not in sentence.tidy or not sentence.has(_HAS_AN_EFFECT)):
        return True
    if sentence.has(_A_TRAIT) and not sentence.has(_ADDS):
        return True
    if sentence.has(_SOMEONE_ELSE) and sentence.has(_POINTS_BACK, _CHOOSES):
        return True
    return sentence.is_about_the_game and sentence.has(_AN_EXCEPTION)


def _breaks_off(before: Sentence, sentence: Sentence) -> bool:
    """Whether the mark between them ended nothing: `Lose a Level... or so.`, or the point in `1.5`."""
    trails_on = len(before.mark) > 1 and "." in before.mark
    return trails_on or (before.words[-1].isdigit() and sentence.words[0].isdigit())


def _governs_what_follows(sentence: Sentence) -> bool:
    if sentence.is_question:
        return sentence.is_about_the_game or sentence.has(_ASKS_THE_PLAYER)
    if sentence.has(_A_CONDITION):
        return not sentence.has(_HAS_AN_EFFECT) or sentence.has(_AN_EXCEPTION)
    if sentence.has(_HANDS_OVER, _LOOKS_AHEAD) or (":" in sentence.tidy and sentence.is_about_the_game):
        return True
    if sentence.has(_SOMEONE_ELSE) and sentence.has(_CHOOSES):
        return True
    return sentence.is_about_the_game and sentence.has(_AN_EXCEPTION)


def leans_on_a_neighbour(sentences: list[Sentence], index: int, unread: set[int]) -> bool:
    """For a monster's standing traits, which other sentences seldom touch: only an unread neighbour that plainly
    goes on from this sentence, or leads up to it."""
    if index + 1 in unread and (
        sentences[index + 1].has(_GOES_ON, _SAYS_HOW_LONG) or _breaks_off(sentences[index], sentences[index + 1])
    ):
        return True
    if index - 1 not in unread:
        return False
    before = sentences[index - 1]
    is_open_condition = before.has(_A_CONDITION) and "," not in before.tidy
    return is_open_condition or before.has(_HANDS_OVER) or (before.is_question and before.has(_ASKS_THE_PLAYER))
