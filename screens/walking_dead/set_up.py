"""Setting up, one question at a time: the map, the heroes and their weapons, the walkers, the leader."""

from functools import partial
from typing import TYPE_CHECKING

from referee.language.words import quoted
from referee.walking_dead.heroes import unused_heroes
from referee.walking_dead.state import DECKS, HEROES, PLACES, Survivor
from screens.frame.dice import ROLL_FOR_ME, Dice
from screens.frame.ink import player, row
from screens.frame.keys import Act, Prompt, by_initial
from screens.frame.play import move
from screens.walking_dead.turns import DECK_KEYS

if TYPE_CHECKING:
    from screens.walking_dead.table import Screen

_CORNERS = ("top left", "top right", "bottom left", "bottom right")


class SetUp:
    """Asks for the first thing that is missing, so it also serves for a replacement hero. Tab skips a question."""

    def __init__(self, at: "Screen") -> None:
        self._at = at
        self._places: list[str] = []
        self._decks: list[str] = []
        self._skipped: set[object] = set()
        self._dice = Dice(lambda dice: at.play(f"walkers roll {dice}"), len(PLACES), sides=3)

    def __call__(self) -> Prompt | None:
        table = self._at.table
        opening = table.round == 1 and not table.tracked
        steps: dict[object, tuple[object, partial[Prompt]]] = {"map": (not table.mapped, partial(self._map))}
        for seat in table.present:
            steps["hero", seat.id] = not seat.hero and unused_heroes(table), partial(self._hero, seat)
            steps["weapon", seat.id] = seat.hero and not seat.hero.weapons, partial(self._weapon, seat)
        steps["walkers"] = opening and not any(place.walkers for place in table.places), partial(self._walkers)
        steps["leader"] = opening and not table.solo, partial(self._leader)
        for seat in table.present:
            waiting = table.mapped and seat.hero and not seat.hero.place and seat.died_in != table.round
            steps["place", seat.id] = waiting, partial(self._place, seat)
        for step, (missing, ask) in steps.items():
            if missing and step not in self._skipped and not table.over:
                prompt = ask()
                skip = Act("tab", "skip", partial(self._skipped.add, step))
                return Prompt(prompt.question, [*prompt.acts, skip], stays=True, holds=True)
        return None

    def _map(self) -> Prompt:
        if len(self._places) > len(self._decks):
            left = [deck for deck in DECKS if deck not in self._decks]
            acts = [Act(DECK_KEYS[deck], deck, partial(self._add, self._decks, deck)) for deck in left]
            return Prompt(f"Which deck lies at the {self._places[-1]}?", acts)
        options = [(name, partial(self._add, self._places, name)) for name in PLACES if name not in self._places]
        random = Act(ROLL_FOR_ME, "lay it for me", partial(self._at.play, "map random"))
        return Prompt(f"Which place is at the {_CORNERS[len(self._places)]}?", [*by_initial(options), random])

    def _add(self, chosen: list[str], name: str) -> None:
        chosen.append(name)
        if len(self._decks) == len(DECKS) - 1:  # the last of each is what is left
            pairs = zip(dict.fromkeys([*self._places, *PLACES]), dict.fromkeys([*self._decks, *DECKS]), strict=True)
            self._places, self._decks = [], []
            self._at.play(" ".join(["map", *map(":".join, pairs)]))

    def _hero(self, seat: Survivor) -> Prompt:
        acts = [
            Act(str(HEROES.index(name) + 1), name, partial(self._at.play, move(seat, f"hero {name}")))
            for name in unused_heroes(self._at.table)
        ]
        return Prompt(row("Who is ", player(seat), "'s hero?"), acts)

    def _weapon(self, seat: Survivor) -> Prompt:
        form = self._at.form
        acts = [
            Act("m", "melee…", partial(form, "weapon", seat, range="melee")),
            Act("r", "ranged…", partial(form, "weapon", seat, range="ranged")),
            Act("b", "first the hero's leader ability…", partial(form, "hero", seat, name=str(seat.hero))),
        ]
        return Prompt(f"What is {seat.hero}'s weapon?", acts)

    def _walkers(self) -> Prompt:
        return self._dice.prompt(f"The black die for {', '.join(place.name for place in self._at.table.places)}:")

    def _leader(self) -> Prompt:
        def lead(seat: Survivor) -> None:
            self._skipped.add("leader")
            self._at.play(move(seat, "lead"))

        return Prompt("Who leads first?", self._at.player_acts(self._at.table.present, lead))

    def _place(self, seat: Survivor) -> Prompt:
        leader = self._at.table.leader
        acts = by_initial(
            (name, partial(self._at.play, move(leader, f"move {quoted(seat.name)} {name}"))) for name in PLACES
        )
        return Prompt(f"Where does {leader} place {seat.hero}?", acts)
