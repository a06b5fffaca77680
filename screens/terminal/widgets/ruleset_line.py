"""A game's title, and what it is about."""

from referee.rulesets import Ruleset
from screens.terminal.text import MUTED, Text, fit, row, styled


def ruleset_line(ruleset: Ruleset, width: int) -> Text:
    title = ruleset.title if width > 90 else ruleset.title.partition(":")[0]
    return row(fit(title, 36 if width > 90 else 29), " ", styled(ruleset.blurb, f"not bold {MUTED}"))
