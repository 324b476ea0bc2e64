"""The built-in bytearray. It keeps what was appended in pieces, so that growing one stays linear."""

from collections.abc import Iterator
from typing import Any


def _mutable(result: Any) -> Any:
    if isinstance(result, (list, tuple)):
        return type(result)(map(_mutable, result))
    return bytearray(result) if isinstance(result, bytes) else result


class bytearray:
    __module__ = "builtins"
    __hash__ = None

    def __init__(self, *source: Any, **options: Any) -> None:
        self._pieces = [bytes(*source, **options)]
        self._size = len(self._pieces[0])

    def __bytes__(self) -> bytes:
        if len(self._pieces) > 1:
            self._pieces = [b"".join(self._pieces)]
        return self._pieces[0]

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[int]:
        position = 0
        while position < self._size:
            yield bytes(self)[position]
            position += 1

    def __contains__(self, part: Any) -> bool:
        return part in bytes(self)

    def __getitem__(self, key: Any) -> Any:
        return bytearray(bytes(self)[key]) if isinstance(key, slice) else bytes(self)[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        data = bytes(self)
        if not isinstance(key, slice):
            position = range(len(data))[key]
            self.__init__(data[:position] + bytes([value]) + data[position + 1 :])
        elif key.step in (None, 1):
            start, stop, _ = key.indices(len(data))
            self.__init__(data[:start] + bytes(iter(value)) + data[max(start, stop) :])
        else:
            numbers = list(data)
            numbers[key] = value
            self.__init__(numbers)

    def __delitem__(self, key: Any) -> None:
        numbers = list(self)
        del numbers[key]
        self.__init__(numbers)

    def extend(self, more: Any) -> None:
        if isinstance(more, int):
            raise TypeError("can't extend bytearray with int")
        self._pieces.append(bytes(more))
        self._size += len(self._pieces[-1])

    def append(self, byte: int) -> None:
        self.extend([byte])

    def pop(self, index: int = -1) -> int:
        byte = self[index]
        del self[index]
        return byte

    def clear(self) -> None:
        self.__init__()

    def copy(self) -> "bytearray":
        return bytearray(self)

    __copy__ = copy

    def __imul__(self, count: int) -> "bytearray":
        self.__init__(bytes(self) * count)
        return self

    def __iadd__(self, more: Any) -> "bytearray":
        self.extend(b"" + more)
        return self

    def __add__(self, more: Any) -> "bytearray":
        return bytearray(bytes(self) + more)

    def __mul__(self, count: int) -> "bytearray":
        return bytearray(bytes(self) * count)

    def __eq__(self, other: object) -> Any:
        return bytes(self) == bytes(other) if isinstance(other, (bytes, bytearray)) else NotImplemented

    def __repr__(self) -> str:
        return f"bytearray({bytes(self)!r})"

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not hasattr(bytes, name):
            raise AttributeError(f"'bytearray' object has no attribute '{name}'")
        return lambda *args, **options: _mutable(getattr(bytes(self), name)(*args, **options))
