"""Cells that hold other Cells."""

from collections.abc import Iterable, Iterator
from typing import Any

import _msc
from mindspore.nn.cell import Cell


def _numbered(cells: Iterable[Cell]) -> dict[str, Cell]:
    return {str(index): cell for index, cell in enumerate(cells)}


class _Container(Cell):
    def _checked(self, cell: Any) -> Cell:
        if not isinstance(cell, Cell):
            raise TypeError(f"a {self.cls_name} holds Cells, not {type(cell).__name__}")
        if isinstance(cell, CellDict) or (isinstance(self, CellDict) and isinstance(cell, _Container)):
            raise TypeError(f"a {self.cls_name} cannot hold a {cell.cls_name}")
        return cell

    def _name_prefix(self) -> list[str]:
        """The parts before a member's key in the names of its Parameters.

        MindSpore infers them from the first two members that have Parameters, so there are none in an empty container.
        """
        samples: list[tuple[str, list[str]]] = []
        for key, cell in self._cells.items():
            samples += [(key, parameter.name.split(".")) for parameter in list(cell.get_parameters())[:1]]
            if len(samples) == 2:
                break
        if not samples:
            return []
        (key, parts), (next_key, next_parts) = samples[0], samples[-1]
        places = [place for place, part in enumerate(parts) if part == key]
        agreed = [place for place in places if len(samples) == 2 and next_parts[place : place + 1] == [next_key]]
        return parts[: (agreed or places[-1:] or [0])[0]]

    def _name_member(self, key: str, cell: Cell, prefix: list[str]) -> None:
        if self._auto_prefix:
            cell._set_names(".".join([*prefix, key, ""]))


class _Sequence(_Container):
    """`cell_list` has the members in order. A member's key is its index, unless it was given a name."""

    _given_names: frozenset[str] = frozenset()
    _alias_prefix = ""
    cell_list: list[Cell]

    def _hold(self, members: dict[str, Cell], aliases: Iterable[str] | None = None) -> None:
        """Makes these the members. `aliases` stand for their keys, and are their indices by default."""
        before = dict(zip(self._member_aliases(), self._cells.values()))
        self._cells, self.cell_list = members, list(members.values())
        self._aliases = dict(zip(members, _numbered(self.cell_list) if aliases is None else aliases))
        for alias, cell in zip(self._aliases.values(), self.cell_list):
            if self._auto_prefix and before.get(alias) is not cell:
                cell._set_aliases(f"{self._alias_prefix}{alias}.")

    def _member_aliases(self) -> list[str]:
        return [self._aliases.get(key, key) for key in self._cells]

    def _set_aliases(self, prefix: str, recurse: bool = True) -> None:
        self._alias_prefix = prefix
        super()._set_aliases(prefix, recurse)

    def _add(self, members: dict[str, Cell]) -> None:
        prefix = self._name_prefix()
        for key, cell in members.items():
            self._name_member(key, self._checked(cell), prefix)
        self._hold({**self._cells, **members}, [*self._member_aliases(), *members])

    def _move_member(self, key: str, cell: Cell, prefix: list[str]) -> None:
        """Replaces the key in the names of the member's Parameters, and keeps what follows it."""
        for _, parameter in cell._paths() if self._auto_prefix else ():
            parameter._name = ".".join([*prefix, key, ".".join(parameter.name.split(".")[len(prefix) + 1 :])])

    def _place(self, index: int) -> int:
        if not isinstance(index, int):
            raise TypeError(f"an index of a {self.cls_name} must be an int, not {type(index).__name__}")
        if not -len(self) <= index < len(self):
            raise IndexError(f"index {index} is out of range for a {self.cls_name} of {len(self)} Cells")
        return index % len(self)

    def __getitem__(self, index: Any) -> Any:
        return self._slice(index) if isinstance(index, slice) else self.cell_list[index]

    def _slice(self, index: slice) -> Any:
        """Shares the members. MindSpore also renames their Parameters, which msc does only while a model is built."""
        is_list = isinstance(self, CellList)
        part = Cell.__new__(CellList if is_list else SequentialCell)
        part.cell_list = self.cell_list[index]
        part._cells = _numbered(part.cell_list) if is_list else dict(list(self._cells.items())[index])
        if not _msc.staging():
            part._aliases = dict(zip(part._cells, self._member_aliases()[index]))
            part._given_names = frozenset(() if is_list else part._cells)
            part._has_run = self._has_run
            for key, cell in () if self._has_run else part._cells.items():
                part._name_member(key, cell, [])
        return part

    def __setitem__(self, index: int, cell: Cell) -> None:
        key = list(self._cells)[self._place(index)]
        self._name_member(key, self._checked(cell), self._name_prefix())
        self._hold({**self._cells, key: cell}, self._member_aliases())

    def __delitem__(self, index: Any) -> None:
        keys = list(self._cells)
        for key in keys[index] if isinstance(index, slice) else [keys[self._place(index)]]:
            del self._cells[key]
        prefix = self._name_prefix()
        members: dict[str, Cell] = {}
        for place, (key, cell) in enumerate(self._cells.items()):
            if key not in self._given_names:
                key = self._free_key(place, self._given_names | set(members))
                self._move_member(key, cell, prefix)
            members[key] = cell
        self._hold(members)

    @staticmethod
    def _free_key(index: int, taken: Any) -> str:
        """A member may have been given a number as its name."""
        while str(index) in taken:
            index += 1
        return str(index)

    def __len__(self) -> int:
        return len(self.cell_list)

    def __bool__(self) -> bool:
        return len(self) != 0

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cell_list)

    def append(self, cell: Cell) -> Any:
        self._add({self._free_key(len(self._cells), self._cells): cell})
        return self


