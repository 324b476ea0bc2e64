import numpy as np
from scipy import stats

INF, NAN = np.inf, np.nan
INPUTS = {
    "p": lambda: np.array([0.04, 0.3, 0.55, 0.93]),
    "b": lambda: np.array([0.6, 1.4, 3.5, 6.0]),
    "r": lambda: np.array([0.7, 1.7, 7.5, 13.0]),
    "y": lambda: np.array([2.3, -0.9, 0.3, 1.2]),
    "counts": lambda: np.array([0, 1, 4, 9]),
    "edges": lambda: np.array([-INF, -1.0, 0.0, 0.5, 1.0, 5.0, 6.0, NAN]),
    "ends": lambda: np.array([-1.0, 0.0, 1.0, 2.0, NAN]),
}
HELD = "edges ends"
COVERS = {"stats.": stats}


def shared(d, x, q):
    return d.cdf(x), d.sf(x), d.logcdf(x), d.logsf(x), d.ppf(q), d.isf(q), d.mean(), d.var(), d.entropy()


def continuous(d, x, q):
    return d.pdf(x), d.logpdf(x), shared(d, x, q)


def inverted(d, x, q):
    return d.pdf(x), d.logpdf(x), d.cdf(x), d.logsf(x), d.ppf(q), d.isf(q), d.mean(), d.var()


def discrete(d, k, q):
    return d.pmf(k), d.logpmf(k), shared(d, k, q)


def limits(d, ends):
    return d.logpdf(ends), d.cdf(ends), d.sf([-INF, INF]), d.ppf(ends), d.isf(ends), d.support()


def steps(d, edges):
    return d.pmf(edges), d.cdf(edges), d.logsf(edges), d.ppf(edges), d.isf(edges)


def draws(generator, *distributions):
    return [d.rvs(size=2, random_state=generator) for d in distributions]


