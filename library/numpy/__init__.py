"""Everyday NumPy, as version 1.26 behaves. Each name is loaded when it is first read."""

import sys as _sys

import numpy.linalg as linalg
from numpy._bits import base_repr, binary_repr, packbits, unpackbits
from numpy._calculus import (
    bartlett, blackman, convolve, correlate, gradient, hamming, hanning, i0, interp, kaiser, trapz, unwrap,
)  # fmt: skip
from numpy._comparison import allclose, array_equal, array_equiv, isclose
from numpy._creation import (
    arange, array, asarray, ascontiguousarray, asfarray, copy, frombuffer, fromiter, full, full_like, ones, ones_like,
    zeros, zeros_like, empty, empty_like, asarray as asanyarray,
    asfortranarray, asarray_chkfinite, fromstring,
)  # fmt: skip
from numpy._dtype import dtype
from numpy._elementwise import (
    absolute, add, arccos, arccosh, arcsin, arcsinh, arctan, arctan2, arctanh, bitwise_and, bitwise_or, bitwise_xor,
    cbrt, ceil, conjugate, copysign, cos, cosh, deg2rad, divide, equal, exp, exp2, expm1, fabs, float_power, floor,
    floor_divide, fmax, fmin, fmod, gcd, greater, greater_equal, heaviside, hypot, invert, isfinite, isinf, isnan, lcm,
    ldexp, left_shift, less, less_equal, log, log10, log1p, log2, logaddexp, logaddexp2, logical_and, logical_not,
    logical_or, logical_xor, matmul, maximum, minimum, multiply, negative, nextafter, not_equal, positive, power,
    rad2deg, reciprocal, remainder, right_shift, rint, sign, signbit, sin, sinh, spacing, sqrt, square, subtract, tan,
    tanh, trunc, absolute as abs, conjugate as conj, deg2rad as radians, divide as true_divide, invert as bitwise_not,
    rad2deg as degrees, remainder as mod, trunc as fix,
)  # fmt: skip
from numpy._errors import errstate, geterr, seterr
from numpy._flat import flatiter
from numpy._float_text import format_float_positional, format_float_scientific
from numpy._formulas import (
    angle, clip, divmod, frexp, imag, iscomplex, iscomplexobj, isneginf, isposinf, isreal, isrealobj, modf, nan_to_num,
    real, real_if_close, round, sinc, round as around, round as round_,
)  # fmt: skip
from numpy._grids import (
    diag, diagflat, eye, fromfunction, geomspace, identity, indices, linspace, logspace, meshgrid, tri, tril, triu,
    vander,
)  # fmt: skip
from numpy._histograms import bincount, histogram, histogram2d, histogram_bin_edges, histogramdd
from numpy._indexing import (
    argwhere, c_, choose, compress, copyto, diag_indices, diag_indices_from, extract,
    fill_diagonal, flatnonzero, ix_, mgrid, ndenumerate, ndindex, nonzero, ogrid, place, put, put_along_axis,
    putmask, r_, ravel_multi_index, s_, select, take, take_along_axis, tril_indices, tril_indices_from, triu_indices,
    triu_indices_from, unravel_index, where, broadcast, mask_indices, nditer, index_exp,
)  # fmt: skip
from numpy._joining import (
    append, array_split, block, column_stack, concatenate, delete, dsplit, dstack, hsplit, hstack, insert, split, stack,
    trim_zeros, vsplit, vstack, vstack as row_stack,
)  # fmt: skip
from numpy._mapping import apply_along_axis, apply_over_axes, piecewise, vectorize
from numpy._memory import (
    broadcast_arrays, broadcast_to, diagonal, isfortran, may_share_memory, ravel, require, reshape, shares_memory,
)  # fmt: skip
from numpy._methods import attach as _attach_methods
from numpy._ndarray import ndarray
from numpy._padding import pad
from numpy._polynomials import (
    poly, poly1d, polyadd, polyder, polydiv, polyfit, polyint, polymul, polysub, polyval, roots,
)  # fmt: skip
from numpy._npy import fromfile, load, save, savez, savez_compressed
from numpy._printing import array2string, array_repr, array_str, get_printoptions, printoptions, set_printoptions
from numpy._products import cross, dot, einsum, inner, kron, outer, tensordot, trace, vdot
from numpy._reductions import (
    all, any, argmax, argmin, count_nonzero, cumprod, cumsum, diff, ediff1d, max, mean, min, nanargmax, nanargmin,
    nancumprod, nancumsum, nanmax, nanmean, nanmin, nanprod, nanstd, nansum, nanvar, prod, ptp, std, sum, var,
    max as amax, min as amin, prod as product, cumprod as cumproduct, all as alltrue, any as sometrue,
)  # fmt: skip
from numpy._scalars import (
    bool_, complex128, complex64, complexfloating, float16, float32, float64, floating, generic, inexact, int16, int32,
    int64, int8, integer, number, signedinteger, uint16, uint32, uint64, uint8, unsignedinteger, int8 as byte,
    int16 as short, int32 as intc, int64 as int_, int64 as intp, int64 as longlong, uint8 as ubyte, uint16 as ushort,
    uint32 as uintc, uint64 as uint, uint64 as uintp, uint64 as ulonglong, float16 as half, float32 as single,
    float64 as double, float64 as float_, complex64 as csingle, complex128 as cdouble, complex128 as complex_,
    complex128 as cfloat, complex64 as singlecomplex,
)  # fmt: skip
from numpy._shaping import (
    atleast_1d, atleast_2d, atleast_3d, broadcast_shapes, expand_dims, flip,
    fliplr, flipud, moveaxis, ndim, repeat, resize, roll, rollaxis, rot90, shape, size, squeeze,
    swapaxes, tile, transpose,
)  # fmt: skip
from numpy._sorting import (
    argpartition, argsort, digitize, in1d, intersect1d, isin, lexsort, partition, searchsorted, setdiff1d, setxor1d,
    sort, sort_complex, union1d, unique,
)  # fmt: skip
from numpy._statistics import (
    average, corrcoef, cov, median, nanmedian, nanpercentile, nanquantile, percentile, quantile,
)  # fmt: skip
from numpy._type_info import (
    can_cast, finfo, iinfo, isscalar, issubdtype, iterable, min_scalar_type, promote_types, result_type,
)  # fmt: skip
from numpy._genfromtxt import genfromtxt
from numpy._loadtxt import loadtxt
from numpy._records import character, flexible, recarray, record, void
from numpy._savetxt import savetxt
from numpy._strings import bytes_, str_, bytes_ as string_, str_ as unicode_
from numpy._ufunc import ufunc
from numpy.exceptions import AxisError, ComplexWarning, RankWarning, VisibleDeprecationWarning

_attach_methods(_sys.modules[__name__])

__version__ = "1.26.4"

newaxis = None
pi = 3.141592653589793
e = 2.718281828459045
euler_gamma = 0.5772156649015329
inf = Inf = Infinity = infty = PINF = float("inf")
NINF = -inf
PZERO = 0.0
NZERO = -0.0
nan = NaN = NAN = float("nan")
True_ = bool_(True)
False_ = bool_(False)
little_endian = True
object_ = object
