"""What is on a Walking Dead table."""

from typing import Literal, NamedTuple

from referee.common.errors import Invalid
from referee.engine import call
from referee.engine.table import Model, Seat, Table
from referee.games.walking_dead.options import Options
from referee.rulesets import option_fields

PLACES = ("prison", "city", "highway", "farm")
DECKS = ("equipment", "ammo", "allies", "food")
HEROES = ("Andrea", "Daryl", "Glenn", "Maggie", "Michonne", "Rick")
SUPPLIES = ("food", "allies", "ammo")
FULL_LIFE = 5
PRISON_WALLS = 3
Phase = Literal["turns", "combat", "walkers", "rest"]


class Place(Model):
    name: str
    deck: int
    resource: str | None = None
    walkers: int = 0
    risen: int = 0  # of the walkers, heroes who died this round: they don't attack yet
    shielded: int = 0  # of this round's damage, what cards have cancelled beforehand
    waiting: int = 0
    ammo: int = 0
    ranged: int = 0  # this round's ranged damage

    def __str__(self) -> str:
        return f"the {self.name}"

    @property
    def threat(self) -> int:
        return max(0, self.walkers - self.risen - self.shielded - (PRISON_WALLS if self.name == "prison" else 0))

    @property
    def later_threat(self) -> int:
        """In the rounds after this one, when the risen attack too."""
        return max(0, self.walkers - (PRISON_WALLS if self.name == "prison" else 0))

    def set_walkers(self, walkers: int) -> None:
        """The risen are the last to go."""
        self.walkers = max(0, walkers)
        self.risen = min(self.risen, self.walkers)


class Equipment(Model):
    """A weapon has a range. Anything else adds its bonus and dice to every attack."""

    name: str
    range: Literal["melee", "ranged"] | None = None
    dice: int = 0
    bonus: int = 0
    free: bool = False  # its shots cost no ammo
    only: Literal["melee", "ranged"] | None = None  # the attacks that it adds to, if it is no weapon and not all
    does: str = ""  # what using it does, as it is recorded
    text: str = ""  # the owner's reminder
    has_shielded: bool = False  # this round

    def __str__(self) -> str:
        return self.name

    @property
    def takes_ammo(self) -> bool:
        return self.range == "ranged" and not self.free


class Attack(Model):
    place: str
    ranged: bool
    damage: int


class Hero(Model):
    name: str
    place: str | None = None
    life: int = FULL_LIFE
    food: int = 0
    allies: int = 0
    ammo: int = 0
    equipment: list[Equipment] = []
    # The leader ability.
    bonus: int = 0
    dice: int = 0
    reminder: str = ""
    # This round.
    led: bool = False
    walked: bool = False
    drew: bool = False
    has_named_it: bool = False  # equipment has been entered since that draw
    healed: bool = False
    wounds: int = 0  # their share of the damage, while that can still be given back
    attack: Attack | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def weapons(self) -> list[Equipment]:
        return [card for card in self.equipment if card.range]

    @property
    def usable_weapons(self) -> list[Equipment]:
        return [card for card in self.weapons if self.ammo or not card.takes_ammo]

    @property
    def items(self) -> list[Equipment]:
        return [card for card in self.equipment if not card.range]


class Survivor(Seat):
    hero: Hero | None = None
    died_in: int | None = None  # the round of their last hero's death
    events_played: int = 0  # this round


class ByHand(NamedTuple):
    """What an event leaves to the table."""

    round: int
    words: str


class WalkingDeadTable(Table[Survivor]):
    """The `starter` of other games is the leader here."""

    places: list[Place] = []
    phase: Phase = "turns"
    swarmed: bool = False  # this round
    fallen: list[str] = []
    weapons_dealt: int = 0  # cards that heroes have taken from the equipment deck, wherever it lies
    tracked: bool = False  # a hero has been put on the map
    lost: bool = False
    solo_events: int | None = None  # how many are due this round, once the first has been played
    last_event: int = 0  # the round in which one was last entered
    by_hand: list[ByHand] = []  # of this round and the one before, until it is ticked off

    @property
    def options(self) -> Options:
        return Options(**option_fields(self.chosen))

    @property
    def leader(self) -> Survivor:
        return self.seat(self.starter)

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    @property
    def mapped(self) -> bool:
        return self.places[0].resource is not None

    def called(self) -> list[tuple[str, Survivor]]:
        return [*super().called(), *((player.hero.name, player) for player in self.players if player.hero)]

    def place(self, name: str) -> Place:
        return next(place for place in self.places if place.name == name)

    def adjacent(self, one: Place, other: Place) -> bool:
        """In a square in reading order, the diagonals' positions add up to 3."""
        return one is not other and self.places.index(one) + self.places.index(other) != 3

    def defenders(self, place: Place) -> list[Survivor]:
        return [player for player in self.present if player.hero and player.hero.place == place.name]

    def can_take(self, player: Survivor) -> int:
        """The damage that kills their hero."""
        return hero_of(player).life + bool(self.options.survive_at_zero)

    def awaits_placing(self, player: Survivor) -> bool:
        """A replacement hero waits for the next round."""
        return bool(player.hero and not player.hero.place and player.died_in != self.round)

    def where(self, player: Survivor) -> Place:
        if not (place := hero_of(player).place):
            raise Invalid(f"{hero_of(player)} is not on the map yet: the leader places heroes.")
        return self.place(place)


def hero_of(player: Survivor) -> Hero:
    if not player.hero:
        raise Invalid(f"{player} has no hero.")
    return player.hero


Call = call.Call[WalkingDeadTable, Survivor]
