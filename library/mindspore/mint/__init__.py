"""Functions with PyTorch's names and defaults. Those that `ops` already has in that form are the same functions."""

from mindspore.mint._functions import (
    add, all, allclose, amax, amin, any, argmin, argsort, cat, chunk, count_nonzero, cummax, cummin, cumsum, diag, diff,
    dot, equal, flatten, index_add, index_select, linspace, max, mean, median, meshgrid, min, multinomial,
    nansum, narrow, norm, normal, ones, prod, randint, repeat_interleave, scatter, scatter_add, select, softmax, sort,
    split, squeeze, stack, std, std_mean, topk, transpose, unique, var, var_mean, where, bernoulli, cat as concat,
    rand, randn,
)  # fmt: skip
from mindspore.ops.function import (
    abs, acos, acosh, addbmm, addcdiv, addcmul, addmm, addmv, arange, arccos, arccosh, arcsin, arcsinh, arctan, arctan2,
    arctanh, argmax, asin, asinh, atan, atan2, atanh, baddbmm, bincount, bitwise_and, bitwise_not, bitwise_or,
    bitwise_xor, bmm, broadcast_to, cdist, ceil, clamp, clip, cos, cosh, cross, cumprod, div, divide, dstack, einsum,
    eq, erf, erfc, erfinv, exp, exp2, expm1, eye, flip, float_power, floor, floor_divide, fmod, frac, full, full_like,
    gcd, ge, greater, greater_equal, gt, histc, hstack, inverse, isclose, isfinite, isinf, isnan, isneginf, kthvalue,
    le, lerp, less, less_equal, log, log10, log1p, log2, logaddexp, logaddexp2, logical_and, logical_not, logical_or,
    logical_xor, logsumexp, lt, masked_select, matmul, maximum, minimum, mm, mul, mv, nan_to_num, ne, neg, negative,
    nonzero, not_equal, ones_like, outer, permute, pow, rand_like, randn_like, randperm, ravel, reciprocal,
    remainder, reshape, roll, round, rsqrt, searchsorted, sigmoid, sign, sin, sinc, sinh, sqrt, square, sum, swapaxes,
    t, take, tan, tanh, tile, trace, tril, triu, trunc, unbind, unique_consecutive, unsqueeze, xlogy, zeros, zeros_like,
    gather_elements as gather, identity as clone, subtract as sub, trunc as fix, zeros as empty,
    zeros_like as empty_like,
)  # fmt: skip
