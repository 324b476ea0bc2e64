"""A row has a value for each column: an array, or a dict of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from mindspore.common._strings import StringTensor
from mindspore.common.tensor import Tensor

Row = Sequence[Any]


def as_numpy(value: Any) -> Any:
    """A copy, since a source may reuse its buffer, and a transform write to its input."""
    return {key: as_numpy(each) for key, each in value.items()} if isinstance(value, dict) else np.array(value)


def as_tensor(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: as_tensor(each) for key, each in value.items()}
    return StringTensor(value) if np.asarray(value).dtype.kind in "SU" else Tensor(value)


def row_of(values: Any, count: int, origin: str) -> Row:
    items = values if isinstance(values, tuple) or (isinstance(values, list) and count > 1) else (values,)
    if len(items) != count:
        raise RuntimeError(f"{origin} gave {len(items)} columns, but {count} are named")
    return [as_numpy(item) for item in items]


def merged(old: Row, places: Sequence[int], new: Row) -> Row:
    """The new columns stand where the old ones did, or come first if their number differs."""
    if len(new) != len(places):
        return [*new, *[value for place, value in enumerate(old) if place not in places]]
    row = list(old)
    for place, value in zip(places, new):
        row[place] = value
    return row


def fitted(value: Any, shape: Sequence[int], fill: Any) -> Any:
    """Cut or padded at the end of each axis."""
    result, kept = np.full(shape, fill or 0, value.dtype), tuple(map(slice, map(min, shape, value.shape)))
    result[kept] = value[kept]
    return result


def padded(values: Sequence[Any], shape: Any, fill: Any, length: int | None = None) -> list[Any]:
    """An extent of None stands for `length`, or else for the largest among the values."""
    largest = [length or max(extents) for extents in zip(*[value.shape for value in values], strict=True)]
    shape = [own if extent is None else extent for extent, own in zip(shape or largest, largest, strict=True)]
    return [fitted(value, shape, fill) for value in values]


def batch_of(name: str, values: Sequence[Any]) -> Any:
    if isinstance(values[0], dict):
        return {key: batch_of(name, [value[key] for value in values]) for key in values[0]}
    for value in values:
        if value.shape != values[0].shape:
            raise RuntimeError(f"the column {name!r} has the shapes {values[0].shape} and {value.shape} in one batch")
    return np.array(values)
