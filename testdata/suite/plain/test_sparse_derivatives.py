"""`sparse=True`: the values against the dense derivative, and the pattern against its closed form."""

import warnings

import _msc
import msc
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.sparse.linalg import spsolve

N = 12
X = np.cos(np.arange(N) * 1.7) + 0.1
ROW, COLUMN = np.indices((N, N))
DIAGONAL, TRIDIAGONAL, LOWER = ROW == COLUMN, abs(ROW - COLUMN) <= 1, ROW >= COLUMN


def pattern_of(matrix):
    assert matrix.format == "csr" and matrix.has_canonical_format
    return sp.csr_array((np.ones(matrix.nnz), matrix.indices, matrix.indptr), shape=matrix.shape).toarray() > 0


def check(derivative, fun, pattern, *args):
    found = msc.jit(derivative(fun, sparse=True), strict=True)(*args)
    np.testing.assert_allclose(found.toarray(), derivative(fun)(*args).reshape(found.shape), rtol=1e-11, atol=1e-13)
    if pattern is not None:
        np.testing.assert_array_equal(pattern_of(found), pattern)


def by_slices(u):
    r = np.exp(u) - 2 * u
    r[1:] += u[:-1] ** 2
    r[:-1] += np.sin(u[1:])
    return r


def by_elements(u):
    r = np.zeros_like(u)
    for i in range(len(u)):
        left = u[i - 1] if i > 0 else 0.0
        right = u[i + 1] if i < len(u) - 1 else 0.0
        r[i] = (1 + left) * u[i] + right**2
    return r


def upwind(u):
    r = u.copy()
    for i in range(1, len(u) - 1):
        if u[i] > 0:
            r[i] = u[i] * (u[i] - u[i - 1])
        else:
            r[i] = u[i] * (u[i + 1] - u[i])
    return r


def by_a_list(u):
    padded = np.concatenate([[1.0], u, [1.0]])
    return np.array([padded[i] * padded[i + 1] * padded[i + 2] for i in range(len(u))])


def roots(a):
    x = a * a + 1
    while np.abs(x * x - a * a - 1).max() > 1e-13:
        x = (x + (a * a + 1) / x) / 2
    return x


def assembled(u):
    stiffness = np.zeros((len(u), len(u)))
    for e in range(len(u) - 1):
        stiffness[e : e + 2, e : e + 2] += (1 + u[e] * u[e + 1]) * np.array([[1.0, -1.0], [-1.0, 1.0]])
    return stiffness @ u


BAND = np.where(TRIDIAGONAL, 1.0 + ROW, 0.0)
SPARSE_BAND = sp.csr_matrix(BAND)
EDGES = np.stack([np.arange(N - 1), np.arange(1, N)], 1)


def by_edges(u):
    r = np.zeros(len(u))
    flux = np.sin(u[EDGES[:, 0]] - u[EDGES[:, 1]])
    np.add.at(r, EDGES[:, 0], flux)
    np.add.at(r, EDGES[:, 1], -flux)
    return r


def chain_energy(u):
    return np.sum((u[1:] - u[:-1]) ** 4)


