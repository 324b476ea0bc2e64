"""Dataset: named columns, and a way to start a pass over rows of NumPy arrays. Each step wraps the one before it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from mindspore._arguments import as_tuple, positive_int
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.dataset import _stacks, config

Row = Sequence[Any]


def row_of(values: Any, count: int, origin: str) -> Row:
    items = values if isinstance(values, tuple) or (isinstance(values, list) and count > 1) else (values,)
    if len(items) != count:
        raise RuntimeError(f"{origin} gave {len(items)} columns, but {count} are named")
    return [np.array(item) for item in items]  # A source may reuse its buffer.


def composed(operations: Any) -> Function:
    def apply(*values: Any) -> Any:
        for operation in as_tuple(operations):
            result = operation(*values)
            values = result if isinstance(result, tuple) else (result,)
        return values if len(values) > 1 else values[0]

    return apply


class Dataset:
    _stacked: Callable[[], Iterator[_stacks.Stack]] | None = None  # The same pass, where all rows have one form.

    def __init__(
        self, columns: Sequence[str], rows: Callable[[], Iterator[Row]], size: Any = None, batch: int = 1
    ) -> None:
        """`size` computes the count of rows without a pass, if it can be."""
        if len(set(columns)) != len(columns):
            raise ValueError(f"the columns {list(columns)} must have distinct names")
        self.column_names, self._rows, self._size, self._batch_size = list(columns), rows, size, batch
        self._count: int | None = None

    def _then(self, rows: Callable[[], Iterator[Row]], size: Any, columns: Any = None) -> Dataset:
        return Dataset(self.column_names if columns is None else columns, rows, size, self._batch_size)

    def _then_stacked(self, stacks: Callable[[], Iterator[_stacks.Stack]], columns: Any = None) -> Dataset:
        result = self._then(lambda: _stacks.to_rows(stacks()), self.get_dataset_size, columns)
        result._stacked = stacks
        return result

    def _places(self, names: Any) -> list[int]:
        for name in as_tuple(names):
            if name not in self.column_names:
                raise RuntimeError(f"the data set has no column {name!r}: its columns are {self.column_names}")
        return [self.column_names.index(name) for name in as_tuple(names)]

    def get_dataset_size(self) -> int:
        if self._count is None:
            self._count = sum(1 for _ in self._rows()) if self._size is None else self._size()
        return self._count

    __len__ = get_dataset_size

    def get_batch_size(self) -> int:
        return self._batch_size

    def get_col_names(self) -> list[str]:
        return list(self.column_names)

    def output_shapes(self) -> list[list[int]]:
        return [list(value.shape) for value in next(self._rows())]

    def output_types(self) -> list[Any]:
        return [value.dtype for value in next(self._rows())]

    def __iter__(self) -> Iterator[Any]:
        return self.create_tuple_iterator()

    def create_tuple_iterator(
        self, columns: Any = None, num_epochs: int = -1, output_numpy: bool = False, do_copy: bool = True
    ) -> Iterator[Any]:
        source, convert = self if columns is None else self.project(columns), np.array if output_numpy else Tensor
        return _Epochs(source, lambda row: [convert(value) for value in row])

    def create_dict_iterator(
        self, num_epochs: int = -1, output_numpy: bool = False, do_copy: bool = True
    ) -> Iterator[Any]:
        convert = np.array if output_numpy else Tensor
        return _Epochs(self, lambda row: {name: convert(value) for name, value in zip(self.column_names, row)})

    def map(
        self, operations: Any, input_columns: Any = None, output_columns: Any = None, *args: Any, **tuning: Any
    ) -> Dataset:
        steps = [step for each in as_tuple(operations) for step in getattr(each, "_steps", (each,))]
        places, apply = self._places(input_columns or self.column_names[0]), composed(steps)
        names = as_tuple(output_columns or [self.column_names[place] for place in places])

        columns, stacks = _merged(self.column_names, places, names), self._stacked
        is_stackable = len(places) == len(names) == 1 and all(map(_stacks.is_stackable, steps))
        if is_stackable and stacks is not None:
            return self._then_stacked(lambda: _stacks.mapped(stacks(), places[0], steps), columns)

        def rows() -> Iterator[Row]:
            if is_stackable:
                return _stacks.to_rows(_stacks.mapped(_stacks.from_rows(self._rows(), places[0]), places[0], steps))
            return (
                _merged(row, places, row_of(apply(*[np.array(row[place]) for place in places]), len(names), "the map"))
                for row in self._rows()
            )

        return self._then(rows, self.get_dataset_size, columns)

    def batch(
        self,
        batch_size: int,
        drop_remainder: bool = False,
        num_parallel_workers: int | None = None,
        *,
        per_batch_map: Function | None = None,
        input_columns: Any = None,
        output_columns: Any = None,
    ) -> Dataset:
        if per_batch_map is None:
            return self._grouped(batch_size, drop_remainder, self.column_names, None)
        places = self._places(input_columns or self.column_names)
        names = as_tuple(output_columns or [self.column_names[place] for place in places])

        def mapped(columns: Row, info: BatchInfo) -> Row:
            new = per_batch_map(*[[np.array(value) for value in columns[place]] for place in places], info)
            if not isinstance(new, tuple) or len(new) != len(names):
                raise RuntimeError(f"'per_batch_map' must return a tuple of {len(names)} columns")
            return _merged(columns, places, [[np.asarray(value) for value in column] for column in new])

        return self._grouped(batch_size, drop_remainder, _merged(self.column_names, places, names), mapped)

    def padded_batch(
        self, batch_size: int, drop_remainder: bool = False, num_parallel_workers: Any = None, pad_info: Any = None
    ) -> Dataset:
        """`pad_info` has a shape and a value by column. None stands for the largest in the batch, and for zero."""
        wanted = pad_info or dict.fromkeys(self.column_names)
        self._places(list(wanted))

        def padded(columns: Row, info: BatchInfo) -> Row:
            return [
                _padded(values, *(wanted[name] or (None, None))) if name in wanted else values
                for name, values in zip(self.column_names, columns)
            ]

        return self._grouped(batch_size, drop_remainder, self.column_names, padded)

    def _grouped(self, batch_size: int, drop_remainder: bool, names: Sequence[str], prepare: Function | None) -> Dataset:
        positive_int(batch_size, "batch_size")
        least, epochs = batch_size if drop_remainder else 1, itertools.count()

        def rows() -> Iterator[Row]:
            if prepare is None and self._stacked is not None:
                yield from _stacks.batched(self._stacked(), batch_size, least)
                return
            source, epoch, batches = self._rows(), next(epochs), itertools.count()
            while len(group := list(itertools.islice(source, batch_size))) >= least:
                columns = list(zip(*group))
                if prepare is not None:
                    columns = prepare(columns, BatchInfo(epoch, next(batches)))
                yield [_batch_of(name, values) for name, values in zip(names, columns)]

        return Dataset(names, rows, lambda: (len(self) - least) // batch_size + 1, batch_size)

    def shuffle(self, buffer_size: int) -> Dataset:
        positive_int(buffer_size, "buffer_size")
        if (stacks := self._stacked) is not None:
            return self._then_stacked(lambda: _stacks.shuffled(stacks(), buffer_size))

        def rows() -> Iterator[Row]:
            source, random = self._rows(), config.generator()
            waiting = list(itertools.islice(source, buffer_size))
            draws = itertools.chain.from_iterable(
                random.integers(buffer_size, size=256).tolist() for _ in itertools.count()
            )
            for row, place in zip(source, draws):
                yield waiting[place]
                waiting[place] = row
            for place in random.permutation(len(waiting)).tolist():
                yield waiting[place]

        return self._then(rows, self.get_dataset_size)

    def repeat(self, count: int | None = None) -> Dataset:
        if count is None or count == -1:
            return self._then(lambda: (row for _ in itertools.count() for row in self._rows()), self.get_dataset_size)
        return self._then(lambda: (row for _ in range(count) for row in self._rows()), lambda: count * len(self))

    def take(self, count: int = -1) -> Dataset:
        return self if count == -1 else self._then(lambda: itertools.islice(self._rows(), count), None)

    def skip(self, count: int) -> Dataset:
        return self._then(lambda: itertools.islice(self._rows(), count, None), lambda: max(len(self) - count, 0))

    def filter(self, predicate: Function, input_columns: Any = None, num_parallel_workers: Any = None) -> Dataset:
        places = self._places(input_columns or self.column_names)
        return self._then(lambda: (row for row in self._rows() if predicate(*[np.array(row[k]) for k in places])), None)

    def flat_map(self, func: Function) -> Dataset:
        parts = [func([np.array(value) for value in row]) for row in self._rows()]
        return parts[0].concat(parts[1:])

    def project(self, columns: Any) -> Dataset:
        places = self._places(columns)
        return self._then(
            lambda: ([row[k] for k in places] for row in self._rows()), self.get_dataset_size, as_tuple(columns)
        )

    def rename(self, input_columns: Any, output_columns: Any) -> Dataset:
        names = dict(zip(self._places(input_columns), as_tuple(output_columns), strict=True))
        return self._then(
            self._rows, self.get_dataset_size, [names.get(k, old) for k, old in enumerate(self.column_names)]
        )

    def concat(self, datasets: Any) -> Dataset:
        parts = [self, *[other.project(self.column_names) for other in as_tuple(datasets)]]
        return self._then(lambda: (row for part in parts for row in part._rows()), lambda: sum(map(len, parts)))

    __add__ = concat

    def zip(self, datasets: Any) -> Dataset:
        return zip_datasets((self, *as_tuple(datasets)))

    def apply(self, apply_func: Function) -> Dataset:
        return apply_func(self)

    def split(self, sizes: Sequence[float], randomize: bool = True) -> tuple[Dataset, ...]:
        """The rows are read once and kept, so that the parts never overlap."""
        every = list(self._rows())
        counts = [size if isinstance(size, int) else round(size * len(every)) for size in sizes]
        if isinstance(sizes[0], float) and abs(sum(sizes) - 1) < 1e-5:
            counts[0] += len(every) - sum(counts)
        if sum(counts) != len(every) or min(counts) < 1:
            raise RuntimeError(f"the sizes {list(sizes)} do not divide {len(every)} rows")
        order = iter(config.generator().permutation(len(every)).tolist() if randomize else range(len(every)))
        parts = [[every[next(order)] for _ in range(count)] for count in counts]
        return tuple([self._then(part.__iter__, part.__len__) for part in parts])


class BatchInfo:
    def __init__(self, epoch: int, batch: int) -> None:
        self._epoch, self._batch = epoch, batch

    def get_epoch_num(self) -> int:
        return self._epoch

    def get_batch_num(self) -> int:
        return self._batch


def _merged(old: Row, places: Sequence[int], new: Row) -> Row:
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


def _padded(values: Sequence[Any], shape: Any, fill: Any) -> list[Any]:
    largest = [max(extents) for extents in zip(*[value.shape for value in values], strict=True)]
    shape = [own if extent is None else extent for extent, own in zip(shape or largest, largest, strict=True)]
    return [fitted(value, shape, fill) for value in values]


def _batch_of(name: str, values: Sequence[Any]) -> Any:
    for value in values:
        if value.shape != values[0].shape:
            raise RuntimeError(f"the column {name!r} has the shapes {values[0].shape} and {value.shape} in one batch")
    return np.array(values)


def zip_datasets(datasets: Sequence[Dataset]) -> Dataset:
    def rows() -> Iterator[Row]:
        return ([value for row in each for value in row] for each in zip(*[part._rows() for part in datasets]))

    return Dataset([name for part in datasets for name in part.column_names], rows, lambda: min(map(len, datasets)))


class _Epochs:
    """After its last row, the iterator starts the next epoch."""

    def __init__(self, dataset: Dataset, convert: Function) -> None:
        self._dataset, self._convert = dataset, convert
        self._rows: Iterator[Row] | None = None

    def __iter__(self) -> _Epochs:
        return self

    def __next__(self) -> Any:
        if self._rows is None:
            self._rows = self._dataset._rows()
        row = next(self._rows, None)
        if row is None:
            self._rows = None
            raise StopIteration
        return self._convert(row)
