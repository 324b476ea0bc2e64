"""MindSpore's .ckpt format: one protobuf message, and optionally a checksum after it."""

import warnings
from typing import Any

from _files import File, checkpoint_entries, checkpoint_prefix
from mindspore.common.dtype import all_types
from mindspore.common.tensor import Tensor
from mindspore.train._entries import Entry, Unreadable, checksum, checksum_of

_CRC_MARK = b"crc_num"
_CRC_SIZE = 10
_SLICE = 512 << 20  # A larger tensor is stored as several values.


def _body_size(file: File, crc_check: bool) -> int:
    size = file.size - len(_CRC_MARK) - _CRC_SIZE
    if size < 0 or file.read(size, len(_CRC_MARK)) != _CRC_MARK:
        if crc_check:
            warnings.warn("the checkpoint was saved without crc_check, so it has no CRC to compare", stacklevel=1)
        return file.size
    if crc_check and checksum(file, 0, size) != int.from_bytes(file.read(file.size - _CRC_SIZE, _CRC_SIZE), "big"):
        raise ValueError("its contents do not match its CRC")
    return size


def entries(file: File, crc_check: bool) -> list[Entry]:
    dtypes = {str(dtype): dtype for dtype in all_types}
    found: list[Entry] = []
    for name, kind, dims, offset, count in checkpoint_entries(file, _body_size(file, crc_check)):
        if not found or found[-1].name != name:
            shape, is_known = () if dims == (0,) and count else dims, kind == "str" or kind in dtypes
            found.append(Entry(name, dtypes.get(kind), shape, []) if is_known else Unreadable(name, kind, []))
        found[-1].stretches.append((offset, count))
    return found


def encoded(values: dict[str, Tensor | str], crc_check: bool) -> list[Any]:
    pieces: list[Any] = []
    for name, value in values.items():
        if isinstance(value, str):
            pieces += [checkpoint_prefix(name, "str", (0,), 4 * len(value)), value.encode("utf-32-le")]
            continue
        count = _SLICE // value.itemsize
        for part in value.reshape(-1).split(count) if value.size > count else (value,):
            pieces += [checkpoint_prefix(name, str(value.dtype), value.shape, part.nbytes), part]
    return [*pieces, _CRC_MARK + checksum_of(pieces).to_bytes(_CRC_SIZE, "big")] if crc_check else pieces
