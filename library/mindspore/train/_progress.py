"""A progress bar on stderr, for work that has lasted a second, and only on a terminal."""

import sys
import time

_WIDTH = 30


class Progress:
    def __init__(self, total: int) -> None:
        self._total = max(total, 1)
        self._start = time.time()
        self._next = self._start + 1 if sys.stderr.isatty() else float("inf")
        self._is_shown = False

    def show(self, done: int) -> None:
        now = time.time()
        if now < self._next:
            return
        filled, left = _WIDTH * done // self._total, (now - self._start) * (self._total - done) / done
        # The cursor goes back to the start, so that the program's next line covers the bar.
        sys.stderr.write(f"[{'#' * filled:{_WIDTH}}] {done}/{self._total}, {left:.0f} s left\033[K\r")
        sys.stderr.flush()
        self._next, self._is_shown = now + 0.1, True

    def erase(self) -> None:
        if self._is_shown:
            sys.stderr.write("\033[K")
            sys.stderr.flush()
