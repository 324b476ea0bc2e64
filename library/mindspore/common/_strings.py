"""Tensors of strings. They live on the host, where they can be indexed and read back, and no operation takes them."""

from typing import Any

import numpy as np

from mindspore.common import dtype


class StringTensor:
    dtype = dtype.string

    def __init__(self, strings: Any) -> None:
        self._strings = np.array(strings)
        self.shape, self.ndim, self.size = self._strings.shape, self._strings.ndim, self._strings.size

    def asnumpy(self) -> Any:
        return self._strings

    numpy = asnumpy

    def __len__(self) -> int:
        return len(self._strings)

    def __getitem__(self, key: Any) -> "StringTensor":
        return StringTensor(self._strings[key])

    def __str__(self) -> str:
        return str(self._strings)

    def __repr__(self) -> str:
        gap, text = "\n" if self.ndim > 1 else " ", np.array2string(self._strings, separator=", ")
        return f"Tensor(shape={list(self.shape)}, dtype=String, value={gap}{text})"
