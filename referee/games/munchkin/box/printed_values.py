"""A card's values as they are printed, turned into a move's arguments: `2 Hands, 800 Gold Pieces`."""

import re
from collections.abc import Callable

from referee.common.prose import in_digits
from referee.games.munchkin.cards.phrasing import AGAINST, MODIFIER, TRAITS, as_modifier, traits_in, without_dot_in_vs
from referee.games.munchkin.state import VS_UNDEAD

UNQUOTED = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
ONCE = r"(?:usable )?once only|usable once|one[- ]shot|(?:one|single)[- ]use(?: only)?|use once(?: only)?"
_AGAINST_UNDEAD = rf"{AGAINST} (?:the )?undead(?: monsters)?"
_AN_EXTRA_HAND = r"(?:(?:gives(?: you)?|you (?:get|have)) )?(?:an|one|1) extra hand"
_IN_EVERY_FIGHT = r"(?:in|to|during) (?:all |any |every )?(?:(?:of )?your )?(?:combats?|fights?)"
_EVERY_ROLL = r"(?:to|on) (?:all|every|each)(?: of)?(?: your)?(?: die| dice)? rolls?"
_BEATEN = r"if (?:it is |the monster is )?(?:defeated|killed)"
_DRAW, _IF_BEATEN = rf"(?:{_BEATEN},? )?(?:draw )?(\w+) ", f"(?: {_BEATEN})?"
_A_LIMIT = re.compile(
    r"[0-9]|n['’]t\b|\b(?:only|if|unless|when(?:ever)?|while|against|vs|versus|for|per|each|every|except|but|not?|never"
    r"|cannot|must|may|during|after|before|with|without|to|in|on|at|just|solely|alone"
    rf"|(?:us|need|requir|count|work|hurt|harm|affect|kill)\w*|{TRAITS})\b",
    re.IGNORECASE,
)
_SAME_AS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"no value|no bonus|(?:to |for )?either side|bad stuff$|(?:use|play) during (?:any )?combat": "",
    r"(?:worth|costs?|and|gives(?: you)?|grants|you (?:get|have))(?: an?)?(?= [+-]?[0-9])": "",
    r"until (?:(?:it|this curse) is )?(?:removed|lifted)": "",
    rf"([+-][0-9]+) (?:{_IN_EVERY_FIGHT}|against (?:all )?monsters)": r"\1",
    r"(?:will not|won't) (?:pursue|chase) (?:anyone )?(?:of )?level ([0-9]+) or (?:below|lower|less)": r"spares=\1",
    f"{ONCE}|potion": "once",
    r"([+-][0-9]+) (?:to|on) (?:(?:the )?level of )?(?:the |a )?monster(?:(?:'s)? level)?": r"\1 enhancer",
    r"(?:(?<=treasure, )|(?<=treasures, ))(?:minimum(?: of)?|but at least) (?:1|one)": "",  # as the rules have it
    r"(?:draw )?an extra treasure": "treasure+1",
    rf"{_DRAW}(?:extra|more) treasures?{_IF_BEATEN}": lambda found: f"treasure+{in_digits(found[1])}",
    rf"{_DRAW}(?:fewer|less) treasures?{_IF_BEATEN}": lambda found: f"treasure-{in_digits(found[1])}",
    rf"(?:an )?(?:extra|additional) ([+-][0-9]+) {_AGAINST_UNDEAD}": rf"{VS_UNDEAD}\1",
    rf"([+-][0-9]+) (?:more|extra) {_AGAINST_UNDEAD}": rf"{VS_UNDEAD}\1",
    rf"(?:or )?([+-][0-9]+) {_AGAINST_UNDEAD}": r"undead\1",
    MODIFIER: as_modifier,
    r"not usable by (TRAITS)|no (TRAITS)": lambda found: f"not={traits_in(found[0].lower())[0]}",
    r"(?:usable by )?(TRAITS) only|usable by (TRAITS)": lambda found: f"only={traits_in(found[0].lower())[0]}",
    r"(?:(?:in|on|for|to) (?:your |the )?)?next (?:fight|combat)": "next",
    _AN_EXTRA_HAND: "hands+1",
    r"(?:(?:takes|needs|uses) )?(?:1|one)[- ]?hand(?:ed)?": "1hand",
    r"(?:(?:takes|needs|uses) )?(?:2|two|both)[- ]?hand(?:s|ed)?": "2hands",
    r"(head|foot)gear": r"\1",
    r"armour": "armor",
    r"([0-9]+,?) zombie(?=,|$)": r"\1 undead",
    rf"([+-][0-9]+) {_EVERY_ROLL}": r"run\1",
    r"([0-9,]+) ?(?:gold pieces|gold|gp)": r"\1g",
    r"([0-9]+) treasures?": r"treasure=\1",
    r"([+-][0-9]+) treasures?": r"treasure\1",
    r"(?:(?<=, )(?:you )?go up )?([0-9]+) levels": r"levels=\1",
    r"level ([0-9]+)": r"\1",
    r"rank ([0-9]+)": r"\1 power",
    r"([+-][0-9]+) bonus": r"\1",
    r"([+-][0-9]+) to run(?: away)?": r"run\1",
    r"([a-z]+) only": r"only=\1",
}


def is_about_the_card(clause: str) -> bool:
    """Such as flavour. Any other clause may limit the card's bonus."""
    if re.match(r"(?i)(?:its?|this|until) ", clause):
        return True
    return clause[0].isupper() and not _A_LIMIT.search(clause) and as_arguments(clause) == clause


def as_arguments(values: str) -> str:
    values = re.sub(rf"\.(?!\S){UNQUOTED}", ",", without_dot_in_vs(values))
    for pattern, same in _SAME_AS.items():
        whole_words = rf"(?<!\S)(?:{pattern.replace('TRAITS', TRAITS)})(?![^\s,]){UNQUOTED}"
        values = re.sub(whole_words, same, values, flags=re.IGNORECASE)
    return re.sub(rf"(?<!\S),+(?!\S){UNQUOTED}", "", values)  # those of words that have gone


def set_apart(values: str, kind: str) -> tuple[str, list[str]]:
    """Without what the card gives against certain foes or only an Item can give, and those phrases. As an argument of
    any card but a monster, a trait would be that of the card's user."""
    undead = "" if kind != "enhancer" else rf"|[+-][0-9]+ (?:more |extra )?{_AGAINST_UNDEAD}"
    foes = MODIFIER + undead + ("" if kind == "item" else f"|{_AN_EXTRA_HAND}")
    pattern = re.compile(rf"(?<!\S)(?:or )?({foes})\b{UNQUOTED}", re.IGNORECASE)
    others = ["It holds for every other roll too"] if re.search(_EVERY_ROLL + UNQUOTED, values, re.IGNORECASE) else []
    return pattern.sub("", values), [*(found[1] for found in pattern.finditer(values)), *others]
