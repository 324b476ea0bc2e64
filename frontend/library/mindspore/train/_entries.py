"""What the checkpoint formats share: a file is a list of named entries, which are read only when they are wanted."""

import _files
import _msc
from mindspore._arguments import product
from mindspore.common.dtype import Type, uint8
from mindspore.common.tensor import Tensor

Span = tuple[int, int]


class Entry:
    """A tensor, or with no `dtype` a string, whose bytes lie between each pair of offsets in `spans`."""

    def __init__(self, name: str, dtype: Type | None, shape: tuple[int, ...], spans: list[Span]) -> None:
        self.name, self.dtype, self.shape, self.spans = name, dtype, shape, spans

    def read(self, descriptor: int) -> Tensor | str:
        if self.dtype is None:
            return read_bytes(descriptor, self.spans).decode("utf-32-le").rstrip("\0")
        stored = sum([end - begin for begin, end in self.spans])
        if min(self.shape, default=0) < 0 or stored != product(self.shape) * self.dtype._size:
            raise ValueError(f"'{self.name}' is {self.dtype} with shape {self.shape}, but has {stored} bytes")
        return _files.read_array(Tensor, descriptor, self.spans, self.dtype._code).reshape(self.shape)


def read_bytes(descriptor: int, spans: list[Span]) -> bytes:
    return _msc.to_bytes(_files.read_array(Tensor, descriptor, spans, uint8._code))


def checksum(descriptor: int, span: Span, crc: int = 0) -> int:
    block = 1 << 24
    for start in range(*span, block):
        crc = _files.crc32(read_bytes(descriptor, [(start, min(start + block, span[1]))]), crc)
    return crc


def checksum_of(parts: list[bytes | Tensor]) -> int:
    crc = 0
    for part in parts:
        crc = _files.crc32(part if isinstance(part, bytes) else _msc.to_bytes(part), crc)
    return crc
