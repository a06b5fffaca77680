"""How cards word an effect. Each function reads all of what it is given, or raises `NotUnderstood`."""

import re

from referee.common.prose import in_digits
from referee.games.munchkin.cards.language import NotUnderstood, count_in, gold_loss
from referee.games.munchkin.cards.model import Cursed, Death, Effect, Effects, Levels, Lose, SetLevel
from referee.language.names import fold

_SOME_ITEMS = r"(?:an?|[1-9])(?: of your)?(?: big| small)? items?"
_SAME_AS = {
    r"you're": "you are",
    r"armour": "armor",
    r"(head|foot)[ -]?(?:gear|wear)": r"\1gear",
    r"gold pieces?|gp": "gold",
    r"(?<=[0-9]),(?=[0-9]{3}\b)": "",
    r"(?:a|1) thousand": "1000",
    r"([1-9]) hundred": r"\g<1>00",
    r"a single": "1",
    r"all of": "all",
    r"their": "your",
    r"that number of": "that many",
    r"throw(?= a die)": "roll",
    r"minus (?=[0-9])": "-",
    r"([0-9]+) \(\1\) (?=[a-z])": r"\1 ",
    rf"(?:choose|pick) ({_SOME_ITEMS})(?: you have in play)? and (?:discard|lose) (?:it|them)": r"lose \1",
    r"^(?:it|this|that) costs you(?= (?:an?|[1-9]) levels?$)": "lose",
    r"all the(?= items you have in play)": "all",
    r"(?<=lose a )(big|small) 1$": r"\1 item",
    r"(your race(?: cards?)?) and become (?:a )?human": r"\1",
    r"^(?:he|she|it|they) kills? you$|^you are (?:very,? |quite |completely )+dead$": "you are dead",
    r"(?:match )?that of the lowest(?=[- ]level player)": "the level of the lowest",
}
# Only these, since "if you are a coward" would never hold, and its reminder would be lost.
_PLURALS = {
    "elf": "elves",
    "dwarf": "dwarves|dwarfs",
    "thief": "thieves",
    "male": "males|men",
    "female": "females|women",
    **{
        name: f"{name}s"
        for name in ("halfling", "human", "warrior", "cleric", "wizard", "orc", "gnome", "bard", "ranger")
    },
    **{name: f"{name} zombies?" for name in ("atomic", "plague", "voodoo")},
}
TRAIT = f"(?:{'|'.join(f'{plural}|{name}' for name, plural in _PLURALS.items())})"
TRAITS = rf"(?:an? )?{TRAIT}(?:(?:,| or|, or| and|, and) (?:an? )?{TRAIT})*"
AGAINST = r"(?:against|vs\.?|versus)"
MODIFIER = rf"([+-][0-9]+) {AGAINST} ({TRAITS})"
_COUNT = r"(an?|another|[1-9][0-9]?|that many)"
_WORN = r"(?: (?:that )?you(?: are| happen to be)?(?: currently| now)? (?:wearing|wear|have on|using|use))?"
_CHOSEN = r"(?:,? of your (?:own )?(?:choice|choosing)|,? your choice| \(your choice\)| \(you choose\))?"
_IN_PLAY = r"(?: (?:you have )?in play)?"
_NEXT_COMBAT = r"(?:to|in|on|for) your next (?:combat|fight)"
_RUNNING = r"to (?:run away|your run away rolls|all (?:your )?run away rolls)"
_LEAD_IN = re.compile(r"(?:you )?(?:(?:must|now|also|immediately|simply|just|promptly) )*")
_LOSING = re.compile(r"(?:loses?|discards?|forfeit|sacrifice|give up) ")


def tidied(sentence: str) -> str:
    """In small letters, with digits for numbers and one word for each thing."""
    text = in_digits(" ".join(fold(sentence).split()))
    for pattern, same in _SAME_AS.items():
        text = re.sub(rf"\b(?:{pattern})\b", same, text)
    return text


def traits_in(text: str) -> tuple[str, ...]:
    """For words that `TRAITS` has matched."""
    found = re.findall(rf"\b{TRAIT}\b", text)
    names = (name for word in found for name, plural in _PLURALS.items() if re.fullmatch(f"{name}|{plural}", word))
    return tuple(dict.fromkeys(names))


def without_dot_in_vs(text: str) -> str:
    """It would end a sentence."""
    return re.sub(r"\bvs\.", "vs", text, flags=re.IGNORECASE)


def asks_for_something(words: str) -> bool:
    """Whether a reminder is likely more than flavour."""
    asking = "lose|discard|give|draw|gain|roll|take|must|go (?:up|down)|lift|remove|cancel|cure|skip|swap|steal|trade"
    return bool(re.search(rf"\b(?:{asking}|die|dead|death|killed)s?\b|[0-9]", words.lower()))


def makes_a_zombie(sentence: str) -> bool:
    """No effect does that, so the sentence is a reminder."""
    bitten = r"(?:(?:you )?(?:are|get) bitten|\w+ bites you),? and "
    return bool(re.fullmatch(rf"(?:{bitten})?(?:you )?(?:become|turn into|are now) a zombie", tidied(sentence)))


def as_modifier(found: re.Match[str]) -> str:
    """What `MODIFIER` has matched, as a move gives it."""
    return "/".join(traits_in(found[2].lower())) + found[1]


