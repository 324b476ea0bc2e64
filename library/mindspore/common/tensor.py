"""The Tensor class. Its operators and indexing are native, and its rarer methods are in `mindspore._tensor_methods`."""

from __future__ import annotations

from typing import Any

import _msc
from _unused import hints
from mindspore._arguments import spread
from mindspore._typing import Axes
from mindspore.common import _reductions, _strings
from mindspore.common.dtype import Type, all_types, bfloat16, code_of, float32, pytype_to_dtype
from mindspore.common.symbol import Symbol
from mindspore.context import get_context
from numpy import ndarray

TYPE_CHECKING = False  # Loading `typing` for it would slow every program's start.


@_msc.register_tensor
class Tensor(_msc.Array):
    const_arg = False  # A constant argument has no gradient.
    has_init = False

    if TYPE_CHECKING:  # The package attaches it.

        def __getattr__(self, name: str) -> Any: ...

    def __new__(
        cls,
        input_data: Any = None,
        dtype: Type | None = None,
        shape: Any = None,
        init: Any = None,
        const_arg: bool = False,
        device: str | None = None,
    ) -> Any:
        if device is not None:  # Making a Tensor is too common to pay for the call.
            hints(device)
        if input_data is None:
            return _without_data(dtype, shape, init)
        if init is not None or shape is not None:
            raise ValueError("a Tensor takes either 'input_data', or 'shape' and 'init', but not both")
        if const_arg is not False:
            return cls(input_data, dtype).set_const_arg(const_arg)
        if isinstance(input_data, Tensor) and (dtype is None or dtype is input_data.dtype):
            return _msc.alias(cls, input_data)
        if not isinstance(input_data, (int, float, Tensor)) and _holds_strings(input_data):
            return _strings.StringTensor(input_data)
        return _msc.array(cls, input_data, None if dtype is None else code_of(dtype))

    def __repr__(self) -> str:
        return _msc.tensor_text(self, False)

    def __str__(self) -> str:
        return str(self.asnumpy())

    def __format__(self, spec: str) -> str:
        return format(_msc.item(self), spec) if spec else str(self)

    def __round__(self, decimals: int = 0) -> Tensor:
        return self.round(decimals)

    def __contains__(self, value: Any) -> bool:
        return bool(_msc.sum(self == value))

    def __deepcopy__(self, memo: Any) -> Tensor:
        return self.copy()

    def __copy__(self) -> Tensor:
        return self.copy()

    def __array__(self, dtype: Any = None) -> Any:
        array = self._as_ndarray()
        return array if dtype is None else array.astype(dtype)

    def __float__(self) -> float:
        return _msc.to_float(_msc.detach(self))

    _differentiable_float = _msc.Array.__float__  # What `math` takes in its place.

    def __divmod__(self, other: Any) -> tuple[Tensor, Tensor]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Tensor, Tensor]:
        return other // self, other % self

    @property
    def dtype(self) -> Type:
        return all_types[self._code]

    @property
    def itemsize(self) -> int:
        return self.dtype._size

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype._size

    @property
    def strides(self) -> tuple[int, ...]:
        return tuple([step * self.itemsize for step in self.stride()])

    @property
    def T(self) -> Tensor:
        return _msc.transpose(self)

    @property
    def mT(self) -> Tensor:
        return self.swapaxes(-1, -2)

    @property
    def H(self) -> Tensor:
        return self.T.conj()

    @property
    def mH(self) -> Tensor:
        return self.mT.conj()

    @property
    def device(self) -> str:
        return get_context("device_target")

    @staticmethod
    def from_numpy(array: Any) -> Tensor:
        if not isinstance(array, _msc.Array) or isinstance(array, Tensor):
            raise TypeError(f"from_numpy takes a NumPy array, not {type(array).__name__}")
        return _msc.alias(Tensor, array)

    def asnumpy(self) -> Any:
        """This, `item`, `tolist` and `float()` cut the derivative. Every other way to NumPy or to a number keeps it."""
        array = self._as_ndarray()
        return _msc.alias(type(array), array, True)

    def _as_ndarray(self) -> Any:
        return _msc.alias(ndarray, _msc.cast(self, float32._code) if self.dtype is bfloat16 else self)

    def item(self) -> Any:
        return _msc.item(_msc.detach(self))

    def tolist(self) -> Any:
        return _msc.tolist(_msc.detach(self))

    def copy(self) -> Tensor:
        return _msc.cast(self, self._code)

    def astype(self, dtype: Any, copy: bool = True) -> Tensor:
        code = pytype_to_dtype(dtype)._code
        return _msc.cast(self, code) if copy or code != self._code else self

    def reshape(self, *shape: Any) -> Tensor:
        return _msc.reshape(self, spread(shape))

    def transpose(self, *axes: Any) -> Tensor:
        if len(axes) == 2 and (self.ndim != 2 or min(axes) < 0):
            return self.swapaxes(*axes)
        return _msc.transpose(self, spread(axes) if axes else None)

    def abs(self) -> Tensor:
        return _msc.abs(self)

    def sum(
        self,
        axis: Axes = None,
        dtype: Any = None,
        keepdims: bool = False,
        initial: Any = None,
        *,
        dim: Axes = None,
        keepdim: bool = False,
    ) -> Tensor:
        if isinstance(dtype, bool):
            dtype, keepdim = None, dtype
        total = _reductions.sum(self, axis if dim is None else dim, keepdims or keepdim, dtype=dtype)
        return total if initial is None else total + initial

    def mean(
        self,
        axis: Axes = None,
        keep_dims: bool = False,
        *,
        dim: Axes = None,
        keepdim: bool = False,
        dtype: Type | None = None,
    ) -> Tensor:
        x = self if dtype is None else self.astype(dtype)
        return _reductions.mean(x, axis if dim is None else dim, keep_dims or keepdim)


