"""What follows from a three-term recurrence."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy._creation import as_inexact


class Family:
    """P[k + 1] = (a x + b) P[k] - c P[k - 1], where `terms(k)` is (a, b, c). `mass` is the weight's integral."""

    def __init__(self, terms: Callable[[int], tuple[float, float, float]], mass: float) -> None:
        self._terms = terms
        self._mass = mass

    def vander(self, x: Any, deg: int) -> Any:
        x = as_inexact(np.atleast_1d(x))
        columns = [x * 0, x * 0 + 1]
        for k in range(deg):
            a, b, c = self._terms(k)
            columns.append((a * x + b) * columns[-1] - c * columns[-2])
        return np.stack(columns[1:], -1)

    def value(self, x: Any, c: Any) -> Any:
        c = np.atleast_1d(c)
        return np.tensordot(c, self.vander(x, len(c) - 1), (0, -1)).reshape(c.shape[1:] + np.shape(x))[()]

    def fit(self, x: Any, y: Any, deg: int) -> Any:
        basis = self.vander(x, deg)
        scales = np.linalg.norm(basis, axis=0)
        return (np.linalg.lstsq(basis / scales, y, None)[0].T / scales).T

    def gauss(self, deg: int) -> tuple[Any, Any]:
        """The nodes are the eigenvalues of Jacobi's matrix. Christoffel's sum keeps tiny weights accurate."""
        if deg < 1:
            raise ValueError("deg must be a positive integer")
        a, b, c = np.array([self._terms(k) for k in range(deg)], float).T
        centres, links = -b / a, np.sqrt(c[1:] / (a[1:] * a[:-1]))
        nodes = np.linalg.eigvalsh(np.diag(centres) + np.diag(links, -1))
        if not np.any(centres):
            nodes = (nodes - nodes[::-1]) / 2
        before, current, total = np.zeros(deg), np.ones(deg), np.ones(deg)
        for k in range(deg - 1):
            before, current = current, ((nodes - centres[k]) * current - links[k - 1] * before) / links[k]
            total = total + current * current
        return nodes, self._mass / total
