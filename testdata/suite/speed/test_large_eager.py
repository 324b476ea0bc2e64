import math

import numpy as np
import pytest
from mindspore import Tensor, ops

FUNCTIONS = [
    (ops.exp, np.exp),
    (ops.log, np.log),
    (ops.tanh, np.tanh),
    (ops.sigmoid, lambda x: 1 / (1 + np.exp(-x))),
    (ops.erf, np.vectorize(math.erf)),
    (ops.sin, np.sin),
    (ops.cos, np.cos),
]


@pytest.mark.parametrize("function, exact", FUNCTIONS)
def test_vector_math_keeps_shape_accuracy_and_special_values(function, exact):
    values = np.linspace(-9, 9, 3 * 11003).astype(np.float32).reshape(3, -1)
    values[1, :3] = [np.nan, np.inf, -np.inf]
    x = Tensor(values)
    np.testing.assert_allclose(function(x).asnumpy(), exact(values.astype(np.float64)), rtol=5e-7)
    np.testing.assert_array_equal(x.asnumpy(), values)
