"""The class of elementwise functions."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.axes import axes_of, product
from _array.dtypes import BOOL, FLOAT16
from _array.elementwise import truth
from _array.indexing import positions
from _array.loops import run_loop
from _array.manipulation import copy, moveaxis
from _array.precision import rounded
from _array.scatters import fold_into
from numpy import _dtype, _reductions
from numpy._creation import array, asarray, full, zeros, zeros_like
from numpy._dtype import code_of
from numpy._joining import concatenate
from numpy._memory import broadcast_to, reshape
from numpy._ndarray import ndarray, store_out, unboxed
from numpy._shaping import expand_dims, ndim, shape
from numpy._type_info import can_cast


def operands(a: Any, b: Any) -> tuple[Any, Any]:
    """Arrays, but for one Python number, which is quicker left as it is."""
    return asarray(a), b if type(b) is float or type(b) is int else asarray(b)


def _selected(where: Any, result: Any, otherwise: Any) -> Any:
    return asarray(_msc.select(asarray(where, bool), asarray(result), asarray(otherwise)))


class ufunc:
    """`compute` takes `nin` operands. `fold` names the function of NumPy that reduces by it, if there is one.

    Any other reduction runs in order, unless the function is associative and commutative: `is_reorderable`.
    One that `is_silent` reports no floating-point error, as SciPy's do not.
    """

    nout = 1

    def __init__(
        self, name: str, nin: int, compute: Callable[..., Any], fold: str | None = None, identity: Any = None,
        is_reorderable: bool = False, is_silent: bool = False,
    ) -> None:  # fmt: skip
        self.__name__ = name
        self.nin = nin
        self._compute = compute
        self._fold = fold
        self.identity = identity
        self._is_reorderable = is_reorderable or identity is not None or fold is not None
        self._is_silent = is_silent

    @property
    def nargs(self) -> int:
        return self.nin + self.nout

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"

    def __call__(
        self, *args: Any, out: Any = None, where: Any = True, dtype: Any = None, casting: str = "same_kind",
        order: Any = "K",
    ) -> Any:  # fmt: skip
        if len(args) != self.nin:
            if len(args) != self.nin + 1:
                raise TypeError(
                    f"{self.__name__}() takes from {self.nin} to {self.nin + 1} positional arguments "
                    f"but {len(args)} were given"
                )
            args, out = args[:-1], args[-1]
        if self.nin > 2:
            args = tuple([asarray(arg) for arg in args])
        else:
            args = (asarray(args[0]),) if self.nin == 1 else operands(args[0], args[1])
        # A predicate's dtype is that of its result alone.
        if dtype is not None and code_of(dtype) != BOOL:
            args = tuple([self._cast(asarray(arg), dtype, casting) for arg in args])
        result = self._compute(*args)
        if dtype is not None:
            result = unboxed(self._cast(result, dtype, casting))
        if not self._is_silent:
            _msc.check_floats(self.__name__, result, where, args)
        if out is None:
            if order != "K":
                result = unboxed(asarray(result, order=order))
            return result if where is True else _selected(where, result, zeros_like(result))
        target = out[0] if isinstance(out, tuple) else out
        if isinstance(target, ndarray):
            result = self._cast(result, target.dtype, casting)
        return store_out(result if where is True else _selected(where, result, target), target)

    def _cast(self, x: Any, dtype: Any, casting: str) -> Any:
        code = code_of(dtype)
        if code == x._code:
            return x
        if not can_cast(x.dtype, dtype, casting) and (x.ndim or not can_cast(x, dtype)):
            raise TypeError(
                f"Cannot cast ufunc {self.__name__!r} operand from {x.dtype!r} to {_dtype.dtype(dtype)!r} "
                f"with casting rule {casting!r}"
            )
        return _msc.cast(x, code)

    def _require_binary(self, method: str) -> None:
        if self.nin != 2:
            raise ValueError(f"{method} only supported for binary functions")

    def _terms(self, given: Any, dtype: Any) -> Any:
        """Of a reduction, in the dtype of its result."""
        terms = asarray(given, dtype)
        if self.__name__.startswith("logical_"):
            return truth(terms)
        nothing = zeros(0, terms.dtype)
        code = self._compute(nothing, nothing)._code
        if code == BOOL != terms._code:
            raise TypeError(f"ufunc {self.__name__!r} can reduce only bools")
        return rounded(terms, code)

    def reduce(
        self, array: Any, axis: Any = 0, dtype: Any = None, out: Any = None, keepdims: bool = False,
        initial: Any = None, where: Any = True,
    ) -> Any:  # fmt: skip
        self._require_binary("reduce")
        a = asarray(array, dtype)
        axes = axes_of(axis, a.ndim)
        if self._fold in ("all", "any"):
            result = getattr(_reductions, self._fold)(a, axes, where=where)
            result = result if initial is None else self(initial, result)
        elif self._fold is not None:
            result = getattr(_reductions, self._fold)(a, axes, initial=initial, where=where)
        else:
            result = self._reduce_axes(self._terms(a, None), axes, initial, where)
        result = result if dtype is None else rounded(result, code_of(dtype))
        return store_out(expand_dims(result, axes) if keepdims else unboxed(result), out)

    def _reduce_axes(self, a: Any, axes: tuple[int, ...], initial: Any, where: Any) -> Any:
        if len(axes) > 1 and not self._is_reorderable:
            raise ValueError(f"reduction operation {self.__name__!r} is not reorderable, so it takes one axis")

        def as_rows(x: Any) -> Any:
            x = moveaxis(x, axes, range(len(axes)))
            return _msc.reshape(x, (product(x.shape[: len(axes)]), *x.shape[len(axes) :]))

        rows = as_rows(a)
        if initial is None and (where is not True or len(rows) == 0):
            if self.identity is None:
                raise ValueError(f"reduction operation {self.__name__} has no identity, so it needs 'initial' here")
            start = full(rows.shape[1:], self.identity).astype(a.dtype)
        elif initial is not None:
            start = full(rows.shape[1:], initial, a.dtype)
        elif self._is_reorderable:
            return _fold_halves(self._compute, rows)
        else:
            start, rows = copy(rows[0]), rows[1:]
        counts = None if where is True else as_rows(broadcast_to(asarray(where, bool), a.shape))
        return run_loop(len(rows), _fold_in_order, self._compute, start, rows, counts)

    def accumulate(self, array: Any, axis: int = 0, dtype: Any = None, out: Any = None) -> Any:
        self._require_binary("accumulate")
        if ndim(array) == 0:
            raise TypeError("cannot accumulate on a scalar")
        if self._fold in ("sum", "prod"):
            return getattr(_reductions, "cum" + self._fold)(array, axis, dtype, out)
        a = self._terms(array, dtype)
        if self._fold is not None:
            running = _msc.cummax if self._fold in ("max", "any") else _msc.cummin
            return store_out(rounded(running(a, axis), a._code), out)
        rows = copy(moveaxis(a, axis, 0))
        run_loop(len(rows), _accumulate_in_order, self._compute, rows)
        return store_out(copy(moveaxis(rows, 0, axis)), out)

    def reduceat(self, array: Any, indices: Any, axis: int = 0, dtype: Any = None, out: Any = None) -> Any:
        self._require_binary("reduceat")
        a, starts = asarray(array, dtype), asarray(indices, int)
        if a.ndim == 0 or starts.ndim != 1:
            raise TypeError("reduceat needs an array, and a vector of indices")
        rows = moveaxis(a, axis, 0)
        is_inside = _reductions.all((starts >= 0) & (starts < len(rows)))
        _msc.require(is_inside, "IndexError", f"an index is out of bounds in {self.__name__}.reduceat")
        stops = _msc.max(concatenate((starts, [len(rows)]))[1:], starts + 1)
        result = zeros(starts.shape + rows.shape[1:], self.reduce(zeros(1, a.dtype), 0, dtype).dtype)
        run_loop(len(starts), _reduce_spans, self, rows, starts, stops, result)
        return store_out(copy(moveaxis(result, 0, axis)), out)

    def outer(self, A: Any, B: Any, /, **options: Any) -> Any:
        self._require_binary("outer product")
        return self(reshape(A, shape(A) + (1,) * ndim(B)), B, **options)

    def at(self, a: Any, indices: Any, b: Any = None, /) -> None:
        if not isinstance(a, ndarray):
            raise TypeError("first operand must be array")
        if (b is None) != (self.nin == 1):
            raise ValueError(f"{self.__name__}.at needs a second operand if, and only if, the ufunc has one")
        b = asarray(0 if b is None else b)
        # A sum of floats that goes into integers is truncated at every step.
        if self._compute in (_msc.add, _msc.sub) and a._code != BOOL and (a._code >= FLOAT16 or b._code < FLOAT16):
            _msc.add_at(a, indices, b if self._compute is _msc.add else -rounded(b, a._code), True)
            return
        key = [array(broadcast_to(positions(a, axis), a.shape)[indices]) for axis in range(a.ndim)]
        compute = self._compute
        fold_into(compute if self.nin == 2 else lambda x, _: compute(x), a, key, b)


def _fold_halves(combine: Callable[..., Any], rows: Any) -> Any:
    while len(rows) > 1:
        half = len(rows) // 2
        rows = _msc.concat((combine(rows[:half], rows[half : 2 * half]), rows[2 * half :]), 0)
    return copy(rows[0])


def _fold_in_order(combine: Callable[..., Any], total: Any, rows: Any, counts: Any) -> Any:
    total = unboxed(total)
    for i in range(len(rows)):
        later = combine(total, rows[i])
        total = later if counts is None else unboxed(_msc.select(counts[i], later, total))
    return total


def _accumulate_in_order(combine: Callable[..., Any], rows: Any) -> None:
    for i in range(1, len(rows)):
        rows[i] = combine(rows[i - 1], rows[i])


def _reduce_spans(function: ufunc, rows: Any, starts: Any, stops: Any, result: Any) -> None:
    for i in range(len(starts)):
        result[i] = function.reduce(rows[starts[i] : stops[i]])
