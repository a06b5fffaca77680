"""How cards word a choice, a condition, a fallback or a roll. Each function reads all of its tidied text, or raises
`NotUnderstood`."""

import re
from contextlib import suppress

from referee.games.munchkin.cards.language import NotUnderstood, read_step
from referee.games.munchkin.cards.model import (
    SLOTS,
    Cursed,
    Do,
    Each,
    Effect,
    Effects,
    Either,
    If,
    Levels,
    Lose,
    OnRoll,
    Range,
    Say,
    SetLevel,
    Step,
    counts_by_die,
    effects_in,
)
from referee.games.munchkin.cards.phrasing import TRAITS, read_effects, traits_in

_ROLL = r"(?:you )?(?:must )?roll (?:a|the|1) die"
_NUMBERS = r"[1-6](?:(?:,| or|, or| to| through|-) ?(?:a )?[1-6])*"
_FACES = rf"(?:on|if you roll|if you get) (?:a roll of |an? )?({_NUMBERS})(?: or (more|higher|better|less|lower))?"
_OTHERWISE = r"(?:otherwise|if not|on anything else|on any other roll),? "
_HAVE_NONE = (
    r"if you (?:have none|(?:don't|do not) have (?:any|1)|(?:aren't|are not) wearing any|are wearing none"
    r"|have no (?P<unowned>[^,]+?)|(?:aren't|are not) wearing (?:any )?(?P<unworn>[^,]+?))"
)
_YOUR_CHOICE = re.compile(
    r"^(?:choose|choose 1|your choice|take your pick)[:,] |^either |(?<=lose )either "
    r"|(?:[,;:]| -) (?:(?:it's )?your choice|whichever you prefer)$| \(your choice\)$"
)
_SEVERAL_PLAYERS = {
    "other": r"every(?:one|body) else|(?:each|every|all|all the) other players?",
    "player": r"every(?:one|body)|(?:each|every|all) players?",
    "": rf"(?:each|every|all) {TRAITS}",
}
_A_BARE_LOSS = r"(?:you )?loses? [0-9]+"
_THE_REST = r"(?:(?:every|any)(?:one|body) else|others|all others|other (?:races|classes|characters))"


def sentence(text: str) -> Step:
    """A roll with no faces yet is for `continued` to fill."""
    with suppress(NotUnderstood):
        step = read_step(text)
        if not any(map(_means_else_on_a_card, effects_in([step]))):
            return step
    if found := re.fullmatch(rf"{_ROLL}(?:(?:,? and|,? then|[:;,]) (.+))?", text):
        step = OnRoll(())
        for part in re.split(rf"[;,] (?=on |{_OTHERWISE})", found[1]) if found[1] else ():
            step = continued(step, part)
        return step
    if re.fullmatch(r"(?:you )?lose levels equal to (?:the roll of (?:a|1) die|a die roll)", text):
        return Do((Levels("lose", "die"),))
    if found := re.fullmatch(rf"if you are ({TRAITS}),? (?:then )?(.+?)(?:[;,] {_OTHERWISE}(.+))?", text):
        theirs = _plain(found[2])
        return If(_any_of(found[1]), theirs, _like(theirs, found[3]) if found[3] else ())
    if found := re.fullmatch(
        rf"((?:you )?lose .+?)(?: \((?:or )?|, or )([1-9])(?: levels)? if you are ({TRAITS})\)?", text
    ):
        usual = _single(found[1])
        return If(_any_of(found[3]), _like(usual, f"lose {found[2]}"), usual)
    if found := re.fullmatch(rf"(.+?),? if you are ({TRAITS})", text):
        return If(_any_of(found[2]), _single(found[1]))
    for who, pattern in _SEVERAL_PLAYERS.items():
        if found := re.fullmatch(rf"({pattern})(?: at the table| in the game)? (.+)", text):
            return Each((who,) if who else traits_in(found[1]), _plain(found[2]))
    if found := re.fullmatch(r"(.+?)(?:[;,] or,?|[;,]| or,?) (if you .+)", text):
        return continued(Do(_plain(found[1])), found[2])
    if found := re.fullmatch(rf"(?P<first>.+?),? or (?P<second>.+?),? {_HAVE_NONE}", text):
        return _fallback(_plain(found["first"]), found, _plain(found["second"], after_a_loss=True))
    first, *others = re.split(r",? or ", _YOUR_CHOICE.sub("", text))
    if len(others) == 1:
        return Either("or", _single(first), _single(others[0], after_a_loss=True))
    return Do(_plain(text))


def _means_else_on_a_card(effect: Effect) -> bool:
    """Such as the headings “Level 5” and “Curse!”."""
    return isinstance(effect, Say | SetLevel) or effect == Cursed()


