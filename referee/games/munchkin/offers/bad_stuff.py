"""What waits for a player. If it is known, one key applies it after a preview."""

from collections.abc import Iterator

from referee.common.errors import Invalid, Undecided
from referee.engine.one_move import try_out
from referee.games.munchkin.cards import model
from referee.games.munchkin.cards.model import Either
from referee.games.munchkin.cards.phrasing import asks_for_something
from referee.games.munchkin.cards.reading import read
from referee.games.munchkin.offers.avoiding_bad_stuff import ways_out, what_it_is
from referee.games.munchkin.offers.unknown_bad_stuff import guess_at, is_understood, may_be_a_bite, so_far
from referee.games.munchkin.offers.zombies import is_a_bite, then_the_bite
from referee.games.munchkin.rules.bad_stuff.bad_stuff_moves import opening_of
from referee.games.munchkin.rules.fight.pending import settling
from referee.games.munchkin.state import Munchkin, MunchkinTable, Pending
from referee.live.offers import open_choices
from referee.live.offers.model import Ask, Offer, Refer, find, move, play
from referee.live.phrases import Phrase, phrase


def what_waits(table: MunchkinTable, pending: Pending) -> Offer:
    player = table.seat(pending.seat)
    is_known = is_understood(pending) or _is_just_a_bite(table, pending)
    question = _known(table, pending, player) if is_known else so_far(table, pending, [])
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


def _is_just_a_bite(table: MunchkinTable, pending: Pending) -> bool:
    if not (may_be_a_bite(table, pending) and is_a_bite(pending.effects)):
        return False
    reminders = read(pending.effects)
    others = [words for words in model.reminders_in(reminders) if not is_a_bite(words)]
    return not (any(map(asks_for_something, others)) or guess_at(reminders))


def _known(table: MunchkinTable, pending: Pending, player: Munchkin) -> Ask:
    steps, suffer = read(pending.effects), move(player, settling(pending, "suffer"))
    preview, answers = _preview(table, pending, suffer)
    if player.gear > 0 and any(isinstance(step, Either) and step.word == "else" for step in steps):
        answers.append(Offer("unnamed", "it takes unnamed gear", Refer(open_choices.subject_for(f"{suffer} option=1"))))
    if (plain := find(answers, "go-on")) and may_be_a_bite(table, pending):
        bitten = plain._replace(label="apply it, and roll for the bite", action=then_the_bite(player, suffer))
        first, second = (bitten, plain._replace(label="no roll")) if is_a_bite(pending.effects) else (plain, bitten)
        answers[:1] = [first, second._replace(id="zombie")]
    question = phrase(what_it_is(table, pending), ". ", preview)
    return Ask(question, (*answers, *ways_out(table, player, pending)))


def _preview(table: MunchkinTable, pending: Pending, suffer: str) -> tuple[Phrase, list[Offer]]:
    """What the move would do, and the answers that enter it."""
    try:
        outcome = try_out(table, suffer).text.removeprefix(opening_of(table, pending)).strip() or "nothing happens."
    except Undecided as lack:
        asked = f"It says: {model.in_words(read(pending.effects))}. {lack.question}"
        return phrase(asked), list(open_choices.answers_to(table, suffer, lack))
    except Invalid as error:
        return phrase(str(error)), []
    return phrase(outcome), [Offer("go-on", "apply it", play(suffer), basis=outcome)]
