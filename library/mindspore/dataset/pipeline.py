"""Dataset: named columns, and a way to start a pass over rows of NumPy arrays. Each step wraps the one before it."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from _unused import hints, refuse
from mindspore._arguments import as_tuple, positive_int
from mindspore._typing import Function
from mindspore.dataset import _stacks, config
from mindspore.dataset._columns import Row, as_numpy, as_tensor, batch_of, merged, padded, row_of


def composed(operations: Any) -> Function:
    def apply(*values: Any) -> Any:
        for operation in as_tuple(operations):
            result = operation(*values)
            values = result if isinstance(result, tuple) else (result,)
        return values if len(values) > 1 else values[0]

    return apply


class Dataset:
    _stacked: Callable[[], Iterator[_stacks.Stack]] | None = None  # The same pass, where all rows have one form.
    _batch_size = _repeat_count = 1

    def __init__(self, columns: Sequence[str], rows: Callable[[], Iterator[Row]], size: Any = None) -> None:
        """`size` computes the count of rows without a pass, if it can be."""
        if len(set(columns)) != len(columns):
            raise ValueError(f"the columns {list(columns)} must have distinct names")
        self.column_names, self._rows, self._size = list(columns), rows, size
        self._count: int | None = None

    def _then(self, rows: Callable[[], Iterator[Row]], size: Any, columns: Any = None) -> Dataset:
        result = Dataset(self.column_names if columns is None else columns, rows, size)
        result._batch_size, result._repeat_count = self._batch_size, self._repeat_count
        return result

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

    def get_repeat_count(self) -> int:
        return self._repeat_count

    def num_classes(self) -> None:
        """Only a source that reads folders of classes would know."""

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
        hints(do_copy)
        source, convert = self if columns is None else self.project(columns), as_numpy if output_numpy else as_tensor
        return _Epochs(source, num_epochs, lambda row: [convert(value) for value in row])

    def create_dict_iterator(
        self, num_epochs: int = -1, output_numpy: bool = False, do_copy: bool = True
    ) -> Iterator[Any]:
        hints(do_copy)
        convert = as_numpy if output_numpy else as_tensor
        return _Epochs(self, num_epochs, lambda row: dict(zip(self.column_names, map(convert, row))))

    def map(
        self,
        operations: Any,
        input_columns: Any = None,
        output_columns: Any = None,
        num_parallel_workers: int | None = None,
        *,
        python_multiprocessing: bool = False,
        max_rowsize: Any = None,
        cache: Any = None,
        offload: bool | None = None,
        callbacks: Any = None,
        column_order: Any = None,
    ) -> Dataset:
        hints(num_parallel_workers, python_multiprocessing, max_rowsize, cache, offload)
        refuse("Dataset.map", callbacks=callbacks or None)
        if column_order is not None:
            return self.map(operations, input_columns, output_columns).project(column_order)
        steps = [step for each in as_tuple(operations) for step in getattr(each, "_steps", (each,))]
        places, apply = self._places(input_columns or self.column_names[0]), composed(steps)
        names = as_tuple(output_columns or [self.column_names[place] for place in places])

        columns, stacks = merged(self.column_names, places, names), self._stacked
        is_stackable = len(places) == len(names) == 1 and all(map(_stacks.is_stackable, steps))
        if is_stackable and stacks is not None:
            return self._then_stacked(lambda: _stacks.mapped(stacks(), places[0], steps), columns)

        def rows() -> Iterator[Row]:
            if is_stackable:
                return _stacks.to_rows(_stacks.mapped(_stacks.from_rows(self._rows(), places[0]), places[0], steps))
            return (
                merged(row, places, row_of(apply(*[as_numpy(row[place]) for place in places]), len(names), "the map"))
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
        python_multiprocessing: bool = False,
        max_rowsize: Any = None,
    ) -> Dataset:
        hints(num_parallel_workers, python_multiprocessing, max_rowsize)
        if per_batch_map is None:
            return self._grouped(batch_size, drop_remainder, self.column_names, None)
        places = self._places(input_columns or self.column_names)
        names = as_tuple(output_columns or [self.column_names[place] for place in places])

        def mapped(columns: Row, info: BatchInfo) -> Row:
            new = per_batch_map(*[[as_numpy(value) for value in columns[place]] for place in places], info)
            if not isinstance(new, tuple) or len(new) != len(names):
                raise RuntimeError(f"'per_batch_map' must return a tuple of {len(names)} columns")
            return merged(columns, places, [[as_numpy(value) for value in column] for column in new])

        return self._grouped(batch_size, drop_remainder, merged(self.column_names, places, names), mapped)

    def padded_batch(
        self, batch_size: int, drop_remainder: bool = False, num_parallel_workers: Any = None, pad_info: Any = None
    ) -> Dataset:
        """`pad_info` has a shape and a value by column. None stands for the largest in the batch, and for zero."""
        hints(num_parallel_workers)
        pad = self._padding(pad_info or dict.fromkeys(self.column_names))
        return self._grouped(batch_size, drop_remainder, self.column_names, lambda columns, _info: pad(columns, None))

    def _padding(self, wanted: dict[str, Any]) -> Function:
        self._places(list(wanted))
        targets = {name: target or (None, None) for name, target in wanted.items()}
        return lambda columns, length: [
            padded(values, targets[name][0], targets[name][1], length) if name in wanted else values
            for name, values in zip(self.column_names, columns)
        ]

    def bucket_batch_by_length(
        self,
        column_names: list[str],
        bucket_boundaries: list[int],
        bucket_batch_sizes: list[int],
        element_length_function: Function | None = None,
        pad_info: Any = None,
        pad_to_bucket_boundary: bool = False,
        drop_remainder: bool = False,
    ) -> Dataset:
        if len(bucket_batch_sizes) != len(bucket_boundaries) + 1:
            raise ValueError("there must be one batch size more than there are boundaries")
        places, pad = self._places(column_names), self._padding(pad_info or dict.fromkeys(self.column_names))

        def batch(group: list[Row], bucket: int) -> Row:
            if pad_to_bucket_boundary and bucket == len(bucket_boundaries):
                raise RuntimeError("a row is in the last bucket, which has no boundary to pad to")
            columns = pad(zip(*group), bucket_boundaries[bucket] - 1 if pad_to_bucket_boundary else None)
            return list(map(batch_of, self.column_names, columns))

        def rows() -> Iterator[Row]:
            groups: list[list[Row]] = [[] for _ in bucket_batch_sizes]
            for row in self._rows():
                bucket = bisect.bisect(bucket_boundaries, (element_length_function or len)(*[row[k] for k in places]))
                groups[bucket].append(row)
                if len(groups[bucket]) == bucket_batch_sizes[bucket]:
                    yield batch(groups[bucket], bucket)
                    groups[bucket] = []
            yield from [batch(group, bucket) for bucket, group in enumerate(groups) if group and not drop_remainder]

        return self._then(rows, None)

    def _grouped(
        self, batch_size: int, drop_remainder: bool, names: Sequence[str], prepare: Function | None
    ) -> Dataset:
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
                yield [batch_of(name, values) for name, values in zip(names, columns)]

        result = self._then(rows, lambda: (len(self) - least) // batch_size + 1, names)
        result._batch_size = batch_size
        return result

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
        times = -1 if count is None or count == -1 else positive_int(count, "count")

        def rows() -> Iterator[Row]:
            for _ in itertools.count() if times < 0 else range(times):
                yield from self._rows()

        result = self._then(rows, lambda: abs(times) * len(self))
        result._repeat_count = times
        return result

    def take(self, count: int = -1) -> Dataset:
        return self if count == -1 else self._then(lambda: itertools.islice(self._rows(), count), None)

    def skip(self, count: int) -> Dataset:
        return self._then(lambda: itertools.islice(self._rows(), count, None), lambda: max(len(self) - count, 0))

    def filter(self, predicate: Function, input_columns: Any = None, num_parallel_workers: Any = None) -> Dataset:
        hints(num_parallel_workers)
        places = self._places(input_columns or self.column_names)
        return self._then(lambda: (row for row in self._rows() if predicate(*[as_numpy(row[k]) for k in places])), None)

    def flat_map(self, func: Function) -> Dataset:
        parts = [func(*map(as_numpy, row)) for row in self._rows()]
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


def zip_datasets(datasets: Sequence[Dataset]) -> Dataset:
    def rows() -> Iterator[Row]:
        return ([value for row in each for value in row] for each in zip(*[part._rows() for part in datasets]))

    return Dataset([name for part in datasets for name in part.column_names], rows, lambda: min(map(len, datasets)))


class _Epochs:
    """After its last row, the iterator starts the next epoch, until it has given `count` of them."""

    def __init__(self, dataset: Dataset, count: int, convert: Function) -> None:
        self._dataset, self._convert = dataset, convert
        self._count, self._started = count if count == -1 else positive_int(count, "num_epochs"), 0
        self._rows: Iterator[Row] | None = None

    def __iter__(self) -> _Epochs:
        return self

    def __next__(self) -> Any:
        if self._rows is None:
            if self._started == self._count:
                raise RuntimeError(f"the iterator has no more rows: it was made with num_epochs={self._count}")
            self._rows, self._started = self._dataset._rows(), self._started + 1
        row = next(self._rows, None)
        if row is None:
            self._rows = None
            raise StopIteration
        return self._convert(row)