def read_effects(text: str, *, after_a_loss: bool = False) -> Effects:
    """`lose your footgear and 2 levels`. A part with no verb of its own shares `lose` with the one before it."""
    effects: list[Effect] = []
    for part in re.split(r",? and (?:then |also )?|, then |; |, (?!your choice|of your)", text):
        part = part.removesuffix(" as well").removesuffix(" too").removesuffix(",")
        clause = _LEAD_IN.sub("", part, count=1)
        if losing := _LOSING.match(clause):
            effects.append(_loss(clause[losing.end() :]))
            after_a_loss = True
        elif gone := re.fullmatch(r"((?:all )?your .+) (?:is|are) (?:discarded|destroyed|lost)", clause):
            effects.append(_loss(gone[1]))
        elif other := _other_effect(clause):
            effects.append(other)
            after_a_loss = False
        elif after_a_loss:
            effects.append(_loss(part))
        else:
            raise NotUnderstood
    return tuple(effects)


def _count(word: str) -> str:
    return {"a": "1", "an": "1", "another": "1", "that many": "die"}.get(word, word)


def _loss(text: str) -> Effect:
    if found := re.fullmatch(rf"{_COUNT}(?: more| of your)? levels?", text):
        return Levels("lose", count_in(_count(found[1])))
    if found := re.fullmatch(rf"(?:your |the |any |all your |all |whatever )?(headgear|armor|footgear){_WORN}", text):
        return Lose(found[1].removesuffix("gear"))
    if re.fullmatch(r"(?:all )?your hand items|(?:all |the |all the )?items (?:you are holding )?in your hands", text):
        return Lose("hands")
    if found := re.fullmatch(rf"(?:any )?{_COUNT}(?: of your)? (?:(big|small) )?items?{_IN_PLAY}{_CHOSEN}", text):
        return Lose(found[2] or "item", count_in(_count(found[1])))
    if found := re.fullmatch(rf"(?:all (?:your )?|every )(?:(big|small) )?items?{_IN_PLAY}", text):
        return Lose(found[1] or "item", "all")
    if found := re.fullmatch(
        r"(?:your|(?:a|1)(?: of your)?) (race|class|mojo|power)(?:e?s)?(?: cards?)?" + _CHOSEN, text
    ):
        return _character_loss(found[0], found[1])
    if found := re.fullmatch(r"(?:all (?:your )?|every )(race|class|mojo|power)(?:e?s)?(?: cards?)?", text):
        return Lose(found[1], "all")
    biggest = (
        r"(?:the|whichever) item (?:that |which )?(?:gives|giving)(?: you)? the (?:biggest|highest|largest|best) bonus"
    )
    if re.fullmatch(rf"your (?:best|highest-bonus) item|{biggest}", text):
        return Lose("best")
    worth = r"items (?:worth|totaling|totalling|with a total value of) (?:at least )?([0-9]{1,5}) gold(?: or more)?"
    if found := re.fullmatch(
        rf"{worth}|(?:at least )?([0-9]{{1,5}}) ?(?:g|gold)'?(?: (?:worth of|in|of) items)?", text
    ):
        return gold_loss(int(found[1] or found[2]))
    raise NotUnderstood


def _character_loss(text: str, what: str) -> Lose:
    """`your classes` is all of them. `a race` may be one that is run, so it needs the word `card`."""
    if text.startswith("your "):
        return Lose(what, "all" if re.search(rf"{what}e?s\b| cards\b", text) else 1)
    if what == "race" and "card" not in text and "of your" not in text:
        raise NotUnderstood
    return Lose(what)


def _other_effect(text: str) -> Effect | None:
    if re.fullmatch(
        r"(?:are )?(?:now )?dead|are killed|have died|dies?(?: horribly| instantly)?|(?:instant )?death", text
    ):
        return Death()
    if found := re.fullmatch(rf"(?:(gains?|goes up|go up)|drops?|goes down|go down) {_COUNT} levels?", text):
        return Levels("gain" if found[1] else "lose", count_in(_count(found[2])))
    going = r"(?:go|drop|fall|sink)(?: back)?(?: down)? to|return to|are (?:now|reduced to|back to|back at|now back at)"
    if found := re.fullmatch(
        rf"(?:(?:{going}) level|your level (?:drops to|falls to|becomes|is now|is reset to)) ([1-9][0-9]?)", text
    ):
        return SetLevel(int(found[1]))
    lowest = r"the lowest level(?: at the table| in the game)?|the level of the lowest(?:[- ]level)? player"
    if re.fullmatch(rf"(?:{going}|your level (?:drops to|falls to|becomes|becomes equal to)) (?:{lowest})", text):
        return SetLevel("lowest")
    having = r"(?:(?:have|get|take|suffer|are at) (?:an? )?)?([+-][1-9][0-9]?)(?: penalty| bonus)?"
    if found := re.fullmatch(rf"{having} {_NEXT_COMBAT}(?: only)?", text):
        return Cursed(int(found[1]), next_combat=True)
    if found := re.fullmatch(
        rf"{having} {_RUNNING}( {_NEXT_COMBAT}| from now on| until this curse is (?:lifted|removed))", text
    ):
        return Cursed(run=int(found[1]), next_combat="next" in found[2])
    return None
