"""A row of a card list as a card, and a card as a row."""

import re
from dataclasses import replace

from referee.cards.abilities.notation import recorded
from referee.cards.card import Card
from referee.cards.deck import MOVE, Row
from referee.common.errors import Invalid
from referee.common.prose import listed
from referee.games.munchkin.box import cells
from referee.games.munchkin.box.kinds import DOUBLES, KINDS, blank_table
from referee.games.munchkin.box.lessons import KIND_BY_VERB, as_printed
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.engine import ENGINE
from referee.games.munchkin.rules.character.identity import trait_names
from referee.language import arguments as arg
from referee.language.names import fold
from referee.language.picks import Pick
from referee.language.reader import Head, bind
from referee.language.words import Word, quoted, split

COLUMNS = {
    "name": ("cardname", "card"),
    "kind": ("type", "cardtype"),
    "level": ("power", "lvl"),
    "treasure": ("treasures",),
    "levels": (),
    "bonus": (),
    "gold": ("value", "price", "goldpieces", "goldvalue"),
    "slot": (),
    "big": ("size",),
    "only": (),
    "run": ("runaway",),
    "rank": (),
    "bad": ("badstuff",),
    "text": ("abilities", "ability", "description"),
    MOVE: (),
}
_KIND_WORDS = {
    "monster": r"(?:undead )?monster|undead",
    "item": r"(?:big |small )?item|weapon|equipment|gear",
    "one-shot": r"(?:one|1)[ -]?shot(?: item)?|usable once(?: only)?|potion",
    "enhancer": r"(?:monster )?(?:enhancer|modifier)",
    "curse": r"curse|trap",
    "instant": r"instant|go up a level|level up|gual",
    "power": r"power",
    "race": r"race",
    "class": r"class(?:e)?",
    "mojo": r"mojo",
    "character": r"character|accent|loyalty",
    "bonus": r"bonus(?:e)?",
    "companion": r"companion|hireling|sidekick|all(?:y|ie)",
    "item-enhancer": r"item[ -]enhancer",
    "dungeon": r"dungeon",
    "": r"door|treasure",  # a deck, which says nothing of the kind
}
# Where a kind keeps a column's value, if not under the column's name.
_KEYS = {
    "one-shot": {"bonus": "once"},
    "enhancer": {"level": "bonus"},
    "power": {"level": "rank"},
    "instant": {"bad": "do", "text": "do"},
}
_NUMBERS = ("level", "treasure", "levels", "bonus", "gold", "run", "rank")
_SUMS = re.compile(r"(?:(?:grand |sub-?)?totals?|sum|average)[:.]?")
_LACKS = {"level": "a Level", "do": "a text that says what it does"}


def from_row(row: Row, notices: list[str]) -> Card | None:
    row = {column: cell for column, cell in row.items() if column == "name" or not cells.is_blank(cell)}
    if not row or (list(row) == ["name"] and _kind_called(row["name"])):
        return None  # a heading
    if "kind" not in row and _SUMS.fullmatch(fold(row.get("name", ""))):
        notices.append(f"“{row['name']}” is left out: it looks like the sum of the rows above.")
        return None
    moved = _from_move(row[MOVE], row.get("name", "")) if MOVE in row else None
    if not (name := moved.name if moved else row.get("name")):
        raise Invalid("It has no name.")
    kind = moved.kind if moved and "kind" not in row else _kind_of(row)
    is_moved = bool(moved and moved.kind == kind)
    worded = () if is_moved else ("text", "bad") if kind in ("monster", "instant") else ("text",)
    given: dict[str, str] = {}
    for column in [column for column in COLUMNS if column in row and column not in ("name", "kind", MOVE, *worded)]:
        given |= _from_cell(row, column, kind, notices)
    card = moved if moved and is_moved else _as_worded(name, row, kind, given)
    if card.kind != kind:  # a Curse that acts at once
        return card._replace(name=arg.checked_name(name))
    details = {**card.details, **given}
    if lacking := KINDS[kind].lacks(details):
        raise Invalid(f"{name} lacks {listed(_LACKS.get(a.key, f'a {a.title}') for a in lacking)}.")
    if kind == "one-shot" and not (details.get("once") or details.get(DOUBLES)):
        details["once"] = "once=0"
    return Card(arg.checked_name(name), kind, details, origin=card.origin)


def _kind_called(word: str) -> str | None:
    text = fold(word).rstrip(".!").removesuffix(" card")
    if cells.slot_in(text):
        return "item"
    return next((kind for kind, pattern in _KIND_WORDS.items() if re.fullmatch(f"(?:{pattern})s?", text)), None)


