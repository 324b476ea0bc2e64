"""scipy.sparse against dense NumPy: as host code, compiled, and differentiated."""

import msc
import numpy as np
import pytest
import scipy.sparse as sp
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import linalg

D = np.array([[4.0, 0, 1, 0], [0, 3, 0, -2], [1, 0, 5, 0], [0, 7, 0, 6]])
E = np.array([[0.0, 2, -1, 0], [0, 0, 0, 0], [3, 0, 1, 0], [0, -7, 0, 1]])
WIDE = np.array([[1.0, 0, 2, 0], [0, 0, 0, 0], [0, -3, 0, 4]])
V = np.array([1.0, -2.0, 0.5, 3.0])
FORMATS = ["csr", "csc", "coo", "dia", "lil", "dok"]


def dense(x):
    return x.toarray() if sp.issparse(x) else np.asarray(x)


def same(found, expected):
    assert dense(found).shape == np.shape(expected)
    assert_allclose(dense(found), expected, rtol=1e-12, atol=1e-14)


# Each takes two arrays of the same kind, sparse or dense.
ALIKE = {
    "sum": lambda a, b: 2 * a - b / 4 + a.T,
    "with dense": lambda a, b: (E - a) + (b + V),
    "product": lambda a, b: a @ b.T @ a,
    "vector": lambda a, b: a @ V + V @ b + a.dot(V),
    "matrix": lambda a, b: WIDE @ a + (b @ WIDE.T).T,
    "elementwise": lambda a, b: a * b + a * V + V[:, None] * b + a**2 + abs(-b),
    "sums": lambda a, b: a.sum(0) + b.sum(axis=1) + a.sum() + b.mean(0) + a.mean() + a.max() + b.min(),
    "diagonal": lambda a, b: a.diagonal() + b.trace() + a.diagonal(2).sum() + b.diagonal(-2)[1],
    "reshape": lambda a, b: a.reshape(2, -1) + b.reshape((2, 8)),
    "complex": lambda a, b: (a + 1j * b).conj().T @ V,
    "compare": lambda a, b: (a > b).astype(float) + (a != 0).astype(float),
}


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", ALIKE)
def test_arrays_compute_as_dense_ones(name, format):
    a, b = sp.csr_array(D).asformat(format), sp.coo_array(E)
    assert a.format == format
    same(ALIKE[name](a, b), ALIKE[name](D, E))


@pytest.mark.parametrize("name", ALIKE)
def test_they_compile(name):
    same(msc.jit(ALIKE[name], strict=True)(sp.csr_array(D), sp.csc_array(E)), ALIKE[name](D, E))


def test_a_matrix_multiplies_as_one():
    a = sp.csr_matrix(D)
    same(a * V, D @ V)
    same(V * a, V @ D)
    same(a * a + a**2, 2 * D @ D)
    same(a.multiply(E), D * E)
    same(a.sum(1), D.sum(1, keepdims=True))
    same(a.sum(axis=0).A1, D.sum(0))
    same(a.todense() * E, D @ E)
    same(a.maximum(sp.csr_matrix(E)), np.maximum(D, E))
    same(a.max(axis=1), D.max(1, keepdims=True))
    same(sp.csr_matrix(-1 - D * D).max(axis=0), (-1 - D * D).max(0, keepdims=True))
    assert sp.issparse(a) and sp.isspmatrix_csr(a) and not sp.issparse(D) and not sp.isspmatrix(sp.csr_array(D))


def test_duplicates_add_and_the_parts_are_canonical():
    parts = [1, 2, 3, 4, 0], ([2, 0, 2, 0, 1], [1, 3, 1, 0, 1])
    assert sp.coo_matrix(parts).nnz == 5
    a = sp.csr_matrix(parts)
    assert (a.shape, a.nnz, a.dtype, a.indices.dtype, a.indptr.dtype) == ((3, 4), 4, np.int64, np.int32, np.int32)
    assert (a.data.tolist(), a.indices.tolist(), a.indptr.tolist()) == ([4, 2, 0, 4], [0, 3, 1, 1], [0, 2, 3, 4])
    c = a.tocsc()
    assert (c.data.tolist(), c.indices.tolist(), c.indptr.tolist()) == ([4, 0, 4, 2], [0, 1, 2, 0], [0, 1, 3, 3, 4])
    a.eliminate_zeros()
    assert a.nnz == 3 and (a - a).nnz == 0 and (a != a.tocoo()).nnz == 0
    assert str(a[:1]) == (
        "<Compressed Sparse Row sparse matrix of dtype 'int64'\n\twith 2 stored elements and shape (1, 4)>\n"
        "  Coords\tValues\n  (0, 0)\t4\n  (0, 3)\t2"
    )


