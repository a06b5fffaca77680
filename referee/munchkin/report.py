"""A Munchkin table as others read it: JSON, its numbers, and its story."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from referee.engine import Count
from referee.history import Entry
from referee.language.words import quoted
from referee.munchkin.character import run_terms, strength
from referee.munchkin.debts import debts
from referee.munchkin.standing import for_the_win, monster_terms, saviours, standing
from referee.munchkin.state import Item, Munchkin, MunchkinTable
from referee.prose import listed, percent, total

_LONG_ODDS = Fraction(1, 3)


def view_player(table: MunchkinTable, player: Munchkin) -> dict[str, Any]:
    return {
        "level": player.level,
        "strength": strength(table, player),
        "run": total(run_terms(table, player)),
        "gear": player.gear,
        "dead": player.dead,
        "zombie": player.zombie,
        "sex": player.sex or None,
        "ranks": player.ranks,
        "owes": list(debts(table, player)),
        "mojos": [card.name for card in player.kin("mojo")],
        "races": [card.name for card in player.kin("race")],
        "classes": [card.name for card in player.kin("class")],
        "powers": [card.model_dump(include={"name", "rank", "bonus", "run"}) for card in player.powers],
        "curses": [card.model_dump(include={"name", "bonus", "run", "next_combat"}) for card in player.curses],
        "items": [card.model_dump(exclude={"kind"}) for card in player.items],
    }


def view(table: MunchkinTable) -> dict[str, Any]:
    if not table.fight:
        return {"fight": None}
    now, side = standing(table), table.side
    return {
        "fight": {
            "fighter": side[0].name,
            "helper": side[1].name if len(side) > 1 else None,
            "victim": table.victim and table.victim.name,
            "strength": now.strength,
            "against": now.against,
            "winning": now.winning,
            "short": now.short,
            "to_stop": now.to_stop,
            "for_the_win": for_the_win(table),
            "monsters": [
                {"name": monster.name, "strength": total(monster_terms(monster, side)), "undead": monster.undead}
                for monster in table.fight.monsters
            ],
            "saviours": [player.name for player in saviours(table)],
        }
    }


def counts(table: MunchkinTable) -> Iterator[Count]:
    for player in table.players:
        yield Count(player.name, "Level", player.level, f"{quoted(player.name)} level")
        yield Count(player.name, "gear", player.gear, f"{quoted(player.name)} gear", signed=True)


def facts(table: MunchkinTable) -> dict[str, str]:
    found = {"Fight:": standing(table).sums if table.fight else ""}
    for player in table.players:
        found[f"{player}: strength"] = str(strength(table, player))
        found[f"{player}: state"] = (
            " ".join((["dead"] if player.dead else []) + (["zombie"] if player.zombie else [])) or "alive"
        )
        for card in player.cards:
            found[f"{player}: {card}"] = "carried" if isinstance(card, Item) and not card.in_use else "in play"
    return found


def highlights(entries: Sequence[Entry]) -> Iterator[str]:
    if kills := [entry for entry in entries if entry.verb == "kill"]:
        best = max(kills, key=lambda entry: entry.result["against"])
        fighter, foes, against = (best.result[key] for key in ("fighter", "foes", "against"))
        yield f"Biggest kill: {fighter} beat {foes} ({against}), in round {best.round}."
        name, most = Counter(entry.result["fighter"] for entry in kills).most_common(1)[0]
        yield f"Most fights won: {name}, with {most}."
    escapes = [entry for entry in entries if entry.verb == "run" and entry.result["escaped"]]
    if lucky := [entry for entry in escapes if Fraction(entry.result["chance"]) <= _LONG_ODDS]:
        best = min(lucky, key=lambda entry: Fraction(entry.result["chance"]))
        chance = percent(Fraction(best.result["chance"]))
        yield f"Luckiest escape: {best.player} outran {best.result['monster']} on a {chance} chance."
    deaths = Counter(entry.player or entry.result["foes"] for entry in entries if "looting" in entry.result)
    if deaths:
        yield f"Deaths: {listed(name if times == 1 else f'{name} ({times} times)' for name, times in deaths.items())}."
    if bitten := [entry.player for entry in entries if entry.verb == "zombie" or entry.result.get("bitten")]:
        yield f"First to turn: {bitten[0]}."
