"""An event's steps as the argument of a move, or the field of a form."""

import re
from collections.abc import Sequence

from referee.common.errors import Invalid
from referee.games.walking_dead.cards.event_steps import Say, Step, in_words, read_steps, recorded
from referee.games.walking_dead.cards.event_text import steps_in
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
        return super().spell(_as_steps(entered))

    def explain(self, entered: str) -> str:
        try:
            steps = read_steps(_as_steps(entered))
        except Invalid:
            return ""
        applied, by_hand = [s for s in steps if not isinstance(s, Say)], [s for s in steps if isinstance(s, Say)]
        parts: dict[str, Sequence[Step]] = {"Will apply": applied, "Not understood, so by hand": by_hand}
        return "  ".join(f"{title}: {in_words(some)}." for title, some in parts.items() if some)


def _as_steps(entered: str) -> str:
    try:
        read_steps(entered)
    except Invalid:
        steps = steps_in(entered)
        is_a_slip = steps.startswith("say ") and _A_STEP.match(entered)
        return entered if is_a_slip else steps
    return entered
