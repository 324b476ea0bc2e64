"""The methods of Tensor that are not in its class.

Most are the function of `ops` that has their name, or another. Those in `_Methods` differ from it, or have none.
"""

from typing import Any

import _msc
from _array import indexing, sorting
from _array.axes import along, as_tuple, axis_of, product
from _array.manipulation import moveaxis
from _array.scatters import set_at
from _unused import hints
from mindspore._arguments import one_of, spread
from mindspore._typing import Axes, Function, Operand
from mindspore.common import dtype as dtypes
from mindspore.common.tensor import Tensor
from mindspore.ops import function as F


def find(name: str) -> Any:
    """The function behind a method, or None."""
    if name in _FUNCTIONS:
        return getattr(F, name)
    if name in _RENAMED:
        return getattr(F, _RENAMED[name])
    if name in _CASTS:
        return lambda x: x.astype(getattr(dtypes, _CASTS[name]))
    if name in _IN_PLACE:
        change = getattr(_Methods, "_" + name[:-1], None) or find(name[:-1])
        return lambda x, *args, **kwargs: _written(x, change(x, *args, **kwargs))
    return getattr(_Methods, name, None)


_FUNCTIONS = frozenset(
    """
    absolute acos acosh addbmm addcdiv addcmul addmm addmv addr adjoint amax amin aminmax angle approximate_equal
    arccos arccosh arcsin arcsinh arctan arctan2 arctanh argwhere asin asinh atan atan2 atanh baddbmm bincount
    bitwise_and bitwise_left_shift bitwise_not bitwise_or bitwise_right_shift bitwise_xor bmm ceil cholesky
    cholesky_inverse cholesky_solve clamp clip col2im conj copysign cos cosh count_nonzero cov cross cummax cummin
    cumprod deg2rad det diag diagflat diagonal_scatter diff digamma div divide dot dsplit eigvals eq equal erf erfc
    erfinv exp expand_as expand_dims expm1 fills flip fliplr flipud float_power floor floor_divide fmax fmin fmod
    fold frac gather_elements gather_nd gcd ge geqrf ger greater greater_equal gt hardshrink heaviside histc hsplit
    hypot i0 igamma igammac imag index_fill inner inplace_update inv inverse invert is_complex is_floating_point
    isclose isfinite isinf isnan isneginf isposinf isreal kthvalue lcm ldexp le lerp less less_equal lgamma log
    log10 log1p log2 log_matrix_determinant logaddexp logaddexp2 logcumsumexp logdet logical_and logical_not
    logical_or logical_xor logit logsumexp lstsq lt lu_solve masked_fill masked_select matmul matrix_determinant
    matrix_power maximum median minimum mm move_to moveaxis movedim msort mul multinomial multiply mvlgamma
    nan_to_num nanmean nanmedian nanquantile nansum narrow ne neg negative nonzero norm not_equal numel orgqr ormqr
    outer positive pow quantile rad2deg random_categorical ravel real reciprocal remainder renorm reverse
    reverse_sequence roll rot90 round rsqrt scatter select_scatter sgn sigmoid sign signbit sin sinc sinh slice_scatter
    slogdet soft_shrink sqrt square subtract svd swapaxes swapdims t tan tanh tensor_split top_k topk tril triu
    true_divide trunc type_as unbind unfold unique_consecutive unsorted_segment_max unsorted_segment_min
    unsorted_segment_prod unsqueeze view_as vsplit xdivy xlogy
    """.split()
)

_RENAMED = {
    "clone": "identity", "dim": "rank", "ndimension": "rank", "nelement": "numel", "reshape_as": "view_as",
    "scatter_div": "tensor_scatter_div", "scatter_max": "tensor_scatter_max", "scatter_min": "tensor_scatter_min",
    "scatter_mul": "tensor_scatter_mul", "scatter_sub": "tensor_scatter_sub", "sub": "subtract",
}  # fmt: skip
# Each writes back what the method without the underscore gives.
_IN_PLACE = frozenset(
    """
    add_ addmm_ clamp_ div_ erfinv_ exp_ fill_ fill_diagonal_ floor_ floor_divide_ index_add_ index_copy_
    index_fill_ index_put_ log_ masked_fill_ masked_scatter_ mul_ put_ remainder_ scatter_ scatter_add_ sigmoid_
    sign_ sub_ tanh_ uniform_
    """.split()
)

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


def _index_added(x: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: float = 1) -> Tensor:
    return _msc.add_at(x, along(axis_of(dim, x.ndim), index), source * alpha)


def _either(axis: Any, dim: Any) -> Any:
    return axis if dim is None else dim


