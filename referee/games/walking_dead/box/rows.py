"""A row of a card list as a card, and a card as a row."""

import re

from referee.cards.card import Card, Origin
from referee.cards.deck import MOVE, Row
from referee.cards.kinds import entered_for
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.walking_dead.box.kinds import KIND_BY_VERB, KINDS
from referee.games.walking_dead.cards.equipment_words import understood
from referee.games.walking_dead.rules.event_argument import as_steps
from referee.games.walking_dead.state import HEROES, WalkingDeadTable
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.reader import Head, bind
from referee.language.words import Word, quoted, split

COLUMNS = {
    "name": ("cardname", "card"),
    "kind": ("type", "cardtype"),
    "range": (),
    "dice": (),
    "bonus": (),
    "ammo": (),
    "text": ("abilities", "ability", "description", "do"),
    MOVE: (),
}
_KIND_WORDS = {"item": "equipment", "survivor": "hero", "melee": "weapon", "ranged": "weapon"}
# Where a kind keeps a column's value, if not under the column's name.
_KEYS = {
    "hero": {"dice": "extra", "text": "reminder"},
    "equipment": {"dice": "extra", "range": "only"},
    "event": {"text": "do"},
}


def from_row(row: Row, notices: list[str], table: WalkingDeadTable) -> Card:
    moved = _from_move(row[MOVE], table) if MOVE in row else None
    if not (name := row.get("name") or (moved.name if moved else "")):
        raise Invalid("It has no name.")
    kind = KINDS[moved.kind if moved and "kind" not in row else _kind_of(row, name)]
    if kind.id == "hero" and (name := name.title()) not in HEROES:
        raise Invalid(f"{name} is no hero: they are {listed(HEROES)}.")
    details = dict(moved.details) if moved and moved.kind == kind.id else {}
    reach = {"range": found[0]} if (found := re.search(r"melee|ranged", fold(row.get("kind", "")))) else {}
    for column, cell in {**reach, **row}.items():
        key = _KEYS.get(kind.id, {}).get(column, column)
        argument = next((argument for argument in kind.args if argument.key == key), None)
        if column in ("name", "kind", MOVE) or (moved and key == "do"):
            continue
        if argument:
            details |= kind.read(split(argument.spell(_value(cell, column, argument))), table, whole=False)
        elif cell.strip("0.-"):
            notices.append(f"“{cell[:30]}” under {column} is left out: it means nothing for a card of this kind.")
    if lacking := kind.lacks(details):
        raise Invalid(f"{name} lacks {listed(argument.title for argument in lacking)}.")
    if kind.id == "equipment" and not moved and (does := understood(row.get("text", ""))):
        details["does"] = f"does={quoted(does)}"
    return Card(arg.checked_name(name), kind.id, details, origin=Origin(row.get("text", "")))


def _kind_of(row: Row, name: str) -> str:
    if "kind" not in row:
        return (
            "hero"
            if name.title() in HEROES
            else "weapon"
            if "range" in row
            else "event"
            if "text" in row
            else "equipment"
        )
    for word in fold(row["kind"]).replace("heroes", "hero").split():
        if (kind := _KIND_WORDS.get(word.removesuffix("s"), word.removesuffix("s"))) in KINDS:
            return kind
    raise Invalid(f"“{row['kind']}” is no kind of card. The kinds are {listed(KINDS)}.")


def _value(cell: str, column: str, argument: arg.Arg) -> str:
    if argument.input != "number":
        return as_steps(cell) if argument.key == "do" else fold(cell) if column == "range" else cell
    if not (found := re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0*)? ?(?:dice|die|d6|ammo)?", fold(cell))):
        raise Invalid(f"“{cell}” under {column} is not a whole number.")
    return str(int(found[1] + found[2]))


def _from_move(move: str, table: WalkingDeadTable) -> Card:
    verb, *words = split(move) or [Word("")]
    if verb.key not in KIND_BY_VERB:
        raise Invalid(f"Its move starts with none of {listed(KIND_BY_VERB, 'or')}.")
    kind = KINDS[KIND_BY_VERB[verb.key]]
    bound = bind([kind.signature], Head(verb.key, words), arg.Scope(table, exact=True))
    return Card(bound.values.get("name", ""), kind.id, kind.details_in(bound))


def to_row(card: Card) -> dict[str, str]:
    """A minus is the typographic one, which no spreadsheet takes for the start of a formula."""
    values, row = entered_for(card, KINDS[card.kind].signature), {"kind": card.kind}
    for column in COLUMNS:
        if (value := values.get(_KEYS.get(card.kind, {}).get(column, column))) is not None:
            text = value[0] if isinstance(value, list) else str(value)
            row[column] = text.removeprefix("+").replace("-", "−") if column in ("dice", "bonus") else text
    return row
