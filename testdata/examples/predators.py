"""Fits a predator-prey model to noisy counts, with standard errors. It is plain NumPy, with an adaptive solver."""

import numpy as np

import msc

YEARS, NOISE, TOLERANCE = 20, 0.05, 1e-5


def change(animals, rates):
    hares, lynxes = animals
    birth, predation, growth, death = rates
    return np.array([hares * (birth - predation * lynxes), lynxes * (growth * hares - death)])


def advance(animals, rates):
    """One year, in place, by Heun's method. The number of steps depends on the data."""
    left = step = 1.0
    while left > 0:
        step = min(step, left)
        first = change(animals, rates)
        second = change(animals + step * first, rates)
        if np.max(np.abs(second - first) / animals) * step / 2 > TOLERANCE:
            step /= 2
        else:
            animals += step * (first + second) / 2
            left -= step
            step *= 1.5


@msc.jit
def log_counts(log_rates):
    animals, counts = np.array([30.0, 4.0]), np.empty((YEARS, 2))
    for year in range(YEARS):
        advance(animals, np.exp(log_rates))
        counts[year] = animals
    return np.log(counts).ravel()


def misfit(log_rates, observed):
    return 0.5 * np.sum(((log_counts(log_rates) - observed) / NOISE) ** 2)


observed = log_counts(np.log([0.55, 0.028, 0.026, 0.84])) + np.random.default_rng(0).normal(0, NOISE, 2 * YEARS)

best = np.log([0.5, 0.025, 0.025, 0.9])
for _ in range(8):  # Gauss-Newton.
    best += np.linalg.lstsq(msc.jacobian(log_counts)(best), observed - log_counts(best), rcond=None)[0]
errors = np.sqrt(np.diag(np.linalg.inv(msc.hessian(misfit)(best, observed))))

pairs = zip(("birth", "predation", "growth", "death"), np.exp(best), errors, strict=True)
print(", ".join(f"{name} {rate:.2g} ({error:.0%})" for name, rate, error in pairs))
