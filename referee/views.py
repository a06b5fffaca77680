"""A table as others read it: the JSON state, its numbers, and how two tables differ."""

from typing import Any

from referee.engine import Count
from referee.language.words import quoted
from referee.prose import listed
from referee.table import Table


def state(table: Table[Any], entries: int) -> dict[str, Any]:
    engine = table.rules.engine
    return {
        "ruleset": table.ruleset,
        "options": list(table.options),
        "round": table.round,
        "turn": table.current.name if table.seats else None,
        "over": table.over,
        "winners": [seat.name for seat in table.champions],
        "entries": entries,
        "players": [
            {"name": seat.name, "tokens": dict(seat.tokens), "away": seat.away, **engine.view_player(table, seat)}
            for seat in table.players
        ],
        **engine.view(table),
    }


def counts(table: Table[Any]) -> list[Count]:
    tokens = [
        Count(seat.name, name, value, f"{quoted(seat.name)} token {quoted(name)}")
        for seat in table.players
        for name, value in seat.tokens.items()
    ]
    return [*table.rules.engine.counts(table), *tokens, Count("Table", "round", table.round, "round")]


def differences(before: Table[Any], after: Table[Any]) -> list[str]:
    """What to change on the real table so that it follows: `Ann: Level 6 → 5`."""
    old, new = _facts(before), _facts(after)
    return [
        f"{subject} {old.get(subject, 'none')} → {new.get(subject, 'none')}"
        for subject in old | new
        if old.get(subject) != new.get(subject)
    ]


def _facts(table: Table[Any]) -> dict[str, str]:
    if not table.seats:
        return {"Game:": table.rules.title}
    return {
        "Game:": " ".join([table.rules.title, *table.options]),
        "Players:": listed(f"{seat} (away)" if seat.away else seat for seat in table.players),
        **{f"{count.owner}: {count.label}": str(count.value) for count in counts(table)},
        **{subject: fact for subject, fact in table.rules.engine.facts(table).items() if fact},
        "Turn:": table.current.name,
        "Outcome:": f"won by {listed(table.champions)}" if table.over else "still playing",
    }
