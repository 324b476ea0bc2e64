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
CASES = {name: getattr(np, name) for name in UNARY.split()}
CASES |= {name: lambda x, function=getattr(np, name): function(x, x[::-1] + 3) for name in BINARY.split()}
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


@pytest.mark.parametrize("name", CASES)
def test_compiled_is_as_eager(name):
    def results(x):
        found = CASES[name](np.array(x))
        return [Tensor(np.array(part, float)) for part in (found if isinstance(found, tuple) else [found])]

    def graph(x):
        return results(x), ops.isconstant(x)

    x = Tensor(np.array([0.75, -1.5, 4.25, 2.0, -0.25]))
    signature = Tensor(shape=[None], dtype=ms.float64)
    compiled, has_run_on_the_host = ms.jit(graph, input_signature=signature)(x)
    assert not has_run_on_the_host
    for got, expected in zip(compiled, results(x), strict=True):
        np.testing.assert_allclose(got.asnumpy(), expected.asnumpy(), rtol=1e-12)
