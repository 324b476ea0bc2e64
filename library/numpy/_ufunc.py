"""The class of elementwise functions."""

from collections.abc import Callable
from typing import Any

import _msc
from _array.axes import along, axes_of, with_axis
from _array.dtypes import BOOL
from _array.indexing import unravel_index
from _array.scans import scan
from numpy import _dtype, _reductions
from numpy._creation import arange, array, asarray, full, zeros_like
from numpy._dtype import code_of
from numpy._joining import stack
from numpy._memory import broadcast_to, reshape
from numpy._ndarray import ndarray, store_out, unboxed
from numpy._shaping import expand_dims, moveaxis, ndim, shape
from numpy._type_info import can_cast


def operands(a: Any, b: Any) -> tuple[Any, Any]:
    """Arrays, but for one Python number, which is quicker left as it is."""
    return asarray(a), b if type(b) is float or type(b) is int else asarray(b)


def _selected(where: Any, result: Any, otherwise: Any) -> Any:
    return asarray(_msc.select(asarray(where, bool), asarray(result), asarray(otherwise)))


class ufunc:
    """`compute` takes `nin` operands. `fold` names the function of NumPy that reduces by it, if there is one."""

    nout = 1

    def __init__(
        self, name: str, nin: int, compute: Callable[..., Any], fold: str | None = None, identity: Any = None
    ) -> None:
        self.__name__ = name
        self.nin = nin
        self._compute = compute
        self._fold = fold
        self.identity = identity

    def __repr__(self) -> str:
        return f"<ufunc {self.__name__!r}>"

    def __call__(
        self, *args: Any, out: Any = None, where: Any = True, dtype: Any = None, casting: str = "same_kind"
    ) -> Any:
        if len(args) != self.nin:
            if len(args) != self.nin + 1:
                raise TypeError(
                    f"{self.__name__}() takes from {self.nin} to {self.nin + 1} positional arguments "
                    f"but {len(args)} were given"
                )
            args, out = args[:-1], args[-1]
        args = (asarray(args[0]),) if self.nin == 1 else operands(args[0], args[1])
        # A predicate's dtype is that of its result alone.
        if dtype is not None and code_of(dtype) != BOOL:
            args = tuple([self._cast(asarray(arg), dtype, casting) for arg in args])
        result = self._compute(*args)
        if dtype is not None:
            result = unboxed(self._cast(result, dtype, casting))
        _msc.check_floats(self.__name__, result, where, args)
        if out is None:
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

    def reduce(
        self, array: Any, axis: Any = 0, dtype: Any = None, out: Any = None, keepdims: bool = False, initial: Any = None
    ) -> Any:
        self._require_binary("reduce")
        result = asarray(array, dtype)
        axes = axes_of(axis, result.ndim) if result.ndim else ()
        if self._fold in ("all", "any"):
            result = self(self.identity if initial is None else initial, getattr(_reductions, self._fold)(result, axes))
        elif self._fold is not None:
            result = getattr(_reductions, self._fold)(result, axes, initial=initial)
        else:
            for each in sorted(axes, reverse=True):
                result = self._reduce_rows(moveaxis(result, each, 0), initial)
                initial = None
        if dtype is not None:
            result = _msc.cast(result, code_of(dtype))[()]
        return store_out(expand_dims(result, axes) if keepdims else result, out)

    def _reduce_rows(self, rows: Any, initial: Any) -> Any:
        if initial is None and len(rows) == 0:
            if self.identity is None:
                raise ValueError(f"zero-size array to reduction operation {self.__name__} which has no identity")
            return full(rows.shape[1:], self.identity, rows.dtype)[()]
        result = rows[0].copy() if initial is None else initial
        for row in rows[1 if initial is None else 0 :]:
            result = self(result, row)
        return result

    def accumulate(self, array: Any, axis: int = 0, dtype: Any = None, out: Any = None) -> Any:
        self._require_binary("accumulate")
        if self._fold in ("sum", "prod"):
            return getattr(_reductions, "cum" + self._fold)(array, axis, dtype, out)
        a, axis = with_axis(asarray(array, dtype), axis)
        if self._fold in ("min", "max"):
            return store_out(scan(self._compute, a, axis), out)
        rows: list[Any] = []
        for row in moveaxis(a, axis, 0):
            rows.append(self(rows[-1], row) if rows else row)
        return store_out(stack(rows, axis) if rows else a.copy(), out)

    def reduceat(self, array: Any, indices: Any, axis: int = 0) -> Any:
        a, axis = with_axis(asarray(array), axis)
        bounds = [*asarray(indices).tolist(), a.shape[axis]]
        spans = [slice(start, max(stop, start + 1)) for start, stop in zip(bounds, bounds[1:])]
        return stack([self.reduce(a[along(axis, span)], axis) for span in spans], axis)

    def outer(self, A: Any, B: Any) -> Any:
        self._require_binary("outer product")
        return self(reshape(A, shape(A) + (1,) * ndim(B)), B)

    def at(self, a: Any, indices: Any, b: Any = None) -> None:
        if self._fold == "sum":
            _msc.add_at(a, indices, b, True)
            return
        places = array(arange(a.size).reshape(a.shape)[indices])
        others = None if b is None else broadcast_to(b, places.shape).ravel()
        coordinates = unravel_index(places.ravel(), a.shape)
        for i in range(places.size):
            place = tuple([each[i] for each in coordinates])
            a[place] = self(a[place]) if others is None else self(a[place], others[i])
