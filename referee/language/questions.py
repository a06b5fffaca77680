"""Telling a rules question from a card's name."""

import re

_ASKS = re.compile(
    r"(?:(?:wait|so|hey|um|ok|but|and),? )*"
    r"(?:(?:how|what|when|where|which|who|why|does|do|did|is|are|am|should|could|would)(?:['’]s|n['’]t)? "
    r"|(?:can|may|must|will|if)(?:['’]t)? (?!o['’f]? )\S+ )",
    re.IGNORECASE,
)


def is_a_question(typed: str) -> bool:
    """As far as it is typed. “Can of Worms” is none."""
    return typed.endswith("?") or bool(_ASKS.match(typed))