def test_compressed_parts_are_kept_as_given():
    data = np.array([1.0, 2.0, 3.0, 4.0])
    a = sp.csr_array((data, [2, 0, 2, 1], [0, 3, 3, 4]), shape=(3, 3))
    assert a.nnz == 4 and not a.has_sorted_indices
    data[0] = 10
    same(a, [[2, 0, 13], [0, 0, 0], [0, 4, 0]])
    same(a.power(2), dense(a) ** 2)
    assert a[0, 2] == 13
    a.sum_duplicates()
    assert a.has_canonical_format and a.data.tolist() == [2, 13, 4]


@pytest.mark.parametrize("format", ["csr", "csc", "lil", "dok"])
def test_indexing(format):
    a, m = sp.csr_array(D).asformat(format), sp.csr_matrix(D).asformat(format)
    mask = np.array([True, False, True, True])
    keys = [(3, 1), (0, -1), 1, np.s_[1:3], np.s_[:, ::-2], np.s_[:, 3], [3, 0, 3], (mask, slice(1, None))]
    for key in [*keys, np.ix_([0, 2], [2, 0, 2]), ([0, 1, 1], [2, 3, 0])]:
        same(a[key], D[key])
    same(m[1], D[1:2])
    same(m[:, 3], D[:, 3:])
    with pytest.raises(IndexError):
        a[4, 0]


def edit(a):
    a[0, :] = 0
    a[0, 0] = 1
    a[1, 0] += 2.5
    a[[2, 3, 2], [1, 1, 1]] = [8, 9, 10]
    a[np.ix_([1, 3], [0, 2])] += np.array([[1.0, 2.0], [3.0, 4.0]])
    a[2:, 3] = V[:2]
    a[:1, 1:] = a[3:, :3]
    a *= 2
    return a


@pytest.mark.parametrize("format", ["csr", "csc", "lil", "dok"])
def test_assignment(format):
    a = sp.csr_matrix(D).asformat(format)
    assert edit(a) is a
    same(a, edit(D.copy()))
    a.setdiag([-1, -2], 1)
    same(a.diagonal(1), [-1, -2, 2])


def test_assignment_compiles():
    a = sp.csr_matrix(D)
    msc.jit(edit, strict=True)(a)
    same(a, edit(D.copy()))


