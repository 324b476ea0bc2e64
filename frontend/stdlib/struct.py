"""Numbers to and from packed bytes."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from _host import index, pack_float, unpack_float

_SIZES = dict(zip("xcbB?hHiIlLqQnNPefds", (1, 1, 1, 1, 1, 2, 2, 4, 4, 4, 4, 8, 8, 8, 8, 8, 2, 4, 8, 1)))


class error(Exception):
    pass


class Struct:
    def __init__(self, format: str | bytes) -> None:
        self.format = format if isinstance(format, str) else format.decode()
        is_native = not self.format.startswith(("<", ">", "!", "="))
        self._order = "big" if self.format.startswith((">", "!")) else "little"
        self._runs: list[tuple[str, int, int, int]] = []  # Code, offset, width and count.
        self.size = 0
        for digits, code in re.findall(r"(\d*)(\S)", re.sub("^[<>!=@]", "", self.format)):
            if code not in _SIZES or (code in "nNP" and not is_native):
                raise error("bad char in struct format")
            width, count = 8 if is_native and code in "lL" else _SIZES[code], int(digits or 1)
            if is_native:
                self.size += -self.size % width
            if code != "x":
                self._runs.append((code, self.size, count, 1) if code == "s" else (code, self.size, width, count))
            self.size += width * count

    def _fields(self) -> list[tuple[str, int, int]]:
        return [(code, start + i * width, width) for code, start, width, count in self._runs for i in range(count)]

    def _encode(self, code: str, width: int, value: Any) -> bytes:
        if code in "cs":
            if not isinstance(value, (bytes, bytearray)) or (code == "c" and len(value) != 1):
                raise error(f"argument for '{code}' must be a bytes object" + " of length 1" * (code == "c"))
            return bytes(value)[:width].ljust(width, b"\0")
        try:
            if code in "efd":
                return pack_float(value, width).to_bytes(width, self._order)
            number = bool(value) if code == "?" else index(value)
        except TypeError:
            raise error(f"required argument is not {'a float' if code in 'efd' else 'an integer'}") from None
        try:
            return number.to_bytes(width, self._order, signed=code.islower())
        except OverflowError:
            raise error(f"{number} is out of range for the format '{code}'") from None

    def _decode(self, code: str, data: bytes) -> Any:
        if code in "cs":
            return data
        number = int.from_bytes(data, self._order, signed=code.islower())
        return unpack_float(number, len(data)) if code in "efd" else number != 0 if code == "?" else number

    def pack(self, *values: Any) -> bytes:
        count = sum([run[3] for run in self._runs])
        if len(values) != count:
            raise error(f"pack expected {count} items for packing (got {len(values)})")
        pieces, end = [], 0
        for (code, start, width), value in zip(self._fields(), values):
            pieces += [bytes(start - end), self._encode(code, width, value)]
            end = start + width
        return b"".join(pieces) + bytes(self.size - end)

    def pack_into(self, buffer: Any, offset: int, *values: Any) -> None:
        start = self._start(buffer, offset)
        buffer[start : start + self.size] = self.pack(*values)

    def _start(self, buffer: Any, offset: int) -> int:
        start = offset + len(buffer) if offset < 0 else offset
        if not 0 <= start <= len(buffer) - self.size:
            raise error(f"{self.size} bytes at offset {offset} do not fit in a buffer of {len(buffer)} bytes")
        return start

    def unpack_from(self, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
        base = self._start(buffer, offset)
        data = b"" + buffer[base : base + self.size]
        return tuple([self._decode(code, data[start : start + width]) for code, start, width in self._fields()])

    def unpack(self, buffer: Any) -> tuple[Any, ...]:
        if len(buffer) != self.size:
            raise error(f"unpack requires a buffer of {self.size} bytes")
        return self.unpack_from(buffer)

    def iter_unpack(self, buffer: Any) -> Iterator[tuple[Any, ...]]:
        if not self.size or len(buffer) % self.size:
            raise error(f"iterative unpacking requires a buffer of a multiple of {self.size} bytes")
        return (self.unpack_from(buffer, offset) for offset in range(0, len(buffer), self.size))


_parsed = lru_cache(100)(Struct)


def calcsize(format: str) -> int:
    return _parsed(format).size


def _on_format(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda format, *args, **options: method(_parsed(format), *args, **options)


pack, pack_into, unpack, unpack_from, iter_unpack = map(
    _on_format, (Struct.pack, Struct.pack_into, Struct.unpack, Struct.unpack_from, Struct.iter_unpack)
)
