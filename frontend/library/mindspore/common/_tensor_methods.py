"""The methods of Tensor that are not in its class.

Any function of `ops` that takes a tensor first serves as a method. Those here differ from the function of their name,
or have none.
"""

from typing import Any

import _msc
from mindspore._arguments import axis_of, product, spread
from mindspore._typing import Axes, Function, Operand
from mindspore.common import dtype as dtypes
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F
from mindspore.ops.function.elementwise import safe_sqrt
from mindspore.ops.function.indexing import along, updated


def find(name: str) -> Any:
    """The function behind a method, or None. A name that ends in an underscore writes its result back."""
    method = getattr(_Methods, name, None)
    if method is not None:
        return method
    if name in _CASTS:
        return lambda x: x.astype(getattr(dtypes, _CASTS[name]))
    if name in _NOT_METHODS:
        return None
    if name[-1] != "_":
        method = getattr(F, name, None)
        return method if callable(method) and not isinstance(method, type) else None
    change = getattr(Tensor, name[:-1], None) or find(name[:-1])
    return change and (lambda x, *args, **kwargs: _written(x, change(x, *args, **kwargs)))


_CASTS = {
    "bool": "bool_",
    "byte": "uint8",
    "short": "int16",
    "int": "int32",
    "long": "int64",
    "half": "float16",
    "bfloat16": "bfloat16",
    "float": "float32",
    "double": "float64",
}

# Names that programs probe for, to tell a tensor from something else.
_NOT_METHODS = ("grad", "value_and_grad", "partial", "range", "slice", "rank", "zeros", "ones", "full", "stack", "cat")


def _written(x: Tensor, value: Operand) -> Tensor:
    _msc.write(x, value)
    return x


def _extreme(with_index: Function, alone: Function, x: Tensor, args: tuple[Any, ...], named: dict[str, Any]) -> Any:
    """`max` and `min` have PyTorch's form, with indices, and NumPy's. A positional axis is PyTorch's on the host."""
    if (
        "dim" in named
        or "keepdim" in named
        or (args and isinstance(args[0], int) and not named and not _msc.in_graph())
    ):
        options = {"dim": None, "keepdim": False, **dict(zip(("dim", "keepdim"), args)), **named}
        return with_index(x, options["dim"], options["keepdim"])
    if named.pop("return_indices", False):
        return with_index(x, *args, **named)
    if args and isinstance(args[0], int):
        return with_index(x, *args, **named)[0]
    return with_index(x, **named)[0] if isinstance(named.get("axis"), int) else alone(x, *args, **named)


def _either(axis: Any, dim: Any) -> Any:
    return axis if dim is None else dim