CASES = {
    "slices": (by_slices, TRIDIAGONAL),
    "elements": (by_elements, TRIDIAGONAL),
    "branches": (upwind, np.where((ROW == 0) | (ROW == N - 1), DIAGONAL, TRIDIAGONAL)),
    "list": (by_a_list, TRIDIAGONAL),
    "while": (roots, DIAGONAL),
    "assembled": (assembled, TRIDIAGONAL),
    "edges": (by_edges, TRIDIAGONAL),
    "dense band": (lambda u: BAND @ np.tanh(u), TRIDIAGONAL),
    "band on the right": (lambda u: np.tanh(u) @ (2 * BAND - np.eye(N)), TRIDIAGONAL),
    "sparse band": (lambda u: SPARSE_BAND @ u**2, TRIDIAGONAL),
    "built band": (lambda u: sp.diags([u[1:], 1 + u, u[:-1]], [-1, 0, 1], format="csr") @ u, TRIDIAGONAL),
    "coupling": (lambda u: (BAND * np.sin(u[None, :] - u[:, None])).sum(1), TRIDIAGONAL),
    "mask": (lambda u: np.where(BAND > 0, np.outer(u, u), 0).sum(0), TRIDIAGONAL),
    "convolve": (lambda u: np.convolve(u * u, [1.0, -2.0, 1.0], "same"), TRIDIAGONAL),
    "roll": (lambda u: np.roll(u, 1) * u, DIAGONAL | ((ROW - COLUMN) % N == 1)),
    "cumsum": (lambda u: np.cumsum(u * u), LOWER),
    "cumprod": (np.cumprod, LOWER),
    "where": (lambda u: np.where(u > 0, u, np.maximum(u[::-1], 0)), DIAGONAL | DIAGONAL[::-1]),
    "blocks": (lambda u: u.reshape(4, 3) / np.linalg.norm(u.reshape(4, 3), axis=1)[:, None], ROW // 3 == COLUMN // 3),
    "solves": (lambda u: np.linalg.det(u.reshape(3, 2, 2)), np.arange(3)[:, None] == np.arange(N) // 4),
    "arrow": (lambda u: np.append(np.sum(u * u), u[0] * u[1:]), DIAGONAL | (ROW == 0) | (COLUMN == 0)),
    "gradient": (msc.grad(chain_energy), TRIDIAGONAL),
    "vmap": (msc.vmap(np.sin), DIAGONAL),
    "stopped": (lambda u: u * msc.stop_gradient(u[::-1]), DIAGONAL),
    "constant": (lambda u: np.floor(u), np.zeros((N, N), bool)),
    "mean": (lambda u: u - u.mean(), np.ones((N, N), bool)),
}


@pytest.mark.parametrize("name", CASES)
def test_a_pattern_holds_at_every_point(name):
    for point in (np.zeros(N) if name != "blocks" else np.ones(N), X, -X):
        check(msc.jacobian, *CASES[name], point)


@pytest.mark.parametrize("name", ["slices", "branches", "edges", "arrow"])
@pytest.mark.parametrize("derivative", [msc.jacfwd, msc.jacrev])
def test_either_mode(derivative, name):
    check(derivative, *CASES[name], X)


def diffuse(u, steps):
    for _ in range(steps):
        u = u + 0.01 * by_slices(u)
    return u


def diffuse_until(u, least):
    while u.sum() < least:
        u = 0.3 + u + 0.01 * by_slices(u)
    return u


def test_a_later_call_runs_more_trips():
    for steps in (1, 2, 5, 0, 1):
        check(msc.jacobian, diffuse, abs(ROW - COLUMN) <= steps, X, steps)
    for least in (-9.0, 3.0, 20.0):
        check(msc.jacobian, diffuse_until, None, X, least)
        check(msc.jacobian, diffuse_until, None, np.cos(np.arange(40.0)), least)


def test_a_later_call_has_other_indices():
    indices = np.arange(N)
    jacobian = msc.jit(msc.jacobian(lambda u: u[indices] ** 2, sparse=True), strict=True)
    jacobian(X)
    compiled = _msc.compilations()
    for shift in range(60):
        indices[:] = (np.arange(N) * 5 + shift) % N
        found = jacobian(X)
        np.testing.assert_array_equal(found.indices, indices)
        np.testing.assert_allclose(found.data, 2 * X[indices])
    assert _msc.compilations() == compiled


def test_a_later_call_has_another_matrix():
    for matrix in (np.eye(N), BAND, 3 * BAND, LOWER * 1.0):
        check(msc.jacobian, lambda u, a: a @ (u * u), matrix != 0, X, matrix)


def test_a_coefficient_of_zero_keeps_its_entries():
    for c in (np.zeros(()), np.zeros(N - 1), 2.0):
        check(msc.jacobian, lambda u, c: c * u[1:] + u[:-1], (DIAGONAL | (COLUMN == ROW + 1))[:-1], X, c)


def test_other_sizes():
    for n in (5, 9, 30, 1, 0):
        check(msc.jacobian, by_slices, abs(np.arange(n) - np.arange(n)[:, None]) <= 1, np.linspace(0, 1, n))


def stop_early(u):
    r = np.zeros(len(u))
    for i in range(1, len(u)):
        if u[i] < -0.8:
            break
        r[i] = u[i] * u[i - 1]
    return r


def pairwise(u, i):
    return u[i] if i == 0 or u[i] > 0.9 else u[i] * pairwise(u, i - 1)


@pytest.mark.parametrize(
    "fun",
    [np.sort, lambda u: u[u > 0] ** 2, lambda u: u * u[np.argmax(u)], stop_early, lambda u: pairwise(u, len(u) - 1)],
)
def test_positions_that_depend_on_the_point(fun):
    for point in (X, -X, X[::-1].copy(), np.arange(N) * 0.05):
        found = msc.jit(msc.jacobian(fun, sparse=True), strict=True)(point)
        np.testing.assert_allclose(found.toarray(), msc.jacrev(fun)(point).reshape(found.shape))
        assert found.nnz <= 2 * N


def hinges(u):
    energy = 0.0
    for i in range(len(u) - 1):
        if u[i] > u[i + 1]:
            energy += (u[i] - u[i + 1]) ** 3
    return energy


@pytest.mark.parametrize(
    ("fun", "pattern"),
    [
        (chain_energy, TRIDIAGONAL),
        (hinges, TRIDIAGONAL),
        (lambda u: u @ BAND @ u + u.sum(), TRIDIAGONAL),
        (lambda u: u @ (SPARSE_BAND @ u), TRIDIAGONAL),
        (lambda u: np.sum(np.cos(u[EDGES[:, 0]] - u[EDGES[:, 1]])), TRIDIAGONAL),
        (lambda u: np.sum(u[1:] * u[:-1]), TRIDIAGONAL & ~DIAGONAL),
        (lambda u: np.sum(np.exp(u[0] * u)), DIAGONAL | (ROW == 0) | (COLUMN == 0)),
        (lambda u: roots(u).sum(), DIAGONAL),
        (lambda u: np.log(np.exp(u).sum()), np.ones((N, N), bool)),
        (lambda u: 3 * u.sum(), np.zeros((N, N), bool)),
        (lambda u: np.sum(by_slices(u) ** 2), abs(ROW - COLUMN) <= 2),
        (lambda u: u[:2] * u[2:4], None),
    ],
)
def test_hessians(fun, pattern):
    for point in (np.zeros(N), X, -X):
        check(msc.hessian, fun, pattern, point)


def test_effects_happen_once(capsys):
    calls = np.zeros(1)

    def energy(u):
        calls[0] += 1
        print("called")
        return chain_energy(u)

    msc.hessian(energy, sparse=True)(X)
    assert calls[0] == 1 and capsys.readouterr().out == "called\n"


def test_trees_give_blocks():
    def fun(p, scale):
        return {"a": p["x"] * scale, "b": p["x"][:2] * p["y"]}, "note"

    args = {"x": X, "y": np.ones(2)}, 2.0
    (found, note), (dense, _) = [msc.jacobian(fun, (0, 1), True, sparse=sparse)(*args) for sparse in (True, False)]
    assert note == "note" and found["a"][0]["x"].nnz == N and found["a"][0]["y"].nnz == 0
    for block, expected in zip(msc.tree_leaves(found), msc.tree_leaves(dense)):
        np.testing.assert_allclose(block.toarray(), np.reshape(expected, block.shape))


def test_custom_rules_decide_the_pattern():
    @msc.custom_jvp
    def rounded(u):
        return np.round(u)

    rounded.defjvp(lambda primals, tangents: (rounded(*primals), tangents[0][::-1]))
    check(msc.jacobian, rounded, DIAGONAL[::-1], X)

    @msc.custom_vjp
    def square(u):
        return u * u

    square.defvjp(lambda u: (u * u, u), lambda u, g: (2 * u * g,))
    check(msc.jacobian, lambda u: by_slices(square(u)), TRIDIAGONAL, X)
    check(msc.hessian, lambda u: chain_energy(square(u)), TRIDIAGONAL, X)


def test_a_rule_may_make_a_hessian_asymmetric():
    @msc.custom_jvp
    def work(u):
        return u.sum()

    work.defjvp(lambda primals, tangents: (work(*primals), (primals[0] ** 2).sum() * tangents[0][0]))
    check(msc.hessian, work, None, X)


def bratu(u, rate, matrix):
    return matrix @ u + rate * np.exp(u)


@pytest.mark.parametrize("form", [np.asarray, sp.csr_matrix])
def test_a_newton_loop_compiles_and_has_derivatives(form):
    laplacian = (TRIDIAGONAL - 3.0 * DIAGONAL) * (N + 1) ** 2
    matrix = form(laplacian)

    @msc.jit(strict=True)
    def solution(rate):
        u = np.zeros(N)
        while np.abs(bratu(u, rate, matrix)).max() > 1e-11:
            u -= spsolve(msc.jacobian(bratu, sparse=True)(u, rate, matrix), bratu(u, rate, matrix))
        return u

    u = solution(1.5)
    assert np.abs(bratu(u, 1.5, laplacian)).max() < 1e-11
    slope = -np.linalg.solve(laplacian + np.diag(1.5 * np.exp(u)), np.exp(u))
    np.testing.assert_allclose(msc.grad(lambda rate: solution(rate).sum())(1.5), slope.sum(), rtol=1e-8)


def test_a_differentiated_matrix_keeps_the_entries_that_are_zero():
    def total(a):
        return (msc.jacobian(lambda u: a @ (u * u), sparse=True)(X) @ np.ones(N)).sum()

    np.testing.assert_allclose(msc.grad(total)(BAND), np.broadcast_to(2 * X, (N, N)))


@pytest.mark.parametrize("fun", [by_slices, by_edges])
def test_under_vmap_and_grad(fun):
    points = np.stack([X, -X, 2 * X])
    for transform in (lambda g: msc.vmap(g), lambda g: msc.grad(lambda u: np.sum(g(u[0]) ** 2))):
        found, expected = [
            msc.jit(transform(lambda u, sparse=sparse: msc.jacobian(fun, sparse=sparse)(u) @ u), strict=True)(points)
            for sparse in (True, False)
        ]
        np.testing.assert_allclose(found, expected, atol=1e-12)


def test_a_function_that_runs_uncompiled():
    def fun(u):
        return by_slices(u) * {0: 2.0}.get(int(u[0]), 2.0)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", msc.CompileWarning)
        found = [msc.jacobian(fun, sparse=True)(point) for point in (np.zeros(N), X)]
    assert all(np.array_equal(pattern_of(each), TRIDIAGONAL) for each in found)
    np.testing.assert_allclose(found[1].toarray(), 2 * msc.jacobian(by_slices)(X))


def test_errors_are_the_functions_own():
    def checked(u):
        if u[0] < 0:
            raise ValueError("negative")
        return u * u

    check(msc.jacobian, checked, DIAGONAL, X)
    with pytest.raises(ValueError, match="negative"):
        msc.jacobian(checked, sparse=True)(-X)
    with pytest.raises(IndexError):
        msc.jacobian(lambda u, indices: u[indices], sparse=True)(X, np.array([0, N]))


@pytest.mark.parametrize("fun", [by_slices, upwind, CASES["arrow"][0]])
def test_a_dense_matrix_of_this_size_would_not_fit(fun):
    x = np.cos(np.arange(100_000.0))
    found = msc.jacobian(fun, sparse=True)(x)
    assert found.nnz <= 3 * len(x)
    np.testing.assert_allclose(found @ x[::-1], msc.jvp(fun, (x,), (x[::-1],))[1], atol=1e-9)


def test_a_call_that_mispredicts_after_planning_is_run_again():
    @msc.jit
    def fun(u, count):
        total, big = msc.jacobian(by_edges, sparse=True)(u).nnz, 1
        for _ in range(count):
            big *= total
        return big

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", msc.CompileWarning)
        assert fun(X, 30) == (3 * N - 2) ** 30
