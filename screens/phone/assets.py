"""The files that the page loads."""

from functools import cache
from pkgutil import get_data

from referee.rulesets import RULESETS
from screens.colours import palette

_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
NAMES = ("colours.css", "phone.css", "games.css", "phone.js", "line.js", "morph.js", "press.js", "icon.svg")


@cache
def asset(name: str) -> tuple[str, str]:
    """Its text and its media type."""
    text = _colours() if name == "colours.css" else (get_data("screens.phone", f"static/{name}") or b"").decode()
    return text, _KINDS[name.rpartition(".")[2]]


def _colours() -> str:
    """The terminal's own, so that a seat has one colour on every screen."""
    return f"{_rules(dark=False)}\n@media (prefers-color-scheme: dark) {{\n{_rules(dark=True)}\n}}\n"


def _rules(dark: bool) -> str:
    common = " ".join(f"--{name}: {colour};" for name, colour in palette("", dark).items())
    accents = (f".{ruleset} {{ --accent: {palette(ruleset, dark)['accent']}; }}" for ruleset in RULESETS)
    return "\n".join([f":root {{ {common} }}", *accents])