CASES = [
    lambda p, y: continuous(stats.norm(loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.lognorm(b / 4, loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.expon(loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.uniform(loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.gamma(b, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.invgamma(b, loc=-p, scale=2 + p), y, p),
    lambda b, r, p, y: continuous(stats.beta(b, r, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.t(b, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.chi2(b, loc=-p, scale=2 + p), y, p),
    lambda b, r, p, y: continuous(stats.f(b, r, loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.cauchy(loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.halfcauchy(loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.laplace(loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.logistic(loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.weibull_min(b / 2, loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.rayleigh(loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.pareto(b, loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.gumbel_r(loc=-p, scale=2 + p), y, p),
    lambda p, y: continuous(stats.halfnorm(loc=-p, scale=2 + p), y, p),
    lambda b, r, p, y: continuous(stats.truncnorm(-b, r / 4, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.vonmises(b, loc=-p, scale=2 + p), y, p),
    lambda r, p, counts: discrete(stats.poisson(r), counts, p),
    lambda p, counts: discrete(stats.binom(counts + 1, p), counts, p),
    lambda p, counts: discrete(stats.bernoulli(p), counts, p),
    lambda b, p, counts: discrete(stats.nbinom(b, (1 + p) / 2), counts, p),
    lambda p, counts: discrete(stats.geom(p), counts, p),
    lambda p, counts, b: discrete(stats.betabinom(counts + 2, b, 2 * p), counts, p),
    lambda p, y: continuous(stats.gumbel_l(-p, 2 + p), y, p),
    lambda p, y, r: continuous(stats.loguniform(p, r + 1), y, p),
    lambda p, y: (continuous(stats.genpareto(p - 0.32), y, p), continuous(stats.genpareto(0), y, p)),
    lambda p, y: (continuous(stats.genextreme(p - 0.37), y, p), continuous(stats.genextreme(0), y, p)),
    lambda ends: (limits(stats.genpareto(np.array([[-1], [-0.5], [1]])), ends), limits(stats.genextreme(np.array([[-1], [0.5], [1]])), ends)),
    lambda ends: limits(stats.norm(), ends),
    lambda ends: limits(stats.lognorm(0.5), ends),
    lambda ends: limits(stats.expon(), ends),
    lambda ends: limits(stats.uniform(), ends),
    lambda ends: limits(stats.gamma([[0.5], [1], [2]]), ends),
    lambda ends: limits(stats.invgamma(2), ends),
    lambda ends: limits(stats.beta([[0.5], [1], [2]], 1), ends),
    lambda ends: limits(stats.t(3), ends),
    lambda ends: limits(stats.chi2(2), ends),
    lambda ends: limits(stats.f(2, 5), ends),
    lambda ends: limits(stats.cauchy(), ends),
    lambda ends: limits(stats.halfcauchy(), ends),
    lambda ends: limits(stats.laplace(), ends),
    lambda ends: limits(stats.logistic(), ends),
    lambda ends: limits(stats.weibull_min([[0.5], [1], [2]]), ends),
    lambda ends: limits(stats.rayleigh(), ends),
    lambda ends: limits(stats.pareto(2), ends),
    lambda ends: limits(stats.gumbel_r(), ends),
    lambda ends: limits(stats.halfnorm(), ends),
    lambda ends: limits(stats.truncnorm(0.0, INF), ends),
    lambda ends: limits(stats.vonmises(0), ends),
    lambda edges: (steps(stats.poisson(2), edges), steps(stats.binom(5, 0.3, loc=1), edges), steps(stats.geom(0.3), edges)),
    lambda edges: (stats.poisson.pmf(edges, 0), stats.binom.pmf(edges, 5, [[0], [1]]), stats.nbinom.pmf(edges, 2.5, 1), stats.bernoulli.cdf(edges, 1)),
    lambda edges: (stats.norm.pdf(1, scale=edges), stats.norm.cdf(1, edges), stats.gamma.logpdf(1, edges), stats.t.ppf(0.3, edges), stats.expon.mean(0, edges)),
    lambda edges: (stats.poisson.logpmf(1, edges), stats.binom.cdf(0, edges, 0.3), stats.geom.ppf(0.3, edges / 2), stats.truncnorm.pdf(0.7, edges, 1)),
    lambda y: (stats.t.logpdf(y, INF), stats.t.cdf(y, df=INF), stats.truncnorm.logpdf(y + 41, 40, INF), stats.truncnorm.ppf(0.3, -INF, y - 30)),
    lambda y, b: (stats.norm.logpdf(y, b, 2), stats.norm.cdf(x=y, loc=b), stats.gamma.pdf(y, a=b, scale=2), stats.norm.ppf(q=0.3, scale=b)),
    lambda y, f: (stats.norm.pdf(y[0]), stats.norm.pdf(float(y[0])), stats.norm.pdf([0, 1]), stats.norm.logcdf(f), stats.norm.sf(y[:, None], y)),
    lambda b: (stats.norm.interval(0.9, b), stats.gamma.median(b), stats.gamma(b).std(), stats.beta(2, b).stats(), stats.norm.stats(b, moments="v")),
    lambda b: (stats.norm(b).interval(confidence=0.5), stats.norm(scale=b).cdf(x=1), stats.norm(1, b).args, float(stats.uniform().b), stats.norm.fit(b)),
    lambda p: (stats.binom.cdf(k=3, n=10, p=p), stats.poisson.sf(k=1, mu=p), stats.geom(p).pmf(k=2), stats.geom(p).ppf(q=0.6)),
    lambda b: (stats.gamma.entropy(100 * b), stats.chi2.entropy(1e12 * b)),
    lambda b: stats.gamma.pdf(b),
    lambda b: stats.norm(0).cdf(b, 2),
    lambda b: stats.gamma.pdf(b, 2, a=2),
    lambda b: stats.poisson.pmf(1, b, scale=2),
    lambda b: stats.norm.interval(b),
    lambda v, s: (stats.multivariate_normal.logpdf(v[:3], v[1:], s), stats.multivariate_normal(cov=s).pdf(s / 2), stats.multivariate_normal.entropy(cov=s)),
    lambda v, b: (stats.multivariate_normal.logpdf(v, v / 2, b), stats.multivariate_normal.pdf(v, 1, b[0]), stats.multivariate_normal.logpdf(v[None], b, 2)),
    lambda s: (stats.multivariate_normal.logpdf(s, cov=s, allow_singular=True), stats.multivariate_normal.logpdf([[1, 1], [1, 2]], cov=np.ones((2, 2)), allow_singular=True)),
    lambda s, y: (stats.multivariate_normal.cdf(y.reshape(2, 2), y[1:3], s[:2, :2]), stats.multivariate_normal.logcdf(y, 1, s[0, 0])),
    lambda p, y: [stats.multivariate_normal(cov=[[1, r], [r, 1]]).cdf(y[2:], lower_limit=[-INF, -1]) for r in (p[3], -p[3], 0.74)],
    lambda s: stats.multivariate_normal.logpdf([0, 0, 0], cov=-s),
    lambda s: stats.multivariate_normal.logpdf([0, 0], [0, 0], s),
    lambda b, p: (stats.dirichlet.logpdf(p / p.sum(), b), stats.dirichlet(b).pdf(p[:3, None] / [2, 3]), stats.dirichlet.entropy(b)),
    lambda b: (stats.dirichlet.mean(b), stats.dirichlet.var(b), stats.dirichlet.cov(b)),
    lambda b, p: stats.dirichlet.logpdf(p, b),
    lambda counts, p: (stats.multinomial.logpmf(counts, 14, p / p.sum()), stats.multinomial([14, 3], p / p.sum()).pmf(counts)),
    lambda p: (stats.multinomial.mean(5, p / p.sum()), stats.multinomial.cov(5, p / p.sum()), stats.multinomial.entropy(5, p / p.sum())),
    lambda p, b: (stats.entropy(p), stats.entropy(p, b, base=2), stats.entropy([p, b], axis=1)),
    lambda: draws(5, stats.bernoulli(0.5), stats.multivariate_normal([1, 2], 2), stats.dirichlet([1, 2]), stats.multinomial(5, [0.3, 0.7])),
    lambda: (np.random.seed(2), stats.norm.rvs(), stats.poisson.rvs(4), stats.norm.rvs([0, 10], 2), stats.norm.rvs(0, 1, (1, 2))),
    lambda b: draws(np.random.default_rng(3), stats.norm(b[0], b[1]), stats.lognorm(b[0]), stats.expon(), stats.uniform(1, 2), stats.cauchy(), stats.truncnorm(-1, 2)),
    lambda b: draws(np.random.default_rng(3), stats.gamma(2, scale=b[0]), stats.beta(2, 3), stats.t(4), stats.laplace(), stats.poisson(3), stats.binom(9, 0.3)),
    lambda: draws(5, stats.chi2(3), stats.f(3, 4), stats.logistic(), stats.halfnorm(), stats.rayleigh(), stats.vonmises(2, 3), stats.nbinom(3, 0.4), stats.geom(0.3)),
    lambda: stats.norm.rvs(scale=-1),
    lambda b, p, y: continuous(stats.chi(b, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.lomax(b, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: [getattr(stats.gompertz, name)(p, b, y / 9) for name in ("logpdf", "cdf", "logsf", "ppf", "isf")],
    lambda b: (np.round(stats.gompertz.stats(b), 4), stats.gompertz.entropy(b)),  # SciPy integrates, less exactly.
    lambda b, p, y: continuous(stats.fisk(b, loc=-p, scale=2 + p), y, p),
    lambda b, p, y: continuous(stats.gennorm(b, loc=-p, scale=2 + p), y, p),
    lambda p, y: (continuous(stats.maxwell(-p, 2 + p), y, p), continuous(stats.triang(p[::-1], -1, 4), y, p)),
    lambda p, y: inverted(stats.skewnorm(4 * y[::-1], -p), y, p),
    lambda b, p, r: inverted(stats.invgauss(b / 2, scale=1 + p), r, p),
    lambda b, p, r: inverted(stats.ncx2(b, r[::-1] * 3), r * 3, p),
    lambda: (np.log(stats.skewnorm.cdf([-0.7, -3], 3)), stats.ncx2.logpdf([0.1, 900, 4000], 3, [[0], [1000]]), np.log(stats.ncx2.sf(900, 3, 400))),
    lambda ends: [limits(d, ends) for d in (stats.chi([[1], [2]]), stats.maxwell(), stats.lomax(2), stats.gompertz(1), stats.fisk(2), stats.gennorm(3))],
    lambda ends: [limits(d, ends) for d in (stats.triang([[0], [0.3], [1]]), stats.skewnorm(1), stats.invgauss(1), stats.ncx2(3, 1))],
    lambda counts: (discrete(stats.hypergeom(20, 12, counts + 6), counts + 1, 0.3), discrete(stats.randint(-1, counts + 2), counts, 0.3)),
    lambda: draws(4, stats.chi(2), stats.maxwell(), stats.lomax(2), stats.gompertz(1), stats.fisk(2), stats.gennorm(3), stats.triang(0.3), stats.skewnorm(2)),
    lambda: draws(4, stats.invgauss(2), stats.ncx2(2, 3), stats.hypergeom(20, 7, 9), stats.randint(2, 9), stats.multivariate_t([1, 2], 2, 3)),
    lambda v, s, b: (stats.multivariate_t.logpdf(s, v[1:], s, b[2]), stats.multivariate_t(shape=s, df=INF).pdf(v[1:]), stats.multivariate_t.pdf(v, 1, 2, 3)),
    lambda s, b: [(d.logpdf(s @ s, b[2], s), d(b[3], b[:3]).pdf(np.dstack([s, 2 * s])), d.pdf(b, 3, 2)) for d in (stats.wishart, stats.invwishart)],
    lambda y, r: (stats.skew(y), stats.kurtosis([y, r], 1), stats.skew(r, bias=False), stats.kurtosis(r, fisher=False, bias=False), stats.moment(y, [2, 3])),
    lambda y, r, b: (stats.zscore([y, r], 1, 1), stats.sem(y), stats.gmean(r, weights=b), stats.hmean([r, b]), stats.iqr(y, scale="normal"), stats.median_abs_deviation(y)),
    lambda ends: [f(ends + 2, nan_policy=policy) for f in (stats.skew, stats.zscore, stats.sem, stats.gmean, stats.hmean, stats.iqr, stats.rankdata) for policy in ("omit", "propagate")],
    lambda ends: stats.kurtosis(ends, nan_policy="raise"),
    lambda y, counts: (stats.rankdata([y, -y], axis=1), [stats.rankdata(counts % 3, method) for method in ("average", "min", "max", "dense", "ordinal")]),
    lambda y, r: (tuple(stats.pearsonr(y, r)), stats.spearmanr(y, r, alternative="less").pvalue, tuple(stats.linregress(r, y)), stats.linregress(r, y).intercept_stderr),
]
