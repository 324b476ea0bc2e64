"""Dataset: named columns, and a way to start a pass over rows of NumPy arrays. Each step wraps the one before it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from mindspore._arguments import as_tuple, positive_int
from mindspore._typing import Function
from mindspore.common.tensor import Tensor
from mindspore.dataset import config

Row = Sequence[Any]


def row_of(values: Any, count: int, origin: str) -> Row:
    items = values if isinstance(values, tuple) or (isinstance(values, list) and count > 1) else (values,)
    if len(items) != count:
        raise RuntimeError(f"{origin} gave {len(items)} columns, but {count} are named")
    return [np.asarray(item) for item in items]


def composed(operations: Any) -> Function:
    def apply(*values: Any) -> Any:
        for operation in as_tuple(operations):
            result = operation(*values)
            values = result if isinstance(result, tuple) else (result,)
        return values if len(values) > 1 else values[0]

    return apply


class Dataset:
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
        places, apply = self._places(input_columns or self.column_names[0]), composed(operations)
        names = as_tuple(output_columns or [self.column_names[place] for place in places])

        def merged(old: Row, new: Row) -> Row:
            if len(new) != len(places):
                return [*new, *[value for place, value in enumerate(old) if place not in places]]
            row = list(old)
            for place, value in zip(places, new):
                row[place] = value
            return row

        def rows() -> Iterator[Row]:
            for row in self._rows():
                yield merged(row, row_of(apply(*[row[place] for place in places]), len(names), "the map"))

        return self._then(rows, self.get_dataset_size, merged(self.column_names, names))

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
        if per_batch_map is not None:
            raise NotImplementedError("msc does not implement 'per_batch_map': call 'map' after 'batch'")
        least = positive_int(batch_size, "batch_size") if drop_remainder else 1

        def rows() -> Iterator[Row]:
            source = self._rows()
            while len(group := list(itertools.islice(source, batch_size))) >= least:
                yield [_stacked(name, values) for name, values in zip(self.column_names, zip(*group))]

        return Dataset(self.column_names, rows, lambda: (len(self) - least) // batch_size + 1, batch_size)

    def shuffle(self, buffer_size: int) -> Dataset:
        positive_int(buffer_size, "buffer_size")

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
        return self._then(lambda: (row for row in self._rows() if predicate(*[row[k] for k in places])), None)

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


def _stacked(name: str, values: Sequence[Any]) -> Any:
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
