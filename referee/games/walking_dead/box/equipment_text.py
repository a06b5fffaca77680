"""What is printed on a weapon or other equipment: `Ranged. Roll 2 dice. You may reroll a 1.`"""

import re
from itertools import compress
from typing import NamedTuple

from referee.cards.reading import with_digits
from referee.common.prose import counted
from referee.games.walking_dead.cards.equipment_words import DISCARD_TO, use_of
from referee.games.walking_dead.rules.heroes import NO_AMMO

_LABEL = "equipment|item|armou?r|gear|medical|medicine|tool"
_VALUES = {
    r"\b(?:(?:does not|doesn't|never) (?:use|need|cost|require)s?(?: any)?|(?:(?:use|need|cost|require)s )?no) ammo\b"
    r"(?: needed| required)?": NO_AMMO,
    r"\bto (?:the|your) (?:total|result|roll|damage)\b": "",
    r"\b(?:to|on) (?:all(?: of)? )?(?:every |each |any |your )?(melee|ranged) (?:attack|roll)s?(?: rolls?)?\b": r"\1",
    r"[.,](?!\S)|\b(?:comes|starts) with\b|\b(?:to|on) (?:every|each|all|any|your)(?: your)? (?:attack|roll)s?\b": "",
    r"(?<=[a-z])(?<!dice)(?=[+-][0-9])|(?<=d6)(?=[+-][0-9])|(?<=[0-9] dice)(?=[+-][0-9])": " ",  # as in 1d6+2
    r"\b(?:uses|spends?) 1 ammo(?: (?:per|each|for each|1) attack| to(?= roll))?": "",  # as every ranged weapon does
    rf"(?<=melee) weapon\b|(?<=ranged) weapon\b|^(?:weapon|{_LABEL})\b": "",
    r"\b(?:and )?adds? ([0-9]+)\b(?! di| ammo)": r"+\1",
    r"(?:\+|\badds? )([0-9]+) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) (?:extra|more|additional) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) ?(?:(?:attack|combat|red|black|white) )?(?:dice|die|d6?)\b": r"dice=\1",
    r"\b(?:holds |has |with )?([0-9]+) (?:ammo|shots?|bullets?|shells?|arrows?|bolts?)\b": r"ammo=\1",
}
_ONLY_VALUES = re.compile(rf"(?: *(?:melee|ranged|{NO_AMMO}|(?:dice|ammo)=[0-9]+|(?:dice)?[+-][0-9]+)(?!\S))* *")
_SPENDS_AMMO = re.compile(r"(?:uses|spends?) 1 ammo(?! to roll)", re.IGNORECASE)
_SHOOTS = re.compile(r"\bammo to roll\b", re.IGNORECASE)
_DICE = re.compile(r"(?:^(?:melee|ranged) +)?dice=[0-9]+")
_A_LIMIT = re.compile(
    r"\b(?:only|unless|except|but|not|if|when|while|until|once|next|after|before|during|per|against|discard|spend|costs?"
    r"|this (?:round|turn)|(?:at|in|on) the)\b|n['’]t\b",
    re.IGNORECASE,
)
_A_BONUS = re.compile(r"(?<!\S)(?:dice)?[+-][0-9]+")
_IS_KEPT = re.compile(
    r"\bto your (?:melee |ranged )?attacks(?:\.|$)|"
    rf"(?:^|\. )(?:{_LABEL})(?:\.|$)|\b{DISCARD_TO}|\bthis (?:item|equipment|weapon)\b"
    r"|(?:^|\. )(?:prevent|reduce|once per|while (?:equipped|you (?:have|carry|hold)))\b",
    re.IGNORECASE,
)


class Printed(NamedTuple):
    values: str  # as arguments
    reminder: str

    @property
    def reach(self) -> str:
        return next((word for word in self.values.lower().split() if word in ("melee", "ranged")), "")

    @property
    def has_dice(self) -> bool:
        return "dice=" in self.values.lower()


def as_arguments(values: str) -> str:
    values = counted(values).strip()
    for pattern, same in _VALUES.items():
        values = re.sub(pattern, same, values, flags=re.IGNORECASE)
    return values


def printed_in(values: str, said: str) -> Printed:
    """`values` came before any colon, so their first sentence is taken for values, whatever it holds. Any other counts
    if it is nothing else, and if it is a bonus, only while no other words may limit it."""
    sentences = [*_sentences(values), *_sentences(said)]
    read = [as_arguments(with_digits(f" {sentence}")) for sentence in sentences]
    are_values = [bool(_ONLY_VALUES.fullmatch(arguments.lower())) for arguments in read]
    if _sentences(values):
        are_values[0] = True
    if any("melee" in arguments.lower().split() for arguments in read):  # then ammo is no matter of course
        are_values = [
            fits and not _SPENDS_AMMO.match(counted(s)) for fits, s in zip(are_values, sentences, strict=True)
        ]
    if any(_A_LIMIT.search(s) for s, fits in zip(sentences, are_values, strict=True) if not fits):
        are_values = [fits and not _is_just_a_bonus(words) for fits, words in zip(are_values, read, strict=True)]
    reminders = [sentence for sentence, fits in zip(sentences, are_values, strict=True) if not fits]
    return _with_any_dice(Printed(" ".join(compress(read, are_values)), ". ".join(reminders)))


def _is_just_a_bonus(arguments: str) -> bool:
    return bool(_A_BONUS.search(arguments)) and "dice=" not in arguments


def _with_any_dice(printed: Printed) -> Printed:
    """A weapon's may be in a sentence that goes on, as in “Roll 2 dice and keep the highest”, if it names no others."""
    words = as_arguments(printed.reminder).lower().strip()
    found = _DICE.search(words) if printed.reach or _SHOOTS.search(printed.reminder) else _DICE.match(words)
    if printed.has_dice or not found or words.count("dice=") > 1:
        return printed
    return printed._replace(values=f"{printed.values} {found[0]}")


def sounds_like_equipment(said: str) -> bool:
    """Rather than like an event."""
    printed = printed_in("", said)
    if printed.values.split() == [printed.reach]:  # a weapon that lacks its dice
        return True
    if printed.has_dice:  # with no “melee” or “ranged”, “roll a die” is an event's
        return bool(printed.reach or _SHOOTS.search(said)) or not (printed.reminder or "roll" in said.lower())
    if _IS_KEPT.search(said) or use_of(said).cancels:
        return True
    return "+" in printed.values and "attack" in said.lower() and not printed.reminder


def _sentences(text: str) -> list[str]:
    return [
        sentence.strip() for sentence in re.split(r'[.!](?!\S)(?=(?:[^"]*"[^"]*")*[^"]*$)', text) if sentence.strip()
    ]
