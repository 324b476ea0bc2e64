"""The .safetensors format: the length of a JSON header, the header, and then the tensors' bytes."""

import json
from typing import Any

from _files import File, crc32
from mindspore.common.dtype import all_types
from mindspore.common.tensor import Tensor
from mindspore.train._entries import Entry, checksum, checksum_of

# In the order of the dtypes' codes.
_NAMES = "BOOL I8 I16 I32 I64 U8 U16 U32 U64 F16 BF16 F32 F64 C64".split()
_METADATA = "__metadata__"
_OWN_KEYS = ("format", "crc_num")
_LARGEST_HEADER = 100_000_000


def _ints(value: Any) -> bool:
    return isinstance(value, list) and all([type(item) is int for item in value])


def _entry(name: str, described: Any, start: int, size: int) -> Entry:
    fields: Any = described if isinstance(described, dict) else {}
    kind, shape, offsets = fields.get("dtype"), fields.get("shape"), fields.get("data_offsets")
    if not _ints(shape) or not _ints(offsets) or len(offsets) != 2:
        raise ValueError(f"its header gives no shape and offsets for '{name}'")
    if kind not in _NAMES:
        raise ValueError(f"'{name}' has the data type {kind!r}, which msc does not have")
    if not 0 <= offsets[0] <= offsets[1] <= size - start:
        raise ValueError(f"the data of '{name}' lies past the end of the file, which may be cut short")
    return Entry(name, all_types[_NAMES.index(kind)], tuple(shape), [(start + offsets[0], offsets[1] - offsets[0])])


class _Text(Entry):
    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text

    def read(self, file: File) -> str:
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


def entries(file: File, crc_check: bool) -> list[Entry]:
    found, metadata = header(file)
    if crc_check and "crc_num" in metadata:
        crc = 0
        for entry in found:
            crc = checksum(file, *entry.stretches[0], crc32(entry.name.encode(), crc))
        if str(crc) != metadata["crc_num"]:
            raise ValueError("its contents do not match its CRC")
    if metadata.get("format") == "ms":
        found += [_Text(name, text) for name, text in metadata.items() if name not in _OWN_KEYS]
    return found


def encoded(values: dict[str, Tensor | str], crc_check: bool) -> list[Any]:
    tensors = {name: value for name, value in sorted(values.items()) if isinstance(value, Tensor)}
    metadata = {"format": "ms", **{name: value for name, value in values.items() if isinstance(value, str)}}
    if crc_check:
        metadata["crc_num"] = str(checksum_of([part for name, x in tensors.items() for part in (name.encode(), x)]))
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
