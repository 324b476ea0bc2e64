"""Special functions, under the path that PyTorch gives them."""

from mindspore.mint.nn.functional import log_softmax  # noqa: F401
from mindspore.ops.function import erfc, exp2, expm1, log1p, round, sinc  # noqa: F401
