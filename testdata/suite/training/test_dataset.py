"""Data sets give the same rows whether they work on one row or on many at once."""

import gzip
import struct

import numpy as np
import pytest

import mindspore as ms
import mindspore.dataset as ds
from mindspore.dataset import transforms, vision

IMAGES = np.random.default_rng(0).integers(0, 256, (700, 6, 5, 3), dtype=np.uint8)
LABELS = np.arange(700)


def from_arrays():
    return ds.NumpySlicesDataset((IMAGES, LABELS), ["image", "label"], shuffle=False)


def from_generator():
    return ds.GeneratorDataset(lambda: zip(IMAGES, LABELS), ["image", "label"])


def column(dataset, name):
    return [row[name] for row in dataset.create_dict_iterator(output_numpy=True)]


sources = pytest.mark.parametrize("source", [from_arrays, from_generator])


@sources
@pytest.mark.parametrize("size, drop", [(1, False), (64, False), (64, True), (350, False), (1000, False), (1000, True)])
def test_batches(source, size, drop):
    steps = [vision.Pad(1), vision.Resize((4, 9)), vision.Normalize([1, 2, 3], [4, 5, 6]), vision.HWC2CHW()]
    dataset = source().map(steps, "image").batch(size, drop)
    starts = range(0, 700 - size + 1 if drop else 700, size)
    assert dataset.get_dataset_size() == len(starts)
    assert [batch.tolist() for batch in column(dataset, "label")] == [LABELS[k : k + size].tolist() for k in starts]
    for start, batch in list(zip(starts, column(dataset, "image")))[-3:]:
        np.testing.assert_array_equal(batch[0], transforms.Compose(steps)(IMAGES[start]))


@sources
@pytest.mark.parametrize("buffer_size", [2, 300, 5000])
def test_a_shuffle_keeps_each_row_whole_and_differs_by_epoch(source, buffer_size):
    ms.set_seed(0)
    dataset = source().shuffle(buffer_size).batch(50)
    images, labels = map(np.concatenate, zip(*dataset.create_tuple_iterator(output_numpy=True)))
    assert sorted(labels.tolist()) == LABELS.tolist() != labels.tolist()
    np.testing.assert_array_equal(images, IMAGES[labels])
    assert np.concatenate(column(dataset, "label")).tolist() != labels.tolist()


@sources
def test_random_transforms_draw_for_each_row(source):
    ms.set_seed(0)
    results = np.array(column(source().map([vision.RandomCrop((5, 5)), vision.RandomHorizontalFlip()]), "image"))
    forms = [IMAGES[:, top : top + 5, ::step] for top in (0, 1) for step in (1, -1)]
    counts = [int((results == form).all((1, 2, 3)).sum()) for form in forms]
    assert sum(counts) == 700 and min(counts) > 130


def test_rows_of_different_shapes():
    dataset = ds.GeneratorDataset(lambda: (np.ones(k // 2) for k in range(6)), "x").map(transforms.TypeCast(ms.int8))
    assert [(len(x), x.dtype) for x in column(dataset, "x")] == [(k // 2, np.int8) for k in range(6)]
    with pytest.raises(RuntimeError, match=r"'x' has the shapes \(0,\) and \(1,\)"):
        list(dataset.batch(3))


def test_writes_do_not_reach_other_rows_or_epochs():
    def reusing():
        buffer = np.zeros(1)
        for buffer[0] in range(3):
            yield buffer

    def double(x):
        x *= 2
        return x

    assert column(ds.GeneratorDataset(reusing, "x").batch(3), "x")[0].tolist() == [[0], [1], [2]]
    dataset = ds.NumpySlicesDataset({"x": np.ones((1, 2))}).map(double)
    assert [column(dataset, "x")[0].tolist() for _ in range(2)] == [[2, 2]] * 2


def test_shuffled_shards_cover_the_data():
    shards = [ds.NumpySlicesDataset({"x": LABELS}, num_shards=4, shard_id=k).batch(7) for k in range(4)]
    assert sorted(np.concatenate([batch for shard in shards for batch in column(shard, "x")]).tolist()) == list(range(700))


def test_mnist_files(tmp_path):
    images, labels = tmp_path / "t10k-images-idx3-ubyte.gz", tmp_path / "t10k-labels-idx1-ubyte"
    images.write_bytes(gzip.compress(struct.pack(">4I", 0x803, 4, 6, 5) + IMAGES[:4, :, :, 0].tobytes()))
    labels.write_bytes(struct.pack(">2I4B", 0x801, 4, 7, 2, 1, 0))
    dataset = ds.MnistDataset(str(tmp_path), "test", shuffle=False)
    assert [int(label) for label in column(dataset, "label")] == [7, 2, 1, 0]
    np.testing.assert_array_equal(column(dataset, "image"), IMAGES[:4, :, :, :1])
    labels.write_bytes(labels.read_bytes()[:-1])
    with pytest.raises(RuntimeError, match="labels-idx1-ubyte.*cut short"):
        ds.MnistDataset(str(tmp_path), "test")


def test_cifar_100_files(tmp_path):
    (tmp_path / "test.bin").write_bytes(bytes([3, 42]) + bytes([10] * 1024 + [20] * 1024 + [30] * 1024))
    [row] = ds.Cifar100Dataset(str(tmp_path), "test").create_dict_iterator()
    assert (row["image"][31, 0].tolist(), int(row["coarse_label"]), int(row["fine_label"])) == ([10, 20, 30], 3, 42)


def test_a_weighted_sampler():
    sampler = ds.WeightedRandomSampler([0, 1] * 350)
    labels = np.array(column(ds.NumpySlicesDataset({"x": LABELS}, sampler=sampler), "x"))
    assert len(labels) == 700 and (labels % 2 == 1).all()


def test_a_random_resized_crop_stays_inside():
    result = vision.RandomResizedCrop((3, 4))(np.full((20, 9, 3), 7, np.uint8))
    assert (result.shape, result.dtype, result.min(), result.max()) == ((3, 4, 3), np.uint8, 7, 7)


def test_columns_of_text_and_of_dicts():
    rows = [("ab", {"ids": [1, 2]}), ("c", {"ids": [3, 4]})]
    [(text, features)] = ds.GeneratorDataset(rows, ["text", "features"], shuffle=False).batch(2)
    assert (text.asnumpy().tolist(), features["ids"].tolist()) == (["ab", "c"], [[1, 2], [3, 4]])


def test_text_files_as_they_are_saved(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes(b'\xef\xbb\xbfa,b\r\n1,"x,y"\r\n\r\n2.5,z\r\n')
    table = ds.CSVDataset(str(path), column_defaults=[0.0, ""], shuffle=False).batch(2)
    assert [column(table, name)[0].tolist() for name in "ab"] == [[1, 2.5], ["x,y", "z"]]
    lines = ds.TextFileDataset(str(tmp_path / "*.csv"), shuffle=False)
    assert [str(line) for line in column(lines, "text")] == ["a,b", '1,"x,y"', "2.5,z"]
    with pytest.raises(RuntimeError, match=r"table.csv', line 4: .*'2.5'"):
        ds.CSVDataset(str(path), column_defaults=[0, ""])
