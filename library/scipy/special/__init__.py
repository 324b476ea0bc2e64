"""Special functions. Each compiles, and has derivatives of every order by every real argument."""

from numpy import sinc
from scipy.special._bessel import (
    airy, h1vp, h2vp, hankel1, hankel2, i0, i0e, i1, i1e, iv, ive, ivp, j0, j1, jn_zeros, jnp_zeros, jv, jv as jn, jvp,
    k0, k0e, k1, k1e, kn, kv, kve, kvp, spherical_in, spherical_jn, spherical_kn, spherical_yn, y0, y1, yn, yn_zeros,
    ynp_zeros, yv, yvp,
)  # fmt: skip
from scipy.special._error import (
    chdtr, chdtrc, chdtri, dawsn, erf, erfc, erfcinv, erfcx, erfi, erfinv, fdtr, fdtrc, fdtri, fresnel, gdtr, gdtrc,
    log_ndtr, ndtr, ndtri, ndtri_exp, owens_t, pdtr, pdtrc, stdtr, stdtrit, voigt_profile, wofz,
)  # fmt: skip
from scipy.special._gamma import (
    bernoulli, beta, betainc, betaincc, betainccinv, betaincinv, betaln, binom, comb, factorial, factorial2, gamma,
    gammainc, gammaincc, gammainccinv, gammaincinv, gammaln, gammasgn, loggamma, multigammaln, perm, poch, polygamma,
    psi, psi as digamma, rgamma, zeta, zetac,
)  # fmt: skip
from scipy.special._integrals import (
    ellipe, ellipeinc, ellipj, ellipk, ellipkinc, ellipkm1, elliprd, elliprf, exp1, expi, expn, hyp0f1, hyp1f1, hyp2f1,
    lambertw, sici, spence,
)  # fmt: skip
from scipy.special._logarithms import (
    boxcox, boxcox1p, cbrt, cosm1, entr, exp2, exp10, expit, expm1, exprel, huber, inv_boxcox, inv_boxcox1p, kl_div,
    log1p, log_expit, log_softmax, logit, logsumexp, pseudo_huber, rel_entr, softmax, softplus, xlog1py, xlogy,
)  # fmt: skip
from scipy.special._orthogonal import (
    assoc_laguerre, chebyt, chebyu, eval_chebyt, eval_chebyu, eval_gegenbauer, eval_genlaguerre, eval_hermite,
    eval_hermitenorm, eval_jacobi, eval_laguerre, eval_legendre, eval_sh_legendre, gegenbauer, genlaguerre, hermite,
    hermitenorm, jacobi, laguerre, legendre, lpmv, roots_chebyt, roots_chebyu, roots_gegenbauer, roots_genlaguerre,
    roots_hermite, roots_hermitenorm, roots_jacobi, roots_laguerre, roots_legendre, roots_sh_legendre, sph_harm,
    sph_harm_y,
)  # fmt: skip