class _Methods:
    """Many take both NumPy's `axis` and `keepdims`, and PyTorch's `dim` and `keepdim`."""

    def max(x: Any, *args: Any, **kwargs: Any) -> Any:
        return _extreme(F.max, F.amax, x, args, kwargs)

    def min(x: Any, *args: Any, **kwargs: Any) -> Any:
        return _extreme(F.min, F.amin, x, args, kwargs)

    def argmax(x: Any, axis: Any = None, keepdims: bool = False, *, dim: Any = None, keepdim: bool = False) -> Any:
        return F.argmax(x, _either(axis, dim), keepdims or keepdim)

    def argmin(x: Any, axis: Any = None, keepdims: bool = False, *, dim: Any = None, keepdim: bool = False) -> Any:
        return F.argmin(x, _either(axis, dim), keepdims or keepdim)

    def argmax_with_value(x: Any, axis: int = 0, keep_dims: bool = False) -> Any:
        return F.max(x, axis, keep_dims)

    def argmin_with_value(x: Any, axis: int = 0, keep_dims: bool = False) -> Any:
        return F.min(x, axis, keep_dims)

    def all(x: Any, axis: Axes = None, keep_dims: bool = False, *, dim: Axes = None, keepdim: bool = False) -> Any:
        return F.all(x, _either(axis, dim), keep_dims or keepdim)

    def any(x: Any, axis: Axes = None, keep_dims: bool = False, *, dim: Axes = None, keepdim: bool = False) -> Any:
        return F.any(x, _either(axis, dim), keep_dims or keepdim)

    def prod(
        x: Any,
        axis: Axes = None,
        keep_dims: bool = False,
        dtype: Any = None,
        *,
        dim: Axes = None,
        keepdim: bool = False,
    ) -> Any:
        return F.prod(x, _either(axis, dim), keep_dims or keepdim, dtype)

    def var(x: Any, axis: Axes = None, ddof: int = 0, keepdims: bool = False, **torch: Any) -> Any:
        if torch:
            return F.var(x, torch.get("dim", axis), torch.get("correction", 1), torch.get("keepdim", False))
        return F.var(x, axis, ddof, keepdims)

    def std(x: Any, *args: Any, **kwargs: Any) -> Any:
        return safe_sqrt(x.var(*args, **kwargs))

    def ptp(x: Any, axis: Axes = None, keepdims: bool = False) -> Any:
        return F.amax(x, axis, keepdims) - F.amin(x, axis, keepdims)

    def cumsum(x: Any, axis: Any = None, dtype: Any = None, *, dim: Any = None) -> Any:
        return F.cumsum(x, _either(axis, dim), dtype)

    def sort(x: Any, axis: int = -1, descending: bool = False, *, dim: Any = None, stable: bool = False) -> Any:
        return F.sort(x, _either(axis, dim), descending)

    def argsort(x: Any, axis: int = -1, descending: bool = False, *, dim: Any = None, stable: bool = False) -> Any:
        return F.argsort(x, _either(axis, dim), descending)

    def softmax(x: Any, axis: int = -1, dtype: Any = None, *, dim: Any = None) -> Any:
        return F.softmax(x, _either(axis, dim), dtype=dtype)

    def split(x: Any, split_size: Any, axis: int = 0, *, dim: Any = None) -> Any:
        return F.split(x, split_size, _either(axis, dim))

    def chunk(x: Any, chunks: int, axis: int = 0, *, dim: Any = None) -> Any:
        return F.chunk(x, chunks, _either(axis, dim))

    def squeeze(x: Any, *axis: Any, **named: Any) -> Any:
        """An axis whose extent is not 1 stays."""
        given = spread(axis) if axis else _either(named.get("axis"), named.get("dim"))
        if given is None:
            return F.squeeze(x)
        axes = [axis_of(each, x.ndim) for each in ((given,) if isinstance(given, int) else given)]
        return x.reshape([extent for each, extent in enumerate(x.shape) if each not in axes or extent != 1])

    def flatten(x: Any, start_dim: Any = 0, end_dim: int = -1, *, order: str = "C") -> Any:
        if isinstance(start_dim, str):
            start_dim, order = 0, start_dim
        return F.flatten(x, order, start_dim=start_dim, end_dim=end_dim)

    def view(x: Any, *shape: Any) -> Any:
        if len(shape) == 1 and isinstance(shape[0], dtypes.Type):
            return _msc.from_bytes(Tensor, _msc.to_bytes(x), shape[0]._code, (*x.shape[:-1], -1)[: x.ndim])
        return _msc.reshape(x, spread(shape))

    def permute(x: Any, *axes: Any) -> Any:
        return _msc.transpose(x, spread(axes))

    def expand(x: Any, *size: Any) -> Any:
        return F.broadcast_to(x, spread(size))

    def tile(x: Any, *dims: Any, reps: Any = None) -> Any:
        return F.tile(x, spread(dims) if reps is None else reps)

    def repeat(x: Any, *repeats: Any) -> Any:
        return F.tile(x, spread(repeats))

    def repeat_interleave(x: Any, repeats: Any, dim: Any = None, *, output_size: Any = None) -> Any:
        return F.repeat_interleave(x, repeats, dim)

    def resize(x: Any, *shape: Any) -> Any:
        count = product(spread(shape))
        return F.pad(x.reshape(-1), (0, count - x.size)).reshape(spread(shape))

    def reshape_as(x: Any, other: Tensor) -> Any:
        return _msc.reshape(x, other.shape)

    def sum_to_size(x: Any, *size: Any) -> Any:
        padded = (1,) * (x.ndim - len(spread(size))) + tuple(spread(size))
        for axis, extent in enumerate(padded):
            x = _msc.sum(x, axis, True) if extent == 1 else x
        return x.reshape(spread(size))

    def take(x: Any, indices: Tensor, axis: Any = None, mode: str = "clip") -> Any:
        if axis is None:
            x, axis = x.reshape(-1), 0
        extent = x.shape[axis]
        if mode != "raise":
            indices = indices % extent if mode == "wrap" else F.clamp(indices, 0, extent - 1)
        return F.gather(x, indices, axis)

    def gather(x: Any, *args: Any, **kwargs: Any) -> Any:
        is_torch = "dim" in kwargs or (bool(args) and isinstance(args[0], int))
        return (F.gather_elements if is_torch else F.gather)(x, *args, **kwargs)

    def index_select(x: Any, axis: int = 0, index: Any = None, *, dim: Any = None) -> Any:
        return F.gather(x, index, _either(axis, dim))

    def select(x: Any, condition: Any, y: Any) -> Any:
        return x[along(axis_of(condition, x.ndim), y)] if isinstance(condition, int) else F.where(condition, x, y)

    def where(x: Any, condition: Tensor, y: Operand) -> Any:
        return F.where(condition, x, y)

    def index_put(x: Any, indices: Any, values: Operand, accumulate: bool = False) -> Any:
        return (_msc.add_at if accumulate else updated)(x, tuple(indices), values)

    def index_add(x: Any, dim: int, index: Tensor, source: Tensor, *, alpha: float = 1) -> Any:
        return _msc.add_at(x, along(axis_of(dim, x.ndim), index), source * alpha)

    def index_copy(x: Any, dim: int, index: Tensor, tensor: Tensor) -> Any:
        return updated(x, along(axis_of(dim, x.ndim), index), tensor)

    def put(x: Any, index: Tensor, source: Tensor, accumulate: bool = False) -> Any:
        return x.reshape(-1).index_put((index.reshape(-1),), source.reshape(-1), accumulate).reshape(x.shape)

    def itemset(x: Any, *args: Any) -> Any:
        *place, value = args
        if len(place) == 1 and isinstance(place[0], int):
            return updated(x.reshape(-1), place[0], value).reshape(x.shape)
        return updated(x, tuple(spread(tuple(place))), value)

    def masked_scatter(x: Any, mask: Tensor, source: Tensor) -> Any:
        mask = _msc.broadcast(mask, x.shape)
        return updated(x, mask, source.reshape(-1)[: int(mask.sum())])

    def scatter_add(x: Any, *args: Any, **kwargs: Any) -> Any:
        if "dim" not in kwargs and not isinstance(args[0], int):
            return F.tensor_scatter_add(x, *args, **kwargs)
        given = {**dict(zip(("dim", "index", "src"), args)), **kwargs}
        return F.tensor_scatter_elements(x, given["index"], given["src"], given["dim"], "add")

    def scatter_sub(x: Any, indices: Tensor, updates: Tensor) -> Any:
        return F.tensor_scatter_sub(x, indices, updates)

    def scatter_mul(x: Any, indices: Tensor, updates: Tensor) -> Any:
        return F.tensor_scatter_mul(x, indices, updates)

    def scatter_div(x: Any, indices: Tensor, updates: Tensor) -> Any:
        return F.tensor_scatter_div(x, indices, updates)

    def scatter_max(x: Any, indices: Tensor, updates: Tensor) -> Any:
        return F.tensor_scatter_max(x, indices, updates)

    def scatter_min(x: Any, indices: Tensor, updates: Tensor) -> Any:
        return F.tensor_scatter_min(x, indices, updates)

    def trace(x: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None) -> Any:
        return F.sum(F.diagonal(x, offset, axis1, axis2), -1, dtype=dtype or x.dtype)

    def diagonal(x: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
        return F.diagonal(x, offset, axis1, axis2)

    def add(x: Any, other: Operand, *, alpha: float = 1) -> Any:
        return x + (other if alpha == 1 else other * alpha)

    def sub(x: Any, other: Operand, *, alpha: float = 1) -> Any:
        return F.subtract(x, other, alpha=alpha)

    def round(x: Any, decimals: int = 0) -> Any:
        return F.round(x, decimals=decimals)

    def allclose(x: Any, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> bool:
        return bool(F.all(F.isclose(x, other, rtol, atol, equal_nan)))

    def fill(x: Any, value: Operand) -> Any:
        return F.full_like(x, value)

    def fill_diagonal(x: Any, fill_value: float, wrap: bool = False) -> Any:
        rows = F.arange(x.shape[0] if wrap and x.ndim == 2 else min(x.shape))
        if not wrap or x.ndim != 2:
            return updated(x, (rows,) * x.ndim, fill_value)
        return F.masked_fill(x, rows[:, None] % (x.shape[1] + 1) == F.arange(x.shape[1]), fill_value)

    def zero_(x: Any) -> Any:
        return _written(x, 0)

    def copy_(x: Any, src: Operand, non_blocking: bool = False) -> Any:
        return _written(x, src)

    def assign_value(x: Any, value: Operand) -> Any:
        return F.assign(x, value)

    def uniform_(x: Any, from_: float = 0, to: float = 1, *, generator: Any = None) -> Any:
        return _written(x, F.rand_like(x, generator) * (to - from_) + from_)

    def normal_(x: Any, mean: float = 0, std: float = 1, *, generator: Any = None) -> Any:
        return _written(x, F.randn_like(x, generator) * std + mean)

    def exponential_(x: Any, lambd: float = 1, *, generator: Any = None) -> Any:
        return _written(x, -F.log(F.rand_like(x, generator)) / lambd)

    def random_(x: Any, from_: int = 0, to: int | None = None, *, generator: Any = None) -> Any:
        if to is None:
            raise NotImplementedError("msc needs the argument 'to' of random_")
        return _written(x, F.randint(from_, to, x.shape, generator))

    def set_dtype(x: Any, dtype: dtypes.Type) -> Any:
        if _msc.staging():
            raise NotImplementedError("msc changes the dtype of a tensor in place only in host code")
        _msc.assign(x, x.astype(dtype))
        return dtype

    def set_const_arg(x: Any, const_arg: bool = True) -> Any:
        if not isinstance(const_arg, bool):
            raise TypeError(f"'const_arg' must be a bool, not {type(const_arg).__name__}")
        x.const_arg = const_arg
        return x

    def new_zeros(x: Any, size: Any, dtype: Any = None) -> Any:
        return F.zeros(size, dtype or x.dtype)

    new_empty = new_zeros

    def new_ones(x: Any, size: Any, dtype: Any = None) -> Any:
        return F.ones(size, dtype or x.dtype)

    def new_full(x: Any, size: Any, fill_value: Operand, *, dtype: Any = None) -> Any:
        return F.full(size, fill_value, dtype=dtype or x.dtype)

    def to(x: Any, dtype: Any = None, **options: Any) -> Any:
        return x if dtype is None or dtype in ("CPU", "GPU") else x.astype(dtype, False)

    def type(x: Any, dtype: Any = None) -> Any:
        return str(x.dtype) if dtype is None else x.astype(dtype)

    def clone(x: Any) -> Any:
        return _msc.cast(x, x._code)

    def contiguous(x: Any) -> Any:
        return x if _msc.is_contiguous(x) else x.copy()

    def init_data(x: Any) -> Any:
        return x

    def is_contiguous(x: Any) -> Any:
        return _msc.is_contiguous(x)

    def is_signed(x: Any) -> bool:
        return x.dtype is not dtypes.bool_ and not isinstance(x.dtype, dtypes.UInt)

    def numpy(x: Any) -> Any:
        return x.asnumpy()

    def dim(x: Any) -> Any:
        return x.ndim

    ndimension = dim

    def nelement(x: Any) -> Any:
        return x.size

    def stride(x: Any, dim: Any = None) -> Any:
        strides = _msc.view_strides(x) or tuple([product(x.shape[axis + 1 :]) for axis in range(x.ndim)])
        return strides if dim is None else strides[dim]

    def register_hook(x: Any, hook: Function) -> None:
        """Later reads of `x` pass their gradient through `hook`."""
        if not _msc.staging() or hasattr(x, "requires_grad"):
            raise NotImplementedError("msc implements register_hook only on a value inside the differentiated function")
        _msc.write(x, F.insert_gradient_of(hook, x))
