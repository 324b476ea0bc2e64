"""The fixtures that every test may ask for."""

from collections.abc import Iterator
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from warnings import WarningMessage, catch_warnings, simplefilter

from pytest._capture import CaptureFixture
from pytest._fixtures import Fixture, fixture
from pytest._monkeypatch import MonkeyPatch


class TempPathFactory:
    def __init__(self) -> None:
        self._base = Path(mkdtemp(prefix="msc-test-")).resolve()
        self._count = 0

    def getbasetemp(self) -> Path:
        return self._base

    def mktemp(self, basename: str, numbered: bool = True) -> Path:
        path = self._base / (f"{basename}{self._count}" if numbered else basename)
        self._count += 1
        path.mkdir()
        return path


@fixture(scope="session")
def tmp_path_factory() -> Iterator[TempPathFactory]:
    factory = TempPathFactory()
    yield factory
    rmtree(factory.getbasetemp(), ignore_errors=True)


@fixture
def tmp_path(tmp_path_factory: TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("test")


@fixture
def monkeypatch() -> Iterator[MonkeyPatch]:
    with MonkeyPatch.context() as patch:
        yield patch


@fixture
def capsys() -> Iterator[CaptureFixture]:
    capture = CaptureFixture()
    capture.start()
    yield capture
    capture.stop()


@fixture
def capfd(capsys: CaptureFixture) -> CaptureFixture:
    return capsys


@fixture
def recwarn() -> Iterator[list[WarningMessage]]:
    with catch_warnings(record=True) as seen:
        simplefilter("always")
        yield seen


def builtin_fixtures() -> list[Fixture]:
    return [tmp_path_factory, tmp_path, monkeypatch, capsys, capfd, recwarn]
