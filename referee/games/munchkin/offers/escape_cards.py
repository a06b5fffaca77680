"""One-shots whose words promise their holder an escape."""

import re
from collections.abc import Iterator

from referee.games.munchkin.cards.phrasing import TRAIT
from referee.games.munchkin.rules.fight.running import attempts
from referee.games.munchkin.rules.fight_totals import totals
from referee.games.munchkin.rules.in_play.items import obstacles
from referee.games.munchkin.state import Munchkin, MunchkinTable
from referee.language.picks import word_for
from referee.live.offers.model import Offer, move, play

_AWAY = "(?:escapes?|runs? away|gets? away)"
_A_PROMISE = re.compile(
    rf"(?<!after )(?<!when )(?<!if )\byou (?:may |can )?escape\b|^escape(?: (?:from|any|the|a)\b|[.,!]|$)"
    rf"|\b(?:free|automatic(?:ally)?) {_AWAY}|\b{_AWAY} automatically",
    re.IGNORECASE,
)
_UNSURE = re.compile(  # for somebody else, only for some, or left to a die
    r"\b(?:(?:an)?other|rival|opponent|helper|friend|monster escapes|no (?:escape|one)|not|cannot|never|die)\b"
    rf"|n't|\bon an? [0-9]|\b{TRAIT}\b"
)


def promises_an_escape(text: str) -> bool:
    return bool(_A_PROMISE.search(text)) and not _UNSURE.search(text.lower())


def escape_cards(table: MunchkinTable, player: Munchkin, escaping: str) -> Iterator[Offer]:
    """`escaping` is the move that goes with it."""
    for index, item in enumerate(player.one_shots):
        if not item.once and promises_an_escape(item.text) and not obstacles(table, player, item):
            use = move(player, f"use {word_for(item, player.one_shots)}")
            yield Offer(f"name:escape-{index}", f"escape with {item}", play(move(player, escaping), use))


def way_out(table: MunchkinTable, player: Munchkin) -> str | None:
    """The move that an escape would be now, for a player who is caught, losing or attacked."""
    if waiting := next((pending for pending in table.pending if pending.seat == player.id), None):
        return "spared" if waiting.cause == "caught" else None
    if not table.fight:
        return None
    if table.totals_count and player is not table.victim and totals(table).winning:
        return None
    owed = (each for each in attempts(table) if each.player is player and each.owed and not each.is_certain)
    return next((attempt.settled_by("escape") for attempt in owed), None)
