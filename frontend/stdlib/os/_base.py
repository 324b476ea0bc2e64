"""What both `os` and `os.path` need."""

from typing import Any

import _posix


class _Environment(dict):
    def __setitem__(self, key: str, value: str) -> None:
        for text in (key, value):
            if not isinstance(text, str):
                raise TypeError(f"str expected, not {type(text).__name__}")
        if self.get(key) != value:
            _posix.putenv(key, value)
            super().__setitem__(key, value)

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        _posix.unsetenv(key)

    def pop(self, key: str, *default: Any) -> Any:
        _posix.unsetenv(key)
        return super().pop(key, *default)

    def setdefault(self, key: str, default: str) -> str:
        self[key] = self.get(key, default)
        return self[key]

    def update(self, other: Any = (), /, **more: str) -> None:
        for key, value in dict(other, **more).items():
            self[key] = value

    def clear(self) -> None:
        for key in list(self):
            del self[key]


environ = _Environment(_posix.environment())


def fspath(file: Any) -> Any:
    if isinstance(file, (str, bytes)):
        return file
    if not hasattr(file, "__fspath__"):
        raise TypeError(f"expected str, bytes or os.PathLike object, not {type(file).__name__}")
    return file.__fspath__()
