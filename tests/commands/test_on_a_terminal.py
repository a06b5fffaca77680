"""The app as a real process, on a pseudo-terminal."""

import os
import shlex
import signal
import sys

import pytest

from referee.saves import catalog
from tests.support import read, seat
from tests.support.terminal import NEW_GAME, PATIENCE, Terminal, posix

pytestmark = posix
UP, QUIT = b"\x1b[A", b"\x11"


def latest():
    return read(catalog.find_game(None))


def at_level_three(terminal):
    """Returns the game's file, and what it held before that move."""
    terminal.wait_for("Strength")
    path = catalog.find_game(None)
    before = path.read_bytes()
    terminal.send(b":Ann level 3\r\x1b[27ug").wait_for("the game so far")
    return path, before


SPOILERS = {
    "deleted": lambda path, before: path.unlink(),
    "an older copy": lambda path, before: path.write_bytes(before),
    "a change of the same size": lambda path, before: path.write_bytes(
        path.read_bytes().replace(b"level 3", b"level 4")
    ),
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_saved_is_true_at_quitting_whatever_happened_to_the_file(spoiler):
    with Terminal() as terminal:
        SPOILERS[spoiler](*at_level_three(terminal))
        status, farewell = terminal.send(QUIT).finish()
    named = farewell.partition("The game is saved. Go on with: referee resume ")[2].split()[0]
    assert (status, seat(read(catalog.find_game(named)), "Ann")["level"]) == (0, 3)
    assert seat(latest(), "Ann")["level"] == 3


def test_an_idle_app_notices_that_its_file_is_gone():
    with Terminal() as terminal:
        path, _ = at_level_three(terminal)
        path.unlink()
        terminal.wait_for("written")
        assert seat(read(path), "Ann")["level"] == 3


@pytest.mark.parametrize("told", ["SIGHUP", "nothing"])
def test_closing_the_terminal_ends_the_app_and_loses_nothing(told):
    with Terminal() as terminal:
        terminal.wait_for("Strength").send(b"2" + UP).wait_for("Level 1 → 2").hang_up()
        if told == "SIGHUP":
            terminal.process.send_signal(signal.SIGHUP)
        terminal.process.wait(PATIENCE)
    assert seat(latest(), "Bob")["level"] == 2


def test_a_byte_that_is_not_utf_8_is_read_as_latin_1():
    with Terminal() as terminal:
        terminal.wait_for("Strength").send(b":join Zo\xeb\r").wait_for("4 Zoë")
        assert terminal.send(b"\xff\x81" + QUIT).finish()[0] == 0
    assert latest().entries[-1].move == "join Zoë"


def test_shift_backspace_deletes_under_the_kitty_protocol():
    with Terminal() as terminal:
        terminal.wait_for("Strength").send(b":join Deex\x1b[127;2u\r").wait_for("4 Dee")
    assert latest().entries[-1].move == "join Dee"


def test_it_goes_on_and_quits_after_being_stopped_and_continued():
    with Terminal() as terminal:
        terminal.wait_for("Strength")
        for level in (2, 3):
            terminal.process.send_signal(signal.SIGSTOP)
            os.waitpid(terminal.process.pid, os.WUNTRACED)
            terminal.process.send_signal(signal.SIGCONT)
            terminal.wait_for("\x1b[?1049h").wait_for("undo").send(UP).wait_for(f"→ {level}")
        assert terminal.send(QUIT).finish()[0] == 0


CONTINUED_IN_MID_FRAME = """
import signal
from textual.drivers._writer_thread import WriterThread
from screens.cli import main

write = WriterThread.write

def write_and_be_continued(self, text):
    write(self, text)
    if "Strength" in text:
        WriterThread.write = write
        with self._queue.mutex:
            signal.raise_signal(signal.SIGCONT)

WriterThread.write = write_and_be_continued
raise SystemExit(main(["new", "munchkin", "Ann", "Bob", "Cy"]))
"""


def test_it_goes_on_when_it_is_continued_while_it_writes_a_frame():
    with Terminal([sys.executable, "-c", CONTINUED_IN_MID_FRAME]) as terminal:
        terminal.wait_for("\x1b[?1049l").wait_for("\x1b[?1049h").wait_for("undo").send(UP).wait_for("→ 2")
        assert terminal.send(QUIT).finish()[0] == 0


def test_ctrl_z_gives_the_shell_back_and_fg_the_table():
    with Terminal(["bash", "--norc", "-i"], controlling=True) as terminal:
        wrapped = shlex.join(["sh", "-c", f"{shlex.join(NEW_GAME)}; echo status $?"])  # as under `make play`
        terminal.wait_for("shell> ").send(wrapped.encode() + b"\n").wait_for("Strength")
        terminal.send(b"\x1a").wait_for("Stopped").wait_for("shell> ")
        terminal.send(b"fg\n").wait_for("Strength").send(UP).wait_for("Level 1 → 2")
        terminal.send(QUIT).wait_for("The game is saved").wait_for("status 0")


def test_ctrl_z_never_stops_an_app_that_no_shell_could_bring_back():
    with Terminal(controlling=True) as terminal:
        terminal.wait_for("Strength").send(b"\x1a").wait_for("background")
        assert terminal.send(QUIT).finish()[0] == 0
