"""NumPy's arithmetic reads no data on the host, so it compiles, even for a length that varies."""

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops

UNARY = """
cbrt exp2 log2 log10 fabs signbit spacing sinc i0 isfinite nan_to_num round modf frexp angle deg2rad all any ptp mean var
std nansum nanmean nanvar nanstd nanmax nanargmin median nanmedian average cov count_nonzero diff trapz gradient unwrap
sort argsort unique histogram
"""
BINARY = """
hypot copysign fmod nextafter fmax logaddexp logaddexp2 heaviside float_power isclose corrcoef convolve correlate isin
union1d
"""
CASES = {name: lambda x, function=getattr(np, name): function(x, x[::-1] + 3) for name in BINARY.split()}
CASES |= {
    "quantile": lambda x: np.quantile(x, [0.2, x[0] % 1]),
    "nanpercentile": lambda x: np.nanpercentile(x, 30, method="higher"),
    "max": lambda x: np.max(x, initial=0.5, where=x < 1),
    "searchsorted": lambda x: np.searchsorted(np.sort(x), x, "right"),
    "digitize": lambda x: np.digitize(x, np.sort(x)[::-1]),
    "interp": lambda x: np.interp(x / 2, np.sort(x), x * x),
    "gcd": lambda x: np.lcm((9 * x).astype(int), 12),
    "ldexp": lambda x: np.ldexp(x, x.astype(int)),
    "bincount": lambda x: np.bincount(abs(x).astype(int), x),
    "accumulate": np.maximum.accumulate,
    "norm": lambda x: np.linalg.norm(x, 3),
}


def results(function, x):
    found = function(np.array(x))
    parts = found if isinstance(found, tuple) else [found]
    return [Tensor(np.array(part, float)) for part in parts], ops.isconstant(x)


def check(graph):
    x = Tensor(np.array([0.75, -1.5, 4.25, 2.0, -0.25]))
    compiled, has_run_on_the_host = ms.jit(graph, input_signature=Tensor(shape=[None], dtype=ms.float64))(x)
    assert not has_run_on_the_host
    for got, expected in zip(compiled, graph(x)[0], strict=True):
        np.testing.assert_allclose(got.asnumpy(), expected.asnumpy(), rtol=1e-12)


@pytest.mark.parametrize("name", UNARY.split())
def test_function_of_one_array(name):
    check(lambda x: results(getattr(np, name), x))


@pytest.mark.parametrize("name", CASES)
def test_function_of_several(name):
    check(lambda x: results(CASES[name], x))
