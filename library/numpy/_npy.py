"""Arrays in binary files: .npy, .npz and raw."""

import io
import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import _files
import _host
import _msc
import _zip
from _array.dtypes import UINT8
from _unused import hints
from numpy import _dtype
from numpy._bytes import from_units
from numpy._creation import asarray, fromstring
from numpy._dtype import CompositeType, RecordType, with_shape
from numpy._ndarray import ndarray

_MAGIC = b"\x93NUMPY"
_ALIGNMENT = 64
_LONGEST_HEADER = 10_000
_ROOM_TO_GROW = 21  # NumPy leaves this many digits for the first extent.
_TOKEN = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\w+|\S"""
_ESCAPE = r"\\(x\w\w|u\w{4}|U\w{8}|.)"


def is_path(file: Any) -> bool:
    return isinstance(file, (str, bytes, os.PathLike))


def write_pieces(file: Any, suffix: str, pieces: list[Any]) -> None:
    """A path gets the suffix, and is replaced in one step."""
    if is_path(file):
        path = os.fsdecode(file)
        _host.replace_file(path if path.endswith(suffix) else path + suffix, pieces)
        return
    for piece in pieces:
        file.write(piece if isinstance(piece, bytes) else _msc.to_bytes(piece))


class _Stream:
    """The rest of an open file, read as a `_files.File` is."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._start = stream, stream.tell()
        self.size = stream.seek(0, io.SEEK_END) - self._start

    def read(self, offset: int, count: int) -> bytes:
        if offset + count > self.size:
            raise ValueError(f"it is truncated: it has {self.size} bytes, and its contents need {offset + count}")
        self._stream.seek(self._start + offset)
        return self._stream.read(count)

    def array(self, cls: Any, dtype: int, shape: Sequence[int], stretches: Sequence[tuple[int, int]]) -> Any:
        return _msc.from_bytes(cls, self.read(*stretches[0]), dtype, shape)


def _source(file: Any) -> Any:
    return _files.File(file) if is_path(file) else _Stream(file)


def _literal(tokens: list[str]) -> Any:
    """Takes a Python literal off the end of the tokens, which are in reverse."""
    token = tokens.pop()
    if token[0] in "'\"":
        return re.sub(_ESCAPE, _unescaped, token[1:-1])
    if token not in ("(", "[", "{"):
        return {"True": True, "False": False}[token] if token.isalpha() else int(token.removesuffix("L"))
    items = []
    while tokens[-1] != {"(": ")", "[": "]", "{": "}"}[token]:
        items.append(_literal(tokens))
        if tokens[-1] == (":" if token == "{" and len(items) % 2 else ","):
            tokens.pop()
    tokens.pop()
    return tuple(items) if token == "(" else items if token == "[" else dict(zip(items[::2], items[1::2], strict=True))


def _unescaped(found: Any) -> str:
    letter, digits = found[1][0], found[1][1:]
    return chr(int(digits, 16)) if digits else {"n": "\n", "r": "\r", "t": "\t"}.get(letter, letter)


def _dtype_from(descr: Any) -> Any:
    """The inverse of `dtype.descr`, in which a field with no name is padding."""
    if isinstance(descr, str):
        return _dtype.dtype(descr)
    fields, end = [], 0
    for name, kind, *shape in descr:
        field = with_shape(_dtype_from(kind), shape[0] if shape else ())
        if name or field.kind != "V" or field.names:
            fields.append((name, field, end))
        end += field.itemsize
    names, types, offsets = zip(*fields)
    return RecordType(names, types, offsets, end)


def _parsed(header: bytes, encoding: str) -> tuple[Any, bool, tuple[int, ...]]:
    """The dtype, whether the order is Fortran's, and the shape."""
    try:
        fields = _literal(re.findall(_TOKEN, header.decode(encoding))[::-1])
        descr, by_columns, shape = fields["descr"], fields["fortran_order"], fields["shape"]
        is_sound = type(by_columns) is bool and type(shape) is tuple and all([type(n) is int for n in shape])
    except (LookupError, OverflowError, RecursionError, TypeError, ValueError):
        is_sound = False
    if not is_sound:
        raise ValueError("its header is damaged")
    try:
        dtype = _dtype_from(descr)
    except (NotImplementedError, OverflowError, RecursionError, TypeError, ValueError) as cause:
        raise ValueError(f"it holds {descr!r}: {cause}") from None
    if dtype.hasobject:
        raise ValueError("it holds Python objects, which are pickled, and msc does not read pickles")
    return dtype, by_columns, shape


def _elements(source: Any, dtype: Any, shape: tuple[int, ...], offset: int) -> Any:
    stretches = [(offset, math.prod(shape) * dtype.itemsize)]
    if not isinstance(dtype, CompositeType):
        return source.array(ndarray, dtype._code, shape, stretches)
    octets = source.array(ndarray, UINT8, (math.prod(shape), dtype.itemsize), stretches)
    return from_units(octets, dtype).copy().reshape(shape + dtype.shape)


def _read_array(source: Any, longest_header: int) -> Any:
    start = source.read(0, min(source.size, 8))
    if not start.startswith(_MAGIC):
        raise ValueError("it is neither a .npy nor a .npz file, and msc does not read pickles")
    if start[6:7] not in (b"\1", b"\2", b"\3"):
        raise ValueError("it is truncated, or has an unknown version of the .npy format")
    width = 2 if start[6] == 1 else 4
    length = int.from_bytes(source.read(8, width), "little")
    if length > longest_header:
        raise ValueError(f"its header claims {length} bytes, and max_header_size is {longest_header}")
    dtype, by_columns, shape = _parsed(source.read(8 + width, length), "utf-8" if start[6] == 3 else "latin-1")
    count, offset = math.prod(shape) * dtype.itemsize, 8 + width + length
    if count > source.size - offset or max((*shape, math.prod(shape), dtype.itemsize)) >= 2**63:
        raise ValueError(f"it is truncated: the shape {shape} needs {count} bytes, and it has {source.size - offset}")
    x = _elements(source, dtype, shape[::-1] if by_columns else shape, offset)
    return x.T if by_columns else x


