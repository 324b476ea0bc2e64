"""Selecting elements, and making indices."""

from collections.abc import Callable, Iterator
from typing import Any

import _msc
import numpy as np
from numpy._creation import arange, asarray
from numpy._shaping import as_tuple, axis_of, key_at, ravel, with_axis
from numpy._ufunc import deliver


def where(condition: Any, x: Any = None, y: Any = None) -> Any:
    if x is None and y is None:
        return nonzero(condition)
    if x is None or y is None:
        raise ValueError("either both or neither of x and y should be given")
    return _msc.array(np.ndarray, _msc.select(asarray(condition, bool), asarray(x), asarray(y)))


def flatnonzero(a: Any) -> Any:
    return _msc.nonzero(asarray(a))


def nonzero(a: Any) -> tuple[Any, ...]:
    return _coordinates(flatnonzero(a), np.atleast_1d(a).shape)


def argwhere(a: Any) -> Any:
    return np.stack(nonzero(a), 1)[:, : np.ndim(a)]


def _coordinates(positions: Any, shape: tuple[int, ...]) -> tuple[Any, ...]:
    coordinates = []
    for extent in shape[:0:-1]:
        coordinates.append(positions % max(extent, 1))
        positions = positions // max(extent, 1)
    return (positions, *coordinates[::-1])


def unravel_index(indices: Any, shape: Any, order: str = "C") -> tuple[Any, ...]:
    positions, extents = np.array(indices, int)[()], as_tuple(shape)
    if np.any((positions < 0) | (positions >= np.prod(extents))):
        raise ValueError(f"index {indices} is out of bounds for array with size {np.prod(extents)}")
    return _coordinates(positions, extents) if order == "C" else _coordinates(positions, extents[::-1])[::-1]


def ravel_multi_index(multi_index: Any, dims: Any, mode: str = "raise", order: str = "C") -> Any:
    result = np.int64(0)
    for index, extent in list(zip(multi_index, as_tuple(dims)))[:: 1 if order == "C" else -1]:
        index = _within(index, extent, mode)
        if np.any((index < 0) | (index >= extent)):
            raise ValueError("invalid entry in coordinates array")
        result = result * extent + index
    return result


def _within(indices: Any, extent: int, mode: str) -> Any:
    indices = asarray(indices)
    if indices.dtype.kind == "b" or indices.size == 0:
        indices = indices.astype(int)
    return indices % extent if mode == "wrap" else np.clip(indices, 0, extent - 1) if mode == "clip" else indices


def take(a: Any, indices: Any, axis: int | None = None, out: Any = None, mode: str = "raise") -> Any:
    a, axis = with_axis(a, axis)
    return deliver(a[key_at(axis, _within(indices, a.shape[axis], mode))].copy(), out)


def put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    a.flat[ravel(_within(ind, a.size, mode))] = v


def _key_along(shape: tuple[int, ...], indices: Any, axis: int) -> tuple[Any, ...]:
    if indices.ndim != len(shape):
        raise ValueError("`indices` and `arr` must have the same number of dimensions")
    grids = np.indices(shape[:axis] + (1,) + shape[axis + 1 :], sparse=True)
    return (*grids[:axis], indices, *grids[axis + 1 :])


def take_along_axis(arr: Any, indices: Any, axis: int | None) -> Any:
    a, axis = with_axis(arr, axis)
    return a[_key_along(a.shape, asarray(indices), axis)]


def put_along_axis(arr: Any, indices: Any, values: Any, axis: int | None) -> None:
    a, axis = with_axis(arr, axis)
    a[_key_along(a.shape, asarray(indices), axis)] = values


def compress(condition: Any, a: Any, axis: int | None = None) -> Any:
    return take(a, flatnonzero(condition), axis)


def extract(condition: Any, arr: Any) -> Any:
    return compress(condition, arr)


