"""Arrays of objects. The one part holds positions in a list, which the views of an array share."""

import operator
from collections.abc import Callable, Sequence
from typing import Any

import _msc
from _array.axes import product
from _array.dtypes import BOOL, INT64
from numpy._composite import Composite, Known, converted, folding, layout
from numpy._dtype import ObjectType
from numpy._ndarray import ndarray


@folding
def object_array(items: list[Any], shape: Sequence[int]) -> Any:
    places = _msc.array(Known, _msc.reshape(_msc.iota(ndarray, len(items)), shape))
    made = ObjectArray._of(ObjectType(), [places], len(shape))
    made._items = items
    return made


def _picked(items: list[Any], places: Any) -> list[Any]:
    return list(map(items.__getitem__, _msc.reshape(places, -1).tolist()))


def mapped(function: Callable[..., Any], *operands: Any) -> tuple[list[Any], tuple[int, ...]]:
    """The function's value for each element of the operands, which broadcast, and their shape."""
    arrays: list[Any] = [each if isinstance(each, ndarray) else converted(each, ObjectType()) for each in operands]
    shape = _msc.broadcast_shapes(*[each.shape for each in arrays])
    columns = [
        _msc.reshape(_msc.broadcast(each, shape), -1).tolist() if each.ndim else [each.item()] * product(shape)
        for each in arrays
    ]
    return list(map(function, *columns)), shape


class ObjectArray(Composite):
    _items: list[Any]
    _each = folding(Composite._each)

    @classmethod
    def _made(cls, value: Any, _: Any) -> Any:
        if isinstance(value, ndarray):
            return object_array(_msc.reshape(value, -1).tolist(), value.shape)
        shape, items = layout(value)
        return object_array(items, shape)

    @classmethod
    def _zeros(cls, shape: tuple[int, ...], _: Any) -> Any:
        return object_array([0] * product(shape), shape)

    def _with(self, parts: Sequence[Any], rank: int) -> Any:
        places = parts[0]
        if _msc.memory_of(places)[0] is not _msc.memory_of(self._parts[0])[0]:
            return object_array(_picked(self._items, places), places.shape)
        view = self._of(self._code, [_msc.alias(Known, places)], rank)
        view._items = self._items
        return view

    @folding
    def _joined(self, arrays: Sequence[Any], join: Callable[[Sequence[Any], int], Any]) -> Any:
        items: list[Any] = []
        parts = []
        for array in arrays:
            parts.append(array._parts[0] + len(items))
            items += array._items
        places = join([converted(part) for part in parts], 0)
        return object_array(_picked(items, places), places.shape)

    def _element(self) -> Any:
        return self._items[self._parts[0].item()]

    def _flat(self) -> list[Any]:
        return _picked(self._items, self._parts[0])

    def _keys(self) -> list[Any]:
        items, ranks = self._flat(), [0] * self.size
        order = sorted(range(len(items)), key=items.__getitem__)
        for earlier, later in zip(order, order[1:]):
            ranks[later] = ranks[earlier] + bool(items[earlier] < items[later])
        return [_msc.reshape(_msc.array(ndarray, ranks, INT64), self.shape)]

    def _to_numbers(self, code: int) -> Any:
        return _msc.reshape(converted(self._flat(), code), self.shape)

    def _compared(self, name: str, other: Any) -> Any:
        results, shape = mapped(getattr(operator, name), self, other)
        return _msc.reshape(_msc.array(ndarray, list(map(bool, results)), BOOL), shape)[()]

    def __setitem__(self, key: Any, value: Any) -> None:
        if not self.flags.writeable:
            raise ValueError("assignment destination is read-only")
        places = self._parts[0][key]
        if not isinstance(places, ndarray):
            self._items[places] = value
            return
        given = _msc.broadcast(converted(value, self._code), places.shape)._flat()
        for place, item in zip(_msc.reshape(places, -1).tolist(), given):
            self._items[place] = item
