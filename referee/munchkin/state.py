"""What is on a Munchkin table. Strength, odds and debts are worked out from this, never stored."""

from typing import Annotated, Literal

from pydantic import Field

from referee import call
from referee.errors import Invalid
from referee.table import Model, Seat, Table

Slot = Literal["head", "armor", "foot", "1hand", "2hands"]
KinKind = Literal["mojo", "race", "class"]


class Card(Model):
    name: str
    bonus: int = 0
    run: int = 0
    exempt: list[str] = []  # rules that it was forced past, and that don't bind it again

    def __str__(self) -> str:
        return self.name


class Item(Card):
    kind: Literal["item"]
    gold: int = 0
    slot: Slot | None = None
    big: bool = False
    only: str = ""
    barred: str = ""
    cheat: bool = False
    weapon: bool = False
    active: bool = False
    in_use: bool = False

    def bound_by(self, rule: str) -> bool:
        return not self.cheat and rule not in self.exempt


class Power(Card):
    kind: Literal["power"]
    rank: int


class Curse(Card):
    kind: Literal["curse"]
    next_combat: bool = False


class Kin(Card):
    """A Mojo, Race or Class, or the card that allows a second one."""

    kind: KinKind
    doubles: bool = False

    def __str__(self) -> str:
        return "Double Mojo" if self.name == "double" else {"super": "Super Munchkin"}.get(self.name, self.name.title())


AnyCard = Annotated[Item | Power | Curse | Kin, Field(discriminator="kind")]


class Munchkin(Seat):
    level: int = 1
    gear: int = 0
    sex: str = ""
    cards: list[AnyCard] = []  # in the order played
    dead: bool = False
    zombie: bool = False
    body: list[Item] = []  # what can still be looted
    looters: list[int] = []  # who may still take a card from the body
    must_draw: bool = False  # back from the dead, with no cards yet
    sold_double: bool = False

    @property
    def items(self) -> list[Item]:
        return [card for card in self.cards if isinstance(card, Item)]

    @property
    def powers(self) -> list[Power]:
        return [card for card in self.cards if isinstance(card, Power)]

    @property
    def curses(self) -> list[Curse]:
        return [card for card in self.cards if isinstance(card, Curse)]

    @property
    def kin_cards(self) -> list[Kin]:
        return [card for card in self.cards if isinstance(card, Kin)]

    @property
    def ranks(self) -> int:
        return sum(power.rank for power in self.powers)

    def kin(self, kind: KinKind) -> list[Kin]:
        return [card for card in self.kin_cards if card.kind == kind and not card.doubles]

    def doubler(self, kind: KinKind) -> Kin | None:
        return next((card for card in self.kin_cards if card.kind == kind and card.doubles), None)


class Enhancer(Model):
    bonus: int
    treasure: int = 0


class Monster(Model):
    number: int  # m1, m2, … in order of arrival
    original: int  # the number of the monster that it is a Mate of, else its own
    name: str
    level: int
    treasure: int | None = None
    levels: int = 1
    undead: bool = False
    hungry: bool = False
    evil: bool = False
    no_level: bool = False
    level_only: bool = False
    alone: bool = False
    run: int = 0
    versus: dict[str, int] = {}
    enhancers: list[Enhancer] = []
    fate: Literal["fighting", "gone", "treasure", "killed"] = "fighting"

    def __str__(self) -> str:
        return self.name if self.number == self.original else f"{self.name}'s Mate"


class Boost(Model):
    """A one-shot, or the discards of an ability. An ability counts while the player it is `on` is in the fight."""

    bonus: int
    monsters: bool = False
    by: int | None = None
    ability: str = ""
    on: int | None = None


class Helper(Model):
    seat: int
    treasure: int = 0
    forced: bool = False
    exempt: list[str] = []


class Roll(Model):
    """A settled attempt to run. Monster 0 is the other side of a zombie's attack."""

    seat: int
    monster: int
    escaped: bool


class Fight(Model):
    fighter: int
    victim: int | None = None  # the living player whom a zombie attacks
    helpers: list[Helper] = []  # one at most, unless the table rules otherwise
    arrivals: list[Monster] = []
    boosts: list[Boost] = []
    rolls: list[Roll] = []
    lost: bool = False

    @property
    def monsters(self) -> list[Monster]:
        return [monster for monster in self.arrivals if monster.fate == "fighting"]


class MunchkinTable(Table[Munchkin]):
    fight: Fight | None = None

    @property
    def goal(self) -> int:
        return 20 if self.has("epic") else 10

    @property
    def needs_a_kill(self) -> int:
        """The lowest Level that only a kill can bring."""
        return 19 if self.has("epic") else 10

    @property
    def side(self) -> list[Munchkin]:
        """The fighter, then any helper."""
        fight = self.fight
        return [self.seat(fight.fighter), *(self.seat(helper.seat) for helper in fight.helpers)] if fight else []

    @property
    def victim(self) -> Munchkin | None:
        return self.seat(self.fight.victim) if self.fight and self.fight.victim is not None else None

    @property
    def combatants(self) -> list[Munchkin]:
        victim = self.victim
        return [*self.side, victim] if victim else self.side

    def open_fight(self) -> Fight:
        if not self.fight:
            raise Invalid("There is no fight open.")
        return self.fight


Call = call.Call[MunchkinTable, Munchkin]
