"""Cells that hold other Cells."""

from collections.abc import Iterable, Iterator
from typing import Any

from mindspore.nn.cell import Cell


def _checked(cell: Any, owner: Cell) -> Cell:
    if not isinstance(cell, Cell):
        raise TypeError(f"a {owner.cls_name} holds Cells, not {type(cell).__name__}")
    return cell


class _Sequence(Cell):
    """`cell_list` has the members in order. They are numbered again whenever it changes, unless they have names."""

    _prefix = ""

    def _hold(self, cells: Iterable[Cell], names: Iterable[str] | None = None) -> None:
        members = [_checked(cell, self) for cell in cells]
        if any([isinstance(cell, CellDict) for cell in members]):
            raise TypeError(f"a {self.cls_name} cannot hold a CellDict")
        previous = dict(self._cells)
        self._cells.clear()
        for name, cell in zip(map(str, range(len(members))) if names is None else names, members):
            if previous.get(name) is cell:
                self._cells[name] = cell
            else:
                self._adopt_cell(name, cell, self._prefix)
        self.cell_list = members

    def update_parameters_name(self, prefix: str = "", recurse: bool = True) -> None:
        self._prefix = prefix
        super().update_parameters_name(prefix, recurse)

    def _place(self, index: int) -> int:
        if not isinstance(index, int):
            raise TypeError(f"an index of a {self.cls_name} must be an int, not {type(index).__name__}")
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is out of range for a {self.cls_name} of {len(self)} Cells")
        return index

    def __getitem__(self, index: Any) -> Any:
        return self._slice(index) if isinstance(index, slice) else self.cell_list[index]

    def _slice(self, index: slice) -> Any:
        """Shares the members, and leaves their Parameters' names alone."""
        part = Cell.__new__(SequentialCell if isinstance(self, SequentialCell) else CellList)
        part._cells.update(list(self._cells.items())[index])
        part.cell_list = self.cell_list[index]
        return part

    def __setitem__(self, index: int, cell: Cell) -> None:
        cells = list(self.cell_list)
        cells[self._place(index)] = cell
        self._hold(cells, list(self._cells))

    def __delitem__(self, index: Any) -> None:
        cells = list(self.cell_list)
        del cells[index if isinstance(index, slice) else self._place(index)]
        self._hold(cells)

    def __len__(self) -> int:
        return len(self.cell_list)

    def __bool__(self) -> bool:
        return len(self) != 0

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cell_list)

    def append(self, cell: Cell) -> Any:
        self._hold([*self.cell_list, cell], [*self._cells, str(len(self))])
        return self


class SequentialCell(_Sequence):
    def __init__(self, *args: Any) -> None:
        cells = args[0] if len(args) == 1 and isinstance(args[0], (list, dict)) else args
        if isinstance(cells, dict):
            self._hold(cells.values(), cells)
        else:
            self._hold(cells)

    def __getattr__(self, name: str) -> Cell:
        if name not in self._cells:
            raise AttributeError(f"'{self.cls_name}' object has no attribute '{name}'")
        return self._cells[name]

    def construct(self, input_data: Any) -> Any:
        for cell in self.cell_list:
            input_data = cell(input_data)
        return input_data


class CellList(_Sequence):
    def __init__(self, cells: Iterable[Cell] = (), auto_prefix: bool = True) -> None:
        super().__init__(auto_prefix)
        self._hold(cells)

    def __iadd__(self, cells: Iterable[Cell]) -> Any:
        return self.extend(cells)

    def extend(self, cells: Iterable[Cell]) -> Any:
        self._hold([*self.cell_list, *cells])
        return self

    def insert(self, index: int, cell: Cell) -> None:
        place = index if index == len(self) else self._place(index)
        self._hold([*self.cell_list[:place], cell, *self.cell_list[place:]])

    def construct(self, *inputs: Any) -> Any:
        raise NotImplementedError("a CellList cannot be called: call its members")


class CellDict(Cell):
    def __init__(self, cells: Any = None, auto_prefix: bool = True) -> None:
        super().__init__(auto_prefix)
        self.update(cells or {})

    def __getitem__(self, key: str) -> Cell:
        return self._cells[key]

    def __setitem__(self, key: str, cell: Cell) -> None:
        if not isinstance(key, str):
            raise TypeError(f"a key of a CellDict must be a string, not {type(key).__name__}")
        if not key or "." in key or (hasattr(self, key) and key not in self._cells):
            raise KeyError(f"{key!r} cannot be a key of a CellDict")
        if isinstance(cell, (CellDict, _Sequence)):
            raise TypeError(f"a CellDict cannot hold a {cell.cls_name}")
        self._adopt_cell(key, _checked(cell, self))

    def __delitem__(self, key: str) -> None:
        del self._cells[key]

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __contains__(self, key: str) -> bool:
        return key in self._cells

    def clear(self) -> None:
        self._cells.clear()

    def pop(self, key: str) -> Cell:
        return self._cells.pop(key)

    def keys(self) -> Any:
        return self._cells.keys()

    def values(self) -> Any:
        return self._cells.values()

    def items(self) -> Any:
        return self._cells.items()

    def update(self, cells: Any) -> None:
        for key, cell in dict(cells.items() if isinstance(cells, CellDict) else cells).items():
            self[key] = cell

    def construct(self, *inputs: Any) -> Any:
        raise NotImplementedError("a CellDict cannot be called: call its members")
