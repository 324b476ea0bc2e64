"""Paths as objects."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, Self


class PurePath:
    def __init__(self, *segments: Any) -> None:
        text = os.path.join("", *segments)
        self.root = self.anchor = "/" * text.startswith("/")
        self._names = tuple([name for name in text.split("/") if name not in ("", ".")])

    def _with_names(self, *names: str) -> Self:
        return type(self)(self.root, *names)

    def __str__(self) -> str:
        return self.root + "/".join(self._names) or "."

    __fspath__ = as_posix = __str__

    def __repr__(self) -> str:
        return f"{'PosixPath' if isinstance(self, Path) else 'PurePosixPath'}({str(self)!r})"

    def __hash__(self) -> int:
        return hash(self.parts)

    def __eq__(self, other: object) -> Any:
        return self.parts == other.parts if isinstance(other, PurePath) else NotImplemented

    def __lt__(self, other: object) -> Any:
        return self.parts < other.parts if isinstance(other, PurePath) else NotImplemented

    def __le__(self, other: object) -> Any:
        return self.parts <= other.parts if isinstance(other, PurePath) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        return self.joinpath(other) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return type(self)(other, self) if isinstance(other, (str, os.PathLike)) else NotImplemented

    def joinpath(self, *segments: Any) -> Self:
        return type(self)(self, *segments)

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.root, *self._names) if self.root else self._names

    @property
    def parent(self) -> Self:
        return self._with_names(*self._names[:-1])

    @property
    def parents(self) -> tuple[Self, ...]:
        return tuple([self._with_names(*self._names[:count]) for count in reversed(range(len(self._names)))])

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        dot = self.name.rfind(".")
        return self.name[dot:] if 0 < dot < len(self.name) - 1 else ""

    @property
    def suffixes(self) -> list[str]:
        return [] if self.name.endswith(".") else ["." + part for part in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    def with_name(self, name: str) -> Self:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        if name in ("", ".") or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        return self.parent / name

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if suffix[:1] not in ("", ".") or suffix == "." or "/" in suffix:
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return bool(self.root)

    def is_relative_to(self, *other: Any) -> bool:
        base = PurePath(*other)
        return base.root == self.root and self._names[: len(base._names)] == base._names

    def relative_to(self, *other: Any) -> Self:
        base = PurePath(*other)
        if not self.is_relative_to(base):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base)!r}")
        return type(self)(*self._names[len(base._names) :])

    def match(self, pattern: str) -> bool:
        wanted = PurePath(pattern)
        tail = self.parts if wanted.root else self.parts[-len(wanted.parts) :]
        return len(tail) == len(wanted.parts) and all(map(fnmatchcase, tail, wanted.parts))


class Path(PurePath):
    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    def expanduser(self) -> Self:
        return type(self)(os.path.expanduser(str(self)))

    def absolute(self) -> Self:
        return type(self)(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        if strict:
            self.stat()
        return type(self)(os.path.realpath(self))

    def readlink(self) -> Self:
        return type(self)(os.readlink(self))

    stat = os.stat
    exists = os.path.exists
    is_file = os.path.isfile
    is_dir = os.path.isdir
    is_symlink = os.path.islink
    samefile = os.path.samefile

    def iterdir(self) -> Iterator[Self]:
        for name in os.listdir(self):
            yield self / name

    def _matches(self, patterns: tuple[str, ...]) -> Iterator[Self]:
        if not patterns:
            yield self
        elif not self.is_dir():
            return
        elif patterns[0] == "**":
            yield from self._matches(patterns[1:])
            for entry in self.iterdir():
                if not entry.is_symlink():
                    yield from entry._matches(patterns)
        else:
            for name in ["..", *os.listdir(self)]:
                if name == patterns[0] or (name != ".." and fnmatchcase(name, patterns[0])):
                    yield from (self / name)._matches(patterns[1:])

    def glob(self, pattern: str) -> Iterator[Self]:
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        if pattern.startswith("/"):
            raise NotImplementedError("Non-relative patterns are unsupported")
        found = dict.fromkeys(self._matches(PurePath(pattern).parts))
        return (path for path in found if not pattern.endswith("/") or path.is_dir())

    def rglob(self, pattern: str) -> Iterator[Self]:
        return self.glob("**/" + pattern)

    def open(self, mode: str = "r", *args: Any, **options: Any) -> Any:
        return open(self, mode, *args, **options)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        with self.open(encoding=encoding, errors=errors) as file:
            return file.read()

    def write_bytes(self, data: Any) -> int:
        data = b"" + data  # A wrong type is refused before the file is emptied.
        with self.open("wb") as file:
            return file.write(data)

    def write_text(
        self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None
    ) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", encoding=encoding, errors=errors, newline=newline) as file:
            return file.write(data)

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        os.close(os.open(self, os.O_CREAT | os.O_WRONLY | (0 if exist_ok else os.O_EXCL), mode))
        os.utime(self)

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents:
            os.makedirs(self, mode, exist_ok)
        elif not (exist_ok and self.is_dir()):
            os.mkdir(self, mode)

    def chmod(self, mode: int) -> None:
        os.chmod(self, mode)

    def rmdir(self) -> None:
        os.rmdir(self)

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.unlink(self)
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rename(self, target: Any) -> Self:
        os.rename(self, target)
        return type(self)(target)

    replace = rename

    def symlink_to(self, target: Any) -> None:
        os.symlink(target, self)


PurePosixPath, PosixPath = PurePath, Path
