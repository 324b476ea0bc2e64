"""A damaged file is an error that names it, and never a crash or a huge allocation."""
import gzip
import json
import struct
import zipfile
from pathlib import Path

import numpy as np
import pytest

import mindspore as ms

HERE = Path(__file__).parent


def read_all(path):
    if path.suffix in (".ckpt", ".safetensors"):
        return ms.load_checkpoint(str(path), format=path.suffix[1:])
    loaded = np.load(path)
    return dict(loaded) if path.suffix == ".npz" else loaded


@pytest.mark.parametrize("name", ["dtypes.safetensors", "matrix.npy", "records.npy", "compressed.npz", "bfloat16.ckpt"])
def test_every_truncation_is_refused(name, tmp_path):
    whole = (HERE / name).read_bytes()
    for size in range(len(whole)):
        (tmp_path / name).write_bytes(whole[:size])
        with pytest.raises((ValueError, EOFError), match=name):
            read_all(tmp_path / name)


@pytest.mark.parametrize("name", ["dense.ckpt", "dense_crc.safetensors", "fortran.npy", "records.npy", "compressed.npz"])
def test_a_changed_byte_is_read_or_refused(name, tmp_path):
    whole, refused = (HERE / name).read_bytes(), 0
    for position in range(0, len(whole), 1 + len(whole) // 300):
        for mask in (0x01, 0x80):
            (tmp_path / name).write_bytes(whole[:position] + bytes([whole[position] ^ mask]) + whole[position + 1:])
            try:
                read_all(tmp_path / name)
            except ValueError as error:
                assert name in str(error)
                refused += 1
    assert refused > 20


@pytest.mark.parametrize("shape", [[2**40], [2**62, 4], [2**70, 0], [-1], [1] * 9, [2]])
def test_a_shape_that_the_data_does_not_fill(shape, tmp_path):
    header = json.dumps({"w": {"dtype": "F32", "shape": shape, "data_offsets": [0, 4]}}).encode()
    (tmp_path / "w.safetensors").write_bytes(struct.pack("<Q", len(header)) + header + bytes(4))
    with pytest.raises(ValueError, match="w.safetensors"):
        read_all(tmp_path / "w.safetensors")


def test_a_huge_npy_header_shape(tmp_path):
    (tmp_path / "x.npy").write_bytes((HERE / "matrix.npy").read_bytes().replace(b"(2, 3), }" + b" " * 12, b"(2000000000000, 3), }"))
    with pytest.raises(ValueError, match="x.npy.*truncated"):
        np.load(tmp_path / "x.npy")


@pytest.mark.parametrize("descr, shape, cause", [
    ("'<M8[D]'", "(1,)", "no dates"), ("[('a', '|O')]", "(1,)", "pickles"), ("'<f16'", "(1,)", "f16"),
    ("[('a', '<f8', (10000000000, 10000000000))]", "(1,)", "truncated"), ("'<U99999999999'", "(1,)", "truncated"),
    ("[('a', '<i1'), ('a', '<i1')]", "(1,)", "more than once"), ("[('a', '<i1'", "(1,)", "damaged"),
    ("[('a',)]", "(1,)", "it holds"), ("[" * 4000, "(1,)", "damaged"), ("'<U1'", "(-1,)", "damaged"),
    ("__import__('os')", "(1,)", "damaged"), ("'<U1'", "('a',)", "damaged"),
], ids=lambda value: value[:20])
def test_a_npy_header_that_cannot_be_read(descr, shape, cause, tmp_path):
    header = f"{{'descr': {descr}, 'fortran_order': False, 'shape': {shape}, }}\n".encode()
    (tmp_path / "x.npy").write_bytes(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + bytes(16))
    with pytest.raises(ValueError, match=f"x.npy.*{cause}"):
        np.load(tmp_path / "x.npy")


def test_gzip(tmp_path):
    packed = gzip.compress(b"ab" * 50_000) + gzip.compress(b"c")
    assert gzip.decompress(packed + bytes(3)) == b"ab" * 50_000 + b"c"
    for content, error in ((packed[:-4], EOFError), (b"plain text", gzip.BadGzipFile)):
        (tmp_path / "data.gz").write_bytes(content)
        with pytest.raises(error, match="data.gz"):
            gzip.open(tmp_path / "data.gz").read()


def test_a_zip_member_stays_inside_the_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../é/x.txt", "text")
    zipfile.ZipFile(tmp_path / "a.zip").extractall(tmp_path / "out")
    assert (tmp_path / "out/é/x.txt").read_text() == "text"


def test_a_large_checkpoint_outlives_its_file_and_notices_an_overwrite(tmp_path):
    path = str(tmp_path / "large.ckpt")
    ms.save_checkpoint({"a": ms.ops.ones(17 << 20), "b": ms.ops.ones(17 << 20) * 2}, path)
    replaced = ms.load_checkpoint(path)
    ms.save_checkpoint({"a": replaced["b"], "b": replaced["b"]}, path)
    assert float(replaced["a"].max()) == 1
    del replaced
    overwritten = ms.load_checkpoint(path)
    Path(path).write_bytes(b"other")
    with pytest.raises(OSError, match="large.ckpt.*overwritten"):
        float(overwritten["a"].max())
