"""The safetensors package, and conversions between the formats of checkpoints."""

import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file

import mindspore as ms

HERE = Path(__file__).parent


def test_a_round_trip(tmp_path):
    path = tmp_path / "arrays.safetensors"
    save_file({"b": np.eye(2, dtype=np.float16), "a": np.arange(3)[::-1]}, path, {"source": "test"})
    assert {name: x.tolist() for name, x in load_file(path).items()} == {"a": [2, 1, 0], "b": [[1, 0], [0, 1]]}
    with safe_open(path, framework="np") as file:
        assert (file.keys(), file.metadata(), file.get_tensor("b").dtype) == (["a", "b"], {"source": "test"}, np.float16)
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(SafetensorError, match="arrays.safetensors.*cut short"):
        load_file(path)


def test_conversions(tmp_path):
    original = ms.load_checkpoint(str(HERE / "dense.ckpt"))
    first = next(iter(original))
    ms.ckpt_to_safetensors(str(HERE / "dense.ckpt"), str(tmp_path), {first: "renamed"})
    ms.safetensors_to_ckpt(str(tmp_path))
    assert ms.load_checkpoint(str(tmp_path / "dense.ckpt"))["renamed"].tolist() == original[first].tolist()


def test_the_crc_of_an_integer_scalar_is_mindspores(tmp_path):
    path = tmp_path / "epoch.safetensors"
    ms.save_checkpoint({"w": ms.Tensor([1.0])}, str(path), append_dict={"epoch": 3}, crc_check=True, format="safetensors")
    with safe_open(path, "np") as file:
        assert file.metadata()["crc_num"] == str(zlib.crc32(b"epoch\0\0\0w" + np.float32(1).tobytes()))
    assert ms.load_checkpoint(str(path), format="safetensors", crc_check=True)["epoch"] == 3
    path.write_bytes(path.read_bytes().replace((3).to_bytes(8, "little"), (4).to_bytes(8, "little")))
    with pytest.raises(ValueError, match="CRC"):
        ms.load_checkpoint(str(path), format="safetensors", crc_check=True)


@pytest.mark.parametrize("seed", [-1, 3_000_000, 2**62])
def test_the_crc_of_any_integer(seed, tmp_path):
    path = str(tmp_path / "seed.safetensors")
    ms.save_checkpoint({}, path, append_dict={"seed": seed}, crc_check=True, format="safetensors")
    assert ms.load_checkpoint(path, format="safetensors", crc_check=True)["seed"].item() == seed


def test_eight_bit_floats_are_widened_and_other_types_refused_when_read(tmp_path):
    kinds = {"e4m3": "F8_E4M3", "e5m2": "F8_E5M2", "odd": "F8_E8M0"}
    table = {
        name: {"dtype": kind, "shape": [256], "data_offsets": [256 * k, 256 * k + 256]}
        for k, (name, kind) in enumerate(kinds.items())
    }
    header, path = json.dumps(table).encode(), tmp_path / "small.safetensors"
    path.write_bytes(len(header).to_bytes(8, "little") + header + bytes(range(256)) * 3)
    with pytest.raises(ValueError, match="'odd' has the data type 'F8_E8M0'"):
        ms.load_checkpoint(str(path), format="safetensors")
    loaded = ms.load_checkpoint(str(path), format="safetensors", choice_func=lambda name: name != "odd")
    top_bytes = (np.arange(256, dtype=np.uint16) * 256).view(np.float16)
    assert np.array_equal(loaded["e5m2"].asnumpy(), top_bytes, equal_nan=True)
    e4m3 = loaded["e4m3"].asnumpy()
    assert e4m3[[0, 1, 8, 0x38, 0x78, 0x7E, 0xC4]].tolist() == [0, 2**-9, 2**-6, 1, 256, 448, -3]
    assert np.flatnonzero(~np.isfinite(e4m3)).tolist() == [0x7F, 0xFF]


def test_an_empty_vector_is_kept_where_mindspore_does_not_look(tmp_path):
    ms.save_checkpoint({"none": ms.ops.zeros(0), "one": ms.ops.ones(1)}, str(tmp_path / "empty.ckpt"))
    assert (tmp_path / "empty.ckpt").read_bytes()[0] >> 3 == 15
    assert {name: x.shape for name, x in ms.load_checkpoint(str(tmp_path / "empty.ckpt")).items()} == {"none": (0,), "one": (1,)}
