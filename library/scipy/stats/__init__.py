"""The common probability distributions. Each compiles, and has derivatives of every order by every parameter."""

from scipy.stats._continuous import (
    beta, cauchy, chi2, expon, f, gamma, genextreme, genpareto, gumbel_l, gumbel_r, halfcauchy, halfnorm, invgamma,
    laplace, logistic, lognorm, loguniform, norm, pareto, rayleigh, t, truncnorm, uniform, vonmises, weibull_min,
)  # fmt: skip
from scipy.stats._discrete import bernoulli, betabinom, binom, geom, nbinom, poisson
from scipy.stats._multivariate import dirichlet, entropy, multinomial, multivariate_normal