def choose(a: Any, choices: Any, mode: str = "raise") -> Any:
    index, *options = np.broadcast_arrays(_within(a, len(choices), mode), *choices)
    if np.any((index < 0) | (index >= len(options))):
        raise ValueError("invalid entry in choice array")
    return take_along_axis(np.stack(options), index[None], 0)[0]


def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    result = default
    for condition, choice in list(zip(condlist, choicelist))[::-1]:
        result = where(condition, choice, result)
    return result


def piecewise(x: Any, condlist: Any, funclist: Any) -> Any:
    x = asarray(x)
    conditions = list(np.array(condlist, bool, ndmin=x.ndim + 1))
    result = np.zeros_like(x)
    for condition, piece in zip([*conditions, ~np.any(conditions, 0)], funclist):
        result[condition] = piece(x[condition]) if callable(piece) else piece
    return result


def copyto(dst: Any, src: Any, casting: str = "same_kind", where: Any = True) -> None:
    _msc.write(dst, _msc.select(asarray(where, bool), asarray(src, dst.dtype), dst))


def putmask(a: Any, mask: Any, values: Any) -> None:
    copyto(a, np.resize(values, a.shape), where=mask)


def place(arr: Any, mask: Any, vals: Any) -> None:
    put(arr, flatnonzero(mask), vals)


