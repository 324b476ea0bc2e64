"""Sources whose rows are the lines of text files."""

import csv
import glob
import os
from typing import Any

import numpy as np

from _unused import hints
from mindspore._arguments import as_tuple
from mindspore.dataset.sources import GeneratorDataset


def _paths(patterns: Any) -> list[str]:
    paths = []
    for pattern in map(os.fspath, as_tuple(patterns)):
        found = [pattern] if os.path.isfile(pattern) else sorted(glob.glob(pattern))
        if not found:
            raise ValueError(f"no file matches {pattern!r}")
        paths += found
    return paths


class _Records(GeneratorDataset):
    def _sample(
        self,
        records: list[Any],
        names: Any,
        num_samples: int | None = None,
        num_parallel_workers: int | None = None,
        shuffle: bool | None = None,
        num_shards: int | None = None,
        shard_id: int | None = None,
        cache: Any = None,
    ) -> None:
        hints(num_parallel_workers, cache)
        super().__init__(records, names, None, None, num_samples, 1, shuffle, None, num_shards, shard_id)


class TextFileDataset(_Records):
    """Empty lines are left out."""

    def __init__(self, dataset_files: Any, *args: Any, **sampling: Any) -> None:
        lines = []
        for path in _paths(dataset_files):
            with open(path, encoding="utf-8-sig") as file:
                lines += [line for line in file.read().split("\n") if line]
        self._sample(lines, ["text"], *args, **sampling)


def _field(text: str, default: Any) -> Any:
    return (
        text
        if isinstance(default, str)
        else np.int32(int(text))
        if isinstance(default, int)
        else np.float32(float(text))
    )


class CSVDataset(_Records):
    """The type of each of `column_defaults` is that of its column. Without `column_names`, the first line has them."""

    def __init__(
        self,
        dataset_files: Any,
        field_delim: str = ",",
        column_defaults: list[Any] | None = None,
        column_names: list[str] | None = None,
        *args: Any,
        **sampling: Any,
    ) -> None:
        names, rows = column_names, []
        for path in _paths(dataset_files):
            with open(path, encoding="utf-8-sig", newline="") as file:
                reader = csv.reader(file, delimiter=field_delim)
                records = filter(None, reader)
                if not column_names:
                    header: list[str] = next(records, [])
                    if not header or header != (names := names or header):
                        raise RuntimeError(f"{path!r} does not start with the names of the columns")
                defaults = column_defaults or [""] * len(names or ())
                for record in records:
                    try:
                        if len(record) != len(defaults):
                            raise ValueError(f"there are {len(record)} fields, and not {len(defaults)}")
                        rows.append(tuple(map(_field, record, defaults)))
                    except (ValueError, OverflowError) as cause:
                        raise RuntimeError(f"{path!r}, line {reader.line_num}: {cause}") from None
        self._sample(rows, names, *args, **sampling)
