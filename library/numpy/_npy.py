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
from _unused import hints
from numpy import _dtype
from numpy._creation import asarray, fromstring
from numpy._dtype import code_of, dtype_of
from numpy._ndarray import ndarray

_MAGIC = b"\x93NUMPY"
_ALIGNMENT = 64
_LONGEST_HEADER = 10_000
_ROOM_TO_GROW = 21  # NumPy leaves this many digits for the first extent.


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


def _field(header: str, key: str, pattern: str) -> str:
    found = re.search(rf"""['"]{key}['"]\s*:\s*{pattern}""", header)
    if found is None:
        raise ValueError(f"its header has no {key!r} that msc can read")
    return found[1]


def _element_code(description: str) -> int:
    if description.lstrip("<>|=")[:1] not in ("b", "i", "u", "f", "c", "?"):
        raise ValueError(f"it holds {description!r}, and msc's NumPy has arrays of numbers and bools only")
    try:
        return code_of(description.lstrip(">"))
    except TypeError:
        raise ValueError(f"it holds {description!r}, which msc does not have") from None


def _read_array(source: Any) -> Any:
    start = source.read(0, min(source.size, 8))
    if not start.startswith(_MAGIC):
        raise ValueError("it is neither a .npy nor a .npz file, and msc does not read pickles")
    if start[6:7] not in (b"\1", b"\2", b"\3"):
        raise ValueError("it is truncated, or has an unknown version of the .npy format")
    width = 2 if start[6] == 1 else 4
    length = int.from_bytes(source.read(8, width), "little")
    if length > _LONGEST_HEADER:
        raise ValueError(f"its header claims {length} bytes")
    header = source.read(8 + width, length).decode("latin-1")
    description = _field(header, "descr", r"""['"]([^'"]*)['"]""")
    shape = tuple([int(extent) for extent in re.findall(r"\d+", _field(header, "shape", r"\(([\d\s,L]*)\)"))])
    by_columns = _field(header, "fortran_order", "(True|False)") == "True"
    code, offset = _element_code(description), 8 + width + length
    count = math.prod(shape) * dtype_of(code).itemsize
    if count > source.size - offset or max(shape, default=0) >= 2**63:
        raise ValueError(f"it is truncated: the shape {shape} needs {count} bytes, and it has {source.size - offset}")
    x = source.array(ndarray, code, shape[::-1] if by_columns else shape, [(offset, count)])
    x = x.byteswap() if description.startswith(">") else x
    return x.T if by_columns else x


def _checked(name: str, read: Any, *args: Any) -> Any:
    try:
        return read(*args)
    except ValueError as cause:
        raise ValueError(f"cannot load {name}: {cause}") from None


class NpzFile(Mapping[str, Any]):
    def __init__(self, name: str, archive: bytes) -> None:
        self._name, self._archive = name, archive
        members = _checked(name, _zip.members, archive)
        self._positions = {member.removesuffix(".npy"): position for member, position in members}
        self.files = list(self._positions)

    def __getitem__(self, key: str) -> Any:
        position = self._positions.get(key, self._positions.get(str(key).removesuffix(".npy")))
        if position is None:
            raise KeyError(f"{key} is not a file in the archive")
        name = f"{key!r} from {self._name}"
        data = _checked(name, _zip.read, self._archive, position)
        return _checked(name, _read_array, _Stream(io.BytesIO(data))) if data.startswith(_MAGIC) else data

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
    hints(allow_pickle, fix_imports, encoding)  # They are about pickles, each of which is an error.
    hints(max_header_size)  # Only the header of a structured dtype, which is an error too, can be long.
    if mmap_mode not in (None, "r", "c"):
        raise NotImplementedError(f"mmap_mode={mmap_mode!r} writes through to the file, which msc's arrays cannot")
    source = _source(file)
    name = repr(os.fsdecode(file) if is_path(file) else getattr(file, "name", "the stream"))
    if source.size == 0:
        raise EOFError(f"No data left in file {name}")
    if source.read(0, min(source.size, 2)) == b"PK":
        return NpzFile(name, source.read(0, source.size))
    return _checked(name, _read_array, source)


def _pieces(value: Any) -> list[Any]:
    x = asarray(value)
    if x.dtype.kind in "OUS":
        raise NotImplementedError(f"msc saves only arrays of numbers, and this one has dtype {x.dtype}")
    by_columns = x.flags.f_contiguous and not x.flags.c_contiguous
    header = f"{{'descr': {x.dtype.str!r}, 'fortran_order': {by_columns}, 'shape': {x.shape}, }}"
    x = x.T if by_columns else x
    header += " " * (_ROOM_TO_GROW - len(str(x.shape[0])) if x.ndim else 0)
    header += " " * (_ALIGNMENT - (len(_MAGIC) + 5 + len(header)) % _ALIGNMENT) + "\n"
    return [_MAGIC + b"\1\0" + len(header).to_bytes(2, "little") + header.encode(), _msc.detach(x)]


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
    description = dtype if isinstance(dtype, str) and dtype.startswith(">") else _dtype.dtype(dtype).str
    element = dtype_of(_element_code(description))
    available = max(source.size - offset, 0) // element.itemsize
    count = available if count < 0 else min(count, available)
    x = source.array(ndarray, element._code, (count,), [(min(offset, source.size), count * element.itemsize)])
    return x.byteswap() if description.startswith(">") else x
