"""Functions that build sparse matrices. Those that end in `_array` give arrays, and the older ones matrices."""

from collections.abc import Sequence
from typing import Any

import _msc
import numpy as np
from scipy.sparse._base import Sparse, checked_shape, is_scalar, sparray, spmatrix, terms_of
from scipy.sparse._formats import class_of, distinct_offsets, stored
from scipy.sparse._terms import Bands, Entries, diagonal_span


def isspmatrix(x: Any) -> bool:
    return isinstance(x, spmatrix)


def isspmatrix_csr(x: Any) -> bool:
    return isinstance(x, class_of("csr", False))


def isspmatrix_csc(x: Any) -> bool:
    return isinstance(x, class_of("csc", False))


def isspmatrix_coo(x: Any) -> bool:
    return isinstance(x, class_of("coo", False))


def _diagonals(diagonals: Any, offsets: Any, shape: Any, format: str | None, dtype: Any, is_array: bool) -> Any:
    if is_scalar(offsets):
        if np.ndim(diagonals) > 1:
            raise ValueError("Different number of diagonals and offsets.")
        diagonals = [diagonals]
    offsets = distinct_offsets(offsets)
    if len(diagonals) != len(offsets):
        raise ValueError("Different number of diagonals and offsets.")
    vectors = [np.atleast_1d(np.asarray(diagonals[k], dtype)) for k in range(len(offsets))]
    if dtype is None and _msc.result_type(*vectors) != _msc.float_type(*vectors):
        vectors = [vector.astype(float) for vector in vectors]
    shape = (len(vectors[0]) + abs(offsets[0]),) * 2 if shape is None else checked_shape(shape)
    bands = []
    for offset, vector in zip(offsets, vectors):
        if not -shape[0] <= offset <= shape[1]:
            raise ValueError(f"Offset {offset} out of bounds")
        length = diagonal_span(shape, offset)[2]
        if vector.ndim != 1 or (len(vector) != 1 and len(vector) < length):
            raise ValueError(f"Diagonal length ({len(vector)} at offset {offset}) does not agree with size {shape}")
        bands.append((offset, np.broadcast_to(vector[:length], length)))
    return stored(Bands(bands, shape), "dia", is_array).asformat(format)


def diags(diagonals: Any, offsets: Any = 0, shape: Any = None, format: str | None = None, dtype: Any = None) -> Any:
    return _diagonals(diagonals, offsets, shape, format, dtype, False)


def diags_array(
    diagonals: Any, /, *, offsets: Any = 0, shape: Any = None, format: str | None = None, dtype: Any = None
) -> Any:
    return _diagonals(diagonals, offsets, shape, format, dtype, True)


def spdiags(data: Any, diags: Any, m: Any = None, n: int | None = None, format: str | None = None) -> Any:
    shape = (len(data[0]),) * 2 if m is None else m if n is None else (m, n)
    return class_of("dia", False)((data, diags), shape=shape).asformat(format)


def _eye(m: int, n: int | None, k: int, dtype: Any, format: str | None, is_array: bool) -> Any:
    shape = checked_shape((m, m if n is None else n))
    return stored(Bands([(k, np.ones(diagonal_span(shape, k)[2], dtype))], shape), format or "dia", is_array)


def eye(m: int, n: int | None = None, k: int = 0, dtype: Any = float, format: str | None = None) -> Any:
    return _eye(m, n, k, dtype, format, False)


def eye_array(m: int, n: int | None = None, *, k: int = 0, dtype: Any = float, format: str | None = None) -> Any:
    return _eye(m, n, k, dtype, format, True)


def identity(n: int, dtype: Any = float, format: str | None = None) -> Any:
    return _eye(n, n, 0, dtype, format, False)


def _any_array(operands: Sequence[Any]) -> bool:
    return any([isinstance(x, sparray) for x in operands])


def _entries_of(x: Any) -> Entries:
    return x._terms_for("csr").entries() if isinstance(x, Sparse) else terms_of(x).entries()


def kron(A: Any, B: Any, format: str | None = None) -> Any:
    return stored(_entries_of(A).kron(_entries_of(B)), format or "coo", _any_array((A, B)))


def kronsum(A: Any, B: Any, format: str | None = None) -> Any:
    (m, width), (n, other_width) = _entries_of(A).shape, _entries_of(B).shape
    if m != width or n != other_width:
        raise ValueError("kronsum takes square matrices")
    return (kron(identity(n, bool), A) + kron(B, identity(m, bool))).asformat(format)


def _blocks(blocks: Any, format: str | None, dtype: Any, is_array: bool) -> Any:
    grid = [list(row) if isinstance(row, (list, tuple)) else [] for row in blocks]
    if not grid or not grid[0] or any([len(row) != len(grid[0]) for row in grid]):
        raise ValueError("blocks must be 2-D")
    given = [(i, j, block) for i, row in enumerate(grid) for j, block in enumerate(row) if block is not None]
    parts = [_entries_of(block) for _, _, block in given]
    extents: list[dict[int, int]] = [{}, {}]
    for (*place, _), part in zip(given, parts):
        for axis in range(2):
            if extents[axis].setdefault(place[axis], part.shape[axis]) != part.shape[axis]:
                raise ValueError(f"the block at {tuple(place)} has incompatible {('row', 'column')[axis]} dimensions")

    def start(axis: int, position: int) -> int:
        return sum([extent for before, extent in extents[axis].items() if before < position])

    placed = [(part, start(0, i), start(1, j)) for (i, j, _), part in zip(given, parts)]
    entries = Entries.placed(placed, (start(0, len(grid)), start(1, len(grid[0]))))
    formats = {getattr(block, "format", "coo") for row in grid for block in row}
    format = format or (formats.pop() if formats in ({"csr"}, {"csc"}) else "coo")
    result = stored(entries, format, is_array or _any_array([block for _, _, block in given]))
    return result if dtype is None else result.astype(dtype, copy=False)


def bmat(blocks: Any, format: str | None = None, dtype: Any = None) -> Any:
    return _blocks(blocks, format, dtype, False)


def block_array(blocks: Any, *, format: str | None = None, dtype: Any = None) -> Any:
    return _blocks(blocks, format, dtype, True)


def hstack(blocks: Any, format: str | None = None, dtype: Any = None) -> Any:
    return bmat([list(blocks)], format, dtype)


def vstack(blocks: Any, format: str | None = None, dtype: Any = None) -> Any:
    return bmat([[block] for block in blocks], format, dtype)


def block_diag(mats: Any, format: str | None = None, dtype: Any = None) -> Any:
    mats, placed, height, width = list(mats), [], 0, 0
    for block in mats:
        part = _entries_of(block)
        placed.append((part, height, width))
        height, width = height + part.shape[0], width + part.shape[1]
    result = stored(Entries.placed(placed, (height, width)), format or "coo", _any_array(mats))
    return result if dtype is None else result.astype(dtype, copy=False)


def tril(A: Any, k: int = 0, format: str | None = None) -> Any:
    entries = _entries_of(A)
    return stored(entries.where(entries.columns - entries.rows <= k), format or "coo", isinstance(A, sparray))


def triu(A: Any, k: int = 0, format: str | None = None) -> Any:
    entries = _entries_of(A)
    return stored(entries.where(entries.columns - entries.rows >= k), format or "coo", isinstance(A, sparray))


def find(A: Any) -> tuple[Any, Any, Any]:
    entries = _entries_of(A).canonical()
    found = stored(entries.where(entries.values != 0), "coo", True)
    return found.row, found.col, found.data
