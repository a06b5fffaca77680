"""Entering attacks: a hero's, or a bare sum for a table that tracks no heroes."""

from functools import partial
from typing import TYPE_CHECKING

from referee import limits
from referee.language.arguments import word_for
from referee.prose import count, spell_sum
from referee.walking_dead.combat import KILLS_AT, allies_for_a_kill, plan, to_next_kill
from referee.walking_dead.state import PLACES, Equipment, Survivor, hero_of
from screens.frame.dice import Dice
from screens.frame.keys import Act, Prompt, by_initial, numbered
from screens.frame.play import move

if TYPE_CHECKING:
    from screens.walking_dead.table import Screen


def hero_attacks(at: "Screen", seat: Survivor, weapon: Equipment | None = None) -> None:
    weapons = hero_of(seat).weapons
    if not weapon and len(weapons) > 1:
        at.ask("With which weapon?", numbered((card.name, partial(hero_attacks, at, seat, card)) for card in weapons))
        return
    weapon, extra = weapon or weapons[0], 0

    def attack(dice: str) -> None:
        at.asker = None
        if at.play(move(seat, f"attack {word_for(weapon, weapons)} {dice} {f'dice{extra:+}' * bool(extra)}")).ok:
            _offer_allies(at, at.table.seat(seat.id))

    def more_dice(step: int) -> None:
        nonlocal extra
        extra += step

    def ask() -> Prompt:
        shot = plan(at.table, at.table.seat(seat.id), weapon, extra=extra)
        dice.count = min(shot.dice, limits.DICE + 1)
        bonus = f" ({spell_sum(shot.terms)})" if shot.terms else ""
        acts = [Act(">", "a die more", partial(more_dice, 1)), Act("<", "a die fewer", partial(more_dice, -1))]
        return dice.prompt(f"{seat.hero} rolls {count(shot.dice, 'die', 'dice')} for {weapon}{bonus}:", acts)

    dice = Dice(attack, modifiers=True)
    at.keep_asking(ask)


def _offer_allies(at: "Screen", seat: Survivor) -> None:
    if needed := allies_for_a_kill(at.table, seat):
        allies = "an ally" if needed == 1 else f"{needed} allies"
        spend = Act("y", f"spend {allies}", partial(at.play, move(seat, f"ally {needed}")))
        at.ask(f"{needed} more kills another: spend {allies}?", [spend])


def calculate(at: "Screen", place: str | None, reach: str | None = None) -> None:
    if not place:
        at.ask("Where is the attack?", by_initial((name, partial(calculate, at, name)) for name in PLACES))
        return
    if not reach:
        at.ask(
            "What kind of attack?",
            by_initial((kind, partial(calculate, at, place, kind)) for kind in ("melee", "ranged")),
        )
        return

    def attack(dice: str) -> None:
        at.asker = None
        at.play(f"attack {place} {reach} {dice}")

    def ask() -> Prompt:
        before = at.table.place(place).ranged if reach == "ranged" else 0
        total = before + max(0, sum(dice.faces) + dice.bonus)
        kills = total // KILLS_AT - before // KILLS_AT
        return dice.prompt(
            f"{reach.title()} at the {place}: total {total} kills {kills}; {to_next_kill(total)} more for another."
        )

    dice = Dice(attack, count=None, modifiers=True)
    at.keep_asking(ask)
