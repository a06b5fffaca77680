"""What Textual's driver gets wrong on a POSIX terminal: bytes that aren't UTF-8, and being stopped."""

import codecs
import os
import signal
from contextlib import suppress
from functools import partial

from textual.drivers import linux_driver

_LENIENT = "referee.as-windows-1252"


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """A terminal that doesn't send UTF-8 most likely sends this, or Latin-1, which it includes."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


def _lenient_decoder(encoding: str) -> object:
    return partial(codecs.getincrementaldecoder(encoding), errors=_LENIENT)


class PosixDriver(linux_driver.LinuxDriver):
    _has_terminal = False
    _is_resuming = False

    def start_application_mode(self) -> None:
        # Its input thread makes its own decoder, and offers no other way in.
        codecs.register_error(_LENIENT, _as_windows_1252)
        vars(linux_driver)["getincrementaldecoder"] = _lenient_decoder
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._has_terminal = True

    def stop_application_mode(self) -> None:
        self._has_terminal = False
        super().stop_application_mode()

    def _sigcont_application(self, *signal_and_frame: object) -> None:
        """After SIGSTOP the app may be in the middle of a frame, and hold the lock that writing here would wait for."""
        if self._has_terminal and not self._is_resuming:
            self._loop.call_soon_threadsafe(self._resume_unless_quitting)
        else:
            self._resume()

    def _resume_unless_quitting(self) -> None:
        if self._has_terminal:
            self._resume()

    def _resume(self) -> None:
        """SIGSTOP can't be caught, so the terminal was never given up. Taking it a second time would start a second
        input thread, which nothing ends."""
        if self._is_resuming:
            return
        self._is_resuming = True
        try:
            if self._has_terminal:
                self.suspend_application_mode()
            self._must_signal_resume = True
            self.resume_application_mode()
        finally:
            self._is_resuming = False

    def stop_as_a_job(self) -> bool:
        """What Ctrl+Z does in any other program. False if there is no shell that could bring the app back."""
        leads_the_terminal = False
        with suppress(OSError):
            leads_the_terminal = os.tcgetpgrp(self.fileno) == os.getpgrp()
        if leads_the_terminal and os.getpgrp() == os.getsid(0):
            return False
        if not leads_the_terminal:
            os.kill(os.getpid(), signal.SIGTSTP)
            return True
        self.suspend_application_mode()  # first, since the shell takes the terminal as soon as the job stops
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)  # the whole job, or a `make` around us would keep the shell waiting
        signal.signal(signal.SIGTSTP, handler)
        return True
