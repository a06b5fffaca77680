"""Reading any text of effects: in the language if all of it is, and else as prose."""

from functools import lru_cache

from referee.games.munchkin.cards.language import read_language
from referee.games.munchkin.cards.model import Step


@lru_cache(maxsize=512)
def read(text: str) -> list[Step]:
    if (steps := read_language(text)) is not None:
        return steps
    from referee.games.munchkin.cards.prose import read_prose  # a saved game holds none, so it starts without

    return read_prose(text)
