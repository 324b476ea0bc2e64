"""Sparse matrices in SciPy's `.npz` files."""

from typing import Any

import numpy as np
from scipy.sparse._base import sparray
from scipy.sparse._formats import class_of

_INDEX_ARRAYS = {"csr": ("indices", "indptr"), "csc": ("indices", "indptr"), "coo": ("row", "col"), "dia": ("offsets",)}


def save_npz(file: Any, matrix: Any, compressed: bool = True) -> None:
    if matrix.format not in _INDEX_ARRAYS:
        raise NotImplementedError(f"Save is not implemented for sparse matrix of format {matrix.format}.")
    arrays = {name: getattr(matrix, name) for name in (*_INDEX_ARRAYS[matrix.format], "data", "shape")}
    if isinstance(matrix, sparray):
        arrays["_is_array"] = True
    (np.savez_compressed if compressed else np.savez)(file, format=matrix.format.encode("ascii"), **arrays)


def load_npz(file: Any) -> Any:
    with np.load(file) as saved:
        if "format" not in saved:
            raise ValueError(f"The file {file} does not contain a sparse array or matrix.")
        format = saved["format"].item()
        format = format if isinstance(format, str) else format.decode("ascii")
        cls = class_of(format, "_is_array" in saved and bool(saved["_is_array"]))
        indices = saved["coords"] if "coords" in saved else [saved[name] for name in _INDEX_ARRAYS[format]]
        return cls((saved["data"], indices) if format == "coo" else (saved["data"], *indices), shape=saved["shape"])
