"""The kinds of card, with the arguments of their verbs that are printed on them."""

from referee.cards.kinds import Kind
from referee.games.walking_dead.engine import ENGINE
from referee.games.walking_dead.rules.events import PRINTED
from referee.games.walking_dead.rules.heroes import NOT_LOADED

KINDS = {"event": Kind("event", "event", "event", PRINTED, ())} | {
    kind: Kind(
        kind,
        kind,
        verb,
        tuple(a for a in ENGINE.verbs[verb][0].args if a.key != NOT_LOADED),
        ("bonus", "extra", "ammo"),
    )
    for kind, verb in {"weapon": "weapon", "equipment": "item", "hero": "hero"}.items()
}
KIND_BY_VERB = {kind.verb: kind.id for kind in KINDS.values()}
