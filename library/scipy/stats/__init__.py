"""The common probability distributions. Each compiles, and has derivatives of every order by every parameter."""

from scipy.stats._continuous import (
    beta, cauchy, chi2, expon, f, gamma, genextreme, genpareto, gumbel_l, gumbel_r, halfcauchy, halfnorm, invgamma,
    laplace, logistic, lognorm, loguniform, norm, pareto, rayleigh, t, truncnorm, uniform, vonmises, weibull_min,
)  # fmt: skip
from scipy.stats._derived import chi, fisk, gennorm, gompertz, invgauss, lomax, maxwell, ncx2, skewnorm, triang
from scipy.stats._discrete import bernoulli, betabinom, binom, geom, hypergeom, nbinom, poisson, randint
from scipy.stats._multivariate import (
    dirichlet, entropy, invwishart, multinomial, multivariate_normal, multivariate_t, wishart,
)  # fmt: skip
from scipy.stats._samples import (
    gmean, hmean, iqr, kurtosis, linregress, median_abs_deviation, moment, pearsonr, rankdata, sem, skew, spearmanr,
    zscore,
)  # fmt: skip
