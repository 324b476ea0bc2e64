"""Capture of what a test prints. All of msc's output passes through sys.stdout, so capsys and capfd are alike."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import NamedTuple


class CaptureResult(NamedTuple):
    out: str
    err: str


class CaptureFixture:
    def __init__(self) -> None:
        self._streams = sys.stdout, sys.stderr
        self._buffers = StringIO(), StringIO()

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
