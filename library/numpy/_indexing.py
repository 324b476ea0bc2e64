"""Selecting elements, and making indices."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import _msc
from _array import indexing
from _array.axes import as_tuple
from _array.indexing import within
from _unused import hints
from numpy import _creation, _shaping
from numpy._creation import arange, asarray, ones
from numpy._grids import linspace, meshgrid, tri
from numpy._joining import concatenate, stack
from numpy._memory import broadcast_arrays, broadcast_to, ravel
from numpy._ndarray import ndarray, store_out
from numpy._order import axis_order
from numpy._reductions import prod
from numpy._scalars import int64
from numpy._shaping import broadcast_shapes, resize
from numpy._type_info import can_cast


def where(condition: Any, x: Any = None, y: Any = None) -> Any:
    if x is None and y is None:
        return nonzero(condition)
    if x is None or y is None:
        raise ValueError("either both or neither of x and y should be given")
    return _msc.array(ndarray, _msc.select(asarray(condition, bool), asarray(x), asarray(y)))


def flatnonzero(a: Any) -> Any:
    return _msc.nonzero(asarray(a))


def nonzero(a: Any) -> tuple[Any, ...]:
    return indexing.nonzero(asarray(a))


def argwhere(a: Any) -> Any:
    return indexing.argwhere(asarray(a))


def _require_inside(indices: Any, extent: Any, message: str) -> None:
    _msc.require(_msc.prod((indices >= 0) & (indices < extent)), "ValueError", message)


def _is_row_major(order: str) -> bool:
    if order not in ("C", "F"):
        raise ValueError("only 'C' or 'F' order is permitted")
    return order == "C"


def unravel_index(indices: Any, shape: Any, order: str = "C") -> tuple[Any, ...]:
    flat, step = _creation.array(indices, int)[()], 1 if _is_row_major(order) else -1
    _require_inside(flat, prod(as_tuple(shape)), "an index is out of bounds for an array of this shape")
    return indexing.unravel_index(flat, as_tuple(shape)[::step])[::step]


def ravel_multi_index(multi_index: Any, dims: Any, mode: Any = "raise", order: str = "C") -> Any:
    extents, result = as_tuple(dims), int64(0)
    modes = (mode,) * len(extents) if isinstance(mode, str) else mode
    for index, extent, way in list(zip(multi_index, extents, modes, strict=True))[:: 1 if _is_row_major(order) else -1]:
        index = within(_indices(index), extent, way)
        _require_inside(index, extent, "invalid entry in coordinates array")
        result = result * extent + index
    return result


def _indices(given: Any) -> Any:
    indices = asarray(given)
    return indices if indices.dtype.kind in "fc" and indices.size > 0 else asarray(indices, int)


def take(a: Any, indices: Any, axis: int | None = None, out: Any = None, mode: str = "raise") -> Any:
    taken = indexing.take(asarray(a), _indices(indices), axis, mode)
    return store_out(taken if taken.ndim else taken[()], out)


def put(a: Any, ind: Any, v: Any, mode: str = "raise") -> None:
    a.flat[ravel(within(_indices(ind), a.size, mode))] = v


def take_along_axis(arr: Any, indices: Any, axis: int | None) -> Any:
    return indexing.take_along_axis(asarray(arr), asarray(indices), axis)


def put_along_axis(arr: Any, indices: Any, values: Any, axis: int | None) -> None:
    if axis is None:
        arr.flat[indices] = broadcast_to(values, _shaping.shape(indices))
    else:
        arr[indexing.key_along(arr, asarray(indices), axis)] = values


def compress(condition: Any, a: Any, axis: int | None = None, out: Any = None) -> Any:
    return take(a, flatnonzero(condition), axis, out)


def extract(condition: Any, arr: Any) -> Any:
    return compress(condition, arr)


def choose(a: Any, choices: Any, out: Any = None, mode: str = "raise") -> Any:
    index, *options = broadcast_arrays(within(_indices(a), len(choices), mode), *choices)
    _require_inside(index, len(options), "invalid entry in choice array")
    return store_out(take_along_axis(stack(options), index[None], 0)[0], out)


def select(condlist: Any, choicelist: Any, default: Any = 0) -> Any:
    if len(condlist) != len(choicelist):
        raise ValueError("list of cases must be same length as list of conditions")
    result = default
    for condition, choice in list(zip(condlist, choicelist))[::-1]:
        result = where(condition, choice, result)
    return result


def copyto(dst: Any, src: Any, casting: str = "same_kind", where: Any = True) -> None:
    if not can_cast(src if isinstance(src, (int, float)) else asarray(src), dst.dtype, casting):
        raise TypeError(f"Cannot cast array data from {asarray(src).dtype!r} to {dst.dtype!r} by the rule {casting!r}")
    values = asarray(src, dst.dtype)
    _msc.write(dst, values if where is True else _msc.select(asarray(where, bool), values, dst))


def putmask(a: Any, mask: Any, values: Any) -> None:
    copyto(a, resize(values, a.shape), where=mask)


def place(arr: Any, mask: Any, vals: Any) -> None:
    put(arr, flatnonzero(mask), vals)


def fill_diagonal(a: Any, val: Any, wrap: bool = False) -> None:
    if a.ndim < 2:
        raise ValueError("array must be at least 2-d")
    if wrap and a.ndim == 2:
        a.flat[:: a.shape[1] + 1] = val
    else:
        a[diag_indices(min(a.shape), a.ndim)] = resize(val, min(a.shape))


def diag_indices(n: int, ndim: int = 2) -> tuple[Any, ...]:
    return (arange(n),) * ndim


def diag_indices_from(arr: Any) -> tuple[Any, ...]:
    return diag_indices(len(arr), arr.ndim)


def tril_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(tri(n, m, k, bool))


def triu_indices(n: int, k: int = 0, m: int | None = None) -> tuple[Any, ...]:
    return nonzero(~tri(n, m, k - 1, bool))


def tril_indices_from(arr: Any, k: int = 0) -> tuple[Any, ...]:
    return tril_indices(arr.shape[0], k, arr.shape[1])


def triu_indices_from(arr: Any, k: int = 0) -> tuple[Any, ...]:
    return triu_indices(arr.shape[0], k, arr.shape[1])


def ix_(*args: Any) -> tuple[Any, ...]:
    vectors = [flatnonzero(arg) if asarray(arg).dtype.kind == "b" else arg for arg in args]
    return tuple(meshgrid(*vectors, sparse=True, indexing="ij"))


def ndindex(*shape: Any) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(range, as_tuple(shape[0]) if len(shape) == 1 else shape))


def ndenumerate(arr: Any) -> Iterator[tuple[tuple[int, ...], Any]]:
    arr = asarray(arr)
    return ((index, arr[index]) for index in ndindex(arr.shape))


def mask_indices(n: int, mask_func: Callable[..., Any], k: int = 0) -> tuple[Any, ...]:
    return nonzero(mask_func(ones((n, n), int), k))


class broadcast:
    def __init__(self, *args: Any) -> None:
        arrays = broadcast_arrays(*args)
        self.shape, self.size, self.numiter = arrays[0].shape, arrays[0].size, len(args)
        self.ndim = self.nd = arrays[0].ndim
        self.iters = tuple([array.flat for array in arrays])

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return zip(*self.iters)


class nditer:
    """Visits the elements as views of rank 0, by default in the order in which they lie in memory."""

    def __init__(self, op: Any, flags: Any = (), op_flags: Any = (), order: str = "K") -> None:
        hints(op_flags)  # Every operand can be written.
        if set(flags or ()) - {"multi_index", "c_index", "refs_ok", "zerosize_ok"}:
            raise NotImplementedError("msc's nditer has the flags 'multi_index' and 'c_index' only")
        self.operands = tuple([asarray(x) for x in (op if isinstance(op, (list, tuple)) else [op])])
        self.shape = broadcast_shapes(*[x.shape for x in self.operands])
        self._arrays = [x if x.shape == self.shape else broadcast_to(x, self.shape) for x in self.operands]
        orders = {tuple(axis_order(order, x.ndim, x) or range(x.ndim)) for x in self._arrays}
        self._axes = orders.pop() if len(orders) == 1 else tuple(range(len(self.shape)))
        self.itersize, self.iterindex = self._arrays[0].size, 0

    @property
    def finished(self) -> bool:
        return bool(self.iterindex >= self.itersize)

    @property
    def multi_index(self) -> tuple[int, ...]:
        key = indexing.unravel_index(self.iterindex, [self.shape[axis] for axis in self._axes])
        return tuple([key[self._axes.index(axis)] for axis in range(len(self.shape))])

    @property
    def index(self) -> int:
        return int(ravel_multi_index(self.multi_index, self.shape))

    def iternext(self) -> bool:
        self.iterindex += 1
        return not self.finished

    def __getitem__(self, operand: int) -> Any:
        return self._arrays[operand][(*self.multi_index, ...)]

    def __setitem__(self, operand: int, value: Any) -> None:
        self._arrays[operand][self.multi_index] = value

    def _visit(self, position: int) -> Any:
        self.iterindex = position
        return self[0] if len(self._arrays) == 1 else tuple([self[i] for i in range(len(self._arrays))])

    def __iter__(self) -> Iterator[Any]:
        for position in range(self.iterindex, self.itersize):
            yield self._visit(position)
        self.iterindex = self.itersize

    def __enter__(self) -> "nditer":
        return self

    def __exit__(self, *exception: Any) -> None:
        pass


def _spanned(item: slice) -> Any:
    """The values that a slice stands for. An imaginary step is their count."""
    if item.step is None or isinstance(item.step, (int, float, _msc.Array)):
        return arange(item.start, item.stop, item.step)
    return linspace(item.start or 0, item.stop, int(abs(item.step)))


class _Subscript:
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __getitem__(self, key: Any) -> Any:
        return self._make(key)


def _pieces(key: Any) -> list[Any]:
    items = key if isinstance(key, tuple) else (key,)
    return [_spanned(item) if isinstance(item, slice) else item for item in items]


def _joined(pieces: list[Any], *defaults: int) -> Any:
    """A leading string "axis, rank, place" overrides the defaults. A piece of too low a rank starts at that place."""
    given = [int(word) for word in pieces.pop(0).split(",")] if pieces and isinstance(pieces[0], str) else []
    axis, rank, place = *given, *defaults[len(given) :]

    def widened(x: Any) -> Any:
        missing = rank - x.ndim
        if missing <= 0:
            return x
        before = min(place if place >= 0 else place + missing + 1, missing)
        return _msc.reshape(x, (1,) * before + x.shape + (1,) * (missing - before))

    return concatenate([widened(asarray(piece)) for piece in pieces], axis)


def _grids(key: Any, sparse: bool) -> Any:
    grids = meshgrid(*_pieces(key), sparse=sparse, indexing="ij")
    return grids[0] if isinstance(key, slice) else grids if sparse else stack(grids)


s_ = _Subscript(lambda key: key)
index_exp = _Subscript(lambda key: key if isinstance(key, tuple) else (key,))
r_ = _Subscript(lambda key: _joined(_pieces(key), 0, 1, -1))
c_ = _Subscript(lambda key: _joined(_pieces(key), -1, 2, 0))
mgrid = _Subscript(lambda key: _grids(key, sparse=False))
ogrid = _Subscript(lambda key: _grids(key, sparse=True))
