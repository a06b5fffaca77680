"""A transcript as people save it gives the same game as a clean one."""

import unicodedata

import pytest

from referee.live.opening import run
from referee.saves import transcript
from tests.support import start

CLEAN = 'game munchkin\nplayers Zoë "Mary Ann" Cy\nZoë item "Old Hat" +2\n"Mary Ann" gear -2\n'
CURLY = CLEAN.replace(' "', " “").replace('\n"', "\n“").replace('"', "”")
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-be-no-bom": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CURLY.replace(" -2", " –2").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "curly-and-minus": CURLY.replace(" -2", " −2").encode(),
    "no-break-spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "blank-lines": CLEAN.replace("\n", " \n\t\n\u00a0\n").encode(),
    "direction-marks": CLEAN.replace("Zoë", "\u200fZoë\u200e").encode(),
    "isolates": CLEAN.replace("Zoë", "\u2068Zoë\u2069").encode(),
    "dos-end": CLEAN.encode() + b"\x1a",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant(variant):
    rulings = list(run(transcript.decode(VARIANTS[variant])))
    clean = start("munchkin", 'Zoë item "Old Hat" +2; "Mary Ann" gear -2', players='Zoë "Mary Ann" Cy')
    assert [answer.verdict for _, answer, _ in rulings] == ["ok"] * 4
    assert rulings[-1][2].game.state() == clean.state()


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", "Наташа Борис Юля"),
        ("cp1250", "Łukasz Małgorzata Jiří"),
        ("cp932", "さくら たけし 花子"),
        ("cp1252", "José Bjørn Zoë"),
    ],
)
def test_the_code_pages_of_windows(encoding, names):
    assert transcript.decode(f"game munchkin\nplayers {names}".encode(encoding))[1] == f"players {names}"


def test_a_title_is_reported_and_the_rest_is_played():
    (_, title, _), *rest = run(["Friday night", *CLEAN.splitlines()])
    assert title.verdict == "invalid"
    assert "No game has started" in title.text
    assert all(answer.ok for _, answer, _ in rest)


def test_only_a_game_line_that_stands_starts_another_game():
    lines = ["game munchkin", "players Ann Bob Cy", "game chess", "check game mazes", "game walking-dead"]
    rulesets = [game.game.state()["ruleset"] for _, _, game in run(lines)]
    assert rulesets == ["munchkin"] * 4 + ["walking-dead"]
