"""Arrays of strings and of other objects. They can be indexed, rearranged, compared and printed."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import _msc
from _array.axes import product
from _array.manipulation import broadcast_arrays
from numpy import _dtype
from numpy._dtype import ItemType, kind_of
from numpy._ndarray import ndarray
from numpy._printing import array2string


def _layout(value: Any) -> tuple[tuple[int, ...], list[Any]]:
    """The shape on which a tree agrees, and what is below it."""
    shape: list[int] = []
    level = [value.tolist() if isinstance(value, (ndarray, ItemArray)) else value]
    while level and all([isinstance(item, (list, tuple, ndarray)) and len(item) == len(level[0]) for item in level]):
        shape.append(len(level[0]))
        level = [inner.tolist() if isinstance(inner, ItemArray) else inner for item in level for inner in item]
    return tuple(shape), level


def holds_text(value: Any) -> bool:
    return any([isinstance(item, (str, bytes)) for item in _layout(value)[1]])


def _numbered(shape: tuple[int, ...]) -> Any:
    return _msc.reshape(_msc.iota(ndarray, product(shape)), shape)


def item_array(value: Any, kind: str | None = None) -> "ItemArray":
    shape, items = _layout(value)
    if kind is None:
        kind = value.kind if isinstance(value, ItemArray) else "S" if items and isinstance(items[0], bytes) else "U"
    if kind == "U":
        items = [str(item) for item in items]
    return ItemArray(items, _numbered(shape), kind)


def mapped(function: Callable[..., Any], *operands: Any) -> Any:
    """Calls the function on each element, broadcasting. The results decide the dtype."""
    arrays = [item_array(operand, "O") for operand in operands]
    places = broadcast_arrays(*[array._places for array in arrays])
    columns = [[array._items[i] for i in own.ravel().tolist()] for array, own in zip(arrays, places)]
    results = [function(*items) for items in zip(*columns)]
    made: Any = item_array(results) if holds_text(results) else _msc.array(ndarray, results)
    return made.reshape(places[0].shape)


class ItemArray:
    """An array of positions in a list. Slices share the list, and so are views."""

    def __init__(self, items: list[Any], places: Any, kind: str) -> None:
        self._items = items
        self._places = places
        self.kind = kind
        self.shape, self.ndim, self.size = places.shape, places.ndim, places.size

    def _at(self, places: Any) -> "ItemArray":
        return ItemArray(self._items, places, self.kind)

    def _flat(self) -> list[Any]:
        return [self._items[i] for i in self._places.ravel().tolist()]

    @property
    def dtype(self) -> ItemType:
        return ItemType(self.kind, 0 if self.kind == "O" else max([1, *[len(item) for item in self._flat()]]))

    @property
    def T(self) -> "ItemArray":
        return self._at(self._places.T)

    def reshape(self, *shape: Any) -> "ItemArray":
        return self._at(self._places.reshape(*shape))

    def ravel(self) -> "ItemArray":
        return self.reshape(-1)

    def flatten(self) -> "ItemArray":
        return self.ravel().copy()

    def copy(self) -> "ItemArray":
        return ItemArray(self._flat(), _numbered(self.shape), self.kind)

    def astype(self, dtype: Any) -> Any:
        kind = kind_of(dtype)
        return item_array(self, kind) if kind else mapped(_dtype.dtype(dtype).type, self)

    def item(self) -> Any:
        return self._items[self._places.item()]

    def tolist(self) -> Any:
        return self.item() if self.ndim == 0 else [self._at(_msc.array(ndarray, row)).tolist() for row in self._places]

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Any]:
        return iter([self[i] for i in range(len(self))])

    def __getitem__(self, key: Any) -> Any:
        places = self._places[key]
        if places.ndim == 0:
            return self._items[places]
        parts = key if isinstance(key, tuple) else (key,)
        is_view = all([part is None or part is ... or isinstance(part, (int, slice)) for part in parts])
        return self._at(places) if is_view else self._at(places).copy()

    def __setitem__(self, key: Any, value: Any) -> None:
        places = self._places[key]
        if places.ndim == 0:
            self._items[places] = str(value) if self.kind == "U" else value
            return
        given = item_array(value, self.kind)
        for place, item in zip(
            places.ravel().tolist(), given._at(_msc.broadcast(given._places, places.shape))._flat()
        ):
            self._items[place] = item

    def __contains__(self, value: Any) -> bool:
        return value in self._flat()

    def __eq__(self, other: object) -> Any:
        return mapped(operator.eq, self, other).astype(bool)[()]

    def __ne__(self, other: object) -> Any:
        return ~(self == other)

    def _text(self, separator: str, prefix: str) -> str:
        def word(place: int) -> str:
            item = self._items[place]
            return f"list({item!r})" if isinstance(item, list) else repr(item)

        return array2string(self._places, separator=separator, prefix=prefix, formatter={"all": word})

    def __str__(self) -> str:
        return str(self.item()) if self.ndim == 0 else self._text(" ", "")

    def __repr__(self) -> str:
        return f"array({self._text(', ', 'array(')}, dtype={'object' if self.kind == 'O' else repr(self.dtype.name)})"
