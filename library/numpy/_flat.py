"""An array's elements as one vector."""

from collections.abc import Iterator
from typing import Any

import _msc
from _array.indexing import unravel_index
from numpy import _shaping
from numpy._creation import arange, asarray
from numpy._shaping import ndim, resize


class flatiter:
    def __init__(self, base: Any) -> None:
        self.base = base

    def __len__(self) -> int:
        return int(self.base.size)

    def __iter__(self) -> Iterator[Any]:
        if self._is_a_vector():
            return iter(_msc.reshape(self.base, self.base.size))
        return (element for row in self.base for element in flatiter(row))

    def copy(self) -> Any:
        return self.base.flatten()

    __array__ = copy

    def _is_a_vector(self) -> bool:
        """Whether the elements are evenly spaced for sure, so that a reshape is a view."""
        return self.base.ndim == 1 or _msc.is_contiguous(self.base)

    def _locate(self, key: Any) -> tuple[Any, Any]:
        """A view of the base, and the key that selects these elements of it."""
        size = self.base.size
        if self._is_a_vector():
            return _msc.reshape(self.base, size), key
        if isinstance(key, tuple) and len(key) == 1:
            key = key[0]
        if key is ... or isinstance(key, slice):
            key = arange(size) if key is ... else arange(*key.indices(size))
        elif not isinstance(key, int):
            key = asarray(key, None if _shaping.size(key) else int)
            key = arange(size)[key] if key.dtype.kind == "b" else key
        # The first coordinate is not wrapped, so it is out of bounds, or counts from the end, if the position does.
        return self.base, unravel_index(key, self.base.shape)

    def __getitem__(self, key: Any) -> Any:
        view, key = self._locate(key)
        return view[key].copy()

    def __setitem__(self, key: Any, value: Any) -> None:
        view, key = self._locate(key)
        if ndim(value) == 0:
            view[key] = value
        elif _shaping.size(value):
            view[key] = resize(value, view[key].shape)