def _kind_of(row: Row) -> str:
    kind = _kind_called(row["kind"]) if "kind" in row else ""
    if kind is None:
        raise Invalid(f"“{row['kind']}” is no kind of card. The kinds are {listed(KINDS)}.")
    has_level = "level" in row and (cells.number(row["level"], "level") or "gold" not in row)
    inferred = {"monster": has_level, "item": "gold" in row or "slot" in row, "power": "rank" in row}
    if kind := kind or next((kind for kind, holds in inferred.items() if holds), ""):
        return kind
    raise Invalid(f"{row.get('name', 'It')} has no kind, and no Level, gold or slot to tell it by.")


def _read(kind: str, words: list[str]) -> dict[str, str]:
    return KINDS[kind].read([word for text in words for word in split(text)], blank_table(), whole=False)


def _as_worded(name: str, row: Row, kind: str, given: dict[str, str]) -> Card:
    """What the row's kind and its words say, beside the details that its other columns have `given`."""
    from referee.cards.reading.face import face_of  # the app starts without the reader
    from referee.games.munchkin.box.face_kinds import kinds_of_curse
    from referee.games.munchkin.box.faces import card_of

    called, text, bad = fold(row.get("kind", "")), row.get("text", ""), row.get("bad", "")
    text = bad if kind == "instant" and bad else text
    face = face_of("munchkin", name, f": {text}")._replace(text=text)
    if kind == "monster" and (bad or not re.search("(?i)bad stuff ?:", text)):
        about = re.split("(?i)bad stuff ?:", face.body)[0]
        face = face._replace(
            body=f"{about}. Bad Stuff: {bad}", text=f"{text} Bad Stuff: {bad}".strip() if bad else text
        )
    stated = {
        "kind": "curse" if called in ("curse", "trap") else "",
        "undead": "yes" if "undead" in called else "",
        "big": "yes" if called.startswith("big") else "",
        "slot": cells.slot_in(called),
        "character": called if kind == "character" else "",
        "up": "1" if kind == "instant" and "instant" not in called else "",
    }
    face = face._replace(values={**face.values, **{key: value for key, value in stated.items() if value}})
    if stated["kind"] and text and not given:
        kind = kinds_of_curse(face)[0]
    return card_of(face, kind, given, guessing=False)


def _from_cell(row: Row, column: str, kind: str, notices: list[str]) -> dict[str, str]:
    cell, key = row[column], _KEYS.get(kind, {}).get(column, column)
    argument = next((argument for argument in KINDS[kind].args if argument.key == key), None)
    if kind == "one-shot" and column == "bonus" and fold(cell) in ("x2", "×2"):
        return {DOUBLES: DOUBLES, "once": ""}
    if not argument or (key != column and key in row) or (key == "do" and column == "text" and "bad" in row):
        if not re.fullmatch(r"\+?0+(?:[.,]0+)?|no(?: value)?|false|small", fold(cell)):
            notices.append(f"“{cell[:30]}” under {column} is left out: it means nothing for a card of this kind.")
        return {}
    if column in _NUMBERS:
        number = cells.number(cell, column)
        if number < 0 and not isinstance(argument, arg.Signed) and key != "once":
            raise Invalid(f"“{cell}” under {column} is below 0.")
        return _read(kind, [argument.spell(str(number))])
    if column == "big":
        return {key: "big" if cells.is_yes(cell, column) else ""}
    if column in ("slot", "only"):
        return _read(kind, cells.slot_words(cell) if column == "slot" else [cells.only_word(cell)])
    text = cell if key == "text" else recorded(read(cell))
    return {key: text and f"{key}={quoted(text)}"}


def _from_move(move: str, name: str) -> Card:
    verb, *words = split(move) or [Word("")]
    if verb.key not in KIND_BY_VERB:
        raise Invalid(f"Its move starts with none of {listed(KIND_BY_VERB, 'or')}.")
    printed = [
        replace(signature, args=tuple(a for a in signature.args if not isinstance(a, Pick)))
        for signature in ENGINE.verbs[verb.key]
    ]
    bound = bind(printed, Head(verb.key, words), arg.Scope(blank_table(), exact=True))
    return Card(name or bound.values.get("name", ""), *as_printed(bound))


def to_row(card: Card) -> dict[str, str]:
    """A minus is the typographic one, which no spreadsheet takes for the start of a formula."""
    row, keys = {"name": card.name, "kind": card.kind}, _KEYS.get(card.kind, {})
    arguments = {argument.key: argument for argument in KINDS[card.kind].args}
    for column in COLUMNS:
        key = keys.get(column, column) if column in ("bonus", "bad") else column
        if column in row or not (word := card.details.get(key)):
            continue
        cell = arguments[key].unspell(split(word)[0])
        if column == "only" and cell not in trait_names(blank_table()):
            continue  # the move holds it, letter for letter
        if column in _NUMBERS:
            cell = cell.removeprefix("+").replace("-", "−")
        row[column] = "yes" if column == "big" else cell
    return row
