"""Adding, dropping and unpacking the fields of records."""

from collections.abc import Sequence
from typing import Any

import _msc
from _array.axes import product
from _unused import hints, refuse
from numpy._creation import asarray
from numpy._dtype import RecordType, with_shape
from numpy._records import from_columns, recarray, record_type


def _table(names: Sequence[str], columns: Sequence[Any], shape: tuple[int, ...], asrecarray: bool = False) -> Any:
    types = [with_shape(column.dtype, column.shape[len(shape) :]) for column in columns]
    table = from_columns(columns, RecordType(names, types), shape)
    return table.view(recarray) if asrecarray else table


def _lanes(x: Any, rank: int) -> list[Any]:
    """The plain fields, each with one axis after the first `rank`."""
    if x.dtype.names is None:
        return [x.reshape(*x.shape[:rank], product(x.shape[rank:]))]
    joined = _msc.concat([lane for name in x.dtype.names for lane in _lanes(x[name], x.ndim)], -1)
    return _lanes(joined, rank)


def structured_to_unstructured(arr: Any, dtype: Any = None, copy: bool = False, casting: str = "unsafe") -> Any:
    hints(copy)  # It always copies.
    if arr.dtype.names is None:
        raise ValueError("arr must be a structured array")
    matrix = _lanes(arr, arr.ndim)[0]
    return matrix if dtype is None else matrix.astype(dtype, casting=casting)


def _count(dtype: Any) -> int:
    """Of the plain elements in one of this dtype."""
    return product(dtype.shape) * (sum([_count(field) for field in dtype.base.types]) if dtype.base.names else 1)


def _gathered(x: Any, dtype: Any) -> Any:
    """The last axis of `x` as one element."""
    x = x.reshape(*x.shape[:-1], *dtype.shape, _count(dtype.base))
    if dtype.base.names is None:
        return x[..., 0]
    columns, start = [], 0
    for field in dtype.base.types:
        columns.append(_gathered(x[..., start : start + _count(field)], field))
        start += _count(field)
    return from_columns(columns, dtype.base, x.shape[:-1])


def unstructured_to_structured(
    arr: Any, dtype: Any = None, names: Any = None, align: bool = False, copy: bool = False, casting: str = "unsafe"
) -> Any:
    hints(copy)
    refuse("unstructured_to_structured", casting=casting != "unsafe")
    dtype = record_type(dtype, [arr.dtype] * arr.shape[-1], names, align)
    if _count(dtype) != arr.shape[-1]:
        raise ValueError("The length of the last dimension of arr must be equal to the number of fields in dtype")
    return _gathered(arr, dtype)


def append_fields(
    base: Any, names: Any, data: Any, dtypes: Any = None, fill_value: Any = -1, usemask: bool = True,
    asrecarray: bool = False,
) -> Any:  # fmt: skip
    hints(fill_value, usemask)  # They are for columns of other lengths, which are refused.
    names, data = ([names], [data]) if isinstance(names, str) else (list(names), list(data))
    types = list(dtypes) if isinstance(dtypes, (list, tuple)) else [dtypes]
    types = types * len(data) if len(types) == 1 else types
    columns = [asarray(*each).ravel() for each in zip(data, types, strict=True)]
    base = base.ravel()
    if len(names) != len(columns) or any([len(column) != len(base) for column in columns]):
        raise ValueError(f"msc's append_fields needs one column of length {len(base)} for each name")
    old = base.dtype.names
    return _table([*old, *names], [base[name] for name in old] + columns, base.shape, asrecarray)


def rec_append_fields(base: Any, names: Any, data: Any, dtypes: Any = None) -> Any:
    return append_fields(base, names, data, dtypes, asrecarray=True)


def drop_fields(base: Any, drop_names: Any, usemask: bool = True, asrecarray: bool = False) -> Any:
    hints(usemask)  # Nothing is missing.
    dropped = [drop_names] if isinstance(drop_names, str) else list(drop_names)
    kept = [name for name in base.dtype.names if name not in dropped]
    columns = [drop_fields(base[name], dropped) if base[name].dtype.names else base[name] for name in kept]
    return _table(kept, columns, base.shape, asrecarray)


def rename_fields(base: Any, namemapper: dict[str, str]) -> Any:
    def renamed(old: Any) -> Any:
        if old.base.names is None:
            return old
        names, types = [namemapper.get(name, name) for name in old.base.names], list(map(renamed, old.base.types))
        return with_shape(RecordType(names, types, old.base.offsets, old.base.itemsize), old.shape)

    return base.view(renamed(base.dtype))


def repack_fields(a: Any, align: bool = False, recurse: bool = False) -> Any:
    if isinstance(a, _msc.Array):
        return asarray(a, repack_fields(a.dtype, align, recurse))  # type: ignore[attr-defined]
    if a.names is None:
        return a
    return RecordType(a.names, [repack_fields(each, align, True) if recurse else each for each in a.types], align=align)
