"""Runs a function of the numpy library on tensors.

An ndarray and a Tensor hold the same data and use the same primitives, so derivatives pass through. What differs is the
dtypes: MindSpore's are 32 bits wide unless an operand is wider.
"""

from collections.abc import Callable
from typing import Any

import _msc
import numpy
from mindspore.common._trees import leaves, mapped
from mindspore.common.dtype import Type, float32, float64, float_type, int32, int64, pytype_to_dtype
from mindspore.common.tensor import Tensor

_NAMES = frozenset(
    """
    abs absolute add amax amin append apply_along_axis apply_over_axes arange arccos arccosh arcsin arcsinh arctan
    arctan2 arctanh argmax argmin argwhere around array_equal array_equiv array_split array_str atleast_1d
    atleast_2d atleast_3d average bartlett bincount bitwise_and bitwise_not bitwise_or bitwise_xor blackman
    broadcast_arrays broadcast_to cbrt ceil choose clip column_stack concatenate convolve copysign corrcoef
    correlate cos cosh count_nonzero cov cross cumprod cumsum deg2rad diag diag_indices diagflat diagonal diff
    digitize divide divmod dot dsplit dstack ediff1d empty empty_like equal exp exp2 expand_dims expm1 eye fabs fix
    flip fliplr flipud float_power floor floor_divide fmod full full_like gcd geomspace gradient greater
    greater_equal hamming hanning heaviside histogram histogram2d histogram_bin_edges histogramdd hsplit hstack
    hypot identity in1d indices inner interp intersect1d invert isclose isfinite isin isinf isnan isneginf isposinf
    ix_ kron lcm less less_equal linspace log log10 log1p log2 logaddexp logaddexp2 logical_and logical_not
    logical_or logical_xor logspace matmul max maximum mean meshgrid min minimum mod moveaxis multi_dot multiply
    nancumsum nanmax nanmean nanmin nanstd nansum nanvar negative norm not_equal ones ones_like outer pad piecewise
    polyadd polyder polyint polymul polysub polyval positive power ptp rad2deg radians ravel ravel_multi_index
    reciprocal remainder repeat reshape rint roll rollaxis rot90 searchsorted select setdiff1d sign signbit sin sinh
    size sometrue split sqrt square squeeze stack std subtract sum swapaxes take_along_axis tan tanh tensordot tile
    trace transpose trapz tri tril tril_indices tril_indices_from triu triu_indices triu_indices_from true_divide
    trunc unravel_index unwrap vander var vsplit vstack where zeros zeros_like
    """.split()
)

# MindSpore's parameters, where their order or their names are not NumPy's. `theirs:ours` renames one.
_PARAMETERS = {
    name: parameters
    for names, parameters in {
        "amax amin max min": "a axis keepdims initial where",
        "array_split split": "x indices_or_sections axis",
        "average": "x axis weights returned",
        "clip": "x xmin:a_min xmax:a_max dtype",
        "corrcoef": "x y rowvar dtype",
        "count_nonzero ptp": "x axis keepdims",
        "cov": "m y rowvar bias ddof fweights aweights dtype",
        "empty_like": "prototype dtype shape",
        "full_like": "a fill_value dtype shape",
        "histogram": "a bins range weights density",
        "histogram2d": "x y bins range weights density",
        "histogramdd": "sample bins range weights density",
        "mean": "a axis keepdims dtype",
        "nanmax nanmean nanmin nansum": "a axis dtype keepdims",
        "nanstd nanvar": "a axis dtype ddof keepdims",
        "ones_like zeros_like": "a dtype shape",
        "pad": "arr pad_width mode stat_length constant_values end_values reflect_type",
        "reshape": "x new_shape:newshape",
        "sometrue": "a axis keepdims",
        "std var": "x axis ddof keepdims",
        "sum": "a axis dtype keepdims initial",
    }.items()
    for name in names.split()
}
_CLIP_BY_DEFAULT = ("choose", "ravel_multi_index")
_STAND_INS = {"polymul": "convolve"}  # NumPy's drops leading zeros, so its shape depends on the data.
_KEEP_INT64 = ("argmax", "argmin", "argwhere", "sum", "trace")
_COMPUTE_IN_DTYPE = ("cumprod", "cumsum", "full", "full_like", "linspace", "mean", "sum")  # The rest cast their result.
_GIVE_TUPLES = ("array_split", "dsplit", "hsplit", "split", "vsplit")


