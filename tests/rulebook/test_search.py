import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.rulebook.book import rulebook
from tests.benchmarks.search import accuracy, ours, questions


def found(question):
    return ours("munchkin", question)


def test_nine_questions_in_ten_have_their_answer_in_the_top_three():
    _, top_three = accuracy(questions("tuning-1") + questions("tuning-2"), ours)
    assert top_three >= 0.9


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("combat.ties", "combat.ties"),
        ("guide", "guide"),
        ("chari", "charity.give"),
        ("berzerk", "class.warrior"),
        ("two HELMETS?", "items.slots"),
    ],
)
def test_ids_prefixes_typos_and_slang(question, rule):
    assert found(question)[0] == rule


@pytest.mark.parametrize("question", ["", "*", '"', "-", "asdfghjkl", "who ordered the pizza"])
def test_a_poor_match_is_not_passed_off_as_an_answer(question):
    assert found(question) == []


@given(
    st.text(st.characters()) | st.lists(st.sampled_from(["NEAR(", "OR", '"tie', "a*", "^", "x:y", "-"])).map(" ".join)
)
def test_any_text_is_a_safe_query(question):
    assert set(found(question)) <= {"guide", *rulebook("munchkin").rules}