def test_builders():
    second = np.eye(4, k=1) + np.eye(4, k=-1) - 2 * np.eye(4)
    t = sp.diags([1, -2, 1], [-1, 0, 1], shape=(4, 4))
    assert (t.format, t.nnz, t.dtype, t.offsets.tolist()) == ("dia", 10, np.float64, [-1, 0, 1])
    same(t, second)
    same(sp.diags(V, 1, format="csc"), np.diag(V, 1))
    same(sp.diags_array([V[:3], V[1:]], offsets=[0, 1], shape=(3, 4)), np.diag(V)[:3] + np.diag(V[1:], 1)[:3])
    same(sp.spdiags([V, V], [-1, 2], 4, 4), np.diag(V[:3], -1) + np.diag(V[2:], 2))
    same(sp.eye(3, 4, k=1), np.eye(3, 4, 1))
    same(sp.kron(t, sp.identity(2)), np.kron(second, np.eye(2)))
    same(sp.kronsum(t, D), np.kron(np.eye(4), second) + np.kron(D, np.eye(4)))
    same(sp.bmat([[t, WIDE.T], [sp.csr_matrix(WIDE), None]]), np.block([[second, WIDE.T], [WIDE, np.zeros((3, 3))]]))
    same(sp.hstack([t, sp.csr_matrix(D)]), np.hstack([second, D]))
    same(sp.vstack([t, WIDE], format="csr"), np.vstack([second, WIDE]))
    same(sp.block_diag([[[2.0]], t]), np.block([[2, np.zeros(4)], [np.zeros((4, 1)), second]]))
    same(sp.tril(D, -1) + sp.triu(t), np.tril(D, -1) + np.triu(second))
    assert_array_equal(sp.find(sp.csc_matrix(WIDE)), [*WIDE.nonzero(), WIDE[WIDE != 0]])
    same(sp.csr_matrix((2, 3)) @ np.ones(3), np.zeros(2))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: sp.csr_matrix(([1.0], ([2], [0])), shape=(2, 2)),
        lambda: sp.coo_matrix(([1.0], ([-1], [0])), shape=(2, 2)),
        lambda: sp.coo_matrix(([1.0, 2.0], ([1], [0]))),
        lambda: sp.csr_matrix(([1.0], [0], [0, 2]), shape=(1, 2)),
        lambda: sp.csr_matrix(WIDE) @ np.ones(3),
        lambda: sp.csr_matrix(WIDE) + sp.csr_matrix(D),
        lambda: sp.diags([V, V[:2]], [0, 1]),
        lambda: sp.hstack([sp.eye(2), sp.eye(3)]),
        lambda: linalg.spsolve(sp.csr_matrix(WIDE), np.ones(3)),
        lambda: sp.csr_matrix(D).indptr.fill(0),
    ],
)
def test_mistakes(mistake):
    with pytest.raises(ValueError):
        mistake()


ROWS, COLUMNS = np.array([0, 1, 1, 3, 2, 1, 3]), np.array([0, 1, 3, 3, 2, 1, 0])


def scattered(p):
    a = np.zeros((4, 4))
    np.add.at(a, (ROWS, COLUMNS), p)
    return a


def with_data(p):
    a = sp.csr_matrix((np.ones(7), (ROWS, COLUMNS)), shape=(4, 4))
    a.data[:] = p[:6]
    return a


def by_elements(a, p):
    for k in range(4):
        a[k, k] += p[k]
        a[k, k - 1] = p[6] * k
    return a


BUILT = {
    "coordinates": (lambda p: sp.csr_matrix((p, (ROWS, COLUMNS)), shape=(4, 4)), scattered),
    "converted": (lambda p: sp.coo_array((p, (ROWS, COLUMNS))).tocsc().T, lambda p: scattered(p).T),
    "diagonals": (
        lambda p: (sp.eye(4) - 0.5 * sp.diags([p[:4], p[4:]], [0, 1])).tocsr(),
        lambda p: np.eye(4) - 0.5 * (np.diag(p[:4]) + np.diag(p[4:], 1)),
    ),
    "data": (with_data, lambda p: np.array([[p[0], 0, 0, 0], [0, p[1], 0, p[2]], [0, 0, p[3], 0], [p[4], 0, 0, p[5]]])),
    "product": (
        lambda p: sp.csr_array(D).T @ sp.diags(p[:4]) @ sp.csr_array(D),
        lambda p: D.T @ np.diag(p[:4]) @ D,
    ),
    "elements": (lambda p: by_elements(sp.lil_matrix((4, 4)), p).tocsr(), lambda p: by_elements(np.zeros((4, 4)), p)),
}
POINT = np.array([1.5, 0.7, 0.9, 1.2, 0.4, 0.8, 0.0])  # A value of 0 keeps its derivative.


@pytest.mark.parametrize("name", BUILT)
def test_a_matrix_that_is_built_in_a_loss(name):
    def loss(build, solve):
        def at(p):
            a = build(p)
            return np.sum(np.sin(a @ (V * p[0])) + p[3:] @ a + solve(a, V + p[1]) ** 2)

        return msc.jit(at, strict=True)

    found, expected = loss(BUILT[name][0], linalg.spsolve), loss(BUILT[name][1], np.linalg.solve)
    assert_allclose(msc.grad(found)(POINT), msc.grad(expected)(POINT), rtol=1e-10)
    assert_allclose(msc.hessian(found)(POINT), msc.hessian(expected)(POINT), rtol=1e-9, atol=1e-11)
    points = np.stack([POINT, POINT + 0.1])
    assert_allclose(msc.vmap(found)(points), [expected(p) for p in points])


