"""The .safetensors format: the length of a JSON header, the header, and then the tensors' bytes."""

import json
import math
import warnings
from typing import Any
from zlib import crc32

from _files import File
from mindspore.common.dtype import all_types, float16, int32, uint8
from mindspore.common.tensor import Tensor
from mindspore.train._entries import Entry, Stretch, Unreadable, checksum

# In the order of the dtypes' codes.
_NAMES = "BOOL I8 I16 I32 I64 U8 U16 U32 U64 F16 BF16 F32 F64 C64".split()
_METADATA = "__metadata__"
_OWN_KEYS = ("format", "crc_num")
_LARGEST_HEADER = 100_000_000
_MANTISSA_BITS = {"F8_E4M3": 3, "F8_E5M2": 2}
_MOST_ZEROS = 1 << 32


def _float8(code: int, mantissa_bits: int) -> float:
    top = 0x7F >> mantissa_bits
    exponent, mantissa = divmod(code & 0x7F, 1 << mantissa_bits)
    if exponent == top and (mantissa_bits == 2 or mantissa == 7):  # E4M3 has one NaN, and no infinity.
        size = math.nan if mantissa else math.inf
    else:
        size = math.ldexp(mantissa + (min(exponent, 1) << mantissa_bits), max(exponent, 1) - top // 2 - mantissa_bits)
    return -size if code & 0x80 else size


class _Float8(Entry):
    """It is widened to float16, which holds each of its values."""

    def __init__(self, name: str, mantissa_bits: int, shape: tuple[int, ...], stretches: list[Stretch]) -> None:
        super().__init__(name, uint8, shape, stretches)
        self.mantissa_bits = mantissa_bits

    def read(self, file: File) -> Tensor:
        codes: Any = super().read(file)
        return Tensor([_float8(code, self.mantissa_bits) for code in range(256)], float16)[codes.astype(int32)]


def _ints(value: Any) -> bool:
    return isinstance(value, list) and all([type(item) is int for item in value])


def _entry(name: str, described: Any, start: int, size: int) -> Entry:
    fields: Any = described if isinstance(described, dict) else {}
    kind, shape, offsets = fields.get("dtype"), fields.get("shape"), fields.get("data_offsets")
    if not _ints(shape) or not _ints(offsets) or len(offsets) != 2:
        raise ValueError(f"its header gives no shape and offsets for '{name}'")
    if not 0 <= offsets[0] <= offsets[1] <= size - start:
        raise ValueError(f"the data of '{name}' lies past the end of the file, which may be cut short")
    stretches = [(start + offsets[0], offsets[1] - offsets[0])]
    if kind in _NAMES:
        return Entry(name, all_types[_NAMES.index(kind)], tuple(shape), stretches)
    if isinstance(kind, str) and kind in _MANTISSA_BITS:
        return _Float8(name, _MANTISSA_BITS[kind], tuple(shape), stretches)
    return Unreadable(name, kind, stretches)


class _Text(Entry):
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text

    def read(self, _file: File) -> str:
        return self.text


def header(file: File) -> tuple[list[Entry], dict[str, Any]]:
    """The tensors, in the order of their names, and the metadata."""
    start = 8 + int.from_bytes(file.read(0, 8), "little")
    if start > min(file.size, _LARGEST_HEADER):
        raise ValueError("its header is longer than the file, so it is cut short or is not in this format")
    table = json.loads(file.read(8, start - 8).decode())
    metadata = table.pop(_METADATA, None) or {} if isinstance(table, dict) else None
    if not isinstance(metadata, dict):
        raise ValueError("its header is not a table of tensors")
    return [_entry(name, table[name], start, file.size) for name in sorted(table)], metadata


def _with_tensor(crc: int, x: Any) -> int:
    """MindSpore sums `bytes(array)`, which for an integer scalar n is n zeros. Where that fails, msc sums the data."""
    count = x.item() if x.ndim == 0 else None
    if type(count) is not int or not 0 <= count <= _MOST_ZEROS:
        return crc32(x, crc)
    zeros = bytes(min(count, 1 << 20))
    for _ in range(count >> 20):
        crc = crc32(zeros, crc)
    return crc32(zeros[: count % (1 << 20)], crc)


def _checksum(file: File, found: list[Entry], counts_zeros: bool) -> str:
    crc = 0
    for entry in found:
        crc = crc32(entry.name.encode(), crc)
        if counts_zeros and type(entry) is Entry and not entry.shape:
            crc = _with_tensor(crc, entry.read(file))
        else:
            crc = checksum(file, *entry.stretches[0], crc)
    return str(crc)


def entries(file: File, crc_check: bool) -> list[Entry]:
    found, metadata = header(file)
    if crc_check and "crc_num" not in metadata:
        warnings.warn("the checkpoint was saved without crc_check, so it has no CRC to compare", stacklevel=1)
    elif crc_check and all(_checksum(file, found, zeros) != metadata["crc_num"] for zeros in (True, False)):
        raise ValueError("its contents do not match its CRC")  # msc 0.1 summed the data of every scalar.
    if metadata.get("format") == "ms":
        found += [_Text(name, text) for name, text in metadata.items() if name not in _OWN_KEYS]
    return found


def encoded(values: dict[str, Tensor | str], crc_check: bool) -> list[Any]:
    tensors = {name: value for name, value in sorted(values.items()) if isinstance(value, Tensor)}
    metadata = {name: value for name, value in values.items() if isinstance(value, str)}
    if taken := [name for name in _OWN_KEYS if name in metadata]:
        raise ValueError(f"a .safetensors checkpoint cannot hold a string named '{taken[0]}'")
    metadata = {"format": "ms", **metadata}
    if crc_check:
        crc = 0
        for name, x in tensors.items():
            crc = _with_tensor(crc32(name.encode(), crc), x)
        metadata["crc_num"] = str(crc)
    return with_metadata(tensors, metadata)


def with_metadata(tensors: dict[str, Tensor], metadata: dict[str, str] | None) -> list[Any]:
    # The widest come first, so that each starts at a multiple of its width.
    ordered = sorted(tensors, key=lambda name: -tensors[name].itemsize)
    table: dict[str, Any] = {_METADATA: metadata} if metadata else {}
    offset = 0
    for name in ordered:
        x = tensors[name]
        if x._code >= len(_NAMES):
            raise TypeError(f"a .safetensors file cannot hold '{name}', which is {x.dtype}")
        table[name] = {"dtype": _NAMES[x._code], "shape": x.shape, "data_offsets": (offset, offset + x.nbytes)}
        offset += x.nbytes
    text = json.dumps(table, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    return [len(text).to_bytes(8, "little"), text, *[tensors[name] for name in ordered]]
