"""The names that the programs use, as MindSpore has them."""

import mindspore as ms  # noqa: F401
from mindspore import Parameter, Tensor, nn, ops  # noqa: F401
