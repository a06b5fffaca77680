"""The zombies' attack on a 7, and paying for it."""

from collections import Counter

from referee.common.errors import Invalid
from referee.common.prose import count, listed
from referee.games.settlers.rules.geometry import CORNERS
from referee.games.settlers.rules.roads import stranded
from referee.games.settlers.rules.scoring import check_survivor, review_awards
from referee.games.settlers.rules.spots import CORNER, SideArg, describe_corner
from referee.games.settlers.state import Call, LateBill, Roll, Settler, SettlersTable, require_in_game
from referee.language import arguments as arg
from referee.language.verbs import Verbs

verbs = Verbs()
HURTS_AT = {"settlement": 2, "city": 3}
COVERS = {"road": 2, "settlement": 4, "city": 5}


def bites(table: SettlersTable, player: Settler) -> list[tuple[str, list[str]]]:
    """Each building that an attack would hurt, with the hexes that hurt it: a card for each."""
    found = [
        (
            building.kind,
            [name for name in CORNERS[corner].hexes if table.hexes[name].zombies >= HURTS_AT[building.kind]],
        )
        for corner, building in table.buildings_of(player).items()
    ]
    return [(kind, hexes) for kind, hexes in found if hexes and not player.out]


def exposure(table: SettlersTable, player: Settler) -> int:
    return sum(len(hexes) for _, hexes in bites(table, player))


def in_paying_order(table: SettlersTable) -> list[Settler]:
    *others, roller = table.clockwise(table.current)
    return [player for player in (roller, *others) if not player.gone]


def attack(call: Call, roll: Roll) -> None:
    table = call.table
    call.say("The zombies attack!", "attack.damage")
    for player in in_paying_order(table):
        if owed := exposure(table, player):
            player.damage, player.is_paying = player.damage + owed, False
            player.late_bill = player.late_bill if player.missed_bill else None
            bitten = Counter(f"{kind} by {'+'.join(hexes)}" for kind, hexes in bites(table, player))
            roll.bills[player.id] = [f"{piece} ×{times}" if times > 1 else piece for piece, times in bitten.items()]
            call.say(f"{player} owes {count(owed, 'card')} ({', '.join(roll.bills[player.id])}).", "attack.pay")
    if not roll.bills:
        call.say("Nobody owes a card.")
    if table.options.discard_on_seven:
        call.say("Then anyone holding over seven cards discards half.")
    call.cite("attack.no-robber")
    call.report(damage={player.name: player.damage for player in table.players if player.id in roll.bills})


def is_short(table: SettlersTable, player: Settler) -> bool:
    """Known to hold too few cards, with pieces left to pay in."""
    has_pieces = table.buildings_of(player) or table.roads_of(player)
    return player.cards is not None and player.cards < player.damage and bool(has_pieces)


def settle_bills(call: Call) -> None:
    """At the end of a turn. A bill that its player has said nothing about can still be taken up late."""
    table = call.table
    for player in table.players:
        _require_enough(call, player)
        if player.damage and not player.is_paying and player.cards is None:
            player.late_bill = LateBill(cards=player.owes, quiet_until=None if table.enters_bills else table.turn)
            if table.enters_bills:
                call.say(f"{player} has yet to pay {count(player.missed_bill, 'card')}.", "attack.first")
        player.damage, player.cards, player.is_paying = 0, None, False


def forget_quiet_bills(table: SettlersTable) -> None:
    for player in table.players:
        if player.late_bill and player.late_bill.quiet_until == table.turn:
            player.late_bill = None


def _require_enough(call: Call, player: Settler) -> None:
    why = f"{player} owes {player.damage} and holds {player.cards}, so must destroy pieces first."
    call.require(not is_short(call.table, player), "attack.pay", why)


@verbs.add("paid", "A player has paid their bill in cards.")
def paid(call: Call) -> None:
    player = call.player
    if not player.owes:
        raise Invalid(f"{player} has no bill to pay.")
    _require_enough(call, player)
    call.say(f"{player} has paid {count(player.owes, 'card')}.", "attack.pay")
    player.damage, player.cards, player.late_bill, call.table.enters_bills = 0, None, None, True


@verbs.add(
    "cards",
    "Say how many resource cards a player holds, before paying.",
    arg.Number("held", label="cards held"),
    arg.Flag("owing", label="for a late bill", hint="it takes up a bill that was passed over", rare=True),
)
def cards(call: Call, held: int, owing: bool = False) -> None:
    player = call.player
    require_in_game(call, player)
    if owing and player.late_bill:
        player.damage, player.late_bill = player.owes, None
    else:
        call.record("owing")
    player.cards = held
    call.say(f"{player} holds {count(held, 'card')}.")
    if player.damage:
        _say_what_is_left(call, player)


def _say_what_is_left(call: Call, player: Settler) -> None:
    if is_short(call.table, player):
        call.say(f"That is {player.damage - (player.cards or 0)} short, so pieces must cover the rest.", "attack.pay")
    else:
        call.say(
            f"{count(player.damage, 'card')} to pay." if player.damage else "Paid; no change is given.", "attack.pay"
        )


def _raze(call: Call, kind: str, where: str) -> None:
    """Everything about razing but lifting the piece, which the caller has done."""
    table, player = call.table, call.player
    require_in_game(call, player)
    if call.require(player.damage, "attack.only-when-short", f"{player} has no damage to pay."):
        why = f"{player} holds {count(player.cards or 0, 'card')}, enough for the {player.damage} owed."
        call.require(player.cards is None or player.cards < player.damage, "attack.only-when-short", why)
    before = call.before()
    lost = sorted(stranded(table, player) - stranded(before, before.seat(player.id)))
    call.require(not lost, "attack.no-stranding", f"That would strand {player}'s road on {listed(lost)}.")
    player.damage, player.is_paying = max(0, player.damage - COVERS[kind]), True
    call.say(f"{player} destroys a {kind}{where}, which covers {COVERS[kind]}.", "attack.raze")
    if kind == "settlement" and not table.buildings_of(player):
        player.out, player.damage, player.late_bill = True, 0, None
        call.say(f"{player} has no building left, and is out.", "end.eliminated")
        check_survivor(call)
    else:
        _say_what_is_left(call, player)
    review_awards(call, after_razing=True)


@verbs.add("raze", "Destroy a road: it covers 2.", arg.keyword("road"), SideArg("side", label="a side", optional=True))
def raze_road(call: Call, side: str | None = None) -> None:
    table = call.table
    table.require_board()
    if table.options.roads:
        if side not in table.roads_of(call.player):
            raise Invalid(f"{call.player} has no road on {side}." if side else "Say which road: give its side.")
        del table.roads[side]
    _raze(call, "road", f" on {side}" if side else "")
    if not table.options.roads and table.longest_road == call.player.id:
        table.road_in_doubt = True
        call.say(f"Does {call.player} still have the Longest Road?", "score.road-razed")


@verbs.add(
    "raze",
    "Destroy a settlement, which covers 4, or reduce a city to one, which covers 5.",
    arg.OneOf("kind", ("settlement", "city"), label="road, settlement or city"),
    CORNER,
)
def raze_building(call: Call, kind: str, corner: str) -> None:
    table = call.table
    building = table.buildings_of(call.player).get(corner)
    if not building or building.kind != kind:
        raise Invalid(f"{call.player} has no {kind} on {describe_corner(table, corner)}.")
    if building.city:
        building.city = False
    else:
        del table.buildings[corner]
    _raze(call, kind, f" on {describe_corner(table, corner)}")
