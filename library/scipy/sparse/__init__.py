"""Sparse matrices, whose products and solutions compile, and are differentiable by their values."""

from scipy.sparse import linalg
from scipy.sparse._base import SparseEfficiencyWarning, SparseWarning, issparse, sparray, spmatrix
from scipy.sparse._construct import (
    block_array, block_diag, bmat, diags, diags_array, eye, eye_array, find, hstack, identity, isspmatrix,
    isspmatrix_coo, isspmatrix_csc, isspmatrix_csr, kron, kronsum, spdiags, tril, triu, vstack,
)  # fmt: skip
from scipy.sparse._files import load_npz, save_npz
from scipy.sparse._formats import (
    coo_array, coo_matrix, csc_array, csc_matrix, csr_array, csr_matrix, dia_array, dia_matrix, dok_array, dok_matrix,
    lil_array, lil_matrix,
)  # fmt: skip
from scipy.sparse._random import rand, random, random_array
