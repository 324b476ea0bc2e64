"""The safetensors package, and conversions between the formats of checkpoints."""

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