def dtype_of(dtype: Any) -> Type:
    if dtype is int or dtype == "int":
        return int32
    return float32 if dtype is float or dtype == "float" else pytype_to_dtype(dtype)


def _for_numpy(value: Any) -> Any:
    if isinstance(value, Tensor):
        return _msc.alias(numpy.ndarray, value)
    if isinstance(value, Type):
        return numpy.dtype(value._name)
    if callable(value) and not isinstance(value, type):
        return lambda *args: _for_numpy(
            value(*[_msc.array(Tensor, x) if isinstance(x, _msc.Array) else x for x in args])
        )
    return value


def narrowed(result: Any, real: Type = float32, whole: Type = int32) -> Any:
    """Arrays as tensors, with float64 made `real` and int64 made `whole`."""
    codes = {float64._code: real._code, int64._code: whole._code}
    return mapped(
        lambda x: _msc.array(Tensor, x, codes.get(x._code, x._code)) if isinstance(x, _msc.Array) else x, result
    )


def _in_numpy_terms(name: str, function: Any, args: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, Any]:
    if isinstance(function, numpy.ufunc) and len(args) > function.nin:
        return args[:-1], {**named, "dtype": args[-1]}
    if name in _CLIP_BY_DEFAULT and len(args) < 3:
        return args, {"mode": "clip", **named}
    if name not in _PARAMETERS:
        return args, named
    ours = {entry.split(":")[0]: entry.split(":")[-1] for entry in _PARAMETERS[name].split()}
    if len(args) > len(ours):
        raise TypeError(f"{name}() takes at most {len(ours)} arguments, but {len(args)} were given")
    given = dict(**dict(zip(ours, args)), **named)
    first = [given.pop(key) for key in list(ours)[:1] if key in given]
    return tuple(first), {ours.get(key, key): value for key, value in given.items()}


def _call(name: str, function: Callable[..., Any], args: tuple[Any, ...], options: dict[str, Any]) -> Any:
    given = [*args, *options.values()]
    dtype = options.pop("dtype", None)
    dtype = None if dtype is None else dtype_of(dtype)
    if dtype is not None and name in _COMPUTE_IN_DTYPE:
        options["dtype"] = dtype
    result = function(*[_for_numpy(arg) for arg in args], **{key: _for_numpy(value) for key, value in options.items()})
    if name in _GIVE_TUPLES:
        result = tuple(result)
    if name != "size" and isinstance(result, (bool, int)):
        result = numpy.array(result)
    if dtype is not None and isinstance(result, _msc.Array):
        return _msc.array(Tensor, result).astype(dtype)
    dtypes = [tensor.dtype for tensor in leaves(given)] + [value for value in given if isinstance(value, Type)]
    real = float64 if float64 in dtypes else float32
    narrow = [other for other in dtypes if other in float_type]
    if narrow and all([other is narrow[0] for other in narrow]):
        real = narrow[0]
    return narrowed(result, real, int64 if name in _KEEP_INT64 or int64 in dtypes else int32)


def function_named(name: str) -> Callable[..., Any]:
    if name not in _NAMES:
        raise AttributeError(f"module 'mindspore.numpy' has no attribute {name!r}")
    function = getattr(numpy.linalg if name in ("norm", "multi_dot") else numpy, _STAND_INS.get(name, name))
    return lambda *args, **options: _call(name, function, *_in_numpy_terms(name, function, args, options))
