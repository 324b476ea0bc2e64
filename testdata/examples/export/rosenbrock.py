"""An objective for any number of variables. Export it, with its gradient, as a library:

msc build rosenbrock.py --grad 1 -o librosenbrock.so
"""

import mindspore as ms
from mindspore import Tensor


@ms.jit(input_signature=Tensor(shape=[None], dtype=ms.float64))
def rosenbrock(x):
    return (100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2).sum()


rosenbrock(Tensor([0.0, 0.0], ms.float64))