def continued(step: Step, text: str) -> Step:
    """The step, with a sentence that completes it."""
    if isinstance(step, OnRoll):
        return _with_faces(step, text)
    if isinstance(step, If) and not step.second and (found := re.fullmatch(rf"{_OTHERWISE}(.+)", text)):
        return step._replace(second=_like(step.first, found[1]))
    lacking = re.fullmatch(rf"{_HAVE_NONE}, (?:then )?(?P<second>.+?)(?: instead)?", text)
    if lacking and isinstance(step, Do):
        if lacking["second"] in ("nothing happens", "no effect", "there is no effect"):
            _fallback(step.effects, lacking, ())  # only to see that it is about that very loss
            return step
        return _fallback(step.effects, lacking, _plain(lacking["second"]))
    raise NotUnderstood


def contrast(first: str, second: str) -> Step:
    """Alone, "Elves lose a Level" may mean every Elf at the table. Beside what others lose, it means the victim."""
    if (some := re.fullmatch(rf"({TRAITS}) (.+)", first)) and (rest := re.fullmatch(rf"{_THE_REST} (.+)", second)):
        theirs = _plain(some[2])
        return If(traits_in(some[1]), theirs, _like(theirs, rest[1]))
    some = re.fullmatch(rf"(?:if you are )?({TRAITS}),? (.+)", second)
    if some and (plainer := re.sub(r" instead$|\b(?:only|just) ", "", some[2])) != some[2]:
        usual = _single(first)
        theirs = _like(usual, plainer)
        if some[2].endswith(" instead") or type(theirs[0]) is type(usual[0]):
            return If(traits_in(some[1]), theirs, usual)
    if some and re.fullmatch(_A_BARE_LOSS, some[2]):  # it takes its noun from the first, so it stands in its place
        usual = _single(first)
        if isinstance(usual[0], Levels) and usual[0].verb == "lose":
            return If(traits_in(some[1]), _like(usual, some[2]), usual)
    raise NotUnderstood


def is_about_faces(text: str) -> bool:
    return bool(re.match(rf"{_FACES}|{_OTHERWISE}|(?:an? )?[1-6]\b|any(?:thing| other)", text))


def _any_of(text: str) -> tuple[str, ...]:
    if " and " in text:
        raise NotUnderstood
    return traits_in(text)


def _plain(text: str, *, after_a_loss: bool = False) -> Effects:
    """With no die to give `that many` its meaning."""
    effects = read_effects(text, after_a_loss=after_a_loss)
    if any(map(counts_by_die, effects)):
        raise NotUnderstood
    return effects


def _single(text: str, *, after_a_loss: bool = False) -> Effects:
    """Beside `or`, or before `if`, it would be unclear how far an `and` reaches."""
    effects = _plain(text, after_a_loss=after_a_loss)
    if len(effects) > 1:
        raise NotUnderstood
    return effects


def _like(other: Effects, text: str) -> Effects:
    """After a loss of Levels, a bare number is Levels too."""
    is_bare = re.fullmatch(_A_BARE_LOSS, text) and len(other) == 1 and isinstance(other[0], Levels)
    return _plain(f"{text} levels" if is_bare else text)


def _fallback(first: Effects, lacking: re.Match[str], second: Effects) -> Step:
    """Only where the condition says just what `else` does: that the one loss would take nothing."""
    loss = first[0]
    if len(first) > 1 or not isinstance(loss, Lose) or counts_by_die(loss):
        raise NotUnderstood
    if "wearing" in lacking[0] and loss.what not in SLOTS:
        raise NotUnderstood
    if named := lacking["unowned"] or lacking["unworn"]:
        same, *others = read_effects(f"lose all {named}")
        if others or not isinstance(same, Lose) or same.what != loss.what:
            raise NotUnderstood
    return Either("else", first, second)


def _with_faces(step: OnRoll, text: str) -> Step:
    taken = {face for low, high, _ in step.ranges for face in range(low, high + 1)}
    if found := re.fullmatch(rf"{_FACES}[,:]? (.+)", text) or re.fullmatch(rf"({_NUMBERS})(): (.+)", text):
        faces, text = _faces(found[1], found[2]), found[3]
    elif taken and (found := re.fullmatch(rf"{_OTHERWISE}(.+)", text)):
        faces, text = set(range(1, 7)) - taken, found[1]
    elif not taken and any(map(counts_by_die, effects := read_effects(text))):
        return Do(effects)
    else:
        raise NotUnderstood
    if not faces or faces != set(range(min(faces), max(faces) + 1)):
        raise NotUnderstood
    is_harmless = re.fullmatch(r"nothing happens|you are (?:safe|fine|unharmed)", text)
    ranges = (*step.ranges, Range(min(faces), max(faces), () if is_harmless else read_effects(text)))
    return OnRoll(tuple(sorted(ranges, key=lambda faces: faces.low)))


def _faces(numbers: str, or_so: str | None) -> set[int]:
    given = [int(digit) for digit in re.findall("[1-6]", numbers)]
    if not or_so and not re.search("to|through|-", numbers):
        return set(given)
    if len(given) != (1 if or_so else 2):
        raise NotUnderstood
    if or_so:
        given = [1, *given] if or_so in ("less", "lower") else [*given, 6]
    return set(range(given[0], given[1] + 1))