class DeclaredTensor(Tensor):
    """A dtype and a shape with no data, for `set_inputs` and `input_signature`."""

    extents: Any

    def __new__(cls, dtype: Type, extents: Any) -> Any:
        self = _msc.full(cls, 0, 0, dtype._code)
        self.extents = extents
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        if self.extents is None:
            return (-2,)
        return tuple([extent if isinstance(extent, int) else -1 for extent in self.extents])

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def __repr__(self) -> str:
        return f"Tensor(shape={list(self.shape)}, dtype={self.dtype}, value=<uninitialized>)"

    def _as_ndarray(self) -> Any:
        raise ValueError(f"a Tensor declared with the shape {self.shape} has no data")


def _holds_strings(data: Any) -> bool:
    if isinstance(data, (tuple, list)):
        return _msc.is_known(len(data)) and len(data) > 0 and _holds_strings(data[0])
    return isinstance(data, str) or (hasattr(data, "_is_composite") and data.dtype.kind == "U")


def _without_data(dtype: Type | None, shape: Any, init: Any) -> Tensor:
    if dtype is None:
        raise TypeError("a Tensor needs 'input_data', or else 'dtype' and 'shape'")
    code_of(dtype)
    if isinstance(shape, int):
        shape = (shape,)
    if init is not None:
        return init.sample(tuple(shape), dtype)
    for extent in shape or ():
        if extent is not None and not isinstance(extent, (int, Symbol)):
            raise TypeError(f"an extent must be an int, None or a Symbol, but got {extent!r}")
    return DeclaredTensor(dtype, None if shape is None else tuple([None if n == -1 else n for n in shape]))


def tensor(input_data: Any = None, dtype: Type | None = None, shape: Any = None, init: Any = None) -> Tensor:
    return Tensor(input_data, dtype, shape, init)


from_numpy = Tensor.from_numpy


def is_tensor(obj: Any) -> bool:
    return isinstance(obj, Tensor)


def as_tensor(value: Any) -> Tensor:
    return value if isinstance(value, Tensor) else _msc.array(Tensor, value)
