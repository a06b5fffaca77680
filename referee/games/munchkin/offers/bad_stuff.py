"""What waits for a player. If it is known, one key applies it after a preview."""

from collections.abc import Iterator

from referee.cards.abilities.tree import Act, Failing, acts_in
from referee.common.errors import Invalid, Undecided
from referee.engine.one_move import try_out
from referee.games.munchkin.cards.notation import in_words
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.offers.avoiding_bad_stuff import ways_out, what_it_is
from referee.games.munchkin.offers.unknown_bad_stuff import applying, is_understood, so_far
from referee.games.munchkin.offers.zombies import can_be_bitten
from referee.games.munchkin.rules.effects.bad_stuff import opening_of
from referee.games.munchkin.rules.fight.pending import settling
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.live.offers import open_choices
from referee.live.offers.model import Ask, Offer, Refer, find, move, play
from referee.live.phrases import Phrase, phrase


def what_waits(table: MunchkinTable, pending: Pending) -> Offer:
    player = table.seat(pending.seat)
    question = _known(table, pending, player) if is_understood(pending) else so_far(table, pending, [])
    basis = f"{pending.monster} {pending.monster.number} {pending.cause}"
    return Offer(f"waits:{player.id}", "later", question, seat=player.id, basis=basis)


def late_offers(table: MunchkinTable, chosen: Munchkin) -> Iterator[Offer]:
    """For each player, the oldest thing that was passed over. `late` is the one that the laptop likely means."""
    oldest = [owed[0] for player in table.players if (owed := table.owed_by(player)) and owed[0] in table.passed_over]
    offers = []
    for pending in sorted(oldest, key=lambda pending: (bool(pending.quiet_until), pending.seat != chosen.id)):
        label = "late reward" if pending.cause == "killed" else "late Bad Stuff"
        about, is_missed = f"from {pending.monster}", not pending.quiet_until
        offers.append(what_waits(table, pending)._replace(label=label, help=about, featured=is_missed, is_late=True))
    yield from offers
    yield from (offer._replace(id="late", keys_only=True) for offer in offers[:1])


def _known(table: MunchkinTable, pending: Pending, player: Munchkin) -> Ask:
    steps, suffer = read(pending.effects), move(player, settling(pending, "suffer"))
    preview, answers = _preview(table, pending, suffer)
    if player.gear > 0 and any(isinstance(step, Failing) for step in steps):
        answers.append(Offer("unnamed", "it takes unnamed gear", Refer(open_choices.subject_for(f"{suffer} option=1"))))
    if find(answers, "go-on") and can_be_bitten(table, player) and Act("bite") not in acts_in(steps):
        answers.append(Offer("zombie", "and a bite", applying(pending, player, [*steps, Act("bite")])))
    question = phrase(what_it_is(table, pending), ". ", preview)
    return Ask(question, (*answers, *ways_out(table, player, pending)))


def _preview(table: MunchkinTable, pending: Pending, suffer: str) -> tuple[Phrase, list[Offer]]:
    """What the move would do, and the answers that enter it."""
    try:
        outcome = try_out(table, suffer).text.removeprefix(opening_of(table, pending)).strip() or "nothing happens."
    except Undecided as lack:
        asked = f"It says: {in_words(read(pending.effects))}. {lack.question}"
        return phrase(asked), list(open_choices.answers_to(table, suffer, lack))
    except Invalid as error:
        return phrase(str(error)), []
    return phrase(outcome), [Offer("go-on", "apply it", play(suffer), basis=outcome)]
