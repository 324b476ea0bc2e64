"""The methods of arrays and scalars that call NumPy's functions.

Those functions are built on the classes, so the package attaches these methods to the classes when it is imported.
"""

from types import ModuleType
from typing import Any

import _msc
from _array.dtypes import BOOL
from numpy import _formulas, _indexing, _memory, _scalars, _shaping, _sorting
from numpy._creation import array, asarray
from numpy._dtype import NAMES, code_of, dtype_of
from numpy._flat import flatiter
from numpy._memory import ravel
from numpy._ndarray import Common, ndarray
from numpy._npy import write_pieces
from numpy._printing import array_repr, array_str
from numpy._shaping import expand_dims
from numpy._type_info import can_cast

# Each of these methods is the function of its name.
_FUNCTIONS = """
    all any argmax argmin argpartition argsort choose conj conjugate cumprod cumsum diagonal dot max mean min nonzero
    prod ptp ravel repeat round searchsorted squeeze std sum swapaxes take trace var
"""


def attach(package: ModuleType) -> None:
    def calling(name: str) -> Any:
        return lambda *args, **options: getattr(package, name)(*args, **options)

    for name in _FUNCTIONS.split():
        setattr(Common, name, calling(name))
    for cls, methods in ((Common, _OfBoth), (ndarray, _OfArrays)):
        for name, method in vars(methods).items():
            if name not in ("__module__", "__doc__"):
                setattr(cls, name, method)
    _msc.register_numpy(ndarray, lambda code: getattr(_scalars, "bool_" if code == BOOL else NAMES[code]))


def _packed(items: tuple[Any, ...]) -> Any:
    """`f(2, 3)` and `f((2, 3))` mean the same."""
    return items[0] if len(items) == 1 else items


class _OfBoth:
    def __array__(self: Any, dtype: Any = None) -> Any:
        return asarray(self, dtype)

    def __copy__(self: Any) -> Any:
        return self.copy("K")

    def __deepcopy__(self: Any, memo: Any) -> Any:
        return self.copy("K")

    def copy(self: Any, order: str = "C") -> Any:
        if order == "C" or not isinstance(self, ndarray):
            return _msc.array(type(self), self)
        return array(self, order=order, subok=True)

    def astype(
        self: Any, dtype: Any, order: str = "K", casting: str = "unsafe", subok: bool = True, copy: bool = True
    ) -> Any:
        code = code_of(dtype)
        if casting != "unsafe" and not can_cast(self.dtype, dtype, casting):
            raise TypeError(
                f"Cannot cast array data from {self.dtype!r} to {dtype_of(code)!r} according to the rule {casting!r}"
            )
        if not isinstance(self, ndarray):
            return _msc.array(dtype_of(code).type, self, code)
        if order == "K" and copy and type(self) is ndarray and _msc.axis_order(self) is None:
            return _msc.array(ndarray, self, code)
        return array(self, dtype, copy=copy, order=order, subok=subok)

    def view(self: Any, dtype: Any = None) -> Any:
        return array(self).view(dtype)[()]

    def item(self: Any, *index: Any) -> Any:
        if not index:
            return _msc.item(self)
        key = _packed(index)
        return _msc.item(self[key] if isinstance(key, tuple) else flatiter(self)[key])

    def tobytes(self: Any, order: str = "C") -> bytes:
        return _msc.to_bytes(ravel(self, "C" if order == "K" else order))

    def tofile(self: Any, fid: Any, sep: str = "", format: str = "%s") -> None:
        values = _msc.detach(self)
        write_pieces(fid, "", [sep.join([format % item for item in ravel(values)]).encode() if sep else values])

    def reshape(self: Any, *shape: Any, order: str = "C") -> Any:
        return _msc.reshape(self, _packed(shape)) if order == "C" else _memory.reshape(self, _packed(shape), order)

    def transpose(self: Any, *axes: Any) -> Any:
        return _shaping.transpose(self, _packed(axes) if axes else None)

    def flatten(self: Any, order: str = "C") -> Any:
        return ravel(self, order).copy()

    def compress(self: Any, condition: Any, axis: int | None = None, out: Any = None) -> Any:
        return _indexing.compress(condition, self, axis, out)

    def clip(self: Any, min: Any = None, max: Any = None, out: Any = None, **options: Any) -> Any:
        return _formulas.clip(self, min, max, out, **options)


class _OfArrays:
    def __str__(self: Any) -> str:
        return array_str(self)

    def __repr__(self: Any) -> str:
        return array_repr(self)

    @property
    def base(self: Any) -> Any:
        owner = _msc.memory_of(self)[0]
        return None if owner is self else owner

    def itemset(self: Any, *args: Any) -> None:
        key = _packed(args[:-1]) if len(args) > 1 else 0
        (self if isinstance(key, tuple) else flatiter(self))[key] = args[-1]

    @property
    def flat(self: Any) -> flatiter:
        return flatiter(self)

    @flat.setter
    def flat(self: Any, values: Any) -> None:
        flatiter(self)[...] = values

    def sort(self: Any, axis: int = -1, kind: str | None = None, order: Any = None) -> None:
        _msc.write(self, _sorting.sort(self, axis, kind, order))

    def partition(self: Any, kth: Any, axis: int = -1, kind: str | None = None, order: Any = None) -> None:
        _msc.write(self, _sorting.partition(self, kth, axis, kind, order))

    def put(self: Any, indices: Any, values: Any, mode: str = "raise") -> None:
        _indexing.put(self, indices, values, mode)

    def byteswap(self: Any, inplace: bool = False) -> Any:
        swapped = self if inplace else self.copy("K")
        parts = expand_dims(swapped, -1).view(self.real.dtype)
        octets = expand_dims(parts, -1).view("uint8")
        _msc.write(octets, octets[..., ::-1])
        return swapped
