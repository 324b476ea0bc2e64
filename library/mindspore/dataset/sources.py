"""Where rows come from: arrays, the program's own iterables, and the files of well-known data sets."""

import copy
import gzip
import itertools
import os
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

import numpy as np
from _unused import hints, refuse
from mindspore._arguments import as_tuple, one_of, product
from mindspore._typing import Function
from mindspore.common.dtype import Number, dtype_to_nptype
from mindspore.dataset._columns import Row, batch_of, row_of
from mindspore.dataset._stacks import gathered
from mindspore.dataset.pipeline import Dataset
from mindspore.dataset.samplers import DistributedSampler, sampler_of


class _Replayed:
    """A generator can be read once, so its items are kept for the later passes."""

    def __init__(self, items: Iterator[Any]) -> None:
        self._items, self._seen = items, list[Any]()

    def __iter__(self) -> Iterator[Any]:
        for place in itertools.count():
            if place == len(self._seen):
                self._seen += map(copy.deepcopy, itertools.islice(self._items, 1))
            if place == len(self._seen):
                return
            yield self._seen[place]


def _checked(row: Row, names: Any, types: Any) -> Row:
    for value, name, wanted in zip(row, names, types, strict=True):
        if isinstance(wanted, Number) and value.dtype != dtype_to_nptype(wanted):
            raise RuntimeError(f"the column {name!r} is {value.dtype}, but 'column_types' says {wanted}")
    return row


