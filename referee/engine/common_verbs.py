"""The verbs that every game has, unless it has one of its own by that name."""

from referee.engine import house_rules, seat_verbs
from referee.language.verbs import Verbs

COMMON = Verbs(seat_verbs.verbs | house_rules.verbs)
