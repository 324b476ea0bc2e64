"""Strings and records in .npy, .npz and raw files, against those that NumPy wrote."""
import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

from contents import COMPOSITES

HERE = Path(__file__).parent


def assert_same(found, expected):
    assert (found.dtype, found.shape, str(found)) == (expected.dtype, expected.shape, str(expected))


@pytest.mark.parametrize("name", COMPOSITES)
def test_reads_what_numpy_wrote(name):
    assert_same(np.load(HERE / "composites.npz", max_header_size=100_000)[name], COMPOSITES[name])


@pytest.mark.parametrize("name", ["labels", "records"])
def test_writes_the_file_that_numpy_does(name, tmp_path):
    np.save(tmp_path / name, np.load(HERE / f"{name}.npy"))
    assert (tmp_path / f"{name}.npy").read_bytes() == (HERE / f"{name}.npy").read_bytes()


@pytest.mark.parametrize("save", [np.savez, np.savez_compressed])
def test_writes_the_members_that_numpy_does(save):
    save(stream := io.BytesIO(), **COMPOSITES)
    ours, theirs = zipfile.ZipFile(io.BytesIO(stream.getvalue())), zipfile.ZipFile(HERE / "composites.npz")
    assert ours.namelist() == theirs.namelist()
    for name in theirs.namelist():
        assert ours.read(name) == theirs.read(name), name


def test_a_loaded_table_takes_writes():
    table = np.load(HERE / "records.npy")
    table["at"]["day"] += 1
    table["levels"][0] = 7
    table[1]["site"] = "Lower"
    assert (table["at"].tolist(), table["levels"].tolist()) == ([(2, True), (-299, False)], [[7, 7], [2, 4]])
    assert table["site"].tolist() == ["Näs", "Lower"]


def test_a_long_header_needs_a_larger_limit():
    with pytest.raises(ValueError, match="max_header_size"):
        np.load(HERE / "composites.npz")["records_version_2"]


def test_raw_records(tmp_path):
    COMPOSITES["records"].tofile(tmp_path / "raw")
    dtype = COMPOSITES["records"].dtype
    assert (HERE / "records.npy").read_bytes().endswith((tmp_path / "raw").read_bytes())
    assert_same(np.fromfile(tmp_path / "raw", dtype, offset=dtype.itemsize), COMPOSITES["records"][1:])


def test_msc_refuses_pickles(tmp_path):
    archive = np.load(HERE / "objects.npz", allow_pickle=True)
    assert archive["numbers"].tolist() == [-128, 127]
    with pytest.raises(ValueError, match="'objects' from .*objects.npz.*pickles"):
        archive["objects"]
    with pytest.raises(NotImplementedError, match="pickles"):
        np.save(tmp_path / "x.npy", np.array([None], object))
    assert not (tmp_path / "x.npy").exists()