def test_a_loop_carries_a_matrix():
    def steps(a, u):
        for _ in range(40):
            a = a * 0.99
            u = u + 0.01 * (a @ u)
        return u.sum()

    assert_allclose(msc.grad(msc.jit(steps, strict=True), 1)(sp.csr_array(D), V), msc.grad(steps, 1)(D, V))


def laplacian(k):
    t = sp.diags([-1.0, 2.0, -1.0], [-1, 0, 1], shape=(k, k))
    return sp.kronsum(t, t).tocsr()


def test_direct_solvers():
    generator = np.random.default_rng(0)
    n = 400
    shuffled = sp.csr_matrix((np.ones(n), (np.arange(n), generator.permutation(n))))  # It needs pivoting.
    arrow = sp.bmat([[[[1.0]], np.ones((1, n - 1))], [np.ones((n - 1, 1)), 2 * sp.eye(n - 1)]])
    for a in (laplacian(20), shuffled @ laplacian(20), arrow, shuffled + 1j * laplacian(20), 2 * sp.eye(n)):
        b = generator.normal(size=(n, 2))
        assert_allclose(a @ linalg.spsolve(a, b), b, atol=1e-10)
        assert_allclose(a.T @ linalg.splu(a.tocsc()).solve(b[:, 0], "T"), b[:, 0], atol=1e-10)
    same(linalg.spsolve_triangular(sp.csr_matrix(np.tril(D)), V), np.linalg.solve(np.tril(D), V))
    same(linalg.inv(sp.csc_matrix(D)), np.linalg.inv(D))
    assert_allclose([linalg.norm(sp.csr_matrix(D), k) for k in (None, 1)], [np.linalg.norm(D, k) for k in (None, 1)])


def test_a_singular_matrix():
    with pytest.warns(linalg.MatrixRankWarning):
        assert np.isnan(linalg.spsolve(sp.csr_matrix(E), V)).all()
    with pytest.raises(RuntimeError, match="singular"):
        linalg.splu(sp.csc_matrix(E))


@pytest.mark.parametrize("method", [linalg.cg, linalg.gmres])
def test_iterative_solvers(method):
    a, b = laplacian(5), np.cos(np.arange(25.0))
    x, info = method(a, b, x0=np.ones(25), rtol=1e-12, M=sp.diags(1 / a.diagonal()))
    assert info == 0
    assert_allclose(a @ x, b, atol=1e-10)
    assert method(laplacian(20), np.ones(400), rtol=1e-12, maxiter=1)[1] == 1

    # The right side is 0, so the iteration takes no step, and only an implicit derivative is right.
    drift = sp.eye(25, k=1) * (0.3 if method is linalg.gmres else 0.0)

    def loss(solve):
        return msc.jit(lambda p: b @ solve(a + drift + sp.diags(p * p + p), p), strict=True)

    found = loss(lambda m, p: method(linalg.LinearOperator(m.shape, lambda v: m @ v), p, rtol=1e-13)[0])
    expected = loss(linalg.spsolve)
    for point in (np.zeros(25), b * b):
        assert_allclose(msc.grad(found)(point), msc.grad(expected)(point), atol=1e-10)
        assert_allclose(msc.hvp(found, point, b), msc.hvp(expected, point, b), atol=1e-9)


def test_random_matrices_are_scipys():
    a = sp.random(4, 5, 0.15, format="csr", rng=1)
    assert (a.indptr.tolist(), a.indices.tolist()) == ([0, 1, 2, 2, 3], [2, 2, 3])
    assert_allclose(a.data, [0.31183145, 0.94864945, 0.42332645], atol=1e-8)


@pytest.mark.parametrize("format", ["csr", "csc", "coo", "dia"])
def test_files(format, tmp_path):
    for a in (sp.csr_matrix(WIDE).asformat(format), sp.csr_array(WIDE).asformat(format)):
        sp.save_npz(tmp_path / "a.npz", a)
        loaded = sp.load_npz(tmp_path / "a.npz")
        assert type(loaded) is type(a)
        same(loaded, WIDE)
