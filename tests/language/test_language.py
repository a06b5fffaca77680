import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee import Game
from referee.engine.one_move import verbs_at
from referee.language.completion import complete
from referee.language.words import quoted, split
from tests.support import example, start
from tests.support.random_moves import TABLES


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("players Ann,Bob, Cy", ["players", "Ann", "Bob", "Cy"]),
        ("sell 1,100, 400g", ["sell", "1,100", "400g"]),
        ("level + 2 # a comment", ["level", "+2"]),
        ('item “Big Hat” only="high elf"', ["item", "Big Hat", "only=high elf"]),
        ('item "a # b" c#d', ["item", "a # b", "c#d"]),
        ("O'Neil\tlevel\u00a03", ["O'Neil", "level", "3"]),
        ('"say ""hi"""', ['say "hi"']),
    ],
)
def test_words(line, words):
    assert [word.text for word in split(line)] == words


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("Ann levle 3", "Did you mean level"),
        ("Bbo level 3", "Did you mean Bob?"),
        ("Ann item Hat haed", "Did you mean head?"),
        ("fight Tax Man 10", "goes in quotes"),
        ("Ann le 3", "level or leave"),
        ("Ann give", "Missing: Item"),
        ("Ann race elf", "the option mixed"),
        ("Ann item Hat +1 +2", "a second time"),
        ('Ann item "Hat', "has no partner"),
        ("Ann level 1\x1b[31m", "control characters"),
    ],
)
def test_an_invalid_move_says_what_was_probably_meant(line, hint):
    answer = start("munchkin-zombies").play(line)
    assert answer.verdict == "invalid"
    assert hint in answer.text
    assert "\x1b" not in answer.move


@pytest.mark.parametrize(
    ("line", "recorded"),
    [
        ("lev + 1", "Ann level +1"),
        ("b ite 400g +2", 'Bob item "Item 1" +2 400g'),
        ('c item "big" big', 'Cy item "big" big'),
        ("force bob sell 1,000", "force Bob sell 1000"),
        ("check bob level 2", "check Bob level 2"),
        ("Cy next", "next"),
        ('note a 6" sub # with pickles', 'note a 6" sub'),
    ],
)
def test_a_move_is_recorded_in_full(line, recorded):
    assert start("munchkin").play(line).move == recorded


@pytest.mark.parametrize(
    ("line", "first"),
    [("B", "Bob"), ("Bob lev", "level"), ("Ann unequip ga", '"Garden Rake"'), ("fight 3 un", "undead")],
)
def test_completion(line, first):
    table = example("munchkin-zombies").table
    assert complete(line, verbs_at(table), table).words[0] == first


NAMES = st.text(st.characters(exclude_categories=["C", "Z", "M"], exclude_characters=";"), min_size=1, max_size=8)


@given(NAMES, NAMES, NAMES)
def test_any_name_survives_recording(player, item, note):
    game = start("munchkin", players=f"{quoted(player + 'x')} Bob1 Cy1")
    for line in (f"item {quoted(item + 'x')} +1", f"note {quoted(note)}", f"lose {quoted(item + 'x')}"):
        assert game.play(line).ok
    again = Game()
    texts = [again.play(line).text for line in game.transcript().splitlines()]
    assert texts == [entry.text for entry in game.entries]
    assert again.state() == game.state()


VERBS = sorted({verb for ruleset in TABLES for verb in verbs_at(start(ruleset).table)})
PIECES = """Ann Bob force check amend strike undo 3 7 +1 -2 0 9999 1,100 m1 E.n 6a 2+4 A2 farm city:food = dice=2
    run-1 " “x” # , only= random spiral road x+ ² ٣ 1-2-3 "" -undead double"""
LINES = st.builds(
    lambda verb, words: " ".join([verb, *words]),
    st.sampled_from(VERBS) | st.text(max_size=6),
    st.lists(st.sampled_from(PIECES.split()) | st.text(st.characters(), max_size=4), max_size=4),
)


@pytest.mark.parametrize("ruleset", list(TABLES)[1::2] + list(TABLES)[-1:])
@given(lines=st.lists(LINES, min_size=5, max_size=10))
def test_no_line_trips_the_reader(ruleset, lines):
    game = start(ruleset, TABLES[ruleset] or ("fight Rat 3" if "munchkin" in ruleset else ""))
    for line in lines:
        before = game.state()
        complete(line, verbs_at(game.table), game.table)
        answer = game.play(line)
        assert "tripped" not in answer.text
        assert answer.ok or game.state() == before
        assert (answer.move + answer.text).encode()
