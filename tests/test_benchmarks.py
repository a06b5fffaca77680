"""The benchmarks are not run with the tests, so what they rest on is checked here."""

import pytest

from tests.support import ROOT


def test_the_words_that_the_speed_tour_waits_for_are_still_the_products():
    pytest.importorskip("pty", reason="the benchmark needs POSIX")
    from tests.benchmarks.speed import TOUR

    files = [*(ROOT / "referee").rglob("*.py"), *(ROOT / "screens").rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    put_together = {"A card for", "Entry 3,", "is struck"}
    assert [words for _, _, words in TOUR if words not in source and words not in put_together] == []