def _spread(measure: Function) -> Function:
    """Any of PyTorch's names brings its default, a correction of 1."""

    def method(
        x: Any, axis: Axes = None, ddof: int = 0, keepdims: bool = False, *, dim: Axes = None, correction: Any = None,
        keepdim: bool | None = None,
    ) -> Any:  # fmt: skip
        if dim is None and correction is None and keepdim is None:
            return measure(x, axis, ddof, keepdims)
        return measure(x, _either(axis, dim), _either(1, correction), bool(keepdim))

    return method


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

    var = _spread(F.var)
    std = _spread(F.std)

    def ptp(x: Any, axis: Axes = None, keepdims: bool = False) -> Any:
        return F.amax(x, axis, keepdims) - F.amin(x, axis, keepdims)

    def cumsum(x: Any, axis: Any = None, dtype: Any = None, *, dim: Any = None) -> Any:
        return F.cumsum(x, _either(axis, dim), dtype)

    def sort(x: Any, axis: int = -1, descending: bool = False, *, dim: Any = None, stable: bool = False) -> Any:
        hints(stable)
        return F.sort(x, _either(axis, dim), descending)

    def argsort(x: Any, axis: int = -1, descending: bool = False, *, dim: Any = None, stable: bool = False) -> Any:
        hints(stable)
        return F.argsort(x, _either(axis, dim), descending)

    def searchsorted(x: Any, v: Any, side: str = "left", sorter: Any = None) -> Any:
        order = None if sorter is None else Tensor(sorter)
        is_right = one_of(side, ("left", "right"), "side") == "right"
        return F.searchsorted(x, Tensor(v), out_int32=True, right=is_right, sorter=order)

    def unique(
        x: Any, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
    ) -> Any:
        hints(sorted)
        items = x.reshape(-1) if dim is None else moveaxis(x, dim, 0)
        first, inverse, counts = sorting.unique(items.reshape(len(items), product(items.shape[1:])))
        values = moveaxis(items[first], 0, dim or 0)
        extras = [inverse.reshape(x.shape) if dim is None else inverse] * return_inverse + [counts] * return_counts
        return (values, *extras) if extras else values

    def qr(x: Any, some: bool = True) -> Any:
        return F.qr(x, "reduced" if some else "complete")

    def softmax(x: Any, axis: int = -1, dtype: Any = None, *, dim: Any = None) -> Any:
        return F.softmax(x, _either(axis, dim), dtype=dtype)

    def split(x: Any, split_size: Any, axis: int = 0, *, dim: Any = None) -> Any:
        return F.split(x, split_size, _either(axis, dim))

    def chunk(x: Any, chunks: int, axis: int = 0, *, dim: Any = None) -> Any:
        return F.chunk(x, chunks, _either(axis, dim))

    def squeeze(x: Any, *axes: Any, axis: Axes = None, dim: Axes = None) -> Any:
        """An axis whose extent is not 1 stays."""
        given = spread(axes) if axes else _either(axis, dim)
        if given is None:
            return F.squeeze(x)
        named = [axis_of(each, x.ndim) for each in as_tuple(given)]
        return x.reshape([extent for each, extent in enumerate(x.shape) if each not in named or extent != 1])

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

    def broadcast_to(x: Any, *sizes: Any, shape: Any = None) -> Any:
        return F.broadcast_to(x, spread(sizes) if shape is None else shape)

    def tile(x: Any, *dims: Any, reps: Any = None) -> Any:
        return F.tile(x, spread(dims) if reps is None else reps)

    def repeat(x: Any, *repeats: Any) -> Any:
        return F.tile(x, spread(repeats))

    def repeat_interleave(x: Any, repeats: Any, dim: Any = None, *, output_size: Any = None) -> Any:
        hints(output_size)
        return F.repeat_interleave(x, repeats, dim)

    def resize(x: Any, *shape: Any) -> Any:
        count = product(spread(shape))
        return F.pad(x.reshape(-1), (0, count - x.size)).reshape(spread(shape))

    def sum_to_size(x: Any, *size: Any) -> Any:
        padded = (1,) * (x.ndim - len(spread(size))) + tuple(spread(size))
        for axis, extent in enumerate(padded):
            x = _msc.sum(x, axis, True) if extent == 1 else x
        return x.reshape(spread(size))

    def take(x: Any, indices: Tensor, axis: Any = None, mode: str = "clip") -> Any:
        """An index that is negative counts from the end, and only then is clipped."""
        extent = x.size if axis is None else x.shape[axis]
        indices = Tensor(indices)
        if mode == "clip":
            indices = _msc.select(indices < 0, indices.long() + extent, indices.long())
        return indexing.take(x, indices, axis, mode)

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
        return (_msc.add_at if accumulate else set_at)(x, tuple(indices), values)

    def index_add(x: Any, *args: Any, **kwargs: Any) -> Any:
        is_torch = "dim" in kwargs or (bool(args) and isinstance(args[0], int))
        return (_index_added if is_torch else F.index_add)(x, *args, **kwargs)

    def _index_copy(x: Any, dim: int, index: Tensor, tensor: Tensor) -> Any:
        return set_at(x, along(axis_of(dim, x.ndim), index), tensor)

    def _put(x: Any, index: Tensor, source: Tensor, accumulate: bool = False) -> Any:
        return x.reshape(-1).index_put((index.reshape(-1),), source.reshape(-1), accumulate).reshape(x.shape)

    def itemset(x: Any, *args: Any) -> Any:
        *place, value = args
        if len(place) == 1 and isinstance(place[0], int):
            return set_at(x.reshape(-1), place[0], value).reshape(x.shape)
        return set_at(x, tuple(spread(tuple(place))), value)

    def masked_scatter(x: Any, mask: Tensor, source: Tensor) -> Any:
        mask = _msc.broadcast(mask, x.shape)
        return set_at(x, mask, source.reshape(-1)[: int(mask.sum())])

    def scatter_add(x: Any, *args: Any, **kwargs: Any) -> Any:
        if "dim" not in kwargs and not isinstance(args[0], int):
            return F.tensor_scatter_add(x, *args, **kwargs)
        given = {**dict(zip(("dim", "index", "src"), args)), **kwargs}
        return F.tensor_scatter_elements(x, given["index"], given["src"], given["dim"], "add")

    def trace(x: Any, offset: int = 0, axis1: int = 0, axis2: int = 1, dtype: Any = None) -> Any:
        return F.sum(F.diagonal(x, offset, axis1, axis2), -1, dtype=dtype)

    def diagonal(x: Any, offset: int = 0, axis1: int = 0, axis2: int = 1) -> Any:
        return F.diagonal(x, offset, axis1, axis2)

    def add(x: Any, other: Operand, *, alpha: float = 1) -> Any:
        return x + (other if alpha == 1 else other * alpha)

    def allclose(x: Any, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False) -> bool:
        return bool(F.all(F.isclose(x, other, rtol, atol, equal_nan)))

    def fill(x: Any, value: Operand) -> Any:
        return F.full_like(x, value)

    def fill_diagonal(x: Any, fill_value: float, wrap: bool = False) -> Any:
        rows = F.arange(x.shape[0] if wrap and x.ndim == 2 else min(x.shape))
        if not wrap or x.ndim != 2:
            return set_at(x, (rows,) * x.ndim, fill_value)
        return F.masked_fill(x, rows[:, None] % (x.shape[1] + 1) == F.arange(x.shape[1]), fill_value)

    def zero_(x: Any) -> Any:
        return _written(x, 0)

    def copy_(x: Any, src: Operand, non_blocking: bool = False) -> Any:
        hints(non_blocking)
        return _written(x, src)

    def assign_value(x: Any, value: Operand) -> Any:
        return F.assign(x, value)

    def uniform(x: Any, from_: float = 0, to: float = 1, generator: Any = None) -> Any:
        return F.rand_like(x, generator) * (to - from_) + from_

    def bernoulli(x: Any, *, generator: Any = None) -> Any:
        return F.bernoulli(x, x, generator)

    def bernoulli_(x: Any, p: Operand = 0.5, *, generator: Any = None) -> Any:
        return _written(x, F.bernoulli(x, p, generator))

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

    def to(x: Any, dtype: Any = None, non_blocking: bool = False, copy: bool = False, *, device: Any = None) -> Any:
        hints(non_blocking, device)
        return x.astype(x.dtype if dtype is None or dtype in ("CPU", "GPU") else dtype, copy)

    def type(x: Any, dtype: Any = None) -> Any:
        return str(x.dtype) if dtype is None else x.astype(dtype)

    def contiguous(x: Any) -> Any:
        return _msc.contiguous(x)

    def init_data(x: Any) -> Any:
        return x

    def is_contiguous(x: Any) -> Any:
        return _msc.is_contiguous(x)

    def is_signed(x: Any) -> bool:
        return x.dtype is not dtypes.bool_ and not isinstance(x.dtype, dtypes.UInt)

    def numpy(x: Any) -> Any:
        return x.asnumpy()

    def stride(x: Any, dim: Any = None) -> Any:
        strides = _msc.view_strides(x)
        return strides if dim is None else strides[dim]

    def register_hook(x: Any, hook: Function) -> None:
        """Later reads of `x` pass their gradient through `hook`."""
        if not _msc.staging() or hasattr(x, "requires_grad"):
            raise NotImplementedError("msc implements register_hook only on a value inside the differentiated function")
        _msc.write(x, F.insert_gradient_of(hook, x))
