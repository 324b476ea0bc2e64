"""Programs that call numpy.linalg and scipy.linalg, against closed forms. testdata/suite/numpy has each function."""

import msc
import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose
from scipy.linalg import cho_factor, cho_solve, eigh, expm, solve_banded, sqrtm


def strict(f):
    return msc.jit(f, strict=True)


def pattern(*shape):
    return np.sin(0.37 * np.arange(np.prod(shape)) ** 2 + 1).reshape(shape)


def oscillator(damping):
    return np.array([[0.0, 1.0], [-1.0, -damping]])


def test_the_dtype_of_eigenvalues_follows_their_values_in_one_compilation():
    values = strict(np.linalg.eigvals)
    assert [values(oscillator(c)).dtype for c in (3.0, 1.0, 4.0)] == [np.float64, np.complex128, np.float64]
    mapped = strict(msc.vmap(lambda c: np.sort(np.linalg.eigvals(oscillator(c)))))
    assert mapped(np.array([3.0, 4.0])).dtype == np.float64
    assert_allclose(mapped(np.array([2.5, 0.0])), [[-2, -0.5], [-1j, 1j]])


@pytest.mark.parametrize("damping", [2.5, 1.2])
@pytest.mark.parametrize("solve", [lambda c: np.linalg.eigvals(oscillator(c)), lambda c: np.roots([1, c, 1])])
def test_derivatives_of_roots_that_are_real_or_complex(solve, damping):
    gap = np.emath.sqrt(damping**2 - 4) * np.array([-1, 1])
    slopes = strict(msc.jacobian(lambda c: np.sort(solve(c))))(damping)
    assert slopes.dtype == gap.dtype
    assert_allclose(slopes, (damping / gap - 1) / 2)
    assert_allclose(strict(msc.hessian(lambda c: np.sort(solve(c))))(damping), -2 / gap**3)


def test_reverse_mode_takes_eigenvalues_while_they_are_real():
    slopes = strict(msc.jacrev(lambda c: np.sort(np.linalg.eigvals(oscillator(c)))))
    assert_allclose(slopes(2.5), [-4 / 3, 1 / 3])
    with pytest.raises(TypeError, match="holomorphic"):
        slopes(1.2)


@pytest.mark.parametrize("damping", [2.5, 1.2])
def test_a_loop_over_an_eigensystem_of_either_dtype(damping):
    def position(c):
        values, vectors = np.linalg.eig(oscillator(c))
        state = np.zeros(2, values.dtype)
        state[0] = 1
        for _ in range(40):
            state = vectors @ (np.exp(values / 20) * np.linalg.solve(vectors, state))
        return state[0].real

    assert_allclose(strict(msc.hessian(position))(damping), msc.hessian(lambda c: expm(2 * oscillator(c))[0, 0])(damping))


def test_a_root_at_zero_moves_with_the_last_coefficient():
    slopes = strict(msc.jacobian(lambda p: np.sort(np.roots(p))))(np.array([1.0, -2.0, 0.0]))
    assert_allclose(slopes, [[0, 0, 0.5], [-2, -1, -0.5]], atol=1e-15)


def test_errors_are_raised_and_caught_in_compiled_code():
    def jitter(a):
        added = 1e-3
        while True:
            try:
                return added, np.linalg.cholesky(a + added * np.eye(2))[1, 1]
            except np.linalg.LinAlgError:
                added *= 10

    assert_allclose(strict(jitter)(np.diag([1.0, -0.75])), [1.0, 0.5])
    for transform in (strict, msc.grad, lambda f: lambda a: msc.vmap(f)(np.stack([np.eye(2), a]))):
        with pytest.raises(np.linalg.LinAlgError, match="Singular matrix"):
            transform(lambda a: np.linalg.inv(a).sum())(np.ones((2, 2)))


def test_a_matrix_of_which_one_triangle_is_filled():
    def ground(coupling):
        return np.linalg.eigvalsh(np.array([[1.0, 0.0], [coupling, -1.0]]))[0]

    assert_allclose(strict(msc.grad(ground))(0.75), -0.6)


def test_a_symmetric_argument_has_a_symmetric_gradient():
    a = np.array([[1.0, 0.75], [0.75, -1.0]])
    vector = np.linalg.eigh(a)[1][:, 0]
    assert_allclose(msc.grad(lambda a: np.linalg.eigvalsh(a)[0])(a), np.outer(vector, vector))


def test_bands_of_a_hermitian_matrix_where_it_is_diagonal():
    def energy(k):
        hopping = k[0] - 1j * k[1]
        return np.linalg.eigvalsh(np.array([[2, hopping, 0], [np.conj(hopping), -2, 0], [0, 0, 5]]))[0]

    assert_allclose(strict(msc.hessian(energy))(np.zeros(2)), -np.eye(2) / 2, atol=1e-14)


def test_a_function_of_a_hermitian_matrix_at_repeated_eigenvalues():
    change = np.array([[1, 2 + 1j], [2 - 1j, -3]])

    def root(t):
        values, vectors = np.linalg.eigh(4 * np.eye(2) + t * change)
        return (vectors * np.sqrt(values)) @ vectors.conj().T

    assert_allclose(strict(lambda t: msc.jvp(root, (t,), (1.0,))[1])(np.array(0.0)), change / 4)


