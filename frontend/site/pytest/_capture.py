"""Capture of what a test prints. All of msc's output passes through sys.stdout, so capsys and capfd are alike."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import NamedTuple

from _host import at_run_time, text_call


class CaptureResult(NamedTuple):
    out: str
    err: str


class _Buffer(StringIO):
    """As with the standard streams, compiled code writes to it in order with its prints."""

    def write(self, text: str) -> int:
        at_run_time(StringIO.write, self, text)
        count: int = text_call(len, text)
        return count


class CaptureFixture:
    def __init__(self) -> None:
        self._streams = sys.stdout, sys.stderr
        self._buffers = _Buffer(), _Buffer()

    def start(self) -> None:
        sys.stdout, sys.stderr = self._buffers

    def stop(self) -> None:
        sys.stdout, sys.stderr = self._streams

    def readouterr(self) -> CaptureResult:
        result = CaptureResult(*[buffer.getvalue() for buffer in self._buffers])
        for buffer in self._buffers:
            buffer.seek(0)
            buffer.truncate()
        return result

    @contextmanager
    def disabled(self) -> Iterator[None]:
        self.stop()
        try:
            yield
        finally:
            self.start()
