"""Bad Stuff that was not entered, or not understood: a few keys say what it is."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from referee.games.munchkin.cards import model
from referee.games.munchkin.cards.model import Death, Do, Effect, Levels, Lose, SetLevel, Step
from referee.games.munchkin.cards.phrasing import makes_a_zombie
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.offers.avoiding_bad_stuff import ways_out, what_it_is
from referee.games.munchkin.offers.zombies import BITTEN, can_be_bitten, is_a_bite, tells_of_a_bite, then_the_bite
from referee.games.munchkin.options import Part
from referee.games.munchkin.rules.fight.pending import settling
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.language.picks import word_for
from referee.language.words import quoted
from referee.live.offers import open_choices
from referee.live.offers.model import Action, Ask, Fill, Offer, Refer, move, play
from referee.live.phrases import muted, phrase

SUBJECT = "bad"
_ONE_THAT_IS_HELD = re.compile(r"\b(?:weapon|hand(?:ed|held)? item|item\b.*\b(?:hold|holding|hands?))\b", re.IGNORECASE)


class _Common(NamedTuple):
    label: str
    effect: Effect
    needs: Part | None = None


_USUAL = {
    "level": _Common("a Level", Levels("lose", 1)),
    "head": _Common("headgear", Lose("head")),
    "armor": _Common("armor", Lose("armor")),
    "foot": _Common("footgear", Lose("foot")),
    "item": _Common("an Item", Lose("item")),
    "life": _Common("death", Death()),
}
_RARER = {
    "hands": _Common("hand Items", Lose("hands")),
    "big": _Common("Big Item", Lose("big")),
    "small": _Common("small Item", Lose("small")),
    "all": _Common("all Items", Lose("item", "all")),
    "best": _Common("top Item", Lose("best")),
    "gold": _Common("gold: 1,000", Lose("gold", 1000)),
    "race": _Common("Race", Lose("race"), Part.RACES),
    "class": _Common("Class", Lose("class"), Part.RACES),
    "mojo": _Common("Mojo", Lose("mojo"), Part.MOJOS),
    "power": _Common("Power", Lose("power"), Part.MOJOS),
    "die": _Common("die's worth of Levels", Levels("lose", "die")),
    "one": _Common("go to Level 1", SetLevel(1)),
    "lowest": _Common("lowest Level", SetLevel("lowest")),
}


def about(table: MunchkinTable, subject: str) -> Ask | None:
    """`bad SEAT EFFECT…`: Bad Stuff that wasn't known, with the common effects that have been given for it."""
    _, seat, *given = subject.split()
    waiting = table.owed_by(table.seat(int(seat)))
    return so_far(table, waiting[0], given) if waiting and not is_understood(waiting[0]) else None


def is_understood(pending: Pending) -> bool:
    """Words that are all reminders may hide an effect, which the table can then give by its key."""
    return not model.applies_nothing(read(pending.effects))


def may_be_a_bite(table: MunchkinTable, pending: Pending) -> bool:
    return can_be_bitten(table, table.seat(pending.seat)) and tells_of_a_bite(pending.effects)


def so_far(table: MunchkinTable, pending: Pending, given: Sequence[str]) -> Ask:
    player, reminders = table.seat(pending.seat), read(pending.effects)
    steps = [*_steps(given), *reminders]

    def with_these(effects: Sequence[str]) -> Refer:
        return Refer(" ".join([SUBJECT, str(player.id), *effects]))

    answers = [Offer(f"lose-{name}", common.label, with_these([*given, name])) for name, common in _USUAL.items()]
    rarer = tuple(
        Offer(f"name:{name}", common.label, with_these([*given, name]))
        for name, common in _RARER.items()
        if not common.needs or table.has(common.needs)
    )
    mentioned = _mentioned(reminders)
    answers += [offer for offer in rarer if offer.value in mentioned]
    answers.append(Offer("more", "more…", Ask(phrase("What else does it take?"), rarer, holds=True)))
    typing = Fill("bad-stuff", player.id, {"do": _to_edit(steps), "source": pending.monster.name})
    answers.append(Offer("words", "type it…", typing))
    opening = phrase(what_it_is(table, pending), ": ")
    if not given:
        asked, first, last = _before_any_effect(table, pending)
        return Ask(phrase(opening, asked), (*first, *answers, *last, *ways_out(table, player, pending)))
    more = "Anything more? The box keeps it for the card." if reminders else "Anything more?"
    answers += [
        Offer("back", "take back", with_these(given[:-1])),
        Offer("go-on", "apply it", _applying(table, pending, steps)),
    ]
    return Ask(phrase(opening, f"{model.in_words(steps)}. ", muted(more)), tuple(answers), holds=True)


