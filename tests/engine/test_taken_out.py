"""Whatever is undone, struck or amended away stays in the history, and a retraction leaves nothing."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from referee.engine.taken_out import with_the_traces
from referee.live.opening import on_disk
from tests.support import play, read, start
from tests.support.pilot import as_live

STEPS = st.lists(
    st.tuples(st.sampled_from(["add", "add", "undo", "redo", "strike", "amend", "insert"]), st.integers(3, 7))
)


def make(game, steps):
    """Every note is different. Returns those that stood at any time."""
    for serial, (verb, number) in enumerate(steps):
        note = f"note {len(game.entries)}-{serial}-{number}"
        moves = {"add": note, "strike": f"strike {number}", "undo": "undo", "redo": "redo"}
        if game.play(moves.get(verb, f"{verb} {number} {note}")).ok:
            yield from (entry.move for entry in game.entries)


def listed(game):
    rows = with_the_traces(game.entries, game.history.taken_out, 3)
    return [(what if isinstance(what, int) else what.how, entry.move.removeprefix("note ")) for what, entry in rows]


@given(STEPS)
def test_all_that_ever_stood_is_listed_once(steps):
    game = start("munchkin")
    stood = {*make(game, steps), *(entry.move for entry in game.entries)}
    shown = Counter(entry.move for _, entry in with_the_traces(game.entries, game.history.taken_out))
    assert shown == Counter(stood)


@given(STEPS)
def test_each_can_be_brought_back(steps):
    game = start("munchkin")
    list(make(game, steps))
    for trace in game.history.taken_out[-1:]:
        play(game, trace.bringing_back(len(game.entries)))
        assert trace.entry.move in game.transcript().splitlines()
        assert trace.entry.move not in [other.entry.move for other in game.history.taken_out]


@given(STEPS, STEPS.filter(lambda steps: len(steps) < 20))
def test_a_retraction_puts_back_even_what_can_be_undone_and_redone(before, after):
    live = as_live(start("munchkin"))
    list(make(live, before))
    history, revision = live.game.history, live.revision

    def as_kept():
        return listed(live.game), [step.label for step in history.done], [step.label for step in history.undone]

    kept = as_kept()
    list(make(live, after))
    assert live.retract("", live.revision - revision, [])
    assert as_kept() == kept


def test_each_stays_in_its_place_with_how_it_went_across_a_restart():
    live = start("munchkin", "note a; note b; note c; note d; undo; note e; strike 3; amend 4 note C", game=on_disk())
    live.close()
    expected = [("struck", "a"), (3, "b"), ("replaced", "c"), (4, "C"), ("undone", "d"), (5, "e")]
    assert listed(read(live.store.path)) == expected
