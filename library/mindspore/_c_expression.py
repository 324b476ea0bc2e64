"""The few names of MindSpore's extension module that programs import."""

from mindspore.common import _types as typing  # noqa: F401
from mindspore.common.tensor import Tensor

TensorPy = Tensor


class security:
    @staticmethod
    def enable_security() -> bool:
        """Whether this is a build without printing and dumps, which msc never is."""
        return False
