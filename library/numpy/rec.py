"""Making record arrays, whose fields are attributes too."""

from typing import Any

from numpy._creation import array as _array, asarray as _asarray
from numpy._ndarray import ndarray as _ndarray
from numpy._records import from_columns as _from_columns, recarray, record, record_type as _record_type

__all__ = ["array", "fromarrays", "fromrecords", "recarray", "record"]


def fromarrays(
    arrayList: Any, dtype: Any = None, shape: Any = None, formats: Any = None, names: Any = None, *,
    aligned: bool = False,
) -> Any:  # fmt: skip
    columns = [_asarray(column) for column in arrayList]
    dtype = _record_type(dtype, formats or [column.dtype for column in columns], names, aligned)
    own = columns[0].shape[: columns[0].ndim - dtype[0].ndim]
    for column, field, name in zip(columns, dtype.types, dtype.names):
        if column.shape != own + field.shape or (shape is not None and own not in (shape, (shape,))):
            raise ValueError(f"array-shape mismatch in the field {name!r}")
    return _from_columns(columns, dtype, own).view(recarray)


def fromrecords(
    recList: Any, dtype: Any = None, shape: Any = None, formats: Any = None, names: Any = None, *, aligned: bool = False
) -> Any:  # fmt: skip
    if dtype is None and formats is None:
        return fromarrays(list(zip(*recList, strict=True)), None, shape, None, names, aligned=aligned)
    table = _array([tuple(row) for row in recList], _record_type(dtype, formats, names, aligned)).view(recarray)
    return table if shape is None else table.reshape(shape)


def array(
    obj: Any, dtype: Any = None, shape: Any = None, *, formats: Any = None, names: Any = None, aligned: bool = False,
    copy: bool = True,
) -> Any:  # fmt: skip
    if not isinstance(obj, _ndarray):
        make = fromarrays if len(obj) and isinstance(obj[0], _ndarray) else fromrecords
        return make(obj, dtype, shape, formats, names, aligned=aligned)
    table: Any = obj if dtype is None and formats is None else obj.view(_record_type(dtype, formats, names, aligned))
    if table.dtype.names is None:
        raise TypeError(f"a record array needs fields, and the dtype {table.dtype} has none")
    table = (table.copy() if copy else table).view(recarray)
    return table if shape is None else table.reshape(shape)
