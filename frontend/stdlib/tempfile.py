"""Temporary files and folders."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

tempdir: str | None = None


def gettempdir() -> str:
    return tempdir or os.environ.get("TMPDIR") or "/tmp"


def _fresh_name(suffix: str | None, prefix: str | None, dir: Any) -> str:
    name = f"{'tmp' if prefix is None else prefix}{os.urandom(8).hex()}{suffix or ''}"
    return os.path.abspath(os.path.join(gettempdir() if dir is None else dir, name))


def mkdtemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> str:
    path = _fresh_name(suffix, prefix, dir)
    os.mkdir(path, 0o700)
    return path


def mkstemp(suffix: str | None = None, prefix: str | None = None, dir: Any = None) -> tuple[int, str]:
    path = _fresh_name(suffix, prefix, dir)
    return os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), path


class NamedTemporaryFile(AbstractContextManager):
    def __init__(
        self,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: str | None = None,
        newline: str | None = None,
        suffix: str | None = None,
        prefix: str | None = None,
        dir: Any = None,
        delete: bool = True,
        *,
        errors: str | None = None,
    ) -> None:
        descriptor, self.name = mkstemp(suffix, prefix, dir)
        self.file, self.delete = open(descriptor, mode, buffering, encoding, errors, newline), delete

    def __getattr__(self, name: str) -> Any:
        """A method keeps this object, and so the file, alive."""
        member = getattr(vars(self).get("file"), name)
        return (lambda *args, **options: getattr(self.file, name)(*args, **options)) if callable(member) else member

    def __iter__(self) -> Iterator[Any]:
        yield from iter(self.file.readline, self.file.read(0))

    def close(self) -> None:
        if self.delete and not self.file.closed:
            os.unlink(self.name)
        self.file.close()

    def __del__(self) -> None:
        if "file" in vars(self):
            with suppress(FileNotFoundError):
                self.close()

    def __exit__(self, *error: Any) -> None:
        self.close()


def TemporaryFile(*args: Any, **options: Any) -> Any:
    named = NamedTemporaryFile(*args, **options)
    os.unlink(named.name)
    file = named.file
    del named.file
    return file


class TemporaryDirectory:
    def __init__(
        self, suffix: str | None = None, prefix: str | None = None, dir: Any = None, ignore_cleanup_errors: bool = False
    ) -> None:
        self.name, self._ignore_errors = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors

    def cleanup(self) -> None:
        if os.path.exists(self.name):
            shutil.rmtree(self.name, self._ignore_errors)

    def __del__(self) -> None:
        if hasattr(self, "name"):
            self.cleanup()

    def __enter__(self) -> str:
        return self.name

    def __exit__(self, *error: Any) -> None:
        self.cleanup()
