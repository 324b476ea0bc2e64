"""MindSpore's .ckpt format: one protobuf message, and optionally a checksum after it.

Checkpoint { repeated Value value = 1; }
Value { string tag = 1; TensorProto tensor = 2; }
TensorProto { repeated int64 dims = 1; string tensor_type = 2; bytes tensor_content = 3; }
"""

from typing import Any

from _files import message_fields, varint
from mindspore.common.dtype import all_types
from mindspore.common.tensor import Tensor
from mindspore.train._entries import Entry, Span, checksum, checksum_of, read_bytes

_CRC_MARK = b"crc_num"
_CRC_SIZE = 10
_SLICE = 512 << 20  # A larger tensor is stored as several values.


def _grouped(descriptor: int, span: Any, kinds: dict[int, type]) -> dict[int, list[Any]]:
    fields: dict[int, list[Any]] = {number: [] for number in kinds}
    for number, value in message_fields(descriptor, *span):
        if not isinstance(value, kinds.get(number, ())):
            raise ValueError(f"it has an unexpected field {number}, so it is not a checkpoint of tensors")
        fields[number].append(value)
    return fields


def _entry(descriptor: int, span: Span) -> Entry:
    value = _grouped(descriptor, span, {1: tuple, 2: tuple})
    name = read_bytes(descriptor, value[1]).decode()
    if len(value[2]) != 1:
        raise ValueError(f"'{name}' has no tensor")
    dims, kind, content = _grouped(descriptor, value[2][0], {1: int, 2: tuple, 3: tuple}).values()
    dtypes, text = {str(dtype): dtype for dtype in all_types}, read_bytes(descriptor, kind).decode()
    if text != "str" and text not in dtypes:
        raise ValueError(f"'{name}' has the data type {text!r}, which msc does not have")
    is_scalar = dims == [0] and any([begin < end for begin, end in content])
    return Entry(name, dtypes.get(text), () if is_scalar else tuple(dims), content)


def entries(descriptor: int, size: int, crc_check: bool) -> list[Entry]:
    body = size - len(_CRC_MARK) - _CRC_SIZE
    trailer = read_bytes(descriptor, [(max(body, 0), size)])
    if body < 0 or not trailer.startswith(_CRC_MARK):
        body = size
    elif crc_check and checksum(descriptor, (0, body)) != int.from_bytes(trailer[-_CRC_SIZE:], "big"):
        raise ValueError("its contents do not match its CRC")
    found: list[Entry] = []
    for span in _grouped(descriptor, (0, body), {1: tuple})[1]:
        entry = _entry(descriptor, span)
        if found and found[-1].name == entry.name:
            found[-1].spans += entry.spans
        else:
            found.append(entry)
    return found


def _header(number: int, size: int) -> bytes:
    return varint(number << 3 | 2) + varint(size)


def _field(number: int, data: bytes) -> bytes:
    return _header(number, len(data)) + data


def _value(name: str, dims: tuple[int, ...], kind: str, content: Any, size: int) -> list[Any]:
    tensor = b"".join([varint(1 << 3) + varint(n) for n in dims]) + _field(2, kind.encode()) + _header(3, size)
    head = _field(1, name.encode()) + _header(2, len(tensor) + size) + tensor
    return [_header(1, len(head) + size) + head, content]


def encoded(values: dict[str, Tensor | str], crc_check: bool) -> list[Any]:
    parts = []
    for name, value in values.items():
        if isinstance(value, str):
            parts += _value(name, (0,), "str", value.encode("utf-32-le"), 4 * len(value))
            continue
        flat, count = value.reshape(-1), _SLICE // value.itemsize
        for piece in flat.split(count) if value.size > count else (flat,):
            parts += _value(name, value.shape, str(value.dtype), piece, piece.nbytes)
    return [*parts, _CRC_MARK + checksum_of(parts).to_bytes(_CRC_SIZE, "big")] if crc_check else parts