class GeneratorDataset(Dataset):
    """A source with `__getitem__` is sampled. Any other is read in its own order."""

    def __init__(
        self,
        source: Any,
        column_names: Any = None,
        column_types: Any = None,
        schema: Any = None,
        num_samples: int | None = None,
        num_parallel_workers: int = 1,
        shuffle: bool | None = None,
        sampler: Any = None,
        num_shards: int | None = None,
        shard_id: int | None = None,
        python_multiprocessing: bool = True,
        max_rowsize: int | None = None,
        batch_sampler: Any = None,
        collate_fn: Function | None = None,
    ) -> None:
        hints(num_parallel_workers, python_multiprocessing, max_rowsize)
        refuse("GeneratorDataset", schema=schema)
        if column_names is None:
            raise ValueError("a GeneratorDataset needs 'column_names'")
        names, order = as_tuple(column_names), sampler_of(sampler, shuffle, num_samples, num_shards, shard_id)
        self._order = order
        if isinstance(source, GeneratorType):
            source = _Replayed(source)
        is_sampled = hasattr(source, "__getitem__") and hasattr(source, "__len__")
        if not is_sampled and (sampler is not None or isinstance(order, DistributedSampler)):
            raise ValueError("sampling and sharding need a source with '__getitem__' and '__len__'")
        if batch_sampler is None and collate_fn is not None:
            raise ValueError("'collate_fn' needs a 'batch_sampler'")
        if batch_sampler is not None and (num_samples, shuffle, sampler, num_shards) != (None,) * 4:
            raise ValueError("'batch_sampler' cannot be given with 'num_samples', 'shuffle', 'sampler' or 'num_shards'")

        def typed(item: Any) -> Row:
            row = row_of(item, len(names), "the source")
            return row if column_types is None else _checked(row, names, column_types)

        def batch(indices: Any) -> Row:
            columns = [list(column) for column in zip(*[typed(source[index]) for index in indices])]
            if collate_fn is None:
                return list(map(batch_of, names, columns))
            return row_of(collate_fn(*columns), len(names), "'collate_fn'")

        def rows() -> Iterator[Row]:
            if batch_sampler is not None:
                return map(batch, batch_sampler)
            if is_sampled:
                items: Any = map(source.__getitem__, order.indices(len(source)))
            else:
                items = itertools.islice(source if hasattr(source, "__iter__") else source(), num_samples or None)
            return map(typed, items)

        def size() -> int:
            if sampler is not None:
                return len(order.indices(len(source)))
            return min(-(-len(source) // (num_shards or 1)), num_samples or len(source))

        super().__init__(names, rows, size if hasattr(source, "__len__") and batch_sampler is None else None)


class _Slices:
    def __init__(self, columns: Any) -> None:
        self.columns = [np.array(column) for column in columns]
        if not self.columns or len({len(column) for column in self.columns}) != 1:
            raise ValueError(f"the columns must be equally long, but have {[len(each) for each in self.columns]} rows")

    def __len__(self) -> int:
        return len(self.columns[0])

    def __getitem__(self, index: int) -> tuple[Any, ...]:
        return tuple([column[index] for column in self.columns])


class NumpySlicesDataset(GeneratorDataset):
    def __init__(self, data: Any, column_names: Any = None, *args: Any, **kwargs: Any) -> None:
        source = _Slices(data.values() if isinstance(data, dict) else data if isinstance(data, tuple) else (data,))
        names = list(data) if isinstance(data, dict) else [f"column_{k}" for k in range(len(source.columns))]
        super().__init__(source, column_names or names, None, None, *args, **kwargs)
        if len(source.columns) != len(self.column_names):
            raise ValueError(f"the data has {len(source.columns)} columns, but {len(self.column_names)} are named")
        if all([type(column) is np.ndarray for column in source.columns]):
            order = self._order
            self._stacked = lambda: gathered(source.columns, order.indices(len(source)))


def _contents(folder: Any, name: str) -> tuple[str, bytes]:
    """The path and contents of a file, which may still be compressed as it was published."""
    path = os.path.join(folder, name)
    for candidate, opener in ((path, open), (path + ".gz", gzip.open)):
        if os.path.isfile(candidate):
            with opener(candidate, "rb") as file:
                return candidate, file.read()
    raise ValueError(f"the data set's file {path!r} does not exist")


def _idx(folder: Any, name: str, rank: int) -> Any:
    path, data = _contents(folder, name)
    start = 4 + 4 * rank
    shape = [int.from_bytes(data[place : place + 4], "big") for place in range(4, start, 4)]
    if data[:4] != bytes([0, 0, 8, rank]) or len(data) != start + product(shape):
        raise RuntimeError(f"{path!r} is cut short, or is not an IDX file of bytes with {rank} axes")
    return np.frombuffer(data[start:], np.uint8).reshape(shape)


class _Images(NumpySlicesDataset):
    _labels = ["label"]

    def __init__(
        self, dataset_dir: Any, usage: str | None = None, *args: Any, cache: Any = None, **kwargs: Any
    ) -> None:
        hints(cache)
        usage = one_of(usage or "all", ("train", "test", "all"), "usage")
        parts = [self._read(dataset_dir, part) for part in ("test", "train") if usage in (part, "all")]
        images, *labels = [np.concatenate(column) for column in zip(*parts)]
        super().__init__(
            (images, *[each.astype(np.uint32) for each in labels]), ["image", *self._labels], *args, **kwargs
        )

    def _read(self, folder: Any, part: str) -> tuple[Any, ...]:
        raise NotImplementedError


class MnistDataset(_Images):
    def _read(self, folder: Any, part: str) -> tuple[Any, ...]:
        prefix = "train" if part == "train" else "t10k"
        return _idx(folder, prefix + "-images-idx3-ubyte", 3)[..., None], _idx(folder, prefix + "-labels-idx1-ubyte", 1)


class FashionMnistDataset(MnistDataset):
    pass


class KMnistDataset(MnistDataset):
    pass


def _cifar(folder: Any, names: list[str], label_count: int) -> tuple[Any, ...]:
    size, batches = label_count + 3 * 32 * 32, []
    for name in names:
        path, data = _contents(folder, name)
        if len(data) % size:
            raise RuntimeError(f"{path!r} is cut short, or is not a CIFAR file")
        batches.append(np.frombuffer(data, np.uint8).reshape(-1, size))
    records = np.concatenate(batches)
    return records[:, label_count:].reshape(-1, 3, 32, 32).transpose(0, 2, 3, 1), *records[:, :label_count].T


class Cifar10Dataset(_Images):
    def _read(self, folder: Any, part: str) -> tuple[Any, ...]:
        names = [f"data_batch_{k}.bin" for k in range(1, 6)] if part == "train" else ["test_batch.bin"]
        return _cifar(folder, names, 1)


class Cifar100Dataset(_Images):
    _labels = ["coarse_label", "fine_label"]

    def _read(self, folder: Any, part: str) -> tuple[Any, ...]:
        return _cifar(folder, [part + ".bin"], 2)
