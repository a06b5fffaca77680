"""What is printed on a weapon or other equipment: `Ranged. Roll 2 dice. You may reroll a 1.`"""

import re
from typing import NamedTuple

from referee.cards.reading import with_digits
from referee.common.prose import counted
from referee.games.walking_dead.heroes import NO_AMMO

_VALUES = {
    r"\b(?:(?:does not|doesn't|never) (?:use|need|cost|require)s?(?: any)?|(?:(?:use|need|cost|require)s )?no) ammo\b"
    r"(?: needed| required)?": NO_AMMO,
    r"\bto (?:the|your) (?:total|result|roll|damage)\b": "",
    r"\b(?:to|on) (?:all(?: of)? )?(?:every |each |any |your )?(melee|ranged) (?:attack|roll)s?(?: rolls?)?\b": r"\1",
    r"[.,](?!\S)|\b(?:comes|starts) with\b|\b(?:to|on) (?:every|each|all|any|your)(?: your)? (?:attack|roll)s?\b": "",
    r"(?<=[a-z])(?<!dice)(?=[+-][0-9])|(?<=d6)(?=[+-][0-9])|(?<=[0-9] dice)(?=[+-][0-9])": " ",  # as in 1d6+2
    r"\b(?:uses|spends?) 1 ammo(?: (?:per|each|for each|1) attack)?": "",  # as every ranged weapon does
    r"(?<=melee) weapon\b|(?<=ranged) weapon\b|^(?:weapon|equipment|item)\b": "",
    r"\b(?:and )?adds? ([0-9]+)\b(?! di| ammo)": r"+\1",
    r"(?:\+|\badds? )([0-9]+) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) (?:extra|more|additional) (?:dice|die)\b": r"dice+\1",
    r"\b(?:rolls? )?([0-9]+) ?(?:(?:attack|combat|red|black|white) )?(?:dice|die|d6?)\b": r"dice=\1",
    r"\b(?:holds |has |with )?([0-9]+) (?:ammo|shots?|bullets?|shells?|arrows?|bolts?)\b": r"ammo=\1",
}
_ONLY_VALUES = re.compile(rf"(?: *(?:melee|ranged|{NO_AMMO}|(?:dice|ammo)=[0-9]+|(?:dice)?[+-][0-9]+)(?!\S))* *")
_OPENS_A_WEAPON = re.compile(r"(?: *(?:melee|ranged|dice=[0-9]+)(?!\S))+")
_A_LIMIT = re.compile(r"(?:this )?(?:works |counts )?(?:only|unless|except|but|not)\b", re.IGNORECASE)
_A_BONUS = re.compile(r"(?<!\S)(?:dice)?[+-][0-9]+")
_IS_KEPT = re.compile(
    r"\bto your (?:melee |ranged )?attacks(?:\.|$)|"
    r"(?:^|\. )(?:equipment|item)\b|\bdiscard (?:this (?:card )?|it )?to\b|\bthis (?:item|equipment|weapon)\b"
    r"|(?:^|\. )(?:prevent|once per|while (?:equipped|you (?:have|carry|hold)))\b",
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
    if it is nothing else. Of one that goes on, as in “Roll 2 dice and keep the highest”, only what a weapon still lacks
    does."""
    first, *later = _sentences(values) or [""]
    found, reminders = [as_arguments(first)], []
    for sentence in (*later, *_sentences(said)):
        arguments = as_arguments(with_digits(f" {sentence}")).lower()
        if _ONLY_VALUES.fullmatch(arguments):
            found.append(arguments)
        else:
            reminders.append((sentence, _OPENS_A_WEAPON.match(arguments)))
    lacking = next((opening[0] for _, opening in reminders if opening and "dice=" in opening[0]), "")
    so_far = Printed(" ".join(found), ". ".join(sentence for sentence, _ in reminders))
    if any(_A_LIMIT.match(sentence) for sentence, _ in reminders):  # so a bonus may not always count
        so_far = Printed(_A_BONUS.sub("", so_far.values), ". ".join([*_sentences(values), *_sentences(said)]))
    return so_far if so_far.has_dice else so_far._replace(values=f"{so_far.values} {lacking}")


def sounds_like_equipment(said: str) -> bool:
    """Rather than like an event."""
    printed = printed_in("", said)
    if printed.has_dice:  # with no “melee” or “ranged”, “roll a die” is an event's
        return bool(printed.reach) or not (printed.reminder or "roll" in said.lower())
    return bool(_IS_KEPT.search(said)) or ("+" in printed.values and "attack" in said.lower() and not printed.reminder)


def _sentences(text: str) -> list[str]:
    return [
        sentence.strip() for sentence in re.split(r'[.!](?!\S)(?=(?:[^"]*"[^"]*")*[^"]*$)', text) if sentence.strip()
    ]
