"""Sparse tensors: dense values with their positions. Gradients reach the values."""

from __future__ import annotations

from typing import Any, Self

import _msc
from _array.sparse import product, rows_of, starts_of
from mindspore.common.dtype import Type, int16, int32, int64
from mindspore.common.tensor import Tensor


def _check(name: str, tensor: Any, rank: int | None = None) -> Tensor:
    """Positions have a rank, and values may have any."""
    if not isinstance(tensor, Tensor):
        raise TypeError(f"'{name}' must be a Tensor, not {type(tensor).__name__}")
    if rank is not None and tensor.dtype not in (int16, int32, int64):
        raise TypeError(f"'{name}' must hold integers, not {tensor.dtype}")
    if rank is not None and tensor.ndim != rank:
        raise ValueError(f"'{name}' must have rank {rank}, but its shape is {tensor.shape}")
    return tensor


class _Sparse:
    indices: Tensor

    def __init__(self, values: Tensor, shape: Any) -> None:
        self.values, self.shape = _check("values", values), tuple(shape)
        if len(values) != len(self.indices):
            raise ValueError(f"there are {len(self.indices)} indices for {len(values)} values")

    def _positions(self) -> tuple[Tensor, ...]:
        """For each sparse axis, the coordinate of each value."""
        return (self.indices,)

    def to_tuple(self) -> tuple[Any, ...]:
        return self.indices, self.values, self.shape

    def _with_values(self, values: Tensor) -> Self:
        parts: list[Any] = [*self.to_tuple()[:-2], values, self.shape]
        return type(self)(*parts)

    @property
    def dtype(self) -> Type:
        return self.values.dtype

    @property
    def size(self) -> int:
        return self.values.size

    @property
    def itemsize(self) -> int:
        return self.values.itemsize

    @property
    def ndim(self) -> int:
        return len(self.shape)

    def to_dense(self) -> Tensor:
        return _msc.add_at(_msc.full(Tensor, self.shape, 0, self.dtype._code), self._positions(), self.values)

    def astype(self, dtype: Any) -> Self:
        return self._with_values(self.values.astype(dtype))

    def abs(self) -> Self:
        return self._with_values(abs(self.values))

    def __neg__(self) -> Self:
        return self._with_values(-self.values)

    def __mul__(self, dense: Tensor) -> Self:
        return self._with_values(self.values * _msc.broadcast(dense, self.shape)[self._positions()])

    def __truediv__(self, dense: Tensor) -> Self:
        return self._with_values(self.values / _msc.broadcast(dense, self.shape)[self._positions()])

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in vars(self).items() if name != "shape"]
        return f"{type(self).__name__}(shape={list(self.shape)}, dtype={self.dtype}, {', '.join(parts)})"


class RowTensor(_Sparse):
    def __init__(self, indices: Tensor, values: Tensor, shape: Any) -> None:
        self.indices = _check("indices", indices, 1)
        super().__init__(values, shape)

    @property
    def dense_shape(self) -> tuple[int, ...]:
        return self.shape


RowTensorInner = RowTensor


class COOTensor(_Sparse):
    def __init__(self, indices: Tensor, values: Tensor, shape: Any) -> None:
        self.indices = _check("indices", indices, 2)
        super().__init__(values, shape)
        if indices.shape[1] != self.ndim:
            raise ValueError(f"each index has {indices.shape[1]} coordinates, but the shape is {self.shape}")

    def _positions(self) -> tuple[Tensor, ...]:
        return tuple([self.indices[:, axis] for axis in range(self.ndim)])

    def __add__(self, dense: Tensor) -> Tensor:
        return self.to_dense() + dense

    def __sub__(self, dense: Tensor) -> Tensor:
        return self.to_dense() - dense

    def to_csr(self) -> CSRTensor:
        rows, columns = self._positions()
        order = _msc.argsort(rows.astype(int64) * self.shape[1] + columns, 0)
        starts = starts_of(rows, self.shape[0])
        return CSRTensor(starts.astype(rows.dtype), columns[order], self.values[order], self.shape)


class CSRTensor(_Sparse):
    def __init__(self, indptr: Tensor, indices: Tensor, values: Tensor, shape: Any) -> None:
        self.indptr, self.indices = _check("indptr", indptr, 1), _check("indices", indices, 1)
        super().__init__(values, shape)
        if len(indptr) != self.shape[0] + 1:
            raise ValueError(f"'indptr' must have {self.shape[0] + 1} elements, not {len(indptr)}")

    def _positions(self) -> tuple[Tensor, ...]:
        return rows_of(self.indptr, len(self.indices)).astype(self.indices.dtype), self.indices

    def to_tuple(self) -> tuple[Any, ...]:
        return self.indptr, *super().to_tuple()

    def to_coo(self) -> COOTensor:
        return COOTensor(_msc.stack(self._positions()).T, self.values, self.shape)

    def mm(self, matrix: Tensor) -> Tensor:
        if matrix.ndim != 2 or len(matrix) != self.shape[1]:
            raise ValueError(f"cannot multiply the shapes {self.shape} and {matrix.shape}")
        rows = rows_of(self.indptr, len(self.indices))
        return product(self.values, rows, self.indices.astype(int64), self.shape[0], matrix).astype(self.dtype)

    mv = mm

    def sum(self, axis: int) -> Tensor:
        return self.to_dense().sum(axis, keepdims=True)
