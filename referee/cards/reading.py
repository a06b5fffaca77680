"""Where a card's name ends, in a line that is typed as the card is read out."""

import re
from collections.abc import Callable, Sequence

from referee.common.prose import in_digits

_SMALL_WORDS = ("a", "an", "and", "for", "in", "of", "on", "the", "to", "with")
_QUOTED = re.compile(r'["“„]([^"“”„]*)["“”]?(.*)')
_DETAILS = re.compile(r":|\s(?=[-+−]?[0-9]|[-+−]$|x2\b|level [0-9]|\S+=|\S*[a-z][-+][0-9])", re.IGNORECASE)
_LEAST_WORDS = 3  # of a sentence. “Level 6” and “Ammo 3” are values.
_MOST_WORDS = 3  # of a name that no capitals set off
_OF_A_CLAUSE = re.compile(
    r"\b(?:if|unless|when|while|until|after|before|during|per|or|then|else|only|next"
    r"|you|your|may|must|can|cannot|not|never|who|all|each|every|any"
    r"|other|people|(?:any|every|some|no)(?:one|body)|player|hero|leader|discard|lose|roll|pay|draw|choose)\b|n['’]t\b",
    re.IGNORECASE,
)
_DASHES = "-–—"
_PARTS = re.compile(r'(["“„][^"“”„]*["“”]?|)([^:"“„]*)(.*)', re.DOTALL)
# With capitals, as in “Sword Plus One”, they are part of a name.
_SPOKEN = re.compile(r"(?:(?<=\s)(?i:plus|minus|rank)|\b(?i:level)) [a-z]+\b")
_SIGN = re.compile(r"(?<=\s)(plus|minus) ?(?=[0-9])", re.IGNORECASE)
_HUNDREDS = re.compile(
    r"\b(?:([a-z]+|[0-9]) thousand(?: and)? )?(?:([a-z]+|[0-9]) hundred )?(?<=d )(?=gold(?: pieces)?(?:[,.]|$))"
)
_REWARD = re.compile(r"\w+ (?:treasures?|levels)\b", re.IGNORECASE)


def name_and_details(typed: str, openers: Sequence[str]) -> tuple[str, str]:
    """The name ends at the first number, sign, colon or pattern of `openers`, unless it is in quotes."""
    if quoted := _QUOTED.fullmatch(typed):
        return quoted[1].strip(), quoted[2].strip()
    patterns = [_DETAILS, *(re.compile(rf"\s{opener}\b", re.IGNORECASE) for opener in openers)]
    end = min((found.start() for pattern in patterns if (found := pattern.search(typed))), default=len(typed))
    name, details = " ".join(typed[:end].split()), typed[end:].strip()
    return name.rstrip(f",. {_DASHES}" if details else ","), details


def with_digits(typed: str) -> str:
    """Values are spoken as words, “lvl three, plus two”. What is in quotes or follows a colon stays as it is."""
    name, values, rest = map(str, _PARTS.findall(typed)[0])
    values = re.sub(r"\blvl?\.? ?(?=[0-9])|\blvl ", "level ", values, flags=re.IGNORECASE)
    values = _HUNDREDS.sub(_as_a_price, values)
    values = _SPOKEN.sub(lambda found: in_digits(found[0]), values)
    values = _SIGN.sub(lambda found: "+" if found[1].lower() == "plus" else "-", values)
    title, *numbers = re.split(r"(?=[0-9])", values, maxsplit=1)
    return name + title + _REWARD.sub(lambda found: in_digits(found[0]), "".join(numbers)) + rest


def _as_a_price(found: re.Match[str]) -> str:
    """`a thousand two hundred gold`"""
    thousands, hundreds = ("1" if word == "a" else in_digits(word) for word in found.groups("0"))
    is_a_number = bool(found[0]) and thousands.isdigit() and hundreds.isdigit()
    return f"{1000 * int(thousands) + 100 * int(hundreds)} " if is_a_number else found[0]


def with_a_colon(typed: str, is_understood: Callable[[str], bool]) -> str:
    """Nobody reads a colon out. One is put where a name gives way to a sentence that is understood."""
    words = [] if ":" in typed else typed.split()
    for end in range(1, len(words) - _LEAST_WORDS + 1):
        name, rest = " ".join(words[:end]).rstrip(f"., {_DASHES}"), " ".join(words[end:])
        if not name or re.search(r"[.,;0-9]", name):
            break
        is_set_off = words[end - 1] in _DASHES or (_is_a_title(name) and words[end].istitle())
        if (is_set_off or _is_no_clause(words[:end])) and not words[end + 1][0].isupper() and is_understood(rest):
            return f"{name}: {rest}"
    return typed


def is_a_name(text: str) -> bool:
    """Whether these words can safely be taken for a name: a condition, such as “Elves only”, would be lost there."""
    return (_is_a_title(text) or _is_no_clause(text.split())) and not _OF_A_CLAUSE.search(text)


def _is_a_title(name: str) -> bool:
    return all(word[0].isupper() or word[0].isdigit() or word in _SMALL_WORDS for word in name.split())


def _is_no_clause(words: Sequence[str]) -> bool:
    """With no capitals to go by, a condition or a subject, as in “redheads lose…”, must not be lost in the name."""
    last = words[-1].lower()
    is_loose = last in _SMALL_WORDS or last.endswith(("s", "men"))
    return len(words) <= _MOST_WORDS and not is_loose and not _OF_A_CLAUSE.search(" ".join(words))


def as_a_title(name: str) -> str:
    """Nobody reaches for Shift in the middle of a fight."""
    if name != name.lower():
        return name
    first, *rest = name.split()
    return " ".join([first.capitalize(), *(word if word in _SMALL_WORDS else word.capitalize() for word in rest)])