def _before_any_effect(table: MunchkinTable, pending: Pending) -> tuple[str, list[Offer], list[Offer]]:
    """The question, with a guess if its words allow one; and the answers that go before and after the common ones."""
    player, reminders = table.seat(pending.seat), read(pending.effects)
    words, suffer = model.in_words(reminders), move(player, settling(pending, "suffer"))
    none = Offer("none", "none of them", play(suffer))
    bitten = _applying(table, pending, reminders if is_a_bite(words) else [*reminders, Do((model.Say(BITTEN),))])
    last = [Offer("zombie", "a bite", bitten)] if can_be_bitten(table, player) else []
    if guess := guess_at(reminders):
        yes = Offer("go-on", "yes", _applying(table, pending, [*guess, *reminders]))
        return f"{words}. Is that “{model.in_words(guess)}”?", [yes], [*last, none]
    if can_be_bitten(table, player) and any(map(makes_a_zombie, model.reminders_in(reminders))):
        return f"{words}.", [Offer("go-on", f"{player} turns", play(suffer, move(player, "zombie")))], [*last, none]
    if may_be_a_bite(table, pending):
        return f"{words}. Is that a zombie's bite?", [Offer("go-on", "yes, roll", bitten)], [none]
    if not reminders:
        return "what does it take?", [], [*last, Offer("go-on", "done", play(suffer))]
    return (
        f"{words}. Does that take any of these?",
        _held_items(player, words, suffer),
        [*last, none._replace(id="go-on")],
    )


def _held_items(player: Munchkin, words: str, suffer: str) -> list[Offer]:
    """No effect takes just one of them, so the choice is for this time only."""
    answers = []
    for index, item in enumerate(player.in_hand if _ONE_THAT_IS_HELD.search(words) else ()):
        losing = play(suffer, move(player, f"lose {word_for(item, player.cards)}"))
        answers.append(Offer(f"item:{index}", str(item), losing))
    return answers


def guess_at(reminders: list[Step]) -> list[Step]:
    from referee.games.munchkin.cards.guessing import guessed  # not needed at the start

    return guessed(reminders)


def _applying(table: MunchkinTable, pending: Pending, steps: list[Step]) -> Action:
    player = table.seat(pending.seat)
    suffer = move(player, f"{settling(pending, 'suffer')} do={quoted(model.recorded(steps))}")
    if can_be_bitten(table, player) and is_a_bite(model.recorded(steps)) and not open_choices.lack_in(table, suffer):
        return then_the_bite(player, suffer)
    return Refer(open_choices.subject_for(suffer))


def _mentioned(reminders: list[Step]) -> list[str]:
    """The rarer things that its words name."""
    return re.findall(r"\b(?:race|class|mojo|power|big|small)\b", model.in_words(reminders).lower())


def _to_edit(steps: list[Step]) -> str:
    """Words that were not understood are shown as they were typed."""
    if not model.applies_nothing(steps):
        return model.recorded(steps)
    return " ".join(f"{words}." for words in model.reminders_in(steps))


def _steps(given: Sequence[str]) -> list[Step]:
    """An effect that is given again counts again, if it can be counted."""
    steps: list[Step] = []
    for name, times in Counter(given).items():
        effect = (_USUAL | _RARER)[name].effect
        if isinstance(effect, Levels) and isinstance(effect.levels, int):
            effect = effect._replace(levels=times)
        elif isinstance(effect, Lose) and isinstance(effect.amount, int) and effect.what not in (*model.SLOTS, "best"):
            effect = effect._replace(amount=effect.amount * times)
        steps.append(Do((effect,)))
    return steps