def _checked(name: str, read: Any, *args: Any) -> Any:
    try:
        return read(*args)
    except ValueError as cause:
        raise ValueError(f"cannot load {name}: {cause}") from None


class NpzFile(Mapping[str, Any]):
    def __init__(self, name: str, archive: bytes, longest_header: int) -> None:
        self._name, self._archive, self._longest_header = name, archive, longest_header
        members = _checked(name, _zip.members, archive)
        self._positions = {member.removesuffix(".npy"): position for member, position in members}
        self.files = list(self._positions)

    def __getitem__(self, key: str) -> Any:
        position = self._positions.get(key, self._positions.get(str(key).removesuffix(".npy")))
        if position is None:
            raise KeyError(f"{key} is not a file in the archive")
        name = f"{key!r} from {self._name}"
        data = _checked(name, _zip.read, self._archive, position)
        if not data.startswith(_MAGIC):
            return data
        return _checked(name, _read_array, _Stream(io.BytesIO(data)), self._longest_header)

    def __contains__(self, key: object) -> bool:
        return key in self._positions

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def __repr__(self) -> str:
        return f"NpzFile {self._name} with keys: {', '.join(self.files)}"

    def close(self) -> None:
        self._archive = b""

    def __enter__(self) -> "NpzFile":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def load(
    file: Any,
    mmap_mode: str | None = None,
    allow_pickle: bool = False,
    fix_imports: bool = True,
    encoding: str = "ASCII",
    *,
    max_header_size: int = _LONGEST_HEADER,
) -> Any:
    hints(fix_imports, encoding)  # They are about pickles, each of which is an error.
    longest_header = 2**32 if allow_pickle else max_header_size  # As in NumPy, it says that the file is trusted.
    if mmap_mode not in (None, "r", "c"):
        raise NotImplementedError(f"mmap_mode={mmap_mode!r} writes through to the file, which msc's arrays cannot")
    source = _source(file)
    name = repr(os.fsdecode(file) if is_path(file) else getattr(file, "name", "the stream"))
    if source.size == 0:
        raise EOFError(f"No data left in file {name}")
    if source.read(0, min(source.size, 2)) == b"PK":
        return NpzFile(name, source.read(0, source.size), longest_header)
    return _checked(name, _read_array, source, longest_header)


def _framed(header: str) -> bytes:
    """In the first version of the format that can hold it."""
    is_latin = header.isascii() or max(header) <= "\xff"
    text = header.encode("latin-1" if is_latin else "utf-8")
    for version, width in ((1, 2), (2, 4)) if is_latin else ((3, 4),):
        padded = text + b" " * (_ALIGNMENT - (len(_MAGIC) + 3 + width + len(text)) % _ALIGNMENT) + b"\n"
        if len(padded) < 256**width:
            return _MAGIC + bytes([version, 0]) + len(padded).to_bytes(width, "little") + padded
    raise ValueError("the header is too long for a .npy file")


def _pieces(value: Any) -> list[Any]:
    x = asarray(value)
    if x.dtype.hasobject:
        raise NotImplementedError(f"an array of dtype {x.dtype} has to be pickled, and msc does not write pickles")
    by_columns = x.flags.f_contiguous and not x.flags.c_contiguous
    descr = x.dtype.descr if x.dtype.names else x.dtype.str
    header = f"{{'descr': {descr!r}, 'fortran_order': {by_columns}, 'shape': {x.shape}, }}"
    x = x.T if by_columns else x
    return [_framed(header + " " * (_ROOM_TO_GROW - len(str(x.shape[0])) if x.ndim else 0)), _msc.detach(x)]


def save(file: Any, arr: Any, allow_pickle: bool = True, fix_imports: bool = True) -> None:
    hints(allow_pickle, fix_imports)  # Nothing is pickled.
    write_pieces(file, ".npy", _pieces(arr))


def _save_archive(file: Any, unnamed: tuple[Any, ...], named: dict[str, Any], compressed: bool) -> None:
    for position, value in enumerate(unnamed):
        if f"arr_{position}" in named:
            raise ValueError(f"Cannot use un-named variables and keyword arr_{position}")
        named[f"arr_{position}"] = value
    members = [(name + ".npy", _pieces(value), compressed) for name, value in named.items()]
    write_pieces(file, ".npz", [_zip.archive(members)])


def savez(file: Any, /, *args: Any, **kwds: Any) -> None:
    _save_archive(file, args, kwds, False)


def savez_compressed(file: Any, /, *args: Any, **kwds: Any) -> None:
    _save_archive(file, args, kwds, True)


def fromfile(file: Any, dtype: Any = float, count: int = -1, sep: str = "", offset: int = 0) -> Any:
    source = _source(file)
    if sep:
        return fromstring(source.read(0, source.size).decode("utf-8-sig"), dtype, count, sep=sep)
    element = _dtype.dtype(dtype)
    if element.itemsize == 0:
        raise ValueError(f"the elements of dtype {element} have no size")
    available = max(source.size - offset, 0) // element.itemsize
    return _elements(source, element, (available if count < 0 else min(count, available),), min(offset, source.size))
