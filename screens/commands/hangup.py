"""Ending the app in good order when it is told to stop, or its terminal goes away."""

import os
import select
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

_GRACE = 3.0  # seconds that a clean exit may take; it can block on a terminal that is gone


def stop_on_hangup(stop: Callable[[], object]) -> None:
    def end(*signal_and_frame: object) -> None:
        last_resort = threading.Timer(_GRACE, os._exit, [1])
        last_resort.daemon = True
        last_resort.start()
        with suppress(RuntimeError):  # the event loop has ended already
            stop()

    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    if hasattr(select, "poll"):
        threading.Thread(target=_watch_terminal, args=[end], daemon=True).start()


def _watch_terminal(end: Callable[[], None]) -> None:
    """A closed terminal doesn't always send SIGHUP. Left alone, the app would spin on it and keep its game locked."""
    poller = select.poll()
    poller.register(sys.stdin, 0)  # asking for no event still reports a hang-up
    if any(events & select.POLLHUP for _, events in poller.poll()):
        end()
