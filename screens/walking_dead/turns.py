"""The questions of a hero's turn: where to, what was drawn, what is traded."""

from functools import partial
from typing import TYPE_CHECKING

from referee.language.words import quoted
from referee.walking_dead.state import SUPPLIES, Survivor
from referee.walking_dead.turns import likely_mover
from screens.frame.keys import Act, by_initial
from screens.frame.play import move

if TYPE_CHECKING:
    from screens.walking_dead.table import Screen

DECK_KEYS = {"equipment": "e", "ammo": "m", "allies": "a", "food": "f"}


def ask_move(at: "Screen", seat: Survivor) -> None:
    table, hero = at.table, seat.hero
    here = table.place(hero.place) if hero and hero.place else None
    led = (mover := likely_mover(table, seat)) is table.leader
    words = f"move {quoted(seat.name)}" if led else "move"
    acts = [
        Act(place.name[0], place.name, partial(at.play, move(mover, f"{words} {place.name}")), int(near))
        for place in table.places
        for near in [not here or table.adjacent(here, place)]
    ]
    acts.append(Act("x", "moved by a card…", partial(at.form, "at", seat)))
    name = hero or seat
    at.ask(f"Where does {mover} move {name}?" if led else f"Where does {name} walk, for a food?", acts)


def draw(at: "Screen", seat: Survivor) -> None:
    resource = at.table.place(seat.hero.place).resource if seat.hero and seat.hero.place else None
    if resource in SUPPLIES:
        gains = {n: f" +{n}" if n else "" for n in range(7)}
        acts = [
            Act(str(n), gain.strip() or "none", partial(at.play, move(seat, f"draw{gain}")))
            for n, gain in gains.items()
        ]
        at.ask(at.forewarned(move(seat, "draw"), f"{seat.hero} draws. How much {resource}?"), acts)
    elif at.play(move(seat, "draw")).ok and resource:
        ask_equipment(at, seat)


def ask_trade(at: "Screen", seat: Survivor) -> None:
    if at.table.solo:
        at.ask("Ammo at this place:", by_initial((verb, partial(at.form, verb, seat)) for verb in ("drop", "take")))
        return
    others = [other for other in at.table.players if other is not seat]
    near = [other for other in others if other.hero and seat.hero and other.hero.place == seat.hero.place]
    taker = (near or others)[0].name
    acts = [Act(DECK_KEYS[s], s, partial(at.form, "give", seat, supply=s, amount=1, other=taker)) for s in SUPPLIES]
    acts.append(Act("e", "equipment", partial(at.form, "give", seat, 1, other=taker)))
    at.ask(f"What does {seat.hero or seat} give?", acts)


def ask_equipment(at: "Screen", seat: Survivor) -> None:
    options = ((verb, partial(at.form, verb, seat)) for verb in ("weapon", "item", "lose"))
    at.ask(f"{seat.hero or seat}'s equipment:", by_initial(options))
