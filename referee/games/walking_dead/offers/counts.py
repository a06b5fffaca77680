"""Changing a count where it stands: by one, by typing it, or by moving walkers."""

from collections.abc import Iterator

from referee.common import limits
from referee.games.walking_dead.state import FULL_LIFE, SUPPLIES, Survivor, WalkingDeadTable
from referee.live.offers.model import Ask, Fill, Offer, Refer, move, play
from referee.live.phrases import phrase, strong

_MOST_BY_KEY = 9


def _steps(count: str, words: str, whose: str) -> Iterator[Offer]:
    yield Offer(f"{count}-up", f"{count} up", play(f"{words} +1"), whose)
    yield Offer(f"{count}-down", f"{count} down", play(f"{words} -1"))


def of_a_hero(table: WalkingDeadTable, player: Survivor) -> Iterator[Offer]:
    """While damage is shared at the hero's place, a life less is a point of it, and a life more gives one back."""
    if not player.hero:
        return
    sharing = {"life-down": "wound 1", "life-up": "wound back 1"} if player in sharers(table) else {}
    if player.hero.wounds:
        sharing["life-up"] = "wound back 1"
    for count in ("life", *SUPPLIES):
        for offer in _steps(count, move(player, count), "of the chosen hero"):
            action = play(move(player, sharing[offer.id])) if offer.id in sharing else offer.action
            yield offer._replace(featured=False, action=action)
    lives = tuple(Offer(f"number:{n}", str(n), play(move(player, f"life {n}"))) for n in range(FULL_LIFE + 1))
    yield Offer("life", "set life", Ask(phrase(f"{player.hero}'s life:"), lives), featured=False)
    for supply in SUPPLIES:
        yield Offer(supply, f"set {supply}", Fill(supply, player.id), featured=False)
    typed = Refer(f"type {player.id}")
    yield Offer("type", "type a count", typed, "life, food, allies or ammo", featured=False, keys_only=True)


def sharers(table: WalkingDeadTable) -> list[Survivor]:
    """Those who stand where damage waits."""
    return [player for place in table.places if place.waiting for player in table.defenders(place)]


def of_a_place(table: WalkingDeadTable, name: str) -> Iterator[Offer]:
    yield from _steps("walkers", f"walkers {name}", "of the chosen place")
    yield from _steps("deck", f"deck {name}", "of the chosen place")
    yield Offer("type", "type a count", Refer(f"type {name}"), "its walkers or its deck", keys_only=True)
    if walkers := table.place(name).walkers:
        targets = tuple(
            Offer(f"place:{other.name}", other.name, _how_many(f"walkers {name} to {other.name}", walkers))
            for other in table.places
            if other.name != name
        )
        yield Offer("move", "move walkers", Ask(phrase(f"Walkers go from the {name} to:"), targets), "to another place")


def _how_many(words: str, walkers: int) -> Ask:
    some = (Offer(f"number:{n}", str(n), play(f"{words} {n}")) for n in range(1, min(walkers, _MOST_BY_KEY + 1)))
    return Ask(phrase("How many?"), (Offer("go-on", f"all {walkers}", play(words)), *some), holds=True)


def typing(table: WalkingDeadTable, owner: str, digits: str = "") -> Ask | None:
    """`owner` is a place's name or a seat's id. The number comes first, and then which count it is."""
    if not owner.isdigit():
        whose, counts = f"The {owner}", {count: f"{count} {owner}" for count in ("walkers", "deck")}
    elif hero := (player := table.seat(int(owner))).hero:
        whose, counts = hero.name, {count: move(player, count) for count in ("life", *SUPPLIES)}
    else:
        return None
    longer = [f"{digits}{digit}" for digit in range(10) if int(f"{digits}{digit}") <= limits.NUMBER]
    answers = [Offer(f"number:{typed[-1]}", "", Refer(f"type {owner} {int(typed)}")) for typed in longer]
    if digits:
        answers += [Offer(f"count:{count}", count, play(f"{words} {digits}")) for count, words in counts.items()]
        answers.append(Offer("back", "", Refer(f"type {owner} {digits[:-1]}")))
    question = phrase(f"{whose}: ", strong(digits), " what?") if digits else phrase(f"{whose}: type the number.")
    return Ask(question, tuple(answers), holds=True)
