"""Numerical methods as textbooks write them, compiled and differentiated twice."""

import itertools
import math

import mindspore as ms
import numpy as np
from differences import agrees, real
from mindspore import Tensor, ops

X = [0.3, -1.2, 0.8, 2.1, -0.4, 1.5]
GRID = np.sin(np.arange(16.0) ** 2).reshape(4, 4)


def positive_definite(a):
    return a @ a.T + ops.eye(a.shape[0], dtype=a.dtype)


@agrees(X)
def test_adaptive_simpson(x):
    def f(t):
        return ops.exp(x[0] * t) * ops.sin(x[3] * t + x[1])

    def refine(a, b, fa, fm, fb, whole, tolerance):
        m = (a + b) / 2
        fl, fr = f((a + m) / 2), f((m + b) / 2)
        left, right = (m - a) / 6 * (fa + 4 * fl + fm), (b - m) / 6 * (fm + 4 * fr + fb)
        if abs(left + right - whole) < 15 * tolerance:
            return left + right
        return refine(a, m, fa, fl, fm, left, tolerance / 2) + refine(m, b, fm, fr, fb, right, tolerance / 2)

    return refine(0.0, x[5], f(0.0), f(x[5] / 2), f(x[5]), 0.0, 1e-5)


@agrees(X)
def test_quadrature_with_a_worklist(x):
    def area(a, b):
        return (b - a) * (ops.cos(a * x[2]) + ops.cos(b * x[2])) / 2

    work, total = [(x[1], x[3], 0)], 0.0
    while len(work) > 0:
        a, b, depth = work.pop()
        m = (a + b) / 2
        if depth >= 8 or abs(area(a, m) + area(m, b) - area(a, b)) < 1e-3:
            total += area(a, b)
        else:
            work += [(a, m, depth + 1), (m, b, depth + 1)]
    return total


@agrees(GRID)
def test_conjugate_gradients(a):
    a, b = positive_definite(a), a[0]
    x, r = ops.zeros_like(b), b
    p = r
    for _ in itertools.count():
        alpha = (r @ r) / (p @ a @ p)
        x, new = x + alpha * p, r - alpha * (a @ p)
        if ops.norm(new) < 1e-3:
            return x
        p, r = new + (new @ new) / (r @ r) * p, new


@agrees(GRID)
def test_arnoldi(a):
    basis = [a[1] / ops.norm(a[1])]
    h = ops.zeros((5, 4), a.dtype)
    while len(basis) < 3 + int(a[0, 1] > 2):
        w, k = a @ basis[-1], len(basis) - 1
        for j, q in enumerate(basis):
            h[j, k] = q @ w
            w = w - h[j, k] * q
        h[k + 1, k] = ops.norm(w)
        if h[k + 1, k] < 1e-9:
            break
        basis.append(w / h[k + 1, k])
    return ops.stack(basis, axis=1) @ h[: len(basis), 0]


@agrees(GRID)
def test_elimination_with_pivoting(a):
    n, b = a.shape[0], a.sum(0)
    for k in range(n):
        pivot = k + a[k:, k].abs().argmax()
        if pivot != k:
            a[[k, pivot]] = a[[pivot, k]]
            b[k], b[pivot] = b[pivot] * 1, b[k] * 1
        for i in range(k + 1, n):
            factor = a[i, k] / a[k, k]
            a[i, k:] -= factor * a[k, k:]
            b[i] -= factor * b[k]
    x = ops.zeros_like(b)
    for i in reversed(range(n)):
        x[i] = (b[i] - (a[i, i + 1 :] * x[i + 1 :]).sum()) / a[i, i]
    return x


@agrees(GRID)
def test_jacobi_rotations(a):
    a = positive_definite(a)
    while (off := ops.triu(a, 1).abs()).max() > 1e-2:
        p, q = divmod(int(off.argmax()), 4)
        angle = 0.5 * ops.atan2(2 * a[p, q], a[q, q] - a[p, p])
        rotation = ops.eye(4, dtype=a.dtype)
        rotation[p, p] = rotation[q, q] = ops.cos(angle)
        rotation[p, q], rotation[q, p] = ops.sin(angle), -ops.sin(angle)
        a = rotation.T @ a @ rotation
    return a.diagonal()


@agrees(X)
def test_newton_with_a_jacobian(x):
    def residual(y):
        return y**3 + 2 * y + 0.3 * y.roll(1, 0) - x

    y = ops.zeros_like(x)
    for _ in range(50):
        if residual(y).abs().max() < 1e-6:
            break
        y = y - ops.inverse(ms.jacfwd(residual)(y)) @ residual(y)
    else:
        raise RuntimeError("no convergence")
    return y


@agrees(X)
def test_nelder_mead(x):
    def cost(p):
        return (p[0] - x[0]) ** 2 + 3 * (p[1] - x[2] * p[0]) ** 2

    simplex = [x[:2], x[2:4], x[4:]]
    while True:
        simplex.sort(key=cost)
        if cost(simplex[-1]) - cost(simplex[0]) < 0.05:
            return simplex[0]
        centre = sum(simplex[:-1]) / 2
        mirrored = 2 * centre - simplex[-1]
        simplex[-1] = mirrored if cost(mirrored) < cost(simplex[-2]) else (centre + simplex[-1]) / 2


@agrees(X)
def test_bouncing_ball(x):
    height, speed, t, impacts = x[5], x[0], 0.0, []
    while t < 2:
        dt = 0.05
        if height + speed * dt < 0:
            dt = -height / speed
            impacts.append({"time": t + dt, "speed": speed})
            height, speed = height * 0, -x[2] * speed
        else:
            height, speed = height + speed * dt, speed - 9.8 * dt
        t += dt
    return sum(each["time"] * each["speed"] for each in impacts)


