"""Linear algebra with SciPy's signatures. No argument is overwritten, and leading axes are a batch."""

from numpy.linalg import LinAlgError
from scipy.linalg._arguments import LinAlgWarning
from scipy.linalg._constructors import (
    block_diag, circulant, companion, convolution_matrix, dft, diagsvd, fiedler, hadamard, hankel, helmert, hilbert,
    khatri_rao, leslie, pascal, toeplitz,
)  # fmt: skip
from scipy.linalg._eigen import (
    eig, eig_banded, eigh, eigh_tridiagonal, eigvals, eigvals_banded, eigvalsh, eigvalsh_tridiagonal,
)  # fmt: skip
from scipy.linalg._equations import (
    solve_continuous_are, solve_continuous_lyapunov, solve_discrete_are, solve_discrete_lyapunov, solve_sylvester,
    solve_continuous_lyapunov as solve_lyapunov,
)  # fmt: skip
from scipy.linalg._functions import (
    coshm, cosm, det, expm, expm_frechet, fractional_matrix_power, ishermitian, issymmetric, logm, norm, sinhm, sinm,
    sqrtm, tanhm, tanm,
)  # fmt: skip
from scipy.linalg._orthogonal import (
    lstsq, null_space, orth, orthogonal_procrustes, pinv, pinvh, polar, qr, rq, svd, svdvals,
)  # fmt: skip
from scipy.linalg._structured import (
    cho_solve_banded, cholesky_banded, matmul_toeplitz, solve_banded, solve_circulant, solve_toeplitz, solveh_banded,
)  # fmt: skip
from scipy.linalg._triangular import (
    cho_factor, cho_solve, cholesky, inv, lu, lu_factor, lu_solve, solve, solve_triangular,
)  # fmt: skip
