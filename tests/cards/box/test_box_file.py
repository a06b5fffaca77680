"""The box on disk: damaged, shared by two apps, and full."""

import json
import shutil
import subprocess

import pytest

from referee.common import limits
from referee.live.opening import on_disk
from tests.support import REFEREE, ROOT, box, fill_the_box, moves_in_the_box, play, referee, start


@pytest.fixture
def path(home):
    fill_the_box()
    return home / "cards/munchkin.json"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"[1, 2]",
        lambda data: b"\xff" + data,
        lambda data: data.replace(b'"monster"', b'"dragon"'),
    ],
)
def test_a_damaged_box_is_named_and_is_kept_when_the_box_changes(path, spoil):
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    assert str(path) in referee("cards").stderr
    start("munchkin", "item Axe +2", game=on_disk()).close()
    readable = moves_in_the_box()
    assert (readable["Axe"], path.read_bytes()) == ("item Axe +2", spoilt)

    assert referee("cards", "--game", "munchkin", "--add", "Saw +1").returncode == 0
    assert moves_in_the_box() == {**readable, "Saw": "item Saw +1"}
    assert (path.with_suffix(".damaged-1").read_bytes(), box().damage) == (spoilt, "")


def test_a_box_that_is_cut_at_any_byte_gives_up_every_whole_card_before_the_cut(path):
    live = start("munchkin", "item Axe +2; fight Imp 3", game=on_disk())
    live.close()
    whole, data = {card.name: card.printed for card in box().cards.values()}, path.read_bytes()
    live.store.path.unlink()
    tables = json.loads(data)
    lessons = [*tables["own"].values(), *(lesson for game in tables["games"].values() for lesson in game["lessons"])]
    written = {lesson["name"]: json.dumps(lesson, ensure_ascii=False).encode() for lesson in lessons}
    ends = {name: data.index(text) + len(text) for name, text in written.items()}
    assert ends.keys() == whole.keys()
    for cut in sorted({*range(0, len(data), 13), *(end + step for end in ends.values() for step in (-1, 0))}):
        path.write_bytes(data[:cut])
        found = {card.name: card.printed for card in box().cards.values()}
        assert found == {name: whole[name] for name, end in ends.items() if end <= cut}, cut


def test_a_box_of_a_newer_version_is_named_and_left_alone_and_the_game_goes_on(path):
    path.write_bytes(spoilt := path.read_bytes().replace(b'"format": 2', b'"format": 3'))
    live = start("munchkin", "item Axe +2", game=on_disk())
    assert str(path) in live.play("card bow").text
    play(live, "Bob item Saw +1").close()
    for arguments in ([], ["--game", "munchkin", "--forget", "bow"]):
        done = referee("cards", *arguments)
        assert (done.returncode, str(path) in done.stderr) == (2, True)
    assert path.read_bytes() == spoilt
    path.unlink()
    assert list(moves_in_the_box()) == ["Axe", "Saw"]


def test_apps_at_once_lose_none_of_each_others_cards(tmp_path):
    running = []
    for app in range(3):
        listing, moves = tmp_path / f"{app}.csv", tmp_path / f"{app}.txt"
        listing.write_text("name,level\n" + "".join(f"Imp {app} {n},3\n" for n in range(40)))
        moves.write_text(f"game munchkin\nplayers Ann Bob Cy\nitem Axe{app} +1\n")
        for command in (["cards", "--game", "munchkin", "--import", listing], ["run", "--save", moves]):
            running.append(subprocess.Popen([*REFEREE, *command], cwd=ROOT, stdout=subprocess.DEVNULL))
    assert [process.wait() for process in running] == [0] * 6
    assert len(box().cards) == 3 * 41


def test_an_open_game_sees_what_another_app_adds():
    live = start("munchkin", game=on_disk())
    assert not live.play("card bow").ok
    fill_the_box()
    start("munchkin", "item Axe +2", game=on_disk())
    assert [entry.verb for entry in play(live, "card bow; card axe").entries[2:]] == ["item", "item"]


def test_importing_again_does_not_grow_the_file(path):
    rows = len(json.loads(path.read_bytes())["own"])
    fill_the_box()
    assert len(json.loads(path.read_bytes())["own"]) == rows


def test_a_full_box_names_the_rows_that_do_not_fit(tmp_path):
    listing = tmp_path / "many.csv"
    listing.write_text("name,level\n" + "".join(f"Imp {n},3\n" for n in range(limits.BOX + 1)))
    done = referee("cards", "--game", "munchkin", "--import", listing)
    assert (done.returncode, f"Row {limits.BOX + 2}: The box is full" in done.stderr) == (1, True)
    assert len(box().cards) == limits.BOX


def test_a_box_of_format_1_opens_whole(home):
    """Never regenerate these files: they stand for the boxes on players' disks."""
    kept = ROOT / "tests/cards/fixtures/format-1"
    (home / "cards").mkdir(parents=True)
    shutil.copy(kept / "munchkin.json", home / "cards")
    assert moves_in_the_box() == json.loads((kept / "moves.json").read_bytes())