class SequentialCell(_Sequence):
    def __init__(self, *args: Any) -> None:
        cells = args[0] if len(args) == 1 and isinstance(args[0], (list, dict)) else args
        if isinstance(cells, dict):
            self._given_names = frozenset(cells)
        self._add(cells if isinstance(cells, dict) else _numbered(cells))

    def __getattr__(self, name: str) -> Cell:
        if name not in self._cells:
            raise AttributeError(f"'{self.cls_name}' object has no attribute '{name}'")
        return self._cells[name]

    def construct(self, input_data: Any) -> Any:
        for cell in self.cell_list:
            input_data = cell(input_data)
        return input_data


class CellList(_Sequence):
    _is_ensemble = True  # `vmap` gives each lane one of the members.

    def __init__(self, cells: Iterable[Cell] = (), auto_prefix: bool = True) -> None:
        super().__init__(auto_prefix)
        self.extend(cells)

    def __iadd__(self, cells: Iterable[Cell]) -> Any:
        return self.extend(cells)

    def extend(self, cells: Iterable[Cell]) -> Any:
        self._add({str(index): cell for index, cell in enumerate(cells, len(self._cells))})
        return self

    def insert(self, index: int, cell: Cell) -> None:
        place, prefix = index if index == len(self) else self._place(index), self._name_prefix()
        members = _numbered([*self.cell_list[:place], self._checked(cell), *self.cell_list[place:]])
        for key, moved in reversed(list(members.items())[place + 1 :]):
            self._move_member(key, moved, prefix)
        self._name_member(str(place), cell, prefix)
        self._hold(members)

    def insert_child_to_cell(self, child_name: str, child_cell: Cell) -> None:
        super().insert_child_to_cell(child_name, child_cell)
        self.cell_list = list(self._cells.values())

    def construct(self, *_inputs: Any) -> Any:
        raise NotImplementedError("a CellList cannot be called: call its members")


class CellDict(_Container):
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
        self._name_member(key, self._checked(cell), self._name_prefix())
        if self._auto_prefix:
            cell._set_aliases(key + ".")
        self._cells[key] = cell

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

    def construct(self, *_inputs: Any) -> Any:
        raise NotImplementedError("a CellDict cannot be called: call its members")