def diagonal(a: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
    a = np.moveaxis(a, (axis1, axis2), (-2, -1))
    row, column = max(-offset, 0), max(offset, 0)
    positions = arange(min(a.shape[-2] - row, a.shape[-1] - column))
    return a[..., positions + row, positions + column]


def fill_diagonal(a: Any, val: Any) -> None:
    count = min(a.shape)
    a[diag_indices(count, a.ndim)] = np.resize(val, count)


def diag_indices(n: int, ndim: int = 2) -> tuple[Any, ...]:
    return (arange(n),) * ndim


def diag_indices_from(arr: Any) -> tuple[Any, ...]:
    return diag_indices(len(arr), arr.ndim)


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(np.tri(n, m, k, bool))


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(~np.tri(n, m, k - 1, bool))


def tril_indices_from(arr: Any, k: int = 0) -> tuple[Any, ...]:
    return tril_indices(arr.shape[0], k, arr.shape[1])


def triu_indices_from(arr: Any, k: int = 0) -> tuple[Any, ...]:
    return triu_indices(arr.shape[0], k, arr.shape[1])


def ix_(*args: Any) -> tuple[Any, ...]:
    vectors = [flatnonzero(arg) if asarray(arg).dtype.kind == "b" else arg for arg in args]
    return tuple(np.meshgrid(*vectors, sparse=True, indexing="ij"))


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    keys: list[tuple[int, ...]] = [()]
    for extent in as_tuple(shape[0]) if len(shape) == 1 else shape:
        keys = [(*key, i) for key in keys for i in range(extent)]
    return iter(keys)


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    return zip(ndindex(np.shape(arr)), ravel(arr))


def apply_along_axis(func1d: Callable[..., Any], axis: int, arr: Any, *args: Any, **options: Any) -> Any:
    axis = axis_of(axis, np.ndim(arr))
    lanes = np.moveaxis(arr, axis, -1)
    results = np.stack([func1d(lanes[key], *args, **options) for key in ndindex(lanes.shape[:-1])])
    added = results.ndim - 1
    results = results.reshape(lanes.shape[:-1] + results.shape[1:])
    return np.moveaxis(results, range(results.ndim - added, results.ndim), range(axis, axis + added))


def apply_over_axes(func: Callable[..., Any], a: Any, axes: Any) -> Any:
    a = asarray(a)
    for axis in as_tuple(axes):
        result = func(a, axis_of(axis, a.ndim))
        a = result if result.ndim == a.ndim else np.expand_dims(result, axis)
    return a


def mask_indices(n: int, mask_func: Callable[..., Any], k: int = 0) -> tuple[Any, ...]:
    return nonzero(mask_func(np.ones((n, n), int), k))


class broadcast:
    def __init__(self, *args: Any) -> None:
        arrays = np.broadcast_arrays(*args)
        self.shape, self.size, self.numiter = arrays[0].shape, arrays[0].size, len(args)
        self.ndim = self.nd = arrays[0].ndim
        self.iters = tuple([array.flat for array in arrays])

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return zip(*self.iters)


class nditer:
    """Visits the elements in row-major order, as views of rank 0."""

    def __init__(self, op: Any, flags: Any = (), op_flags: Any = (), order: str = "C") -> None:
        if order == "F" or set(flags or ()) - {"multi_index", "c_index", "refs_ok", "zerosize_ok"}:
            raise NotImplementedError("msc's nditer is row-major, and has the flags 'multi_index' and 'c_index' only")
        self.operands = tuple([asarray(x) for x in (op if isinstance(op, (list, tuple)) else [op])])
        self.shape = np.broadcast_shapes(*[x.shape for x in self.operands])
        self._arrays = [x if x.shape == self.shape else np.broadcast_to(x, self.shape) for x in self.operands]
        self._keys = list(ndindex(self.shape))
        self.index = 0

    @property
    def finished(self) -> bool:
        return self.index >= len(self._keys)

    @property
    def multi_index(self) -> tuple[int, ...]:
        return self._keys[self.index]

    def iternext(self) -> bool:
        self.index += 1
        return not self.finished

    def __getitem__(self, operand: int) -> Any:
        return self._arrays[operand][(*self.multi_index, ...)]

    def __setitem__(self, operand: int, value: Any) -> None:
        self._arrays[operand][self.multi_index] = value

    def __iter__(self) -> Iterator[Any]:
        while not self.finished:
            yield self[0] if len(self._arrays) == 1 else tuple([self[i] for i in range(len(self._arrays))])
            self.iternext()

    def __enter__(self) -> "nditer":
        return self

    def __exit__(self, *exception: Any) -> None:
        pass


class vectorize:
    def __init__(self, pyfunc: Callable[..., Any], otypes: Any = None) -> None:
        self.pyfunc = pyfunc
        self.otypes = otypes

    def __call__(self, *args: Any, **options: Any) -> Any:
        arrays = np.broadcast_arrays(*args)
        results = [self.pyfunc(*items, **options) for items in zip(*[a.ravel().tolist() for a in arrays])]
        is_many = bool(results) and isinstance(results[0], tuple)
        columns = list(zip(*results)) if is_many else [results]
        types = self.otypes or [asarray(column[0]).dtype for column in columns]
        outputs = [np.array(column, dtype).reshape(arrays[0].shape) for column, dtype in zip(columns, types)]
        return tuple(outputs) if is_many else outputs[0]


def _spanned(item: slice) -> Any:
    """The values that a slice stands for. An imaginary step is their count."""
    if item.step is None or isinstance(item.step, (int, float, _msc.Array)):
        return arange(item.start, item.stop, item.step)
    return np.linspace(item.start or 0, item.stop, int(abs(item.step)))


class _Subscript:
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __getitem__(self, key: Any) -> Any:
        return self._make(key)


def _pieces(key: Any) -> list[Any]:
    items = key if isinstance(key, tuple) else (key,)
    return [_spanned(item) if isinstance(item, slice) else item for item in items]


def _grids(key: Any, sparse: bool) -> Any:
    grids = np.meshgrid(*_pieces(key), sparse=sparse, indexing="ij")
    return grids[0] if isinstance(key, slice) else grids if sparse else np.stack(grids)


s_ = _Subscript(lambda key: key)
r_ = _Subscript(lambda key: np.concatenate([np.atleast_1d(piece) for piece in _pieces(key)]))
c_ = _Subscript(lambda key: np.column_stack(_pieces(key)))
mgrid = _Subscript(lambda key: _grids(key, sparse=False))
ogrid = _Subscript(lambda key: _grids(key, sparse=True))
