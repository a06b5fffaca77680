"""An event's steps as the argument of a move, or the field of a form."""

import re
from collections.abc import Sequence

from referee.cards.abilities.notation import recorded
from referee.cards.abilities.tree import Effect, Say, applies_nothing
from referee.common.errors import Invalid
from referee.games.walking_dead.cards.notation import in_words, read_steps
from referee.language import arguments as arg

_A_STEP = re.compile(r"(?:walkers|deck|each|life|food|allies|ammo) \S* ?[-+0-9]")


class Steps(arg.Words):
    """`do="walkers food +3; life -1"`."""

    @property
    def notation(self) -> str:
        return f'{self.prefix}"STEP; STEP"'

    def understand(self, text: str) -> str:
        return recorded(read_steps(text))

    def spell(self, entered: str) -> str:
        """A form also takes the card's own words."""
        return super().spell(as_steps(entered))

    def explain(self, entered: str) -> str:
        try:
            steps = read_steps(as_steps(entered))
        except Invalid:
            return ""
        applied, by_hand = [s for s in steps if not isinstance(s, Say)], [s for s in steps if isinstance(s, Say)]
        parts: dict[str, Sequence[Effect]] = {"Will apply": applied, "Not understood, so by hand": by_hand}
        return "  ".join(f"{title}: {in_words(some)}." for title, some in parts.items() if some)


def as_steps(entered: str) -> str:
    try:
        read_steps(entered)
    except Invalid:
        from referee.games.walking_dead.cards.reader import READER  # the app starts without it

        steps = READER.event_in(entered)
        is_a_slip = applies_nothing(steps) and _A_STEP.match(entered)
        return entered if is_a_slip else recorded(steps)
    return entered