def test_matrix_functions_of_every_order_at_repeated_eigenvalues():
    change = pattern(3, 3)
    for function, weight in ((sqrtm, -1 / 4), (expm, np.e), (scipy.linalg.logm, -1)):
        second = strict(msc.hessian(lambda t: function(np.eye(3) + t * change)))(0.0)  # noqa: B023
        assert_allclose(second, weight * change @ change, atol=1e-13)


def test_a_truncated_pseudo_inverse_follows_the_singular_vectors_that_it_keeps():
    def kept(angle):
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        return np.linalg.pinv(turn @ np.diag([2.0, 0.5]), rcond=0.5)[0, 0]

    derivative = kept
    for order in range(1, 4):
        derivative = msc.grad(derivative)
        assert_allclose(strict(derivative)(0.3), np.cos(0.3 + order * np.pi / 2) / 2)


def test_implicit_steps_of_the_heat_equation_at_several_sizes():
    def amplitude(rate, u):
        band = np.array([-rate, 1 + 2 * rate, -rate])[:, None] * np.ones(len(u))
        for _ in range(20):
            u = solve_banded((1, 1), band, u)
        return u.max()

    both = strict(lambda rate, u: (msc.grad(amplitude)(rate, u), msc.hessian(amplitude)(rate, u)))
    for n in (9, 21, 20001):
        decay = 4 * np.sin(np.pi / (2 * n + 2)) ** 2
        expected = [-20 * decay / (1 + 3 * decay) ** 21, 420 * decay**2 / (1 + 3 * decay) ** 22]
        assert_allclose(both(3.0, np.sin(np.pi * np.arange(1, n + 1) / (n + 1))), expected, rtol=1e-6, atol=1e-11)


@pytest.mark.parametrize("lower, upper", [(1, 2), (60, 3), (3, 60)])
def test_a_band_that_needs_pivoting(lower, upper):
    band, b = np.random.default_rng(0).standard_normal((lower + upper + 1, 70)), pattern(70, 2)
    band[upper] = 0

    def dense(band):
        a = sum(np.diag(band[upper - k, max(k, 0) : 70 + min(k, 0)], k) for k in range(-lower, upper + 1))
        return np.linalg.solve(a, b).sum()

    value, slopes = msc.value_and_grad(lambda band: solve_banded((lower, upper), band, b).sum())(band)
    assert_allclose(value, dense(band), rtol=1e-8)
    expected = msc.grad(dense)(band)
    assert_allclose(slopes, expected, atol=1e-8 * abs(expected).max())


@pytest.mark.parametrize("n", [0, 1, 5, 70])
@pytest.mark.parametrize("unit", [1, 1j])
def test_factors_of_small_and_large_matrices(n, unit):
    a, b = pattern(n, n) + unit * pattern(n, n).T ** 2, pattern(n, 2)
    gram = a @ a.conj().T + np.eye(n)
    for run in (lambda f: f, strict):
        assert_allclose(a @ run(lambda a: scipy.linalg.lu_solve(scipy.linalg.lu_factor(a), b))(a), b, atol=1e-9)
        assert_allclose(gram @ run(lambda a: cho_solve(cho_factor(a), b[:, 0]))(gram), b[:, 0], atol=1e-10)
        assert_allclose(np.linalg.matrix_power(run(sqrtm)(a), 2), a, atol=1e-11)
        x = run(lambda a: scipy.linalg.solve_sylvester(a, np.array([[20, 1], [-1, 30]]), b))(a)
        assert_allclose(a @ x + x @ [[20, 1], [-1, 30]], b, atol=1e-11)


def test_every_size_shares_one_compilation():
    def total(a):
        gram, b = a @ a.T + np.eye(len(a)), a[0]
        parts = [
            scipy.linalg.lu_solve(scipy.linalg.lu_factor(a), b), cho_solve(cho_factor(gram), b), expm(a), sqrtm(gram),
            eigh(gram, gram @ gram, eigvals_only=True), scipy.linalg.solve_toeplitz(gram[0], b), np.linalg.pinv(a[1:]),
            abs(np.linalg.eigvals(a)), np.linalg.svd(a + 1j, compute_uv=False), abs(np.fft.rfft(b)),
        ]  # fmt: skip
        return sum([part.sum() for part in parts])

    slope = strict(lambda a: msc.grad(total)(a))
    for n in (3, 4, 5):
        a, step = pattern(n, n), 1e-6 * pattern(n, n).T
        assert_allclose(np.sum(slope(a) * step), (total(a + step) - total(a - step)) / 2, rtol=1e-6)


def test_the_cost_of_an_optimal_regulator():
    def continuous(a):
        return scipy.linalg.solve_continuous_are([[a]], [[1]], [[1]], [[1]])[0, 0]

    assert_allclose(strict(msc.hessian(continuous))(0.75), 1.25**-3)
    with pytest.raises(np.linalg.LinAlgError, match="cannot be stabilized"):
        scipy.linalg.solve_continuous_are(np.eye(2), [[1], [0]], np.eye(2), [[1]])


def test_a_zero_pivot_is_a_warning_and_a_singular_matrix_has_no_logarithm():
    with pytest.warns(scipy.linalg.LinAlgWarning):
        strict(scipy.linalg.lu_factor)(np.ones((2, 2)))
    with pytest.raises(np.linalg.LinAlgError, match="no logarithm"):
        scipy.linalg.logm(np.ones((2, 2)))
