"""What the checkpoint formats share: a file is a list of named entries, which are read only when they are wanted."""

from typing import Any
from zlib import crc32

from _files import File
from mindspore._arguments import product
from mindspore.common.dtype import Type
from mindspore.common.tensor import Tensor

Stretch = tuple[int, int]  # An offset and a count of bytes.

_CHECKSUM_BLOCK = 1 << 24


class Entry:
    """A tensor, or with no `dtype` a string, whose bytes are those of the stretches."""

    def __init__(self, name: str, dtype: Type | None, shape: tuple[int, ...], stretches: list[Stretch]) -> None:
        self.name, self.dtype, self.shape, self.stretches = name, dtype, shape, stretches

    def read(self, file: File) -> Tensor | str:
        if self.dtype is None:
            return b"".join([file.read(*stretch) for stretch in self.stretches]).decode("utf-32-le").rstrip("\0")
        stored = sum([count for _, count in self.stretches])
        if not all([0 <= n < 2**63 for n in self.shape]) or stored != product(self.shape) * self.dtype._size:
            raise ValueError(f"'{self.name}' is {self.dtype} with shape {self.shape}, but has {stored} bytes")
        return file.array(Tensor, self.dtype._code, self.shape, self.stretches)


class Unreadable(Entry):
    """A value of a type that msc lacks. The rest of the file can still be read."""

    def __init__(self, name: str, kind: Any, stretches: list[Stretch]) -> None:
        super().__init__(name, None, (), stretches)
        self.kind = kind

    def read(self, _file: File) -> Tensor | str:
        raise ValueError(f"'{self.name}' has the data type {self.kind!r}, which msc does not have")


def checksum(file: File, offset: int, count: int, crc: int = 0) -> int:
    for done in range(0, count, _CHECKSUM_BLOCK):
        crc = crc32(file.read(offset + done, min(_CHECKSUM_BLOCK, count - done)), crc)
    return crc


def checksum_of(pieces: list[bytes | Tensor]) -> int:
    crc = 0
    for piece in pieces:
        crc = crc32(piece, crc)
    return crc
