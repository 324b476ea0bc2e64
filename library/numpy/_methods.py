"""What arrays and scalars have in common. Each method is the function of the same name."""

from typing import Any

import _msc
import numpy as np
from numpy._dtype import COMPLEX64, SIZES, code_of, dtype_of


def _packed(items: tuple[Any, ...]) -> Any:
    """`f(2, 3)` and `f((2, 3))` mean the same."""
    return items[0] if len(items) == 1 else items


class Methods(_msc.Array):
    _is_constant = True

    @property
    def dtype(self) -> Any:
        return dtype_of(self._code)

    @property
    def itemsize(self) -> int:
        return SIZES[self._code]

    @property
    def nbytes(self) -> int:
        return self.size * SIZES[self._code]

    @property
    def T(self) -> Any:
        return _msc.transpose(self)

    @property
    def real(self) -> Any:
        return self if self._code < COMPLEX64 else _msc.real(self)

    @property
    def imag(self) -> Any:
        return _msc.imag(self)

    def __divmod__(self, other: Any) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Any, Any]:
        return other // self, other % self

    def __complex__(self) -> complex:
        return complex(_msc.item(self))

    def __array__(self, dtype: Any = None) -> Any:
        return np.asarray(self, dtype)

    def __copy__(self) -> Any:
        return self.copy("K")

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy("K")

    def copy(self, order: str = "C") -> Any:
        if order == "C" or not isinstance(self, np.ndarray):
            return _msc.array(type(self), self)
        return np.array(self, order=order, subok=True)

    def astype(
        self, dtype: Any, order: str = "K", casting: str = "unsafe", subok: bool = True, copy: bool = True
    ) -> Any:
        code = code_of(dtype)
        if casting != "unsafe" and not np.can_cast(self.dtype, dtype, casting):
            raise TypeError(
                f"Cannot cast array data from {self.dtype!r} to {dtype_of(code)!r} according to the rule {casting!r}"
            )
        if not isinstance(self, np.ndarray):
            return _msc.array(dtype_of(code).type, self, code)
        if order == "K" and copy and type(self) is np.ndarray and _msc.axis_order(self) is None:
            return _msc.array(np.ndarray, self, code)
        return np.array(self, dtype, copy=copy, order=order, subok=subok)

    def view(self, dtype: Any = None) -> Any:
        return np.array(self).view(dtype)[()]

    def item(self, *index: Any) -> Any:
        if not index:
            return _msc.item(self)
        key = _packed(index)
        return _msc.item(self[key] if isinstance(key, tuple) else np.flatiter(self)[key])

    def tolist(self) -> Any:
        return _msc.tolist(self)

    def tobytes(self, order: str = "C") -> bytes:
        return _msc.to_bytes(np.ravel(self, "C" if order == "K" else order))

    def tofile(self, fid: Any, sep: str = "", format: str = "%s") -> None:
        from numpy._npy import write_pieces

        values = _msc.detach(self)
        write_pieces(fid, "", [sep.join([format % item for item in np.ravel(values)]).encode() if sep else values])

    def reshape(self, *shape: Any, order: str = "C") -> Any:
        return _msc.reshape(self, _packed(shape)) if order == "C" else np.reshape(self, _packed(shape), order)

    def transpose(self, *axes: Any) -> Any:
        return np.transpose(self, _packed(axes) if axes else None)

    def flatten(self, order: str = "C") -> Any:
        return np.ravel(self, order).copy()

    def compress(self, condition: Any, axis: int | None = None) -> Any:
        return np.compress(condition, self, axis)

    def clip(self, min: Any = None, max: Any = None, out: Any = None) -> Any:
        return np.clip(self, min, max, out)

    def all(self, *args: Any, **options: Any) -> Any:
        return np.all(self, *args, **options)

    def any(self, *args: Any, **options: Any) -> Any:
        return np.any(self, *args, **options)

    def argmax(self, *args: Any, **options: Any) -> Any:
        return np.argmax(self, *args, **options)

    def argmin(self, *args: Any, **options: Any) -> Any:
        return np.argmin(self, *args, **options)

    def argpartition(self, *args: Any, **options: Any) -> Any:
        return np.argpartition(self, *args, **options)

    def argsort(self, *args: Any, **options: Any) -> Any:
        return np.argsort(self, *args, **options)

    def choose(self, *args: Any, **options: Any) -> Any:
        return np.choose(self, *args, **options)

    def conj(self, *args: Any, **options: Any) -> Any:
        return np.conj(self, *args, **options)

    def conjugate(self, *args: Any, **options: Any) -> Any:
        return np.conjugate(self, *args, **options)

    def cumprod(self, *args: Any, **options: Any) -> Any:
        return np.cumprod(self, *args, **options)

    def cumsum(self, *args: Any, **options: Any) -> Any:
        return np.cumsum(self, *args, **options)

    def diagonal(self, *args: Any, **options: Any) -> Any:
        return np.diagonal(self, *args, **options)

    def dot(self, *args: Any, **options: Any) -> Any:
        return np.dot(self, *args, **options)

    def max(self, *args: Any, **options: Any) -> Any:
        return np.max(self, *args, **options)

    def mean(self, *args: Any, **options: Any) -> Any:
        return np.mean(self, *args, **options)

    def min(self, *args: Any, **options: Any) -> Any:
        return np.min(self, *args, **options)

    def nonzero(self, *args: Any, **options: Any) -> Any:
        return np.nonzero(self, *args, **options)

    def prod(self, *args: Any, **options: Any) -> Any:
        return np.prod(self, *args, **options)

    def ptp(self, *args: Any, **options: Any) -> Any:
        return np.ptp(self, *args, **options)

    def ravel(self, *args: Any, **options: Any) -> Any:
        return np.ravel(self, *args, **options)

    def repeat(self, *args: Any, **options: Any) -> Any:
        return np.repeat(self, *args, **options)

    def round(self, *args: Any, **options: Any) -> Any:
        return np.round(self, *args, **options)

    def searchsorted(self, *args: Any, **options: Any) -> Any:
        return np.searchsorted(self, *args, **options)

    def squeeze(self, *args: Any, **options: Any) -> Any:
        return np.squeeze(self, *args, **options)

    def std(self, *args: Any, **options: Any) -> Any:
        return np.std(self, *args, **options)

    def sum(self, *args: Any, **options: Any) -> Any:
        return np.sum(self, *args, **options)

    def swapaxes(self, *args: Any, **options: Any) -> Any:
        return np.swapaxes(self, *args, **options)

    def take(self, *args: Any, **options: Any) -> Any:
        return np.take(self, *args, **options)

    def trace(self, *args: Any, **options: Any) -> Any:
        return np.trace(self, *args, **options)

    def var(self, *args: Any, **options: Any) -> Any:
        return np.var(self, *args, **options)
