"""Data sets: sources of rows, and the steps that transform, shuffle and batch them. Everything runs in this process."""

from mindspore.dataset import config
from mindspore.dataset.config import get_seed, set_seed
from mindspore.dataset.pipeline import BatchInfo, Dataset, zip_datasets as zip
from mindspore.dataset.samplers import (
    DistributedSampler, RandomSampler, Sampler, SequentialSampler, SubsetRandomSampler, SubsetSampler,
    WeightedRandomSampler,
)  # fmt: skip
from mindspore.dataset.sources import (
    Cifar10Dataset, Cifar100Dataset, FashionMnistDataset, GeneratorDataset, KMnistDataset, MnistDataset,
    NumpySlicesDataset,
)  # fmt: skip
from mindspore.dataset.text_files import CSVDataset, TextFileDataset
