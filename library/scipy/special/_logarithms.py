"""Logistic functions, entropies, losses, and the other functions that are made of exp and log.

The arm that a `select` does not take sees a harmless argument, so that it puts no NaN into a gradient.
"""

import math
from typing import Any

import _msc
import numpy as np
from _array import reductions, special
from _array.elementwise import isfinite, isinf, isnan
from _msc import mul0, select
from numpy._creation import as_inexact
from numpy._ndarray import unboxed
from scipy.special._ufuncs import composed, elementwise


def _xlogy(x: Any, y: Any) -> Any:
    return select(isnan(y), y, special.xlogy(x, y))


def _xlog1py(x: Any, y: Any) -> Any:
    return select(isnan(y), y, special.xlog1py(x, y))


def _exprel(x: Any) -> Any:
    """The series has the derivatives at zero, where the quotient has none."""
    is_near = abs(x) < 0.5
    near, far = select(is_near, x, 0), select(is_near | (x == math.inf), 1, x)
    series = 1
    for k in range(20, 1, -1):
        series = 1 + near * (1 / k) * series
    return select(is_near, series, select(x == math.inf, x, _msc.expm1(far) / far))


def _log1prel(x: Any) -> Any:
    """log1p(x) / x"""
    return 1 / _exprel(_msc.log1p(x))


def boxcox_of_log(logarithm: Any, power: Any) -> Any:
    is_end = isinf(logarithm)
    inside = select(is_end, 0, logarithm)
    is_bounded = is_end & (logarithm * power < 0)
    at_end = select(is_bounded, -1 / select(is_bounded, power, 1), logarithm)
    return select(is_end, at_end, inside * _exprel(power * inside))


def log_of_inverse_boxcox(y: Any, power: Any) -> Any:
    product = mul0(power, y)
    is_near = abs(product) < 0.5
    return select(is_near, y * _log1prel(select(is_near, product, 0)), _msc.log1p(product) / select(is_near, 1, power))


expit = composed("expit", 1, _msc.sigmoid)
logit = composed("logit", 1, special.logit)
log_expit = composed("log_expit", 1, special.logsigmoid)
softplus = composed("softplus", 1, lambda x: -special.logsigmoid(-x))
xlogy = composed("xlogy", 2, _xlogy, _xlogy)
xlog1py = composed("xlog1py", 2, _xlog1py, _xlog1py)
exprel = composed("exprel", 1, _exprel)
boxcox = composed("boxcox", 2, lambda x, power: boxcox_of_log(_msc.log(x), power))
boxcox1p = composed("boxcox1p", 2, lambda x, power: boxcox_of_log(_msc.log1p(x), power))
inv_boxcox = composed("inv_boxcox", 2, lambda y, power: _msc.exp(log_of_inverse_boxcox(y, power)))
inv_boxcox1p = composed("inv_boxcox1p", 2, lambda y, power: _msc.expm1(log_of_inverse_boxcox(y, power)))
log1p = composed("log1p", 1, _msc.log1p, _msc.log1p)
expm1 = composed("expm1", 1, _msc.expm1, _msc.expm1)
exp2 = composed("exp2", 1, _msc.exp2)
exp10 = composed("exp10", 1, lambda x: 10.0**x)
cbrt = composed("cbrt", 1, _msc.cbrt)
cosm1 = composed("cosm1", 1, lambda x: -2 * _msc.sin(x / 2) ** 2)


@elementwise
def entr(x: Any) -> Any:
    return select(x < 0, -math.inf, 0.0 - special.xlogy(x, x))


@elementwise
def rel_entr(x: Any, y: Any) -> Any:
    is_inside = (x > 0) & (y > 0) | isnan(x + y)
    p, q = select(is_inside, x, 1), select(is_inside, y, 1)
    is_close = (p < 2 * q) & (q < 2 * p)
    logarithm = select(is_close, _msc.log1p(select(is_close, p - q, 0) / q), _msc.log(p) - _msc.log(q))
    return select(is_inside, p * logarithm, select((x == 0) & (y >= 0), 0.0, math.inf))


@elementwise
def kl_div(x: Any, y: Any) -> Any:
    return rel_entr(x, y) - x + y


@elementwise
def huber(delta: Any, r: Any) -> Any:
    is_near = abs(r) <= delta
    near = select(is_near, r, 0)
    return select(delta < 0, math.inf, select(is_near, 0.5 * near * near, delta * (abs(r) - 0.5 * delta)))


@elementwise
def pseudo_huber(delta: Any, r: Any) -> Any:
    width = select(delta <= 0, 1, delta)
    return select(delta <= 0, select(delta < 0, math.inf, 0.0), r * (r / (1 + _msc.hypot(1, r / width))))


def _peak(x: Any, axis: Any) -> Any:
    """A shift that changes no result and no derivative."""
    largest = _msc.reduce_max(_msc.stop_gradient(_msc.real(x)), axis, True)
    return select(isfinite(largest), largest, 0)


def logsumexp(a: Any, axis: Any = None, b: Any = None, keepdims: bool = False, return_sign: bool = False) -> Any:
    a = np.atleast_1d(as_inexact(a))
    if b is None and not return_sign:
        return unboxed(reductions.logsumexp(a, axis, keepdims))
    a, b = np.broadcast_arrays(a, np.ones((), a.dtype) if b is None else b)
    shift = _peak(select(b == 0, -math.inf, a), axis) if a.size else 0
    total = _msc.sum(mul0(b, _msc.exp(a - shift)), axis, True)
    logarithm, sign = _msc.log(abs(total) if return_sign else total) + shift, _msc.sign(total)
    if not keepdims:
        logarithm, sign = [unboxed(np.squeeze(each, axis)) for each in (logarithm, sign)]
    return (logarithm, sign) if return_sign else logarithm


def softmax(x: Any, axis: Any = None) -> Any:
    x = as_inexact(x)
    weights = _msc.exp(x - _peak(x, axis))
    return weights / _msc.sum(weights, axis, True)


def log_softmax(x: Any, axis: Any = None) -> Any:
    x = as_inexact(x)
    shifted = x - _peak(x, axis)
    return shifted - _msc.log(_msc.sum(_msc.exp(shifted), axis, True))
