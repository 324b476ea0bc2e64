"""The orders in which a source's rows are read."""

from collections.abc import Iterable, Sequence
from typing import Any

from numpy.random import default_rng

from mindspore._arguments import positive_int, within
from mindspore.dataset import config


class Sampler:
    """A user's subclass defines `__iter__`, which may read `dataset_size`."""

    def __init__(self, num_samples: int | None = None) -> None:
        self.num_samples = num_samples

    def _order(self) -> Iterable[Any]:
        return self  # type: ignore[return-value]

    def indices(self, count: int) -> list[int]:
        self.dataset_size = count
        return [int(index) for index in self._order()][: getattr(self, "num_samples", None) or None]


class SequentialSampler(Sampler):
    def __init__(self, start_index: int | None = None, num_samples: int | None = None) -> None:
        self.start_index, self.num_samples = start_index or 0, num_samples

    def _order(self) -> Iterable[int]:
        return range(self.start_index, self.dataset_size)


class RandomSampler(Sampler):
    def __init__(self, replacement: bool = False, num_samples: int | None = None) -> None:
        self.replacement, self.num_samples = replacement, num_samples

    def _order(self) -> Iterable[int]:
        random, count = config.generator(), self.dataset_size
        return (random.integers(count, size=count) if self.replacement else random.permutation(count)).tolist()


class SubsetSampler(Sampler):
    def __init__(self, indices: Iterable[int], num_samples: int | None = None) -> None:
        self._chosen, self.num_samples = indices, num_samples

    def _order(self) -> Iterable[int]:
        return self._chosen


class SubsetRandomSampler(SubsetSampler):
    def _order(self) -> Iterable[int]:
        return config.generator().permutation(list(self._chosen)).tolist()


class WeightedRandomSampler(Sampler):
    def __init__(self, weights: Sequence[float], num_samples: int | None = None, replacement: bool = True) -> None:
        self.weights, self.num_samples, self.replacement = weights, num_samples, replacement

    def _order(self) -> Iterable[int]:
        total, size = sum(self.weights), min(self.num_samples or self.dataset_size, self.dataset_size)
        chances = [weight / total for weight in self.weights]
        return config.generator().choice(len(chances), size, self.replacement, chances).tolist()


class DistributedSampler(Sampler):
    """Shards are equally long, so the last may wrap around. Every process shuffles an epoch in the same way."""

    def __init__(self, num_shards: int, shard_id: int, shuffle: bool = True, num_samples: int | None = None) -> None:
        self.num_shards = positive_int(num_shards, "num_shards")
        self.shard_id = within(shard_id, 0, num_shards - 1, "shard_id")
        self.shuffle, self.num_samples, self._epoch = shuffle, num_samples, 0

    def _order(self) -> Iterable[int]:
        self._epoch += 1
        count = self.dataset_size
        order: Sequence[int] = range(count)
        if self.shuffle:
            order = default_rng([config.get_seed() or 0, self._epoch]).permutation(count).tolist()
        padded = count + -count % self.num_shards
        return [order[place % count] for place in range(self.shard_id, padded, self.num_shards)]


def sampler_of(sampler: Any, shuffle: Any, num_samples: Any, num_shards: Any, shard_id: Any) -> Sampler:
    """What a source's arguments ask for. By default a source is shuffled."""
    if sampler is not None:
        if shuffle or num_shards is not None or num_samples is not None:
            raise RuntimeError("'sampler' cannot be given with 'shuffle', 'num_shards' or 'num_samples'")
        return sampler if isinstance(sampler, Sampler) else SubsetSampler(sampler)
    if (num_shards is None) != (shard_id is None):
        raise RuntimeError("'num_shards' and 'shard_id' must be given together")
    if num_shards is not None:
        return DistributedSampler(num_shards, shard_id, shuffle is not False, num_samples)
    return SequentialSampler(0, num_samples) if shuffle is False else RandomSampler(False, num_samples)
