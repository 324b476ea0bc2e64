"""A matrix function that is smooth at a singular matrix, or at repeated values, has derivatives there."""

import itertools

import mindspore as ms
import numpy as np
import pytest
from mindspore import Tensor, ops
from mindspore.scipy import linalg

ROTATION = np.linalg.qr(np.array([[2.0, -1, 0.5], [1.5, 3, -0.5], [0.25, 1, 4]]))[0]


def pattern(shape, phase=0.0):
    return np.sin(np.arange(np.prod(shape)) ** 2 * 0.37 + phase).reshape(shape)


def along(fn, direction):
    return lambda x: (ms.grad(fn)(x) * Tensor(direction)).sum()


def differences(fn, point, step=1e-6):
    slopes = np.zeros(point.shape)
    for place in np.ndindex(point.shape):
        change = np.zeros(point.shape)
        change[place] = step
        slopes[place] = (float(fn(Tensor(point + change))) - float(fn(Tensor(point - change)))) / (2 * step)
    return slopes


def leibniz(a):
    total = 0
    for order in itertools.permutations(range(len(a))):
        term = (-1) ** sum(i > j for i, j in itertools.combinations(order, 2))
        for row, column in enumerate(order):
            term = term * a[row, column]
        total = total + term
    return total


@pytest.mark.parametrize("order", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("rank", [0, 1, 2, 3, 4])
def test_determinant_at_every_rank(rank, order):
    point = Tensor(pattern((4, 4))[:, :rank] @ pattern((4, 4), 1)[:rank])
    ours, theirs = ops.det, leibniz
    for k in range(1, order):
        ours, theirs = along(ours, pattern((4, 4), k + 1)), along(theirs, pattern((4, 4), k + 1))
    np.testing.assert_allclose(ms.grad(ours)(point).asnumpy(), ms.grad(theirs)(point).asnumpy(), atol=1e-11)


@pytest.mark.parametrize("point", [np.zeros((3, 3)), np.float64([[0, 1, 2], [0, 3, 1], [0, 2, 5]]), np.ones((3, 3))])
def test_complex_determinant_at_a_singular_matrix(point):
    def second(det):
        return ms.grad(along(lambda a: ops.real(det(a * (1 + 2j))), pattern((3, 3))))(Tensor(point)).asnumpy()

    np.testing.assert_allclose(second(ops.det), second(leibniz), atol=1e-11)


def polar(a):
    _, u, v = ops.svd(a)
    return (u @ v.T * Tensor(pattern(a.shape, 1))).sum()


def numpy_polar(a):
    u, _, vh = np.linalg.svd(np.array(a), full_matrices=False)
    return Tensor(np.sum(u @ vh * pattern(a.shape, 1)))


@pytest.mark.parametrize("fn", [polar, numpy_polar])
@pytest.mark.parametrize("point", [np.eye(2), 3 * ROTATION, ROTATION * [2, 2, 1], ROTATION[:, :2], ROTATION[:2]])
def test_nearest_rotation(fn, point):
    np.testing.assert_allclose(ms.grad(fn)(Tensor(point)).asnumpy(), differences(fn, point), atol=1e-7)


def test_nearest_rotation_in_float32_and_forward_mode():
    expected = differences(polar, ROTATION)
    np.testing.assert_allclose(ms.grad(polar)(Tensor(ROTATION, ms.float32)).asnumpy(), expected, atol=1e-5)
    np.testing.assert_allclose(ms.jvp(polar, Tensor(ROTATION), Tensor(np.tri(3)))[1].item(), np.tril(expected).sum(), 1e-6)


def test_projection_on_a_repeated_eigenvalue():
    def projector(a):
        vectors = linalg.eigh(a + a.T)[1][:, :2]
        return (vectors @ vectors.T * Tensor(pattern((3, 3)))).sum()

    point = ROTATION * [1, 1, 4] @ ROTATION.T
    np.testing.assert_allclose(ms.grad(projector)(Tensor(point)).asnumpy(), differences(projector, point), atol=1e-7)


def test_the_values_alone_have_a_derivative():
    gradient = ms.grad(lambda a: ops.log(linalg.eigh(a)[0]).sum())(Tensor(2 * np.eye(3)))
    np.testing.assert_allclose(gradient.asnumpy(), np.eye(3) / 2)


def square_root(a):
    values, vectors = linalg.eigh(a @ a.mT)
    return (vectors * ops.sqrt(values)[..., None, :] @ vectors.mT * Tensor(pattern(a.shape))).sum()


def numpy_logarithm(a):
    values, vectors = np.linalg.eigh(np.array(a + a.T + 8 * ops.eye(3, dtype=a.dtype)))
    return Tensor((vectors @ np.diag(np.log(values)) @ vectors.T)[1, 0])


def squashed(a):
    values, u, v = ops.svd(a)
    return ops.sin(u * ops.tanh(values) @ v.T * a[0, 0] + a).sum()


def controlled(a):
    values, vectors = linalg.eigh(a + a.T - 2 * ops.eye(3, dtype=a.dtype))
    total = (vectors * values @ vectors.T * Tensor(pattern((3, 3)))).sum() + 7
    while abs(total) < 40:
        total = total * (2 + a[0, 1] ** 2)
    return total if total > 0 else total**2 / 100


@pytest.mark.parametrize("fn", [square_root, numpy_logarithm, squashed, controlled])
@pytest.mark.parametrize("point", [np.eye(3), 2 * ROTATION, ROTATION * [1, 1, 3], pattern((3, 3), 1)])
def test_a_function_of_repeated_values_and_their_vectors(fn, point):
    value, gradient = ms.value_and_grad(fn)(Tensor(point))
    assert value.item() == pytest.approx(fn(Tensor(point)).item())
    np.testing.assert_allclose(gradient.asnumpy(), differences(fn, point), atol=1e-7)
    slope = ms.jvp(fn, Tensor(point), Tensor(pattern((3, 3), 2)))[1].item()
    assert slope == pytest.approx((gradient.asnumpy() * pattern((3, 3), 2)).sum())


@pytest.mark.parametrize("point", [np.zeros((3, 3)), np.zeros((4, 2)), np.eye(4, 3) * [1, 0, 0], np.ones((2, 3))])
def test_singular_values_of_zero(point):
    np.testing.assert_allclose(ms.grad(squashed)(Tensor(point)).asnumpy(), differences(squashed, point), atol=1e-7)


def test_a_null_vector_for_each_number_of_rows():
    def measure(a):
        return ops.svd(a)[2][0, -1] ** 2

    for rows in (4, 5, 6):
        point = pattern((rows, 2), 1) @ pattern((2, 3), 2)
        np.testing.assert_allclose(ms.grad(measure)(Tensor(point)).asnumpy(), differences(measure, point), atol=1e-6)


def test_ties_in_a_batch_of_float32():
    point = np.stack([np.eye(3), ROTATION, pattern((3, 3), 1)])
    gradient = ms.grad(square_root)(Tensor(point, ms.float32))
    np.testing.assert_allclose(gradient.asnumpy(), differences(square_root, point), atol=1e-4)


@pytest.mark.parametrize("point", [np.eye(3), ROTATION])
def test_a_second_derivative_at_a_tie_is_not_a_number(point):
    assert not np.isfinite(ms.grad(along(polar, pattern((3, 3))))(Tensor(point)).asnumpy()).all()


@pytest.mark.parametrize("point", [np.eye(3), ROTATION[:, :2], ROTATION[:2]])
def test_least_squares_at_repeated_singular_values(point):
    def fit(a):
        solution = np.linalg.lstsq(np.array(a), pattern((len(a),)), None)[0]
        return Tensor(solution.sum() + np.linalg.pinv(np.array(a))[1, 0])

    np.testing.assert_allclose(ms.grad(fit)(Tensor(point)).asnumpy(), differences(fit, point), atol=1e-7)


def test_general_eigensystem():
    def measure(a):
        values, vectors = ops.eig(a)
        mixed = vectors * values**2 * Tensor(pattern((3, 3)) + 1j * pattern((3, 3), 1))
        return ops.real(mixed).sum()

    point = np.array([[1.0, -2, 0.5], [1.5, 0.5, -0.5], [0.25, 1, 4]])
    np.testing.assert_allclose(ms.grad(measure)(Tensor(point)).asnumpy(), differences(measure, point), atol=1e-6)
    second = along(measure, pattern((3, 3), 2))
    np.testing.assert_allclose(ms.grad(second)(Tensor(point)).asnumpy(), differences(second, point), atol=1e-6)


def test_roots_of_a_polynomial():
    largest = ms.grad(lambda p: Tensor(np.roots(np.array(p)).real.max()))(Tensor(np.float64([1, 0, -4])))
    np.testing.assert_allclose(largest.asnumpy(), [-1, -0.5, -0.25])


@pytest.mark.parametrize("order", [None, 1, -2, "fro"])
def test_the_condition_number_of_zeros_is_infinite(order):
    assert np.linalg.cond(np.zeros((3, 3)), order) == np.inf
    assert ops.cond(ops.zeros((3, 3)), order) == np.inf


def test_a_hermitian_matrix_is_read_from_its_lower_triangle():
    a = np.array([[1.0, 5.0], [1.0, 1.0]])
    assert (np.linalg.matrix_rank(a), np.linalg.matrix_rank(a, hermitian=True)) == (2, 1)
    np.testing.assert_allclose(np.linalg.pinv(a, hermitian=True), np.full((2, 2), 0.25))


@pytest.mark.parametrize("values", [ops.eigvals, lambda a: linalg.eigh(a)[0]])
def test_values_that_differ_only_by_rounding_are_tied(values):
    second = ms.grad(along(lambda a: ops.real(ops.exp(values(a))).sum(), pattern((3, 3))))(Tensor(np.ones((3, 3))))
    assert not np.isfinite(second.asnumpy()).all()
