"""Special matrices."""

import math
from typing import Any

import _msc
from _array import linalg
from _array.creation import diagonal_numbers, full, iota
from _array.manipulation import with_rank
from numpy._creation import arange, array, asarray, zeros, zeros_like
from numpy._ndarray import ndarray
from scipy.linalg._arguments import one_of


def _vectors(x: Any) -> Any:
    return with_rank(asarray(x), 1)


def _joined(first: Any, second: Any) -> Any:
    return _msc.concat(linalg.alike(first[..., None, :], second[..., None, :]), -1)[..., 0, :]


def toeplitz(c: Any, r: Any = None) -> Any:
    c = _vectors(c)
    r = c.conj() if r is None else _vectors(r)
    rows, columns = c.shape[-1], r.shape[-1]
    return _joined(c[..., ::-1], r[..., 1:])[..., rows - 1 + diagonal_numbers(ndarray, rows, columns)]


def hankel(c: Any, r: Any = None) -> Any:
    c = _vectors(c)
    r = zeros_like(c) if r is None else _vectors(r)
    return _joined(c, r[..., 1:])[..., arange(c.shape[-1])[:, None] + arange(r.shape[-1])]


def circulant(c: Any) -> Any:
    c = _vectors(c)
    return c[..., -diagonal_numbers(ndarray, c.shape[-1]) % max(c.shape[-1], 1)]


def convolution_matrix(a: Any, n: int, mode: str = "full") -> Any:
    a = _vectors(a)
    length = a.shape[-1]
    if n <= 0 or length == 0:
        raise ValueError("n must be a positive integer, and a must not be empty")
    shorter, longer = min(length, n), max(length, n)
    heights = {"full": longer + shorter - 1, "same": longer, "valid": longer - shorter + 1}
    rows = heights[one_of(mode, heights, "mode")]
    start = (heights["full"] - rows) // 2
    lags = start - diagonal_numbers(ndarray, rows, n)
    return _msc.select((lags >= 0) & (lags < length), a[..., lags % length], False)


def block_diag(*arrs: Any) -> Any:
    return linalg.block_diag([asarray(x) for x in arrs or ([],)])


def _over_subdiagonal(first_row: Any, below: Any) -> Any:
    """The matrix that has this first row, and `below` beneath its diagonal."""
    first_row, below = linalg.alike(first_row[..., None, :], below[..., None])
    is_below = diagonal_numbers(ndarray, below.shape[-2], first_row.shape[-1]) == 0
    return _msc.concat([first_row, _msc.select(is_below, below, False)], -2)


def companion(a: Any) -> Any:
    a = _vectors(a)
    if a.shape[-1] < 2:
        raise ValueError("The length of `a` along the last axis must be at least 2.")
    _msc.require(_msc.prod(a[..., 0] != 0), "ValueError", "The first coefficient of `a` must not be zero.")
    first_row = -a[..., 1:] / a[..., :1]
    return _over_subdiagonal(first_row, full(first_row, a.shape[-1] - 2, 1))


def leslie(f: Any, s: Any) -> Any:
    f, s = _vectors(f), _vectors(s)
    if f.shape[-1] != s.shape[-1] + 1 or s.shape[-1] == 0:
        raise ValueError(f"s must not be empty, and f longer by one, but their shapes are {s.shape} and {f.shape}")
    return _over_subdiagonal(f, s)


def diagsvd(s: Any, M: int, N: int) -> Any:
    s = _vectors(s)
    if s.shape[-1] != min(M, N):
        raise ValueError("Length of s must be M or N.")
    result, steps = zeros((*s.shape[:-1], M, N), s.dtype), iota(s, s.shape[-1])
    result[..., steps, steps] = s
    return result


def fiedler(a: Any) -> Any:
    a = _vectors(a)
    return abs(a[..., None] - a[..., None, :])


def khatri_rao(a: Any, b: Any) -> Any:
    a, b = asarray(a), asarray(b)
    if min(a.ndim, b.ndim) < 2 or a.shape[-1] != b.shape[-1]:
        raise ValueError(f"the matrices must have as many columns, but their shapes are {a.shape} and {b.shape}")
    products = a[..., :, None, :] * b[..., None, :, :]
    return products.reshape(*products.shape[:-3], a.shape[-2] * b.shape[-2], a.shape[-1])


def hilbert(n: int) -> Any:
    return 1.0 / (arange(n)[:, None] + arange(n) + 1)


def hadamard(n: int, dtype: Any = int) -> Any:
    if n < 1 or n & (n - 1):
        raise ValueError("n must be a positive integer, and a power of 2")
    result = array([[1]], dtype)
    while len(result) < n:
        result = _msc.concat([_msc.concat([result, result], 1), _msc.concat([result, -result], 1)], 0)
    return result


def helmert(n: int, full: bool = False) -> Any:
    rows, offsets = arange(n)[:, None], diagonal_numbers(ndarray, n)
    contrasts = ((offsets < 0) - rows * (offsets == 0))[1:] / _msc.sqrt(rows * (rows + 1))[1:]
    return _msc.concat([zeros((1, n)) + n**-0.5, contrasts], 0) if full else contrasts


def pascal(n: int, kind: str = "symmetric", exact: bool = True) -> Any:
    one_of(kind, ("symmetric", "lower", "upper"), "kind")
    if exact and n >= 35:
        raise NotImplementedError("an exact Pascal matrix of order 35 or more needs an array of Python ints")
    number, dtype = (int, "uint64") if exact else (float, float)
    rows = [[number(math.comb(i + j if kind == "symmetric" else i, j)) for j in range(n)] for i in range(n)]
    result = array(rows, dtype).reshape(n, n)
    return result.T if kind == "upper" else result


def dft(n: int, scale: str | None = None) -> Any:
    divisors = {None: 1, "sqrtn": math.sqrt(n), "n": n}
    turns = arange(n)[:, None] * arange(n) % max(n, 1)
    return _msc.exp(turns * (-2j * math.pi / max(n, 1))) / divisors[one_of(scale, divisors, "scale")]
