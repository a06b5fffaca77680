"""The rules core of Table Referee. The names in `__all__` are the public API; see docs/python-api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from referee.common.version import __version__

if TYPE_CHECKING:
    from referee.answer import Answer
    from referee.game import Game

__all__ = ["Answer", "Game", "__version__"]

_HOMES = {"Answer": "referee.answer", "Game": "referee.game"}


def __getattr__(name: str) -> Any:
    """Load the API on first use, so that a rule look-up never pays for pydantic."""
    if name not in _HOMES:
        raise AttributeError(f"module 'referee' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