@agrees(X)
def test_diffusion_with_a_stable_step(u):
    t = 0
    while t < 0.5:
        dt = min(0.1 / (1 + u.abs().max()), 0.51 - t)
        u[1:-1] += dt * (u[2:] - 2 * u[1:-1] + u[:-2]) * (1 + u[1:-1] ** 2)
        u[0], u[-1] = u[1], 0
        t += dt
    return u


@agrees(GRID)
def test_viterbi(scores):
    best, pointers = scores[0], []
    for t in range(1, 3 + int(scores[0, 1] > 0)):
        best, before = ops.max(best[:, None] + scores * scores, axis=0)
        best = best + scores[t]
        pointers.append(before)
    path = [best.argmax()]
    for before in pointers[::-1]:
        path.insert(0, before[path[0]])
    return best.max() + ops.gather(scores[1], ops.stack(path), 0).sum()


@agrees(GRID)
def test_shortest_paths(lengths):
    lengths = lengths.abs() + 0.1
    distance, done = ops.full((4,), math.inf, dtype=lengths.dtype), ops.zeros(4, ms.bool_)
    distance[0] = 0
    while not done.all():
        u = ops.where(done, math.inf, distance).argmin()
        done[u] = True
        for v in range(4):
            if not done[v] and distance[u] + lengths[u, v] < distance[v]:
                distance[v] = distance[u] + lengths[u, v]
    return distance


@agrees(GRID)
def test_k_means(grid):
    points = grid.reshape(8, 2)
    centres, labels = points[:2], None
    while True:
        nearest = ((points[:, None] - centres) ** 2).sum(-1).argmin(1)
        if labels is not None and (nearest == labels).all():
            return centres
        labels = nearest
        centres = ops.stack([points[labels == k].mean(0) for k in range(2)])


@agrees(X)
def test_de_boor_basis(x):
    knots = real([0, 0, 0, 1, 2, 3, 3, 3])

    def basis(i, degree, t):
        if degree == 0:
            return 1.0 if knots[i] <= t < knots[i + 1] else 0.0
        value = 0
        if knots[i + degree] > knots[i]:
            value += (t - knots[i]) / (knots[i + degree] - knots[i]) * basis(i, degree - 1, t)
        if knots[i + degree + 1] > knots[i + 1]:
            value += (knots[i + degree + 1] - t) / (knots[i + degree + 1] - knots[i + 1]) * basis(i + 1, degree - 1, t)
        return value

    return sum(x[i] * basis(i, 2, x[5]) for i in range(5))


@agrees(X)
def test_continued_fraction_in_lanes(x):
    def tangent(y):
        k, value, last = 1, y, y * 0
        while abs(value - last) > 1e-6:
            k, last, tail = k + 1, value, y * 0
            for j in range(k, 1, -1):
                tail = y * y / (2 * j - 1 - tail)
            value = y / (1 - tail)
        return value

    return ms.vmap(tangent)(x * 0.5)


class Sphere:
    def __init__(self, centre, radius):
        self.centre, self.radius = centre, radius

    def hit(self, origin, direction):
        offset = origin - self.centre
        b = offset @ direction
        room = b * b - offset @ offset + self.radius**2
        if room < 0 or -b - ops.sqrt(room) < 1e-6:
            return None
        return -b - ops.sqrt(room)

    def normal(self, point):
        return (point - self.centre) / self.radius


class Floor:
    def hit(self, origin, direction):
        return (-2 - origin[1]) / direction[1] if direction[1] < -1e-6 else None

    def normal(self, point):
        return real([0, 1])


@agrees(X)
def test_ray_tracing(x):
    scene = [Sphere(x[2:4], 1.0), Sphere(x[:2] * 2 + real([2, 2]), x[2]), Floor()]

    def trace(origin, direction, energy):
        nearest, shape = math.inf, None
        for each in scene:
            distance = each.hit(origin, direction)
            if distance is not None and distance < nearest:
                nearest, shape = distance, each
        if shape is None or energy < 0.1:
            return direction * energy
        point = origin + nearest * direction
        normal = shape.normal(point)
        return point * energy + trace(point, direction - 2 * (direction @ normal) * normal, energy * 0.6)

    return trace(real([0, 0]), x[4:] / ops.norm(x[4:]) * real([-1, 1]), 1.0)


@agrees(X)
def test_a_tree_in_arrays(x):
    left, right = Tensor([1, 3, -1, -1, 5, -1]), Tensor([2, 4, -1, -1, -1, -1])

    def fold(node):
        if node < 0:
            return 1
        return ops.tanh(x[node] * fold(left[node]) + fold(right[node]))

    return fold(x.argmin() - 1)


@agrees(GRID)
def test_beam_search(logits):
    beams, scores = Tensor([[0], [1]]), logits[0, :2]
    while beams.shape[1] < 6 and scores.max() > -2.5:
        scores, flat = ops.topk((scores[:, None] + ops.log_softmax(logits[beams[:, -1]], -1)).flatten(), 2)
        beams = ops.cat((beams[flat // 4], (flat % 4).astype(ms.int64)[:, None]), 1)
    return scores * beams.shape[1]


@agrees(X)
def test_romberg_rows(x):
    def f(t):
        return ops.cos(x[3] * t) * x[0]

    previous, n = [(f(0.0) + f(1.0)) / 2], 1
    while True:
        row = [previous[0] / 2 + sum(f((k + 0.5) / n) for k in range(n)) / (2 * n)]
        for j, above in enumerate(previous, 1):
            row.append(row[-1] + (row[-1] - above) / (4**j - 1))
        if abs(row[-1] - previous[-1]) < 1e-6:
            return row[-1]
        previous, n = row, n * 2
