"""The assignment problem, by shortest augmenting paths."""

import math
from typing import Any

import numpy as np
from mindspore.common.tensor import Tensor


def _owners(costs: Any) -> Any:
    """The row that gets each column, or -1, for a matrix that is not tall. The extra column starts each path."""
    rows, columns = costs.shape
    row_prices, column_prices, owners = np.zeros(rows), np.zeros(columns + 1), np.full(columns + 1, -1)
    for row in range(rows):
        owners[columns] = row
        column, reached = columns, np.zeros(columns + 1, bool)
        distances, before = np.full(columns + 1, math.inf), np.zeros(columns + 1, int)
        while owners[column] >= 0:
            reached[column] = True
            through = np.append(costs[owners[column]], math.inf) - row_prices[owners[column]] - column_prices
            before[(through < distances) & ~reached] = column
            distances = np.where(reached, math.inf, np.minimum(through, distances))
            column = int(distances.argmin())
            shortest = distances[column]
            if not np.isfinite(shortest):
                raise ValueError("the cost matrix allows no assignment of finite cost")
            row_prices[owners[reached]] += shortest
            column_prices[reached] -= shortest
            distances -= shortest
        while column != columns:
            owners[column], column = owners[before[column]], before[column]
    return owners[:columns]


def linear_sum_assignment(cost_matrix: Tensor, maximize: bool, dimension_limit: Any = None) -> tuple[Tensor, Tensor]:
    """The chosen rows, in order, and their columns. Each has the shape (1, count)."""
    costs = np.array(cost_matrix, float)[:, : None if dimension_limit is None else int(dimension_limit)]
    is_tall = costs.shape[0] > costs.shape[1]
    owners = _owners((costs.T if is_tall else costs) * (-1 if maximize else 1))
    taken = np.flatnonzero(owners >= 0)
    rows, columns = (taken, owners[taken]) if is_tall else (owners[taken], taken)
    return Tensor(np.sort(rows)[None]), Tensor(columns[np.argsort(rows)][None])
